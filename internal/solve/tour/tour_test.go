package tour

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// methods each force one way of solving, whatever the size.
var methods = map[string]func(*threshold.Set){
	"by size":       func(*threshold.Set) {},
	"small subsets": func(s *threshold.Set) { s.MostForSmallSubsets, s.MostSubsetWork = math.MaxInt, 0 },
	"subsets":       func(s *threshold.Set) { s.MostForSmallSubsets, s.MostSubsetWork = 0, math.MaxInt64 },
	"cuts":          noSubsets,
	"sparse cuts":   func(s *threshold.Set) { noSubsets(s); s.MostDense = 0 },
	"ascent":        func(s *threshold.Set) { noSubsets(s); s.FewestForAscent = 0 },
	"cuts alone":    func(s *threshold.Set) { noSubsets(s); s.NoLocalSearch, s.MostWaiting = true, 2 },
	"insertion":     func(s *threshold.Set) { noSubsets(s); s.MostInsertionEntries, s.FirstInsertionWork = 1e9, 3000 },
	"meeting":       func(s *threshold.Set) { noSubsets(s); s.MostMeetingLabels, s.FirstMeetingWork = 1e6, 1e12 },
	"late meeting":  func(s *threshold.Set) { noSubsets(s); s.MostMeetingLabels, s.FirstMeetingWork = 1e6, 0 },
	"relaxing":      func(s *threshold.Set) { noSubsets(s); s.MostInRings = 0 },
	"late subsets":  func(s *threshold.Set) { noSubsets(s); s.MostInRings, s.LastSubsetWork = 0, math.MaxInt64 },

	"patches": func(s *threshold.Set) {
		noSubsets(s)
		s.FewestForAscent, s.FewestPatched, s.PatchSize, s.FewestSearchedFirst = 0, 0, 4, 0
	},
}

func noSubsets(s *threshold.Set) {
	s.MostForSmallSubsets, s.MostSubsetWork, s.FirstSubsetWork, s.LastSubsetWork = 0, 0, 0, 0
	s.MostInsertionEntries, s.MostMeetingLabels = 0, 0
}

func by(ctx context.Context, method string) context.Context {
	return threshold.With(ctx, methods[method])
}

// drawProblem starts at place 0 and may end at place 1.
func drawProblem(random *rand.Rand, stops int, ruled bool) Problem {
	p := Problem{Symmetric: random.IntN(2) == 0, End: oracle.Pick(random, Open, 0, 1)}
	p.Direct = true
	mostPlaces := 1
	if ruled {
		mostPlaces = oracle.Pick(random, 1, 2, 4)
		if mostPlaces == 1 || random.IntN(2) == 0 {
			p.Before = oracle.Before(random, stops, stops)
		}
	}
	count, shared := 2+stops*mostPlaces, random.IntN(4) == 0
	p.Costs = oracle.Costs(random, count, p.Symmetric, !p.Symmetric && p.End != 0 && random.IntN(3) == 0)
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
	e := oracle.Errand[int32]{Start: int32(p.Start), Stops: p.Stops, Before: p.Before, Leg: oracle.Leg(p.Costs)}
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
		stops = append(stops, int(v.Stop))
		places = append(places, v.Place)
	}
	if price := errandOf(p).Price(stops, places); price != float64(length) {
		t.Errorf("the route %v is said to cost %d, and costs %v", visits, length, price)
	}
}

// requireTrue checks every claim of a run, those made on the way too. It returns false if there is no route.
func requireTrue(ctx context.Context, t *testing.T, p Problem, options Options, optimum float64) (Route, bool) {
	t.Helper()
	options.Progress = func(length, bound cost.Cost, visits func() []Visit) {
		requireLegal(t, p, visits(), length)
		if float64(bound) > optimum {
			t.Errorf("told of the bound %d, above the optimum %v, under %+v", bound, optimum, threshold.Of(ctx).Tour)
		}
	}
	route, err := Solve(ctx, p, options)
	if conflict, ok := errors.AsType[*ConflictError](err); ok {
		conflicting := p
		conflicting.Stops = slices.Clone(p.Stops)
		for stop := range p.Stops {
			if len(p.Before) == 0 && !slices.Contains(conflict.Stops, int32(stop)) {
				conflicting.Stops[stop] = []int32{int32(p.Start)}
			}
		}
		if cheapest := errandOf(conflicting).Cheapest(); !math.IsInf(cheapest, 1) {
			t.Fatalf("a conflict among %v, yet a route costs %v", conflict.Stops, cheapest)
		}
	} else if err == nil {
		requireLegal(t, p, route.Visits, route.Cost)
		if float64(route.Bound) > optimum {
			t.Fatalf("the bound %d is above the optimum %v, under %+v", route.Bound, optimum, threshold.Of(ctx).Tour)
		}
	} else if !errors.Is(err, ctx.Err()) {
		t.Fatalf("%v, under %+v", err, threshold.Of(ctx).Tour)
	}
	return route, err == nil
}

