package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/exact"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/testkit/fleets"
)

func TestFindsTheOptimumOfSmallProblems(t *testing.T) {
	const count = 1500
	var worse, planless []uint64
	for seed := range uint64(count) {
		p := fleets.Random(rand.New(rand.NewPCG(seed, 1)), 7)
		// A detour that is a shortcut is never tried.
		if p.Shortcuts {
			continue
		}
		_, want, err := exact.Solve(t.Context(), p, math.MaxInt64)
		if err != nil {
			t.Fatal(err)
		}
		best := cost.None
		for try := uint64(0); try == 0 || try < 10 && best != want; try++ {
			s := New(p, Options{Hot: 1, Cold: 0.1, Work: 200e3 << (try / 2), Seed: seed<<8 + try})
			s.Run(t.Context(), math.MaxInt32)
			plan, worth := s.Best()
			if audited, err := vrp.NewAuditor(p).Worth(plan); worth != cost.None && audited != worth {
				t.Fatalf("seed %d: %v is worth %d, not %d: %v", seed, plan, audited, worth, err)
			}
			best = min(best, worth)
		}
		if best == cost.None && want != cost.None {
			planless = append(planless, seed)
		} else if best != want {
			worse = append(worse, seed)
		}
	}
	if len(planless) > 0 || len(worse) > 0 {
		t.Errorf("no plan for seeds %v, and not the best for %v", planless, worse)
	}
}

func TestTheFirstPlanSharesARingAmongTheVehicles(t *testing.T) {
	const stops, vehicles = 120, 4
	p := &vrp.Problem{Costs: cost.NewMatrix(stops+1, stops+1), Symmetric: true, Objective: vrp.Longest}
	always := vrp.Window{Closes: vrp.Unlimited}
	p.Vehicles = []vrp.Vehicle{{
		Count: vehicles, Start: stops, End: stops, Range: vrp.Unlimited, MaxCost: vrp.Unlimited, Window: always, Pace: 1,
	}}
	for a := range stops {
		p.Stops = append(p.Stops, vrp.Stop{Places: []int32{int32(a)}, Window: always, Penalty: vrp.Required})
		p.Costs.Set(a, stops, stops)
		p.Costs.Set(stops, a, stops)
		for b := range stops {
			p.Costs.Set(a, b, cost.Cost(min((a-b+stops)%stops, (b-a+stops)%stops)))
		}
	}
	if plan, worth := begun(t, p, 1).Best(); worth != 2*stops+stops/vehicles-1 {
		t.Errorf("%v is worth %d", plan, worth)
	}
}

// larger draws a problem with any rules, in which stops may be left out so that it has plans.
func larger(seed uint64) *vrp.Problem {
	random := rand.New(rand.NewPCG(seed, 2))
	p := fleets.With(random, 8+random.IntN(16), fleets.Rules(random.Uint32()))
	for i := range p.Stops {
		if p.Stops[i].Penalty == vrp.Required {
			p.Stops[i].Penalty = 500
		}
	}
	return p
}

// begun returns a search that has its first plan, or nil.
func begun(t *testing.T, p *vrp.Problem, seed uint64) *Search {
	s := New(p, Options{Hot: 1, Cold: 1, Work: 1, Seed: seed})
	s.Run(t.Context(), math.MaxInt32)
	if s.hopeless {
		return nil
	}
	return s
}

func (s *Search) plan() vrp.Plan {
	var now snapshot
	now.take(&s.state)
	return now.clone()
}

func TestEveryStepAgreesWithTheAuditor(t *testing.T) {
	for seed := range uint64(500) {
		p := larger(seed)
		s, a := begun(t, p, seed), vrp.NewAuditor(p)
		for step := 0; s != nil && step < 150; step++ {
			s.step(float64(step % 7 * step))
			if worth, err := a.Worth(s.plan()); worth != s.worth() {
				t.Fatalf("seed %d, step %d: %v is worth %d, not %d: %v", seed, step, s.plan(), worth, s.worth(), err)
			}
		}
	}
}

// plainest returns the least energy at which a stop, or a pair, can be added with no new call at a depot.
func plainest(s *Search, a *vrp.Auditor, stops []int32) float64 {
	least, plan := math.Inf(1), s.plan()
	var try func(r *route, calls []vrp.Call, stops []int32)
	try = func(r *route, calls []vrp.Call, stops []int32) {
		if len(stops) > 0 {
			for _, place := range s.Stops[stops[0]].Places {
				for at := range len(calls) + 1 {
					try(r, slices.Insert(slices.Clone(calls), at, vrp.Call{Node: stops[0], Place: place}), stops[1:])
				}
			}
			return
		}
		old, longer := s.export(nil, r), vrp.Route{Vehicle: r.vehicle.index, Calls: calls}
		others := slices.DeleteFunc(slices.Clone(plan), func(o vrp.Route) bool { return slices.Equal(o.Calls, old) })
		if _, err := a.Worth(append(others, longer)); err == nil {
			driven, _ := a.Drive(longer)
			driving := driven.Cost*r.vehicle.rate + r.vehicle.fee - r.energy()
			least = min(least, float64(driving)+s.latestWeight*float64(max(driven.Finish-s.latest, 0)))
		}
	}
	for _, r := range s.routes {
		try(r, s.export(nil, r), stops)
	}
	return least
}

func TestPricesMatchBruteForce(t *testing.T) {
	singles, pairs := 0, 0
	for seed := range uint64(1500) {
		p := larger(seed)
		s := begun(t, p, seed)
		if s == nil || p.Shortcuts {
			continue
		}
		stops := []int32{int32(s.random.Below(len(p.Stops)))}
		n := &s.nodes[stops[0]]
		if n.bundle != nil && !s.isPair(n.bundle) {
			continue
		} else if n.bundle != nil {
			stops = n.bundle
		}
		for _, stop := range stops {
			s.loosen(stop)
		}
		for _, old := range s.replaced {
			s.closeUp(s.routes[old.index])
		}
		s.retally()
		s.blinkRate, s.tieBreak = 0, 0
		want, before := plainest(s, vrp.NewAuditor(p), stops), s.energy()
		var got bid
		legal := true
		if n.bundle != nil {
			in := s.cheapestPair(stops, math.Inf(1))
			got, legal = in.bid, in.route == nil || s.insertPair(&in)
			pairs++
		} else {
			within, ok := span{route: anyRoute}, true
			if n.group != nil {
				within, ok = s.spanFor(stops[0], anyRoute)
			}
			if ok {
				in := s.cheapest(stops[0], within, math.Inf(1))
				got, legal = in.bid, in.route == nil || s.insert(&in)
			}
			singles++
		}
		if got.route == nil {
			got.price = math.Inf(1)
		} else if !legal || math.Abs(s.energy()-before-got.price) > 1e-6 {
			t.Fatalf("seed %d: legal %v, and the energy rose by %v, not %v", seed, legal, s.energy()-before, got.price)
		}
		if got.price > want+1e-6 || len(p.Depots) == 0 && got.price < want-1e-6 {
			t.Fatalf("seed %d: stops %v at %v; want %v", seed, stops, got.price, want)
		}
	}
	if singles < 100 || pairs < 50 {
		t.Errorf("only %d single stops and %d pairs", singles, pairs)
	}
}
