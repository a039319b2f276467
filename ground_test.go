package gridtour_test

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// anyDistances draws the thresholds among the methods that find costs, none of which can keep a route from its proof.
func anyDistances(t *testing.T, random *rand.Rand) context.Context {
	usual := threshold.Of(t.Context())
	return threshold.With(oracle.Thresholds(t.Context(), random), func(s *threshold.Set) {
		s.Plan, s.Tour = usual.Plan, usual.Tour
	})
}

// spelledOut is the same problem on a map that has its blocked cells as walls, and each price as a terrain.
func spelledOut(t *testing.T, p gridtour.Problem) gridtour.Problem {
	walls := map[grid.Cell]grid.Terrain{}
	for _, at := range p.Blocked {
		walls[cellAt(at)] = grid.Wall
	}
	walled, err := p.Grid.With(walls)
	if err != nil {
		t.Fatal(err)
	}
	plain := p
	plain.Blocked, plain.SpeedMask, plain.WallCost = nil, nil, 0
	plain.Rules.Costs, plain.Rules.Prices = nil, map[grid.Terrain]float64{}
	plain.Grid, _ = grid.New(p.Grid.Width(), p.Grid.Height(), func(c grid.Cell) grid.Terrain {
		if !walled.Free(c) {
			return grid.Wall
		}
		price, nearest := p.Rules.Price(walled.At(c)), math.Inf(1)
		if by := p.SpeedMask.At(c).Slowdown(); by > 0 {
			price = math.Round(1e4/float64(100-by)) / 100
		}
		for i := range walled.Width() * walled.Height() {
			if wall := (grid.Cell{X: i % walled.Width(), Y: i / walled.Width()}); !walled.Free(wall) {
				nearest = min(nearest, math.Hypot(float64(wall.X-c.X), float64(wall.Y-c.Y)))
			}
		}
		terrain := grid.Terrain(1000 + c.Y*walled.Width() + c.X)
		plain.Rules.Prices[terrain] = price + math.Round(10*p.WallCost*max(0, 1-nearest/p.WallDistance))/10
		return terrain
	})
	return plain
}

func TestMasksWallPricesAndBlockedCellsMatchTheMapSpelledOut(t *testing.T) {
	routes := 0
	oracle.Trials(t, 250, func(random *rand.Rand) {
		p := drawProblem(random, 14, 1+random.IntN(5))
		p.Grid, _ = grid.New(p.Grid.Width(), p.Grid.Height(), func(c grid.Cell) grid.Terrain {
			if dx, dy := p.Grid.At(c).Arrow(); dx != dy {
				return grid.Floor
			}
			return p.Grid.At(c)
		})
		slowest := oracle.Pick(random, 1, 60, 101)
		p.SpeedMask, _ = grid.New(p.Grid.Width(), p.Grid.Height(), func(grid.Cell) grid.Terrain {
			return grid.Slowed(random.IntN(slowest) * random.IntN(2))
		})
		p.WallCost, p.WallDistance = oracle.Pick(random, 0, 0, 0.5, 7), oracle.Pick(random, 1.3, 2.1, 3.7, 41)
		p.Radius, p.FewestTurns = oracle.Pick(random, 0, 0, 0, 1.0), false
		planner, ctx := gridtour.NewPlanner(p.Grid), anyDistances(t, random)
		for range 3 {
			p.Blocked = nil
			for _, cell := range oracle.FreeCells(random, p.Grid, random.IntN(4)) {
				p.Blocked = append(p.Blocked, p.Grid.Centre(cell))
			}
			want := solved(t, spelledOut(t, p), gridtour.Options{})
			got, err := planner.Solve(ctx, p, gridtour.Options{})
			if err == nil && got.HasRoute() {
				routes++
				err = gridtour.Check(p, got)
			}
			if err != nil || got.Status != want.Status || !oracle.Close(got.Cost, want.Cost) {
				t.Fatalf("%s at %v (%v), not %s at %v, for %s", got.Status, got.Cost, err, want.Status, want.Cost, describe(p))
			}
		}
	})
	if oracle.TooFew(routes < 300) {
		t.Errorf("only %d problems had a route", routes)
	}
}

func TestAChangedPlannerGivesWhatAFreshOneDoes(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		p := drawProblem(random, 30, 1+random.IntN(3))
		planner, ctx, options := gridtour.NewPlanner(p.Grid), anyDistances(t, random), gridtour.Options{Threads: 1}
		for range 6 {
			got, err := planner.Solve(ctx, p, options)
			if want := solvedIn(ctx, t, p, options); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, %v, not %+v, for %s", got, err, want, describe(p))
			}
			cell := grid.Cell{X: random.IntN(p.Grid.Width()), Y: random.IntN(p.Grid.Height())}
			p.Grid, _ = p.Grid.With(map[grid.Cell]grid.Terrain{cell: oracle.Pick(random, grid.Wall, grid.Floor, '~', '<')})
			planner = planner.Changed(p.Grid)
		}
	})
}

func TestAWallCostKeepsToTheMiddle(t *testing.T) {
	g := oracle.Draw("############", "............", "............", "............", "############")
	p := gridtour.Problem{Grid: g, Start: grid.Point{Y: 1}, End: &grid.Point{X: 11, Y: 1}, WallCost: 2, WallDistance: 2}
	if r := solved(t, p, gridtour.Options{}); r.Cost != 14 || r.Path[6].Y != 2 {
		t.Errorf("cost %v by %v", r.Cost, r.Path)
	}
}

func TestBlockedCellsAreNamedAsTheCause(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw("..."), Stops: []gridtour.Stop{{At: grid.Point{X: 2}}}}
	for x, want := range map[float64]string{1: "blocked cells shut it off", 2: "is on a blocked cell"} {
		p.Blocked = []grid.Point{{X: x}}
		if r := solved(t, p, gridtour.Options{}); !strings.Contains(r.Reason, want) {
			t.Errorf("got %q; want %q", r.Reason, want)
		}
	}
}

func TestBadGroundNamesItsField(t *testing.T) {
	placed, _ := oracle.Draw(".").WithFrame(grid.Frame{Resolution: 1})
	priced := func(price float64) gridtour.Problem {
		return gridtour.Problem{Rules: grid.Rules{Prices: map[grid.Terrain]float64{'~': price}}}
	}
	for want, p := range map[string]gridtour.Problem{
		"costs: '~' costs 0, which is not from 0.01": priced(0),
		"costs: '~' costs NaN":                       priced(math.NaN()),
		"only two decimals":                          priced(1.234),
		"blocked[1]: 3,0 is outside the map":         {Blocked: []grid.Point{{}, {X: 3}}},
		"blocked[0]: 0.5,0 is not a cell":            {Blocked: []grid.Point{{X: 0.5}}},
		"speed_mask: one of the map and the mask":    {SpeedMask: placed},
		"wall_cost: it needs a wall_distance":        {WallCost: 1},
		"wall_cost: -1 is not":                       {WallCost: -1, WallDistance: 1},
		"wall_distance: +Inf is not":                 {WallCost: 1, WallDistance: math.Inf(1)},
	} {
		p.Grid = oracle.Draw("...")
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}
