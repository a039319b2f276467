package picking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func newRequest(t testing.TB, g *grid.Grid, bins, orders string, columns Columns) Request {
	t.Helper()
	request := Request{Floor: gridtour.Problem{Grid: g}, Cart: 1}
	var err error
	if request.Bins, err = ReadBins("bins.csv", []byte(bins), BinColumns{}, g); err != nil {
		t.Fatal(err)
	}
	if request.Orders, err = ReadOrders("orders.csv", []byte(orders), columns); err != nil {
		t.Fatal(err)
	}
	return request
}

// randomRequest has one-way and dear cells, and bins anywhere: on floor, in racks and walled in.
func randomRequest(t *testing.T, random *rand.Rand, orderCount int) Request {
	const width, height, binCount = 12, 9, 25
	g := oracle.Map(random, width, height, oracle.Pick(random, "", "~", "~~<>^v"))
	bins, orders := "bin,x,y\n", "order,bin,day\n"
	for i := range binCount {
		bins += fmt.Sprintf("b%02d,%d,%d\n", i, random.IntN(width), random.IntN(height))
	}
	for range 3 * orderCount / 2 {
		order := random.IntN(orderCount)
		orders += fmt.Sprintf("%d,b%02d,%d\n", order, random.IntN(binCount+1), order%2)
	}
	request := newRequest(t, g, bins, orders, Columns{Waves: []string{"day"}})
	request.Floor.Start, request.Floor.Rules, request.Floor.SkipUnreachable = g.Centre(oracle.FreeCells(random, g,
		1)[0]), oracle.Moves(random), true
	request.Floor.Rules.Costs, request.Cart = map[grid.Terrain]int{'~': 4}, 1+random.IntN(3)
	return request
}

// shortestRound walks the map step by step, and returns infinity if some bin cannot be picked.
func shortestRound(r *Request, bins []string, inTurn bool) float64 {
	type state struct {
		at     grid.Cell
		picked int
	}
	start, _ := r.Floor.Grid.Locate(r.Floor.Start)
	settled := oracle.Explore(state{start, 0}, func(s state, visit func(state, float64)) {
		oracle.Steps(r.Floor.Grid, r.Floor.Rules, s.at, func(to grid.Cell, cost float64) { visit(state{to, s.picked}, cost) })
		for i, name := range bins {
			b := r.Bins.named(name)
			if b != nil && math.Hypot(b.at.X-float64(s.at.X), b.at.Y-float64(s.at.Y)) <= 1 && (!inTurn || s.picked == 1<<i-1) {
				visit(state{s.at, s.picked | 1<<i}, 0)
			}
		}
	})
	if cost, reached := settled[state{start, 1<<len(bins) - 1}]; reached {
		return cost
	}
	return math.Inf(1)
}

func binsOf(lines []line, orders []string) (bins []string) {
	for _, l := range lines {
		if slices.Contains(orders, l.order) && !slices.Contains(bins, l.bin) {
			bins = append(bins, l.bin)
		}
	}
	return bins
}

