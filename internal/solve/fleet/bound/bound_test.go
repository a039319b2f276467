package bound

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/exact"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/testkit/fleets"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

var (
	firstSeed = flag.Uint64("first", 0, "the first seed")
	rounds    = flag.Uint64("rounds", 1, "how many times the usual count of problems to try")
)

// judge is a host that knows the optimum, and has no search.
type judge struct {
	*testing.T
	ctx                   context.Context
	seed                  uint64
	auditor               *vrp.Auditor
	plan                  vrp.Plan
	optimum, worth, bound cost.Cost
	refuted               bool
	work                  int64
}

func (j *judge) Spend(work int64) bool {
	j.work -= work
	return j.work >= 0 && j.ctx.Err() == nil
}

func (j *judge) Best() (vrp.Plan, cost.Cost) { return j.plan, j.worth }

func (j *judge) Routes() []vrp.Route { return nil }

func (j *judge) Offer(plan vrp.Plan) {
	if worth, err := j.auditor.Worth(plan); err != nil {
		j.Errorf("seed %d: %v", j.seed, err)
	} else if worth < j.worth {
		j.plan, j.worth = plan, worth
	}
}

func (j *judge) Raise(bound cost.Cost) {
	if bound > j.optimum {
		j.Errorf("seed %d: FALSE BOUND %d, the optimum is %d", j.seed, bound, j.optimum)
	}
	j.bound = max(j.bound, bound)
}

func (j *judge) Refute() {
	if j.optimum != cost.None {
		j.Errorf("seed %d: FALSE REFUTATION, the optimum is %d", j.seed, j.optimum)
	}
	j.refuted = true
}

func (j *judge) proven() bool { return j.refuted || j.bound == j.worth }

func (j *judge) prove() {
	if err := Prove(j.ctx, j.auditor.Problem, j); err != nil {
		j.Errorf("seed %d: %v", j.seed, err)
	}
}

// newJudge starts with no plan, or with the claim of one that is a little or much worse than the optimum. A false bound
// shows only below the incumbent.
func newJudge(t *testing.T, seed uint64, random *rand.Rand, p *vrp.Problem) *judge {
	j := &judge{T: t, seed: seed, auditor: vrp.NewAuditor(p), worth: cost.None, work: 2e9}
	j.ctx = oracle.Thresholds(t.Context(), random)
	plan, optimum, err := exact.Solve(t.Context(), p, math.MaxInt64)
	if err != nil {
		t.Fatal(err)
	}
	j.optimum = optimum
	if optimum != cost.None && random.IntN(4) > 0 {
		j.worth = optimum + oracle.Pick(random, 1, 1, 2, 1+optimum/8, 1+optimum)
		j.plan = oracle.Pick(random, nil, plan)
	}
	return j
}

func eachSeed(t *testing.T, count uint64, try func(seed uint64, random *rand.Rand)) {
	for seed := *firstSeed; seed < *firstSeed+count**rounds && !t.Failed(); seed++ {
		try(seed, rand.New(rand.NewPCG(seed, count)))
	}
}

func TestEveryMixOfRulesEndsInAProof(t *testing.T) {
	eachSeed(t, 700, func(seed uint64, random *rand.Rand) {
		j := newJudge(t, seed, random, fleets.Random(random, 7))
		j.ctx = threshold.With(j.ctx, func(s *threshold.Set) { s.MostListed = 1e5 })
		j.prove()
		if !j.proven() {
			t.Errorf("seed %d: bound %d, best %d, optimum %d, work left %d", seed, j.bound, j.worth, j.optimum, j.work)
		}
	})
}

// Without listing, the bound must come from pricing, cuts and branching.
func TestLargerProblemsGetTrueBoundsWithoutListing(t *testing.T) {
	eachSeed(t, 150, func(seed uint64, random *rand.Rand) {
		rules := fleets.Rules(random.Uint32()&random.Uint32()&random.Uint32())&fleets.AllRules | fleets.Loads
		j := newJudge(t, seed, random, fleets.With(random, 8+random.IntN(3), rules))
		j.ctx, j.work = threshold.With(j.ctx, func(s *threshold.Set) { s.MostListed = 0 }), 2e7
		j.prove()
	})
}

// A relaxation may then leave out a shipment's cheap end, which the cuts must not count on.
func TestBoundsHoldWhereOneEndOfAShipmentIsRequired(t *testing.T) {
	eachSeed(t, 120, func(seed uint64, random *rand.Rand) {
		others := fleets.Rules(random.Uint32()&random.Uint32()) & (fleets.Depots | fleets.Lone | fleets.OtherEnds)
		p := fleets.With(random, 6+2*random.IntN(2), fleets.Loads|fleets.Shipments|others)
		for _, s := range p.Shipments {
			p.Stops[s.From].Penalty, p.Stops[s.To].Penalty = vrp.Required, cost.Cost(random.IntN(3))
			clear(p.Stops[s.From].Load)
			clear(p.Stops[s.To].Load)
			s.Load[0] = p.Vehicles[0].Capacity[0]/2 + 1
		}
		j := newJudge(t, seed, random, p)
		j.work = 2e7
		j.prove()
	})
}

