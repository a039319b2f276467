package gridtour_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func door(key string, cells ...grid.Point) gridtour.Door {
	return gridtour.Door{Key: key, Cells: cells}
}

func TestAStartInADoorOrAWallIsSnappedToTheBestSide(t *testing.T) {
	routes := 0
	oracle.Trials(t, 600, func(random *rand.Rand) {
		p := drawBuilding(random, 4, 1+random.IntN(3))
		for i := range p.Stops {
			p.Stops[i].Penalty = nil
		}
		onStart := func(s gridtour.Stop) bool { return serves(s, cellAt(p.Start)) }
		if random.IntN(3) > 0 {
			p.Doors = append(p.Doors, door("1", p.Start))
		} else if p.End != nil && *p.End == p.Start || slices.ContainsFunc(p.Stops, onStart) {
			return
		} else {
			p.Grid, _ = p.Grid.With(map[grid.Cell]grid.Terrain{cellAt(p.Start): grid.Wall})
		}
		want := math.Inf(1)
		for _, c := range cellsOf(p.Grid, p.Grid.Free) {
			if beside := p; math.Hypot(float64(c.X)-p.Start.X, float64(c.Y)-p.Start.Y) == 1 {
				beside.Start = p.Grid.Centre(c)
				want = min(want, cheapestInBuilding(beside))
			}
		}
		if p.Snap = 1; costs(t, random, p, want).HasRoute() {
			routes++
		}
	})
	if oracle.TooFew(routes < 100) {
		t.Errorf("only %d had a route", routes)
	}
}

func TestMovesAndSkipsKnowWhichDoorsCanOpen(t *testing.T) {
	hall, nearest := oracle.Draw("......."), func(x float64) gridtour.Stop { return gridtour.Stop{At: at(x, 0), Nearest: true} }
	for name, c := range map[string]struct {
		problem gridtour.Problem
		worth   float64
	}{
		"a key behind its own door is served from the nearest cell": {gridtour.Problem{
			Grid: hall, Stops: []gridtour.Stop{nearest(5)}, Doors: []gridtour.Door{door("1", at(3, 0))},
		}, 2},
		"a key that another frees stays": {gridtour.Problem{
			Grid: hall, Stops: []gridtour.Stop{nearest(4), nearest(6)},
			Doors: []gridtour.Door{door("2", at(3, 0)), door("1", at(5, 0))},
		}, 4},
		"a key is not snapped behind its own door": {gridtour.Problem{
			Grid: oracle.Draw("..##.", "....."), Stops: stopsAt(at(3, 0)), Snap: 2,
			Doors: []gridtour.Door{door("1", at(2, 1))},
		}, 1},
		"a key that cannot be snapped opens nothing": {gridtour.Problem{
			Grid: oracle.Draw("....###"), Stops: stopsAt(at(6, 0), at(3, 0), at(1, 0)), Snap: 1, SkipUnreachable: true,
			Doors: []gridtour.Door{door("1", at(2, 0))},
		}, 1},
		"nor is the end snapped behind its door": {gridtour.Problem{
			Grid: oracle.Draw("..##.###", ".....###"), Stops: stopsAt(at(7, 0)), End: new(at(3, 0)), Snap: 2,
			SkipUnreachable: true, Doors: []gridtour.Door{door("1", at(2, 1))},
		}, 1},
		"a key with no way back opens nothing": {gridtour.Problem{
			Grid: oracle.Draw(".<....."), Start: at(2, 0), Stops: stopsAt(at(0, 0), at(6, 0), at(3, 0)), Return: true,
			SkipUnreachable: true, Doors: []gridtour.Door{door("1", at(5, 0))},
		}, 2},
		"only one side of a tied start has the stop that must be served": {gridtour.Problem{
			Grid: oracle.Draw("..#...."), Start: at(2, 0), Snap: 1, Doors: []gridtour.Door{door("1", at(6, 0))},
			Stops: []gridtour.Stop{{At: at(0, 0), Penalty: new(5.0)}, {At: at(4, 0)}},
		}, 6},
		"a stop that must be served counts for more than any that need not": {gridtour.Problem{
			Grid: oracle.Draw("..#...."), Start: at(2, 0), Snap: 1,
			Stops: []gridtour.Stop{{At: at(0, 0), Penalty: new(5.0)}, {At: at(1, 0), Penalty: new(5.0)}, {At: at(4, 0)}},
		}, 11},
	} {
		t.Run(name, func(t *testing.T) { costs(t, rand.New(rand.NewPCG(1, 1)), c.problem, c.worth) })
	}
}

// With no arrows, one-way links or rules on order, a stop can be skipped or moved wherever it is in the way.
func TestDoorsLeaveARouteWhereEveryStopCanGiveWay(t *testing.T) {
	oracle.Trials(t, 500, func(random *rand.Rand) {
		p := drawBuilding(random, 4, 1+random.IntN(4))
		p.Grid, p.Links, p.End, p.Before, p.Ordered = oracle.Map(random, 6, 3, ""), nil, nil, nil, false
		cells := oracle.FreeCells(random, p.Grid, 1)
		anywhere := func() grid.Point { return at(float64(random.IntN(6)), float64(random.IntN(3))) }
		p.Start, p.Doors, p.Snap, p.SkipUnreachable = p.Grid.Centre(cells[0]), nil, float64(random.IntN(3)), true
		for i := range p.Stops {
			p.Stops[i] = gridtour.Stop{At: anywhere(), Nearest: random.IntN(2) == 0}
			walls := slices.DeleteFunc([]grid.Point{anywhere(), anywhere()}, func(c grid.Point) bool { return c == p.Start })
			if len(walls) > 0 {
				p.Doors = append(p.Doors, door(string(rune('1'+i)), walls...))
			}
		}
		r := solved(t, p, gridtour.Options{Threads: 1})
		if r.Status != gridtour.Optimal ||
			slices.ContainsFunc(r.Skipped, func(s gridtour.Skip) bool { return p.Stops[s.Stop].Nearest }) {
			t.Fatalf("got %s (%s), skipping %v, for %s", r.Status, r.Reason, r.Skipped, describe(p))
		}
	})
}
