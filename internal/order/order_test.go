package order

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/oracle"
)

// drawCosts returns costs that keep the triangle inequality: many ties, none, huge values, or one-way arcs.
func drawCosts(random *rand.Rand, places int, symmetric, parted bool) *cost.Matrix {
	m, side, unit := cost.NewMatrix(places, places), oracle.Pick(random, 3, 6, 30, 1000), oracle.Pick[cost.Cost](random, 1, 1, 5741, 1<<38)
	xs, ys, zones := make([]int, places), make([]int, places), make([]uint, places)
	for a := range places {
		if xs[a], ys[a] = random.IntN(side), random.IntN(side); parted {
			zones[a] = random.UintN(oracle.Pick[uint](random, 2, 2, 2, 4))
		}
	}
	zones[0], zones[1] = 0, 3
	planar := random.IntN(2) == 0
	for a := range places {
		for b := range places {
			c := cost.Cost(max(xs[a]-xs[b], xs[b]-xs[a]) + max(ys[a]-ys[b], ys[b]-ys[a]))
			if a != b && (!planar || !symmetric) {
				c += cost.Cost(random.IntN(3 * side))
			}
			if m.Set(a, b, c*unit); symmetric && b < a {
				m.Set(a, b, m.Between(b, a))
			} else if parted && zones[a]&^zones[b] != 0 {
				m.Set(a, b, cost.None)
			}
		}
	}
	for via := range places {
		for a := range places {
			for b := range places {
				m.Set(a, b, min(m.Between(a, b), cost.Plus(m.Between(a, via), m.Between(via, b))))
			}
		}
	}
	return m
}

// drawProblem starts at place 0 and may end at place 1.
func drawProblem(random *rand.Rand, stops int, ruled bool) Problem {
	p := Problem{Symmetric: random.IntN(2) == 0, End: oracle.Pick(random, Open, 0, 1)}
	mostPlaces := 1
	if ruled {
		if mostPlaces = oracle.Pick(random, 1, 2, 4); mostPlaces == 1 || random.IntN(2) == 0 {
			p.Before = oracle.Before(random, stops, stops)
		}
	}
	count, shared := 2+stops*mostPlaces, random.IntN(4) == 0
	p.Costs = drawCosts(random, count, p.Symmetric, !p.Symmetric && p.End != 0 && random.IntN(3) == 0)
	for stop := range stops {
		var places []int32
		for k := range 1 + random.IntN(mostPlaces) {
			place := int32(2 + stop*mostPlaces + k)
			if shared {
				place = random.Int32N(int32(count))
			}
			if !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
		p.Stops = append(p.Stops, places)
	}
	return p
}

func errandOf(p Problem) oracle.Errand[int32] {
	e := oracle.Errand[int32]{Start: int32(p.Start), Stops: p.Stops, Before: p.Before, Leg: func(from, to int32) float64 {
		if c := p.Costs.Between(int(from), int(to)); c != cost.None {
			return float64(c)
		}
		return math.Inf(1)
	}}
	if p.End != Open {
		e.End = new(int32(p.End))
	}
	return e
}

func requireLegal(t *testing.T, p Problem, visits []Visit, length cost.Cost) {
	t.Helper()
	var stops []int
	var places []int32
	for _, v := range visits {
		stops, places = append(stops, int(v.Stop)), append(places, v.Place)
	}
	if price := errandOf(p).Price(stops, places); price != float64(length) {
		t.Errorf("the route %v is said to cost %d, and costs %v", visits, length, price)
	}
}

// requireTrue checks every claim of a run, those made on the way too.
func requireTrue(ctx context.Context, t *testing.T, p Problem, options Options, optimum float64) Route {
	t.Helper()
	listener := options.Progress
	options.Progress = func(length, bound cost.Cost, visits func() []Visit) {
		if listener != nil {
			listener(length, bound, visits)
		}
		if requireLegal(t, p, visits(), length); float64(bound) > optimum {
			t.Errorf("method %d told of the bound %d, above the optimum %v", options.method, bound, optimum)
		}
	}
	route := Solve(ctx, p, options)
	if route.Conflict != nil {
		conflicting := p
		conflicting.Stops = slices.Clone(p.Stops)
		for stop := range p.Stops {
			if len(p.Before) == 0 && !slices.Contains(route.Conflict, int32(stop)) {
				conflicting.Stops[stop] = []int32{int32(p.Start)}
			}
		}
		if cheapest := errandOf(conflicting).Cheapest(); !math.IsInf(cheapest, 1) {
			t.Fatalf("method %d sees a conflict among %v, yet a route costs %v", options.method, route.Conflict, cheapest)
		}
	} else if route.Cost != cost.None {
		if requireLegal(t, p, route.Visits, route.Cost); float64(route.Bound) > optimum {
			t.Fatalf("method %d gives the bound %d, above the optimum %v", options.method, route.Bound, optimum)
		}
	} else if ctx.Err() == nil {
		t.Fatalf("method %d gives neither a route nor a conflict", options.method)
	}
	return route
}

func TestEachMethodProvesTheOptimum(t *testing.T) {
	for _, ruled := range []bool{false, true} {
		t.Run(fmt.Sprint("ruled ", ruled), func(t *testing.T) {
			oracle.Trials(t, 400, func(random *rand.Rand) {
				p := drawProblem(random, 1+random.IntN(9), ruled)
				optimum := errandOf(p).Cheapest()
				for _, m := range []method{bySize, bySmallSubsets, bySubsets, byCuts, byAscentThenCuts, byCutsAlone} {
					route := requireTrue(t.Context(), t, p, Options{method: m, Threads: 1 + random.IntN(2), Seed: random.Uint64()}, optimum)
					if route.Conflict == nil && (float64(route.Cost) != optimum || route.Bound != route.Cost) {
						t.Fatalf("method %d gives cost %d and bound %d; the optimum is %v", m, route.Cost, route.Bound, optimum)
					}
				}
			})
		})
	}
}

// The dynamic program, which the oracle vouches for, is the twin at sizes where combs and branching come into play.
func TestBranchAndCutMatchesSubsets(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		p := drawProblem(random, 12+random.IntN(3), random.IntN(3) == 0)
		exact := Solve(t.Context(), p, Options{method: bySubsets})
		if exact.Conflict != nil {
			return
		}
		for _, m := range []method{byCuts, byCutsAlone} {
			if route := requireTrue(t.Context(), t, p, Options{method: m}, float64(exact.Cost)); route.Cost != exact.Cost || route.Bound != exact.Cost {
				t.Fatalf("method %d gives cost %d and bound %d; the optimum is %d", m, route.Cost, route.Bound, exact.Cost)
			}
		}
	})
}