func checkPlan(t *testing.T, r *Request, plan *Plan) {
	t.Helper()
	lines := slices.DeleteFunc(slices.Clone(r.Orders.lines), func(l line) bool {
		return math.IsInf(shortestRound(r, []string{l.bin}, true), 1)
	})
	if len(lines)+len(plan.Skipped) != len(r.Orders.lines) {
		t.Fatalf("%d lines are skipped, not %d", len(plan.Skipped), len(r.Orders.lines)-len(lines))
	}
	waveOf, waves := map[string]string{}, map[string][]string{}
	for _, l := range lines {
		if _, seen := waveOf[l.order]; !seen {
			waveOf[l.order] = l.wave
			waves[l.wave] = append(waves[l.wave], l.order)
		}
	}
	var total, listed, byName float64
	for orders := range maps.Values(waves) {
		for cart := range slices.Chunk(orders, r.Cart) {
			bins := binsOf(lines, cart)
			listed, byName = listed+shortestRound(r, bins, true), byName+
				shortestRound(r, slices.Sorted(slices.Values(bins)), true)
		}
	}
	for i, trip := range plan.Trips {
		for _, order := range trip.Orders {
			if wave, due := waveOf[order]; !due || wave != trip.Wave || len(trip.Orders) > r.Cart {
				t.Fatalf("order %s does not belong in %+v", order, trip)
			}
			delete(waveOf, order)
		}
		var bins []string
		for _, pick := range trip.Picks {
			bins = append(bins, pick.Bin)
		}
		if want := binsOf(lines, trip.Orders); !slices.Equal(slices.Sorted(slices.Values(bins)),
			slices.Sorted(slices.Values(want))) {
			t.Fatalf("%+v should pick %v", trip, want)
		}
		if want := shortestRound(r, bins, trip.Status != gridtour.Optimal); !oracle.Close(trip.Cost, want) &&
			trip.Status == gridtour.Optimal || trip.Cost < want-1e-4 {
			t.Fatalf("%+v should cost %v", trip, want)
		}
		if best := shortestRound(r, bins, false); trip.LowerBound > best+1e-9 || trip.LowerBound == 0 && best > 0 {
			t.Fatalf("%+v has a bound that does not fit the optimum %v", trip, best)
		}
		scene, err := plan.Scene(t.Context(), i)
		if err := cmp.Or(err, gridtour.Check(scene.Problem, scene.Result)); err != nil {
			t.Fatalf("%+v is drawn as %+v: %v", trip, scene.Result, err)
		}
		total += trip.Cost
	}
	if len(waveOf) > 0 || !oracle.Close(plan.Cost, total) || !oracle.Close(plan.ListedCost, listed) ||
		!oracle.Close(plan.ByNameCost, byName) || total > min(listed, byName)+1e-4 {
		t.Fatalf("orders %v are left; costs %v, %v and %v, want %v, %v and %v",
			waveOf, plan.Cost, plan.ListedCost, plan.ByNameCost, total, listed, byName)
	}
}

func TestPlansAgreeWithWalkingTheMap(t *testing.T) {
	oracle.Trials(t, 24, func(random *rand.Rand) {
		request, l := randomRequest(t, random, 14), testLimits()
		if random.IntN(2) == 0 {
			l.keptCosts = oracle.Pick(random, 0, 900)
			l.partCells = 20
			l.partOrders = 4
		}
		plan, err := solveWithin(t.Context(), request, l)
		if err != nil || plan.GroupingStopped || plan.Unproven() > 0 {
			t.Fatalf("got %+v and %v", plan, err)
		}
		checkPlan(t, &request, plan)
	})
}

func TestOneSeedGivesOnePlanOnAnyThreadsAndMatrices(t *testing.T) {
	oracle.Trials(t, 4, func(random *rand.Rand) {
		request, l := randomRequest(t, random, 30), testLimits()
		request.Cart, request.Options.Threads, l.partOrders = 2, 1, 6
		first, err1 := solveWithin(t.Context(), request, l)
		request.Options.Threads, l.keptCosts = 3, 0
		second, err2 := solveWithin(t.Context(), request, l)
		if err1 != nil || err2 != nil || !reflect.DeepEqual(first.Trips, second.Trips) {
			t.Fatalf("the plans differ: %v, %v", err1, err2)
		}
	})
}

func TestStoppingKeepsTheBestSoFar(t *testing.T) {
	oracle.Trials(t, 6, func(random *rand.Rand) {
		request := randomRequest(t, random, 14)
		ctx, interrupt := context.WithCancel(t.Context())
		request.Cart, request.Progress = 2, func(Progress) { interrupt() }
		plan, err := Solve(ctx, request)
		if err != nil || !plan.GroupingStopped && len(plan.Trips) > 2 {
			t.Fatalf("got %+v and %v", plan, err)
		}
		checkPlan(t, &request, plan)
		if _, err := Solve(ctx, request); !errors.Is(err, context.Canceled) {
			t.Errorf("stopping before the start gives %v", err)
		}
	})
}