func requireProven(ctx context.Context, t *testing.T, p Problem, options Options, optimum float64) {
	t.Helper()
	route, found := requireTrue(ctx, t, p, options, optimum)
	if found && (float64(route.Cost) != optimum || route.Bound != route.Cost) {
		t.Fatalf("cost %d and bound %d, not %v, under %+v", route.Cost, route.Bound, optimum, threshold.Of(ctx).Tour)
	}
}

func TestEachMethodProvesTheOptimum(t *testing.T) {
	for _, ruled := range []bool{false, true} {
		t.Run(fmt.Sprint("ruled ", ruled), func(t *testing.T) {
			oracle.Trials(t, 300, func(random *rand.Rand) {
				p := drawProblem(random, 1+random.IntN(9), ruled)
				optimum, options := errandOf(p).Cheapest(), Options{Threads: 1 + random.IntN(2), Seed: random.Uint64()}
				for _, method := range []string{
					"by size", "small subsets", "subsets", "cuts", "sparse cuts", "ascent", "cuts alone", "insertion",
				} {
					requireProven(by(t.Context(), method), t, p, options, optimum)
				}
			})
		})
	}
}

// The dynamic program, which the oracle vouches for, is the twin at sizes where combs and branching come into play.
func TestBranchAndCutMatchesSubsets(t *testing.T) {
	oracle.Trials(t, 120, func(random *rand.Rand) {
		p := drawProblem(random, 12+random.IntN(3), random.IntN(3) == 0)
		if exact, err := Solve(by(t.Context(), "subsets"), p, Options{}); err == nil {
			requireProven(by(t.Context(), "cuts"), t, p, Options{}, float64(exact.Cost))
			requireProven(by(t.Context(), "cuts alone"), t, p, Options{}, float64(exact.Cost))
		}
	})
}

func TestMeetingMatchesBranchAndCut(t *testing.T) {
	oracle.Trials(t, 40, func(random *rand.Rand) {
		p := drawProblem(random, 13+random.IntN(5), false)
		p.Before = oracle.Before(random, len(p.Stops), len(p.Stops))
		if exact, err := Solve(by(t.Context(), "cuts"), p, Options{}); err == nil {
			requireProven(by(t.Context(), "meeting"), t, p, Options{}, float64(exact.Cost))
			requireProven(by(t.Context(), "late meeting"), t, p, Options{}, float64(exact.Cost))
		}
	})
}

func TestLargerProofsAgreeWhateverTheStartSeedAndThreads(t *testing.T) {
	oracle.Trials(t, 20, func(random *rand.Rand) {
		p := drawProblem(random, 40+random.IntN(50), false)
		first, err := Solve(t.Context(), p, Options{})
		if err != nil {
			return
		}
		requireProven(t.Context(), t, p, Options{Threads: 3, Seed: 7}, float64(first.Cost))
		for _, method := range []string{"cuts alone", "ascent", "sparse cuts"} {
			requireProven(by(t.Context(), method), t, p, Options{}, float64(first.Cost))
		}
	})
}

func TestRunsStoppedEarlyStayTrue(t *testing.T) {
	unproven := 0
	oracle.Trials(t, 400, func(random *rand.Rand) {
		p := drawProblem(random, 5+random.IntN(5), random.IntN(2) == 0)
		optimum, ctx := errandOf(p).Cheapest(), oracle.Thresholds(t.Context(), random)
		whole := oracle.StopAt(ctx, 3000)
		requireTrue(whole, t, p, Options{}, optimum)
		for range 6 {
			options := Options{Threads: oracle.Pick(random, 1, 1, 2), MostWork: oracle.Pick[int64](random, 0, 0, 1e4)}
			route, _ := requireTrue(oracle.StopAt(ctx, random.Int64N(1+whole.Count())), t, p, options, optimum)
			if route.Bound < route.Cost {
				unproven++
			}
		}
	})
	if oracle.TooFew(unproven < 800) {
		t.Errorf("only %d runs were stopped before their proof", unproven)
	}
}

