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
)

func stopsAt(points ...grid.Point) (stops []gridtour.Stop) {
	for _, p := range points {
		stops = append(stops, gridtour.Stop{At: p})
	}
	return stops
}

func TestSnapLandsWhereTheRouteCanGo(t *testing.T) {
	pocket, open := oracle.Draw("#####", "#...#", "#####", "....."), oracle.Draw(".....", "..#..", ".....")
	for name, c := range map[string]struct {
		problem gridtour.Problem
		cost    float64
		to      grid.Point
	}{
		"a stop beside a pocket":  {gridtour.Problem{Grid: pocket, Start: at(0, 3), Stops: stopsAt(at(2, 2))}, 2, at(2, 3)},
		"an end beside a pocket":  {gridtour.Problem{Grid: pocket, Start: at(0, 3), End: new(at(2, 2))}, 2, at(2, 3)},
		"a start beside a pocket": {gridtour.Problem{Grid: pocket, Start: at(2, 2), Stops: stopsAt(at(0, 3))}, 2, at(2, 3)},
		"a tied stop":             {gridtour.Problem{Grid: open, Start: at(2, 2), Stops: stopsAt(at(2, 1))}, 0, at(2, 2)},
		"a tied start": {
			gridtour.Problem{Grid: open, Start: at(2, 1), Stops: stopsAt(at(4, 1)), Return: true}, 2, at(3, 1),
		},
		"a tied end": {gridtour.Problem{Grid: open, Start: at(4, 1), End: new(at(2, 1))}, 1, at(3, 1)},
		"a dead end": {
			gridtour.Problem{Grid: oracle.Draw("..>.", "..##", "..##"), Stops: stopsAt(at(3, 1)), Return: true}, 4, at(1, 1),
		},
	} {
		c.problem.Snap = 2
		r := solved(t, c.problem, gridtour.Options{})
		if r.Status != gridtour.Optimal || r.Cost != c.cost || len(r.Snapped) != 1 || r.Snapped[0].To != c.to {
			t.Errorf("%s: %s (%s) at %v, with moves %v", name, r.Status, r.Reason, r.Cost, r.Snapped)
		}
	}
}

func TestSnapJumpsNoWallAndNeitherDoesTheHint(t *testing.T) {
	g := oracle.Draw(".....", ".....", ".....", "#####", ".....", "#####")
	r := solved(t, gridtour.Problem{Grid: g, Start: at(2, 4), Stops: stopsAt(at(0, 0)), Radius: 1, Snap: 4},
		gridtour.Options{})
	if r.Status != gridtour.Infeasible || strings.Contains(r.Reason, "nearest") {
		t.Errorf("%s: %s", r.Status, r.Reason)
	}
	r = solved(t, gridtour.Problem{Grid: oracle.Draw("..##.#"), Stops: stopsAt(at(3, 0))}, gridtour.Options{})
	if !strings.Contains(r.Reason, "2 cells away, at 1,0") {
		t.Errorf("%s: %s", r.Status, r.Reason)
	}
}

func TestEveryFailingStopIsNamed(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw("..#."), Stops: slices.Repeat(stopsAt(at(1, 0), at(2, 0), at(3, 0)), 8)}
	r := solved(t, p, gridtour.Options{})
	if len(r.Unserved) != 16 || len(r.Skipped) != 0 {
		t.Fatalf("unserved %v, skipped %v", r.Unserved, r.Skipped)
	}
	for _, stop := range r.Unserved {
		if stop.Stop%3 == 0 || !strings.Contains(r.Reason, `"`+stop.Name+`"`) {
			t.Errorf("stop %v in %q", stop, r.Reason)
		}
	}
}

