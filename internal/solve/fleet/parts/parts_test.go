package parts

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/search"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/testkit/fleets"
)

// long draws a problem with any rules, and limits wide enough for long routes.
func long(seed uint64) *vrp.Problem {
	random := rand.New(rand.NewPCG(seed, 1))
	p := fleets.With(random, 20+random.IntN(20), fleets.Rules(random.Uint32()&(random.Uint32()|random.Uint32())))
	wider := func(limit int64) int64 { return min(limit*(1+random.Int64N(8)), vrp.Unlimited) }
	for i := range p.Vehicles {
		v := &p.Vehicles[i]
		v.Range, v.MaxCost = cost.Cost(wider(int64(v.Range))), cost.Cost(wider(int64(v.MaxCost)))
		v.Window.Closes = vrp.Time(wider(int64(v.Window.Closes)))
		for kind := range v.Capacity {
			v.Capacity[kind] = wider(v.Capacity[kind])
		}
	}
	for i := range p.Stops {
		s := &p.Stops[i]
		s.Window.Closes = vrp.Time(wider(int64(s.Window.Closes)))
		if p.Objective == vrp.Total {
			s.Penalty = min(s.Penalty, 300)
		}
	}
	return p
}

func annealed(t *testing.T, p *vrp.Problem, options search.Options) (vrp.Plan, cost.Cost) {
	options.Hot, options.Cold = 0.5, 0.1
	s := search.New(p, options)
	s.Run(t.Context(), math.MaxInt32)
	return s.Best()
}

func TestImprovedPartsJoinIntoALegalPlanThatIsNoWorse(t *testing.T) {
	cut, improved := 0, 0
	for seed := range uint64(1000) {
		p := long(seed)
		plan, worth := annealed(t, p, search.Options{Work: 1, Seed: seed})
		if worth == cost.None || !Divisible(p) {
			continue
		}
		a, random := vrp.NewAuditor(p), anneal.Random(seed)
		d := Divide(a, plan, worth, 1+random.Below(3), 2+random.Below(6), &random)
		for i := range d.Parts {
			sub, start, lags := d.Parts[i].Problem()
			if _, err := vrp.NewAuditor(sub).Worth(start); err != nil {
				t.Fatalf("seed %d: part %d begins with %v: %v", seed, i, start, err)
			}
			better, _ := annealed(t, sub, search.Options{Start: start, Lags: lags, Work: 200e3, Seed: seed})
			d.Parts[i].Set(better)
		}
		joined, err := a.Worth(d.Join())
		if joined > worth {
			t.Fatalf("seed %d: %v became %v, worth %d and not %d: %v", seed, plan, d.Join(), joined, worth, err)
		}
		if len(d.pieces) > len(plan) {
			cut++
			if joined < worth {
				improved++
			}
		}
	}
	if cut < 100 || improved < cut/2 {
		t.Errorf("of %d plans with cut routes, %d improved", cut, improved)
	}
}