// A spanning tree over all places, less its edges at those that no stop needs, is no spanning tree of the rest.
func TestAPlaceThatNoStopNeedsDoesNotRaiseTheFirstBound(t *testing.T) {
	// A ring road has two clusters of stops, a wide gap and a narrow one. A spare place lies in the narrow gap.
	const ring, cluster = 1000, 2 * cost.NearCount
	var at []int
	for i := range cluster {
		at = append(at, i, 100+i)
	}
	at = append(at, 60, 561)
	m := cost.NewMatrix(len(at), len(at))
	p := Problem{Costs: m, Symmetric: true, End: Open, Stops: [][]int32{{2 * cluster, 2}, {2*cluster + 1}}}
	for a := range at {
		for b := range at {
			away := max(at[a]-at[b], at[b]-at[a])
			m.Set(a, b, cost.Cost(min(away, ring-away)))
		}
		if a > 0 && a < 2*cluster {
			p.Stops = append(p.Stops, []int32{int32(a)})
		}
	}
	requireProven(by(t.Context(), "sparse cuts"), t, p, Options{}, 561)
}

func TestABoundAboveARouteIsReportedNotClamped(t *testing.T) {
	oracle.Trials(t, 20, func(random *rand.Rand) {
		p := drawProblem(random, 9, false)
		p.Costs = boastful{oracle.Costs(random, p.Costs.Len(), false, false)}
		p.Symmetric = false
		route, err := Solve(t.Context(), p, Options{Progress: func(length, bound cost.Cost, _ func() []Visit) {
			t.Errorf("told of the cost %d and the bound %d", length, bound)
		}})
		if _, ok := errors.AsType[*cost.ContradictionError](err); !ok {
			t.Fatalf("got %+v and %v", route, err)
		}
	})
}

// boastful overstates the cheapest way out of each place.
type boastful struct{ *cost.Matrix }

func (b boastful) Near(a int) []cost.Arc {
	return []cost.Arc{{To: b.Matrix.Near(a)[0].To, Cost: 1 << 55}}
}

func TestAGapOrALimitOnWorkGivesOneCostOnAnyNumberOfThreads(t *testing.T) {
	oracle.Trials(t, 12, func(random *rand.Rand) {
		ruled := random.IntN(3) == 0
		p := drawProblem(random, map[bool]int{false: 100, true: 18}[ruled], ruled)
		options := oracle.Pick(random, Options{Gap: 0.03}, Options{MostWork: 1e6})
		alone, err := Solve(t.Context(), p, options)
		if err != nil {
			return
		}
		if options.Gap > 0 && float64(alone.Cost-alone.Bound) > options.Gap*float64(alone.Cost) {
			t.Fatalf("cost %d and bound %d are not within the gap", alone.Cost, alone.Bound)
		}
		if again, _ := Solve(t.Context(), p, options); !slices.Equal(again.Visits, alone.Visits) {
			t.Fatal("one thread gave two routes")
		}
		options.Threads = 3
		if together, _ := Solve(t.Context(), p, options); together.Cost != alone.Cost {
			t.Fatalf("three threads give %d, and one gives %d", together.Cost, alone.Cost)
		}
	})
}

func TestRebuildingAloneFindsSmallOptima(t *testing.T) {
	oracle.Trials(t, 30, func(random *rand.Rand) {
		p := drawProblem(random, 8, true)
		optimum := errandOf(p).Cheapest()
		if route, found := requireTrue(by(t.Context(), "relaxing"), t, p, Options{}, optimum); found &&
			float64(route.Cost) != optimum {
			t.Fatalf("cost %d; the optimum is %v", route.Cost, optimum)
		}
	})
}

func TestFewStopsAreProvenWhereThePlacesAreTooManyForRings(t *testing.T) {
	oracle.Trials(t, 12, func(random *rand.Rand) {
		p := drawProblem(random, 2+random.IntN(5), true)
		requireProven(by(t.Context(), "late subsets"), t, p, Options{}, errandOf(p).Cheapest())
	})
}

func TestRelaxingGivesAWholeRouteWherePlacesAreParted(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		p := drawProblem(random, 7, true)
		if p.Symmetric || p.End == p.Start {
			return
		}
		p.Costs = oracle.Costs(random, p.Costs.Len(), false, true)
		route, err := Solve(by(t.Context(), "cuts"), *p.betweenStops(t.Context()), Options{})
		if err != nil || len(route.Visits) != len(p.Stops) || float64(route.Bound) > errandOf(p).Cheapest() {
			t.Fatalf("the relaxed route is %+v, with error %v", route, err)
		}
	})
}