func TestLargerProofsAgreeWhateverTheStartSeedAndThreads(t *testing.T) {
	oracle.Trials(t, 25, func(random *rand.Rand) {
		p := drawProblem(random, 40+random.IntN(50), false)
		first := Solve(t.Context(), p, Options{})
		if first.Conflict != nil {
			return
		}
		for _, options := range []Options{{method: byCutsAlone}, {Threads: 3, Seed: 7}, {method: byAscentThenCuts}} {
			if route := requireTrue(t.Context(), t, p, options, float64(first.Cost)); route.Cost != first.Cost || route.Bound != first.Bound {
				t.Fatalf("%+v gives cost %d and bound %d, against %d and %d", options, route.Cost, route.Bound, first.Cost, first.Bound)
			}
		}
	})
}

func TestRunsStoppedEarlyStayTrue(t *testing.T) {
	unproven := 0
	oracle.Trials(t, 250, func(random *rand.Rand) {
		p := drawProblem(random, 5+random.IntN(5), random.IntN(2) == 0)
		optimum := errandOf(p).Cheapest()
		for _, m := range []method{byCuts, byAscentThenCuts, byCutsAlone, byRelaxing} {
			// One run stops after a few improvements, and one at whatever point the clock picks.
			ctx, stop := context.WithCancel(t.Context())
			left := random.IntN(3)
			if route := requireTrue(ctx, t, p, Options{method: m, Progress: func(_, _ cost.Cost, _ func() []Visit) {
				if left--; left < 0 {
					stop()
				}
			}}, optimum); route.Bound < route.Cost {
				unproven++
			}
			stop()
			ctx, stop = context.WithTimeout(t.Context(), time.Duration(random.IntN(500))*time.Microsecond)
			requireTrue(ctx, t, p, Options{method: m, Threads: 2}, optimum)
			stop()
		}
	})
	if unproven < 200 {
		t.Errorf("only %d runs were stopped before their proof", unproven)
	}
}

func TestAGapGivesOneCostOnAnyNumberOfThreads(t *testing.T) {
	oracle.Trials(t, 10, func(random *rand.Rand) {
		ruled := random.IntN(3) == 0
		p := drawProblem(random, map[bool]int{false: 100, true: 18}[ruled], ruled)
		alone := Solve(t.Context(), p, Options{Gap: 0.03})
		if alone.Conflict != nil {
			return
		}
		if float64(alone.Cost-alone.Bound) > 0.03*float64(alone.Cost) {
			t.Fatalf("cost %d and bound %d are not within the gap", alone.Cost, alone.Bound)
		}
		if again := Solve(t.Context(), p, Options{Gap: 0.03}); !slices.Equal(again.Visits, alone.Visits) {
			t.Fatal("one thread gave two routes")
		}
		if together := Solve(t.Context(), p, Options{Gap: 0.03, Threads: 3}); together.Cost != alone.Cost {
			t.Fatalf("three threads give %d, and one gives %d", together.Cost, alone.Cost)
		}
	})
}

func TestRebuildingAloneFindsSmallOptima(t *testing.T) {
	oracle.Trials(t, 30, func(random *rand.Rand) {
		p := drawProblem(random, 8, true)
		optimum := errandOf(p).Cheapest()
		if route := requireTrue(t.Context(), t, p, Options{method: byRelaxing}, optimum); route.Conflict == nil && float64(route.Cost) != optimum {
			t.Fatalf("cost %d; the optimum is %v", route.Cost, optimum)
		}
	})
}

func TestRelaxingGivesAWholeRouteWherePlacesAreParted(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		p := drawProblem(random, 7, true)
		if p.Symmetric || p.End == p.Start {
			return
		}
		p.Costs = drawCosts(random, p.Costs.Len(), false, true)
		if route := Solve(t.Context(), *p.betweenStops(), Options{method: byCuts}); len(route.Visits) != len(p.Stops) || float64(route.Bound) > errandOf(p).Cheapest() {
			t.Fatalf("the relaxed route is %+v", route)
		}
	})
}
