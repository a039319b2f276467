package grid_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestCellsKeepTheirTerrain(t *testing.T) {
	terrains := []grid.Terrain{grid.Floor, grid.Wall, grid.Unknown, grid.OneWayUp, 'é'}
	terrain := func(c grid.Cell) grid.Terrain { return terrains[(c.X+2*c.Y)%len(terrains)] }
	g, err := grid.New(130, 3, terrain)
	if err != nil {
		t.Fatal(err)
	}
	for y := -2; y < 5; y++ {
		for x := -2; x < 133; x++ {
			c, want := grid.Cell{X: x, Y: y}, grid.Wall
			if x >= 0 && x < 130 && y >= 0 && y < 3 {
				want = terrain(c)
			}
			if g.At(c) != want || g.Free(c) != (want != grid.Wall && want != grid.Unknown) {
				t.Fatalf("%v is %q, free %v; want %q", c, g.At(c), g.Free(c), want)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	distinct := func(c grid.Cell) grid.Terrain { return grid.Terrain(1000 + c.X) }
	for size, fits := range map[[2]int]bool{
		{255, 1}: true, {256, 1}: false, {0, 1}: false, {1, 1<<20 + 1}: false, {1 << 15, 1 << 15}: false,
	} {
		if _, err := grid.New(size[0], size[1], distinct); (err == nil) != fits {
			t.Errorf("%v: got %v", size, err)
		}
	}
	for _, frame := range []grid.Frame{{}, {Resolution: math.NaN()}, {Resolution: 1, Yaw: math.Inf(1)}} {
		if _, err := oracle.Draw(".").WithFrame(frame); err == nil {
			t.Errorf("%v is accepted", frame)
		}
	}
}

func TestLocateUndoesCentre(t *testing.T) {
	oracle.Trials(t, 200, func(random *rand.Rand) {
		origin := grid.Point{X: 100 * random.NormFloat64(), Y: 100 * random.NormFloat64()}
		g, _ := oracle.Map(random, 9, 5, "").WithFrame(grid.Frame{
			Resolution: 0.01 + random.Float64(), Origin: origin, Yaw: 4 * random.NormFloat64(),
		})
		c := grid.Cell{X: random.IntN(11) - 1, Y: random.IntN(7) - 1}
		p := g.Centre(c)
		low, high := g.Extent()
		got, inside := g.Locate(p)
		if inside != g.Contains(c) || inside && (got != c || p.X < low.X || p.X > high.X || p.Y < low.Y || p.Y > high.Y) {
			t.Errorf("%v is at %v, which is located at %v, %v; the extent is %v to %v", c, p, got, inside, low, high)
		}
	})
}

func TestABorderBelongsToTheHigherCell(t *testing.T) {
	g, _ := oracle.Draw("....").WithFrame(grid.Frame{Resolution: 0.1})
	for x, want := range map[float64]int{-0.01: -1, 0: 0, 0.3: 3, 0.4: -1, math.Inf(1): -1} {
		if c, inside := g.Locate(grid.Point{X: x}); inside != (want >= 0) || inside && c.X != want {
			t.Errorf("%v: got %v, %v", x, c, inside)
		}
	}
}

func TestPositionsAreJSONPairs(t *testing.T) {
	var p grid.Point
	for text, valid := range map[string]bool{
		"[1.5,-2]": true, "[1]": false, "[1,2,3]": false, "[1,null]": false, "{}": false,
	} {
		if err := json.Unmarshal([]byte(text), &p); (err == nil) != valid {
			t.Errorf("%s: got %v", text, err)
		}
	}
	if text, _ := json.Marshal(p); string(text) != "[1.5,-2]" {
		t.Errorf("got %s", text)
	}
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	const before, after = ".#~.#~", "#..~>#"
	g, _ := grid.New(len(before), 1, func(c grid.Cell) grid.Terrain { return grid.Terrain(before[c.X]) })
	changes := map[grid.Cell]grid.Terrain{}
	for x := range after {
		changes[grid.Cell{X: x}] = grid.Terrain(after[x])
	}
	changed, err := g.With(changes)
	for c, want := range changes {
		if err != nil || changed.At(c) != want || changed.Free(c) != (want != grid.Wall) ||
			g.At(c) != grid.Terrain(before[c.X]) {
			t.Fatalf("at %v: %v", c, err)
		}
	}
	if _, err := g.With(map[grid.Cell]grid.Terrain{{X: 6}: grid.Wall}); err == nil {
		t.Error("a cell off the map is taken")
	}
}

func TestAFrameWhoseYGrowsDownwards(t *testing.T) {
	cells, _ := grid.New(4, 3, func(grid.Cell) grid.Terrain { return grid.Floor })
	g, _ := cells.WithFrame(grid.Frame{Resolution: 0.5, Origin: grid.Point{X: 10, Y: 20}, YDown: true})
	if centre := g.Centre(grid.Cell{X: 1, Y: 0}); centre != (grid.Point{X: 10.75, Y: 20.25}) {
		t.Errorf("the centre is %v", centre)
	}
	if cell, inside := g.Locate(grid.Point{X: 10, Y: 21}); !inside || cell != (grid.Cell{X: 0, Y: 2}) {
		t.Errorf("the cell is %v", cell)
	}
	if _, err := cells.WithFrame(grid.Frame{Resolution: 1, Yaw: 1, YDown: true}); err == nil {
		t.Error("a yaw was taken")
	}
}
