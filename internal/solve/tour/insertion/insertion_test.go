package insertion

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/layered"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// judge is a record that checks every claim. Its first route is only claimed, so no false bound can hide behind it.
type judge struct {
	*testing.T
	errand                 oracle.Errand[int32]
	optimum, length, bound cost.Cost
}

func (j *judge) Best() (length, bound cost.Cost) { return j.length, j.bound }

func (j *judge) Offer(route []subset.Visit, length cost.Cost) {
	var stops []int
	var places []int32
	for _, v := range route {
		stops, places = append(stops, int(v.Stop)), append(places, v.Place)
	}
	if price := j.errand.Price(stops, places); price != float64(length) {
		j.Fatalf("the route %v is said to cost %d, and costs %v", route, length, price)
	}
	j.length = min(j.length, length)
}

func (j *judge) Raise(bound cost.Cost, _ *evidence.Proof[int32]) {
	if j.bound = max(j.bound, bound); bound > j.optimum {
		j.Fatalf("the bound %d is above the optimum %d", bound, j.optimum)
	}
}

func drawProblem(random *rand.Rand, stops int) Problem {
	p := Problem{Symmetric: random.IntN(2) == 0, End: oracle.Pick(random, layered.Open, 0, 1)}
	places := 4 + random.IntN(3*stops)
	p.Costs = oracle.Costs(random, places, p.Symmetric, !p.Symmetric && p.End != 0 && random.IntN(3) == 0)
	// Low digits that no unit of the lanes divides decide between routes that would tie.
	if random.IntN(2) == 0 {
		for a := range places {
			for b := range places {
				if c := p.Costs.Between(a, b); c != cost.None && c < 1<<30 && a != b {
					p.Costs.Set(a, b, c<<20+4+cost.Cost((a+1)*(b+1)%5))
				}
			}
		}
	}
	p.Stops = make([][]int32, stops)
	for stop := range p.Stops {
		for _, place := range random.Perm(places)[:1+random.IntN(4)] {
			p.Stops[stop] = append(p.Stops[stop], int32(place))
		}
	}
	p.Before = oracle.Before(random, stops, oracle.Pick(random, 0, 0, 2, stops))
	return p
}

func errandOf(p Problem) oracle.Errand[int32] {
	e := oracle.Errand[int32]{Start: int32(p.Start), Stops: p.Stops, Before: p.Before, Leg: oracle.Leg(p.Costs)}
	if p.End != layered.Open {
		e.End = new(int32(p.End))
	}
	return e
}

func requireProven(t *testing.T, random *rand.Rand, p Problem, optimum cost.Cost) {
	t.Helper()
	j := &judge{T: t, errand: errandOf(p), optimum: optimum}
	j.length = optimum + oracle.Pick(random, 0, 1, 1+optimum/10, 1+optimum)
	p.Gap = oracle.Pick(random, 0, 0, 0, 0.1)
	s := New(t.Context(), p, j)
	for range random.IntN(20) {
		s.Share(t.Context(), random.Int64N(1000))
		s.Run(oracle.StopAt(t.Context(), random.Int64N(3)), 1e6)
	}
	s.Run(t.Context(), 1e12)
	if float64(j.length-j.bound) > p.Gap*float64(j.length) {
		t.Fatalf("cost %d and bound %d; the optimum is %d", j.length, j.bound, optimum)
	}
}

func TestTheOptimumIsProven(t *testing.T) {
	oracle.Trials(t, 1500, func(random *rand.Rand) {
		p := drawProblem(random, 1+random.IntN(8))
		if optimum := errandOf(p).Cheapest(); !math.IsInf(optimum, 1) {
			requireProven(t, random, p, cost.Cost(optimum))
		}
	})
}

// The dynamic program is the twin where the stops fill more than one block. A chain of rules keeps it small.
func TestManyStopsMatchSubsets(t *testing.T) {
	oracle.Trials(t, 60, func(random *rand.Rand) {
		p := drawProblem(random, block+1+random.IntN(4))
		p.Before = nil
		needs, chain := make([]uint64, len(p.Stops)), random.Perm(len(p.Stops))[:11]
		for i, stop := range chain[1:] {
			p.Before = append(p.Before, [2]int32{int32(chain[i]), int32(stop)})
			needs[stop] = 1 << chain[i]
		}
		_, optimum := subset.NewPlan(needs, 1e6).Solve(t.Context(), p.Costs, p.Start, p.End, p.Stops)
		if optimum < 1<<53 {
			requireProven(t, random, p, optimum)
		}
	})
}