// Past the exact methods' sizes, junctions reach the search for any route and the local search.
func TestJunctionsBindAsTheirRulesDo(t *testing.T) {
	routes := 0
	oracle.Trials(t, 40, func(random *rand.Rand) {
		const stops = subset.MostStops + 2
		p := Problem{End: Open, Costs: oracle.Costs(random, stops+2, false, random.IntN(2) == 0)}
		for stop := range int32(stops) {
			p.Stops = append(p.Stops, []int32{2 + stop})
		}
		// A stop that is at odds with another gets a second place, so that some of these have a route.
		m := p.Costs.(*cost.Matrix)
		for a := range m.Rows {
			for b := range a {
				if m.Between(a, b) == cost.None && m.Between(b, a) == cost.None {
					p.Stops[a-2] = append(p.Stops[a-2], 1)
					break
				}
			}
		}
		p.Before = oracle.Before(random, stops+8, oracle.Pick(random, 6, 2*stops))
		flat := p
		flat.Before = precedence.New(stops, p.Before).Flattened()
		_, flatErr := anyRoute(t.Context(), &flat)
		route, err := Solve(by(t.Context(), "relaxing"), p, Options{MostWork: 1})
		if (err == nil) != (flatErr == nil) {
			t.Fatalf("with junctions %v, and without %v", err, flatErr)
		} else if err == nil {
			routes++
			requireLegal(t, flat, route.Visits, route.Cost)
		}
	})
	if oracle.TooFew(routes < 20) {
		t.Errorf("only %d had a route", routes)
	}
}

// Places lie on a random one-way network, so that the search for any route has to go back on its choices.
func TestAnyRouteFindsOneWheneverThereIsOne(t *testing.T) {
	routes, conflicts := 0, 0
	oracle.Trials(t, 3000, func(random *rand.Rand) {
		const places = 12
		m := cost.NewMatrix(places, places)
		for a := places - 1; a > 0; a-- {
			copy(m.Row(a), slices.Repeat([]cost.Cost{cost.None}, places))
			m.Set(a, a, 0)
			for b := a + 1; b < places; b++ {
				if random.IntN(4) == 0 {
					for c := range places {
						m.Set(a, c, min(m.Between(a, c), m.Between(b, c)))
					}
				}
			}
		}
		p := Problem{Costs: m, End: Open, Before: oracle.Before(random, 5, 2)}
		for range 5 {
			p.Stops = append(p.Stops, nil)
			for _, place := range random.Perm(places - 1)[:3] {
				p.Stops[len(p.Stops)-1] = append(p.Stops[len(p.Stops)-1], int32(1+place))
			}
		}
		route, err := anyRoute(t.Context(), &p)
		if (err != nil) != math.IsInf(errandOf(p).Cheapest(), 1) {
			t.Fatalf("got %v and %v", route, err)
		} else if err != nil {
			conflicts++
			return
		}
		routes++
		requireLegal(t, p, route, 0)
	})
	if oracle.TooFew(routes < 300 || conflicts < 300) {
		t.Errorf("%d routes and %d conflicts", routes, conflicts)
	}
}

// The costs are symmetric but for potentials, as with four moves on priced ground, and then perhaps for a few detours.
func TestNearlySymmetricCostsAreProvenThroughSymmetricOnes(t *testing.T) {
	exact := 0
	oracle.Trials(t, 400, func(random *rand.Rand) {
		p := drawProblem(random, 2+random.IntN(7), false)
		m := oracle.Costs(random, p.Costs.Len(), true, false)
		entering, noise := random.Perm(m.Rows), oracle.Pick(random, 1, 1, 2, 9)
		for from := range m.Rows {
			for to := range m.Rows {
				if from != to {
					m.Set(from, to, m.Between(from, to)+cost.Cost(10+entering[to]+random.IntN(noise)))
				}
			}
		}
		p.Costs, p.Symmetric = m, false
		if b := newBalance(&p); b != nil && b.slack == 0 {
			exact++
		}
		ctx := threshold.With(by(t.Context(), "cuts"), func(s *threshold.Set) { s.MostImbalance = 1 })
		optimum := errandOf(p).Cheapest()
		requireProven(ctx, t, p, Options{Threads: 1 + random.IntN(2)}, optimum)
		requireTrue(oracle.StopAt(ctx, random.Int64N(40)), t, p, Options{}, optimum)
	})
	if oracle.TooFew(exact < 100) {
		t.Errorf("the potentials were found only %d times", exact)
	}
}