// Lone pillars leave each position on one with four equally near cells.
func TestTiedSnapsGiveTheBestOfAllChoices(t *testing.T) {
	g, _ := grid.New(9, 9, func(c grid.Cell) grid.Terrain {
		if c.X%3 == 1 && c.Y%3 == 1 {
			return grid.Wall
		}
		return []grid.Terrain{grid.Floor, grid.Floor, '~'}[c.X*c.Y%3]
	})
	beside := func(p grid.Point) []grid.Point {
		return []grid.Point{at(p.X-1, p.Y), at(p.X+1, p.Y), at(p.X, p.Y-1), at(p.X, p.Y+1)}
	}
	oracle.Trials(t, 60, func(random *rand.Rand) {
		pillar := func() grid.Point { return at(float64(1+3*random.IntN(3)), float64(1+3*random.IntN(3))) }
		p := gridtour.Problem{Grid: g, Rules: oracle.Moves(random), Start: pillar(), Snap: 1.5, Ordered: random.IntN(4) == 0}
		p.Rules.Costs, p.Stops = map[grid.Terrain]int{'~': 1 + random.IntN(3)}, stopsAt(pillar(), pillar(),
			pillar())[random.IntN(3):]
		spelt, ends := p, []*grid.Point{nil}
		switch random.IntN(3) {
		case 0:
			p.Return, spelt.Return = true, true
		case 1:
			p.End = new(pillar())
			ends = nil
			for _, end := range beside(*p.End) {
				ends = append(ends, &end)
			}
		}
		spelt.Stops = nil
		for _, stop := range p.Stops {
			spelt.Stops = append(spelt.Stops, gridtour.Stop{AnyOf: beside(stop.At)})
		}
		optimum := math.Inf(1)
		for _, spelt.Start = range beside(p.Start) {
			for _, spelt.End = range ends {
				optimum = min(optimum, cheapest(spelt))
			}
		}
		whole := oracle.StopAt(t.Context(), math.MaxInt64)
		if r := requireTrue(whole, t, p, optimum); r.Status != gridtour.Optimal || cellAt(r.Snapped[0].To) != r.Path[0] {
			t.Fatalf("%s, with moves %v and path %v", r.Status, r.Snapped, r.Path)
		}
		for range 10 {
			requireTrue(oracle.StopAt(t.Context(), random.Int64N(whole.Count())), t, p, optimum)
		}
	})
}

func TestAMatrixSnapsEachStopToOneCell(t *testing.T) {
	p := gridtour.Problem{
		Grid: oracle.Draw(".....", "..#..", "....."), Start: at(4, 1), Stops: stopsAt(at(2, 1), at(0, 1)), Snap: 1,
	}
	m, err := gridtour.NewPlanner(p.Grid).Matrix(t.Context(), p, gridtour.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if onward, _ := m.Cost(1, 2); onward != 5 || m.Snapped[0].To != at(3, 1) {
		t.Errorf("moved to %v, with %v to go", m.Snapped[0].To, onward)
	}
}

func TestASnapTiedBetweenSeparateAreasTakesTheBest(t *testing.T) {
	either := func(a, b grid.Point) gridtour.Stop { return gridtour.Stop{AnyOf: []grid.Point{a, b}} }
	for cost, p := range map[float64]gridtour.Problem{
		1: {Grid: oracle.Draw(".....#.."), Start: at(5, 0), Stops: []gridtour.Stop{either(at(0, 0), at(7, 0))}},
		2: {Grid: oracle.Draw("v#...", "....."), Start: at(1, 0), Stops: stopsAt(at(4, 0))},
		3: {Grid: oracle.Draw("^#....", "......"), Start: at(5, 0), End: new(at(1, 0)), Stops: stopsAt(at(3, 0))},
		4: {
			Grid: oracle.Draw(".<.#....."), Start: at(3, 0), Ordered: true,
			Stops: []gridtour.Stop{either(at(0, 0), at(4, 0)), either(at(2, 0), at(8, 0))},
		},
	} {
		p.Snap = 1
		if r := requireTrue(t.Context(), t, p, cost); r.Status != gridtour.Optimal {
			t.Errorf("%s where a route costs %v", r.Status, cost)
		}
		for polls := range int64(60) {
			requireTrue(oracle.StopAt(t.Context(), polls), t, p, cost)
		}
	}
}

func TestAStartSnapsPastAnyNumberOfUselessAreas(t *testing.T) {
	g := oracle.Draw(".." + strings.Repeat(">", 100) + "#")
	p := gridtour.Problem{Grid: g, Start: at(102, 0), Stops: stopsAt(at(0, 0)), Snap: 200}
	if r := solved(t, p, gridtour.Options{}); r.Status != gridtour.Optimal || r.Cost != 1 {
		t.Errorf("%s at %v", r.Status, r.Cost)
	}
}