func TestBoundsHoldWheneverTheRunEnds(t *testing.T) {
	eachSeed(t, 600, func(seed uint64, random *rand.Rand) {
		j := newJudge(t, seed, random, fleets.Random(random, 7))
		j.ctx = oracle.StopAt(j.ctx, random.Int64N(2<<random.IntN(12)))
		j.ctx = threshold.With(j.ctx, func(s *threshold.Set) { s.MostLabels = oracle.Pick(random, 8, 40, 100_000) })
		j.prove()
	})
}

// searcher is a judge whose best worth falls towards the optimum while the proof works, as a search makes it.
type searcher struct {
	*judge
	random *rand.Rand
	pause  int
}

func (s *searcher) Spend(work int64) bool {
	if s.optimum != cost.None && s.worth > s.optimum+1 && s.random.IntN(s.pause) == 0 {
		s.worth = s.optimum + 1 + cost.Cost(s.random.Int64N(int64(min(s.worth-s.optimum-1, 2*s.optimum+9))))
	}
	return s.judge.Spend(work)
}

func TestBoundsHoldWhileTheBestPlanImproves(t *testing.T) {
	eachSeed(t, 100, func(seed uint64, random *rand.Rand) {
		j := newJudge(t, seed, random, fleets.Random(random, 7))
		j.worth, j.plan, j.work = cost.None, nil, 2e7
		if err := Prove(j.ctx, j.auditor.Problem, &searcher{j, random, 4 << random.IntN(8)}); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	})
}

// The judge's optimum is that of dynamic programming, so this one test shares no code with the solvers.
func TestProofsMatchBruteForce(t *testing.T) {
	eachSeed(t, 150, func(seed uint64, random *rand.Rand) {
		p := fleets.Random(random, 5)
		j := newJudge(t, seed, random, p)
		_, j.optimum = fleets.Optimum(p)
		j.ctx = threshold.With(j.ctx, func(s *threshold.Set) { s.MostListed = 1e5 })
		j.prove()
		if j.worth != j.optimum || !j.proven() {
			t.Errorf("seed %d: from %d to %d; want %d", seed, j.bound, j.worth, j.optimum)
		}
	})
}

// Large amounts are rounded down in pricing and in the duals.
func TestBoundsHoldForLargeAmounts(t *testing.T) {
	eachSeed(t, 200, func(seed uint64, random *rand.Rand) {
		p := fleets.Random(random, 6)
		magnify(p, oracle.Pick[int64](random, 1_000_003, 999_999_999_989), random)
		j := newJudge(t, seed, random, p)
		j.work = 2e7
		j.prove()
	})
}

// magnify multiplies all amounts, so that limits that were met exactly still are. Only the prices get low digits.
func magnify(p *vrp.Problem, factor int64, random *rand.Rand) {
	grow := func(amount int64) int64 {
		if amount >= vrp.Unlimited {
			return amount
		}
		return amount * factor
	}
	costs := func(c cost.Cost) cost.Cost { return cost.Cost(grow(int64(c))) }
	price := func(c cost.Cost) cost.Cost { return cost.Plus(costs(c), cost.Cost(random.IntN(3))) }
	time := func(t vrp.Time) vrp.Time { return vrp.Time(grow(int64(t))) }
	window := func(w vrp.Window) vrp.Window { return vrp.Window{Opens: time(w.Opens), Closes: time(w.Closes)} }
	loads := func(load vrp.Load) {
		for kind := range load {
			load[kind] = grow(load[kind])
		}
	}
	for i, c := range p.Costs.Values {
		p.Costs.Values[i] = costs(c)
	}
	for i := range p.Stops {
		s := &p.Stops[i]
		s.Window, s.Service, s.Penalty = window(s.Window), time(s.Service), price(s.Penalty)
		loads(s.Load)
	}
	for i := range p.Vehicles {
		v := &p.Vehicles[i]
		v.Window, v.Range, v.MaxCost, v.FixedCost = window(v.Window), costs(v.Range), costs(v.MaxCost), price(v.FixedCost)
		loads(v.Capacity)
	}
	for i := range p.Depots {
		p.Depots[i].Service = time(p.Depots[i].Service)
	}
	for _, s := range p.Shipments {
		loads(s.Load)
	}
}
