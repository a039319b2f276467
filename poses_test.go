package gridtour_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
	"github.com/gridtour/gridtour/internal/verify/referee"
)

func cellsOf(g *grid.Grid, keep func(grid.Cell) bool) (cells []grid.Cell) {
	for i := range g.Width() * g.Height() {
		if c := (grid.Cell{X: i % g.Width(), Y: i / g.Width()}); keep(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// costs fails unless a problem is proven at a cost or, for +Inf, to have no route.
func costs(t *testing.T, random *rand.Rand, p gridtour.Problem, want float64) gridtour.Result {
	t.Helper()
	r := solved(t, p, gridtour.Options{Threads: 1 + random.IntN(2)})
	got := r.Cost
	if r.Objective != nil {
		got = *r.Objective
	}
	if math.IsInf(want, 1) && r.Status != gridtour.Infeasible ||
		!math.IsInf(want, 1) && (r.Status != gridtour.Optimal || !oracle.Close(got, want)) {
		t.Fatalf("got %s at %v (%s), want %v for %s", r.Status, got, r.Reason, want, describe(p))
	}
	return r
}

// listed returns a stop that is served from some cells.
func listed(g *grid.Grid, cells []grid.Cell) (stop gridtour.Stop) {
	for _, c := range cells {
		stop.AnyOf = append(stop.AnyOf, g.Centre(c))
	}
	return stop
}

func TestAnyStartIsTheBestOfAllStarts(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		p := drawProblem(random, 6, 1+random.IntN(4))
		p.SkipUnreachable, p.AnyStart = false, true
		want := math.Inf(1)
		for _, c := range cellsOf(p.Grid, p.Grid.Free) {
			if slices.ContainsFunc(p.Stops, func(s gridtour.Stop) bool { return serves(s, c) }) {
				from := p
				from.Start = p.Grid.Centre(c)
				want = min(want, cheapest(from))
			}
		}
		costs(t, random, p, want)
	})
}

func TestALargeTravellerWalksWhereItsSquareFits(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		side, width := 1+random.IntN(4), oracle.Pick(random, 7, 70)
		g, _ := grid.New(width, 8, func(grid.Cell) grid.Terrain {
			return map[bool]grid.Terrain{true: grid.Wall, false: grid.Floor}[random.IntN(40) == 0]
		})
		anywhere := func() grid.Point { return grid.Point{X: float64(random.IntN(width - 2)), Y: float64(random.IntN(6))} }
		p := gridtour.Problem{Grid: g, Rules: oracle.Moves(random), Size: side, Start: anywhere()}
		p.Stops, p.Blocked = []gridtour.Stop{{At: anywhere(), Within: 1}}, []grid.Point{anywhere()}[:random.IntN(2)]
		small := p
		small.Grid, _ = grid.New(width, 8, func(c grid.Cell) grid.Terrain {
			for i := range side * side {
				if under := (grid.Cell{X: c.X + i%side, Y: c.Y + i/side}); !g.Free(under) ||
					slices.Contains(p.Blocked, g.Centre(under)) {
					return grid.Wall
				}
			}
			return grid.Floor
		})
		costs(t, random, p, cheapest(small))
	})
}

func TestSightKeepsTheCellsWithAStraightLine(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawProblem(random, 9, 1)
		at := grid.Cell{X: random.IntN(p.Grid.Width()), Y: random.IntN(p.Grid.Height())}
		p.Stops[0] = gridtour.Stop{At: p.Grid.Centre(at), Within: oracle.Pick(random, 1.5, 3, 9), Sight: true}
		twin, transparent := p, func(c grid.Cell) bool { return c == at || p.Grid.Free(c) }
		twin.Stops = []gridtour.Stop{listed(p.Grid, cellsOf(p.Grid, func(c grid.Cell) bool {
			return serves(p.Stops[0], c) && referee.Passable(transparent, referee.Centre(at), referee.Centre(c))
		}))}
		costs(t, random, p, cheapest(twin))
	})
}

func TestNearestServesFromTheNearestCellInReach(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawProblem(random, 8, 2)
		p.Start, p.End, p.Return = p.Grid.Centre(oracle.FreeCells(random, p.Grid, 1)[0]), nil, false
		at := grid.Cell{X: random.IntN(p.Grid.Width()), Y: random.IntN(p.Grid.Height())}
		p.Stops[0] = gridtour.Stop{At: p.Grid.Centre(at), Nearest: true}
		reached, least := oracle.Distances(p.Grid, p.Rules, cellAt(p.Start)), math.MaxInt
		away := func(c grid.Cell) int { return (c.X-at.X)*(c.X-at.X) + (c.Y-at.Y)*(c.Y-at.Y) }
		for c := range reached {
			least = min(least, away(c))
		}
		twin := p
		twin.Stops = []gridtour.Stop{listed(p.Grid, cellsOf(p.Grid, func(c grid.Cell) bool {
			_, inReach := reached[c]
			return inReach && away(c) == least
		})), p.Stops[1]}
		if r := costs(t, random, p, cheapest(twin)); r.HasRoute() && (len(r.Snapped) == 1) != (least > 0) {
			t.Fatalf("the moves are %v for %s", r.Snapped, describe(p))
		}
	})
}

func TestHeadingsReachTheResult(t *testing.T) {
	p := gridtour.Problem{
		Grid: oracle.Draw("....", "###.", "...."), Heading: new(180.0), Return: true, EndHeading: new(-90.0),
		Stops: []gridtour.Stop{{At: grid.Point{X: 1}, Heading: new(45.0)}, {At: grid.Point{X: 2, Y: 1}, Within: 1}},
	}
	text, _ := solved(t, p, gridtour.Options{}).MarshalJSON()
	for _, want := range []string{`"heading":180,"end_heading":-90`, `[1,0],"heading":45`, `[2,0],"heading":270`} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
}
