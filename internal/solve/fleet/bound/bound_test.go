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

func eachSeed(count uint64, try func(seed uint64, random *rand.Rand)) {
	for seed := *firstSeed; seed < *firstSeed+count**rounds; seed++ {
		try(seed, rand.New(rand.NewPCG(seed, count)))
	}
}

func TestEveryMixOfRulesEndsInAProof(t *testing.T) {
	eachSeed(1500, func(seed uint64, random *rand.Rand) {
		j := newJudge(t, seed, random, fleets.Random(random, 7))
		j.ctx = threshold.With(j.ctx, func(s *threshold.Set) { s.MostListed = 1e5 })
		j.prove()
		if !j.proven() {
			t.Errorf("seed %d: bound %d, best %d, optimum %d, work left %d", seed, j.bound, j.worth, j.optimum, j.work)
		}
	})
}
