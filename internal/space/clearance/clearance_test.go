package clearance

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func allCells(g *grid.Grid) (cells []grid.Cell) {
	for y := range g.Height() {
		for x := range g.Width() {
			cells = append(cells, grid.Cell{X: x, Y: y})
		}
	}
	return cells
}

// randomMap has widths on either side of a word's, and from few walls to many.
func randomMap(random *rand.Rand, placed bool, height int) *grid.Grid {
	share := oracle.Pick(random, 0, 0.003, 0.03, 0.3, 0.99, 0.9997)
	g, _ := grid.New(oracle.Pick(random, 1, 7, 62, 63, 64, 65, 130), 1+random.IntN(height), func(grid.Cell) grid.Terrain {
		if random.Float64() < share {
			return oracle.Pick(random, grid.Wall, grid.Wall, grid.Unknown)
		}
		return oracle.Pick(random, grid.Floor, grid.Floor, '~')
	})
	if placed {
		g, _ = g.WithFrame(grid.Frame{
			Resolution: oracle.Pick(random, 0.05, 0.05, 0.13), Origin: grid.Point{X: oracle.Pick(random, 0, 0, -0.31)},
			Yaw: oracle.Pick(random, 0, 0, 0, 0.2),
		})
	}
	return g
}

// randomSquare is the square of a distance in cells. It is whole, so that cells lie on the boundary.
func randomSquare(random *rand.Rand) int { return random.IntN(oracle.Pick(random, 3, 30, 30, 6000)) }

func near(a, b grid.Cell, square int) bool { return (a.X-b.X)*(a.X-b.X)+(a.Y-b.Y)*(a.Y-b.Y) <= square }

func TestApplyAgreesWithTheDefinition(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		placed, square := random.IntN(2) == 0, randomSquare(random)
		g := randomMap(random, placed, 12)
		s := Settings{Radius: math.Sqrt(float64(square)) * g.CellSize(), UnknownFree: random.IntN(2) == 0}
		if random.IntN(2) == 0 {
			s.KeepOut = randomMap(random, placed, 12)
		}
		keptOut := func(c grid.Cell) bool {
			if s.KeepOut == nil {
				return false
			}
			under, inside := s.KeepOut.Locate(g.Centre(c))
			return inside && s.KeepOut.At(under) == grid.Wall
		}
		solid := slices.DeleteFunc(allCells(g), func(c grid.Cell) bool { return g.At(c) != grid.Wall && !keptOut(c) })
		layers := Apply(g, s)
		for _, c := range allCells(g) {
			want := None
			switch {
			case g.At(c) == grid.Wall:
				want = Wall
			case keptOut(c):
				want = KeptOut
			case g.At(c) == grid.Unknown && !s.UnknownFree:
				want = Unknown
			case slices.ContainsFunc(solid, func(wall grid.Cell) bool { return near(c, wall, square) }):
				want = TooNear
			}
			if got := layers.At(c); got != want {
				t.Fatalf("%+v: %v has obstacle %d, not %d\n%s", s, c, got, want, oracle.Rows(g))
			}
		}
	})
}

func TestWithinAgreesWithTheDefinition(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		g, square := randomMap(random, random.IntN(2) == 0, 150), randomSquare(random)*oracle.Pick(random, 1, 3)
		layers := Apply(g, Settings{})
		centre, distance := oracle.Pick(random, allCells(g)...), math.Sqrt(float64(square))*g.CellSize()
		want := slices.DeleteFunc(allCells(g), func(c grid.Cell) bool { return !g.Free(c) || !near(c, centre, square) })
		if got, ok := layers.Within(centre, distance, len(want)); !ok || !slices.Equal(got, want) {
			t.Errorf("within %v of %v: got %v; want %v", distance, centre, got, want)
		}
		if _, ok := layers.Within(centre, distance, len(want)-1); ok && len(want) > 0 {
			t.Error("the limit is passed")
		}
	})
}

// jumps samples the line between two positions, and reports whether it comes to worse ground than it was on.
func jumps(g *grid.Grid, from, to grid.Point) bool {
	const samples = 3000
	worst := 2
	for i := range samples + 1 {
		share := float64(i) / samples
		cell, _ := g.Locate(grid.Point{X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y)})
		depth := map[grid.Terrain]int{grid.Wall: 2, grid.Unknown: 1}[g.At(cell)]
		if depth > worst {
			return true
		}
		worst = depth
	}
	return false
}

func TestNearestAgreesWithTheDefinition(t *testing.T) {
	hidden := 0
	oracle.Trials(t, 2500, func(random *rand.Rand) {
		g := randomMap(random, true, 12)
		p := g.Centre(oracle.Pick(random, allCells(g)...))
		p.X, p.Y = p.X+0.8*(random.Float64()-0.5)*g.CellSize(), p.Y+0.8*(random.Float64()-0.5)*g.CellSize()
		suits := func(c grid.Cell) bool { return (c.X+2*c.Y)%7 == 0 }
		away := func(c grid.Cell) float64 { return math.Hypot(g.Centre(c).X-p.X, g.Centre(c).Y-p.Y) }
		within := oracle.Pick(random, 1.5, 4, 9) * g.CellSize()
		cells := slices.DeleteFunc(allCells(g), func(c grid.Cell) bool { return !g.Free(c) || !suits(c) || away(c) > within })
		slices.SortFunc(cells, func(a, b grid.Cell) int { return cmp.Compare(away(a), away(b)) })
		for len(cells) > 0 && jumps(g, p, g.Centre(cells[0])) {
			cells = cells[1:]
			hidden++
		}
		layers := Apply(g, Settings{})
		got, distance := layers.Nearest(t.Context(), layers.Pyramid(), p, within, suits)
		if !slices.Equal(got, cells[:min(1, len(cells))]) || len(got) > 0 && math.Abs(distance-away(got[0])) > 1e-9 {
			t.Errorf("from %v: got %v at %v; want the first of %v", p, got, distance, cells)
		}
	})
	if hidden < 50 {
		t.Errorf("only %d cells were out of sight", hidden)
	}
}

func TestALineMayTouchOneCornerButNotPassBetweenTwo(t *testing.T) {
	for rows, want := range map[[2]string]bool{{".#", ".."}: true, {"..", "#."}: true, {".#", "#."}: false} {
		if got := Apply(oracle.Draw(rows[:]...), Settings{}).inSight(grid.Cell{}, 0, 0, grid.Cell{X: 1, Y: 1}); got != want {
			t.Errorf("%v: %v", rows, got)
		}
	}
}

func TestOverlaps(t *testing.T) {
	at := func(x float64) *grid.Grid {
		g, _ := oracle.Draw("..").WithFrame(grid.Frame{Resolution: 1, Origin: grid.Point{X: x}})
		return g
	}
	if !Overlaps(at(0), at(1.5)) || Overlaps(at(0), at(2)) || Overlaps(at(0), at(-3)) ||
		!Overlaps(oracle.Draw("."), oracle.Draw(".")) {
		t.Error("a mask is misplaced")
	}
}