// withoutSubsets sends even small carts to the search that counts its work.
func withoutSubsets(ctx context.Context) context.Context {
	return threshold.With(ctx, func(s *threshold.Set) { s.MostForSmallSubsets, s.MostSubsetWork = 0, 0 })
}

func TestProofsInPassesRepeatWhateverTheLimit(t *testing.T) {
	oracle.Trials(t, 4, func(random *rand.Rand) {
		request, l := randomRequest(t, random, 14), testLimits()
		request.Cart, request.Options.Threads, l.firstProofWork = 3, 1, 1
		first, err1 := solveWithin(withoutSubsets(t.Context()), request, l)
		request.Options.Threads, request.Options.TimeLimit = 16, time.Hour
		second, err2 := solveWithin(withoutSubsets(t.Context()), request, l)
		if err1 != nil || err2 != nil || first.Unproven() > 0 || !reflect.DeepEqual(first.Trips, second.Trips) {
			t.Fatalf("the plans differ, or are not proven: %v, %v", err1, err2)
		}
		checkPlan(t, &request, first)
	})
}

// overdue has a deadline that is past, but ends only when it is cancelled.
type overdue struct{ context.Context }

func (overdue) Deadline() (time.Time, bool) { return time.Unix(0, 0), true }

func TestAGroupingThatWasStoppedGoesOnToTheEnd(t *testing.T) {
	request, l := likeOrders(t), testLimits()
	request.Orders, _ = ReadOrders("", []byte("order,bin\n1,west\n2,east\n3,west\n4,east\n5,west\n6,east"), Columns{})
	l.mostWaveWork = 0
	ctx, end := context.WithCancel(t.Context())
	defer end()
	request.Progress = func(p Progress) {
		if p.Cost == 40 {
			end()
		}
	}
	plan, err := solveWithin(overdue{ctx}, request, l)
	if err != nil || !plan.GroupingStopped || plan.Cost != 40 || plan.Unproven() > 0 || ctx.Err() == nil {
		t.Errorf("got %+v and %v", plan, err)
	}
}

func TestTripsLeftUnprovenHaveABound(t *testing.T) {
	oracle.Trials(t, 6, func(random *rand.Rand) {
		request := randomRequest(t, random, 14)
		ctx, end := context.WithCancel(t.Context())
		defer end()
		request.Progress = func(Progress) { end() }
		plan, err := Solve(overdue{ctx}, request)
		if err != nil {
			t.Fatal(err)
		}
		checkPlan(t, &request, plan)
	})
}

func TestABoundAboveARouteIsAnError(t *testing.T) {
	plan, err := Solve(t.Context(), likeOrders(t))
	if err != nil {
		t.Fatal(err)
	}
	plan.run.carts()[0].cost--
	err = plan.run.conclude(plan)
	if _, refuted := errors.AsType[*cost.ContradictionError](err); !refuted {
		t.Errorf("got %v", err)
	}
}

func likeOrders(t *testing.T) Request {
	request := newRequest(t, oracle.Draw("###########", "..........."), "bin,x,y\nwest,0,0\neast,10,0",
		"order,bin\n1,west\n2,east\n3,west\n4,east", Columns{})
	request.Floor.Start, request.Cart = grid.Point{X: 5, Y: 1}, 2
	return request
}

func TestLikeOrdersShareACart(t *testing.T) {
	plan, err := Solve(t.Context(), likeOrders(t))
	if err != nil || plan.Cost != 20 || plan.ListedCost != 40 || strings.Join(plan.Trips[0].Orders, " ") != "1 3" {
		t.Errorf("got %+v and %v", plan, err)
	}
}

func testLimits() limits {
	l := usualLimits()
	l.quickRoundWork = 0
	return l
}
