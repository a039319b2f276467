package carts

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// randomProblem has shortest-path costs that are not symmetric, and starts with a trip for each order.
func randomProblem(random *rand.Rand, orders, spots int) (*Problem, []Trip) {
	const places = 12
	costs, all := oracle.Costs(random, places, false, false), []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
	some := func(among, most int) (chosen []int32) {
		for _, i := range random.Perm(among)[:1+random.IntN(most)] {
			chosen = append(chosen, int32(i))
		}
		return chosen
	}
	p := &Problem{Costs: NewCosts(costs, all)}
	p.Capacity = Load{2 + random.Int64N(3), 10 + random.Int64N(20)}
	for range spots {
		p.Spots = append(p.Spots, some(places, 2))
	}
	trips := make([]Trip, orders)
	for order := range trips {
		p.Needs = append(p.Needs, some(spots, 3))
		p.Loads = append(p.Loads, Load{1, random.Int64N(11)})
		trips[order].Orders = []int32{int32(order)}
		for _, spot := range p.Needs[order] {
			trips[order].Stops = append(trips[order].Stops, Stop{spot, p.Spots[spot][0]})
		}
	}
	return p, trips
}

func spotsOf(p *Problem, orders []int32) (spots []int32) {
	for _, order := range orders {
		spots = append(spots, p.Needs[order]...)
	}
	return slices.Compact(slices.Sorted(slices.Values(spots)))
}

func fits(o *Orders, orders []int32) bool {
	for kind, room := range o.Capacity {
		for _, order := range orders {
			room -= o.Loads[order][kind]
		}
		if room < 0 {
			return false
		}
	}
	return true
}

// checkedCost fails unless the trips are a legal answer.
func checkedCost(t *testing.T, p *Problem, trips []Trip) (cost int64) {
	t.Helper()
	var all []int32
	for _, trip := range trips {
		var served []int32
		at := int32(0)
		for _, stop := range trip.Stops {
			if !slices.Contains(p.Spots[stop.Spot], stop.Place) {
				t.Fatalf("%v is not served from its own place", stop)
			}
			served, cost, at = append(served, stop.Spot), cost+int64(p.Costs.between(at, stop.Place)), stop.Place
		}
		slices.Sort(served)
		if !fits(&p.Orders, trip.Orders) || !slices.Equal(served, spotsOf(p, trip.Orders)) {
			t.Fatalf("%v is overfull, or has the wrong stops", trip)
		}
		all, cost = append(all, trip.Orders...), cost+int64(p.Costs.between(at, 0))
	}
	slices.Sort(all)
	if len(all) != len(p.Needs) || len(slices.Compact(all)) != len(p.Needs) {
		t.Fatalf("%v does not hold each order once", trips)
	}
	return cost
}

func TestStepsKeepTheirAccountsRight(t *testing.T) {
	oracle.Trials(t, 30, func(random *rand.Rand) {
		p, trips := randomProblem(random, 1+random.IntN(25), 15)
		s := newSearch(p, trips, new(anneal.Random(random.Uint64())))
		for range 150 {
			s.step(random.Int64N(1 << 25))
			var now []Trip
			for i := range s.routes {
				r := &s.routes[i]
				now = append(now, r.trip())
				if !slices.Equal(r.visits, newRoute(p, r.trip()).visits) {
					t.Fatalf("the legs or the users of %v are stale", r)
				}
			}
			if cost := checkedCost(t, p, now); cost != s.cost || cost < s.bestCost {
				t.Fatalf("the cost is %d, but is thought to be %d, and the best %d", cost, s.cost, s.bestCost)
			}
		}
	})
}

func TestPriceIsWhatAddAdds(t *testing.T) {
	oracle.Trials(t, 50, func(random *rand.Rand) {
		p, _ := randomProblem(random, 8, 10)
		r, scratch := newRoute(p, Trip{}), route{}
		for order := range int32(len(p.Needs)) {
			want := r.cost + r.price(p, order, math.MaxInt64, &scratch)
			r.add(p, order)
			if r.cost != want {
				t.Fatalf("the cost became %d, not %d", r.cost, want)
			}
		}
	})
}

// cheapestGrouping tries every grouping, sequence and place, as a walk over states.
func cheapestGrouping(p *Problem) float64 {
	type state struct{ loaded, toServe, place int32 }
	settled := oracle.Explore(state{}, func(s state, visit func(state, float64)) {
		for spot, places := range p.Spots {
			for _, place := range places {
				if s.toServe>>spot&1 == 1 {
					visit(state{s.loaded, s.toServe &^ (1 << spot), place}, float64(p.Costs.between(s.place, place)))
				}
			}
		}
		if s.toServe != 0 {
			return
		}
		visit(state{s.loaded, 0, 0}, float64(p.Costs.between(s.place, 0)))
		for cart := int32(1); cart < 1<<len(p.Needs) && s.place == 0; cart++ {
			next, load := state{loaded: s.loaded | cart}, []int32{}
			for order, spots := range p.Needs {
				if cart>>order&1 == 1 {
					load = append(load, int32(order))
				}
				for _, spot := range spots {
					next.toServe |= cart >> order & 1 << spot
				}
			}
			if cart&s.loaded == 0 && fits(&p.Orders, load) {
				visit(next, 0)
			}
		}
	})
	return settled[state{loaded: 1<<len(p.Needs) - 1}]
}

func TestImproveFindsTheBestOfSmallCases(t *testing.T) {
	const trials, mostMissed = 40, 2
	missed := 0
	oracle.Trials(t, trials, func(random *rand.Rand) {
		p, trips := randomProblem(random, 6, 6)
		first := checkedCost(t, p, trips)
		better, improved := Improve(t.Context(), p, trips, 3000, new(anneal.Random(random.Uint64())))
		if improved {
			trips = better
		}
		got, want := checkedCost(t, p, trips), int64(cheapestGrouping(p))
		if got < want || improved != (got < first) {
			t.Fatalf("from %d to %d, improved %v, and the least is %d", first, got, improved, want)
		} else if got > want {
			missed++
		}
	})
	if missed > mostMissed {
		t.Errorf("%d of %d optima were missed", missed, trials)
	}
}

func TestImproveStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	random := rand.New(rand.NewPCG(1, 1))
	p, trips := randomProblem(random, 20, 10)
	if _, improved := Improve(ctx, p, trips, 1<<30, new(anneal.Random)); improved {
		t.Error("it worked on")
	}
}
