// Package fleet plans routes for vehicles with loads, ranges and windows, from costs alone, and bounds the best
// possible. It knows no grid.
//
// A few stops go to dynamic programming (exact). Otherwise a search for plans (search) and a method of proof (bound)
// take turns, until the two meet or time runs out. The turns are counted, never timed.
package fleet

import (
	"context"
	"errors"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Options steer the search. The zero value works.
type Options struct {
	// Gap ends the search once the bound is within this share of the worth.
	Gap     float64
	Threads int
	Seed    uint64
	// Start, if not nil, is a legal plan. The solution is no worse.
	Start vrp.Plan
	// Progress hears of each better worth or bound once there is a plan, one call at a time. It must not change the plan.
	Progress func(worth, bound cost.Cost, plan vrp.Plan)
}

// Solution is the best plan found, and a bound that no plan is below.
type Solution struct {
	Plan         vrp.Plan
	Worth, Bound cost.Cost
}

// ErrNoPlan says that no legal plan exists, which is proven.
var ErrNoPlan = errors.New("no plan keeps all the rules")

// Solve works until the plan is proven within the gap or ctx ends. With no plan, the error is [ErrNoPlan] or ctx's.
// An illegal plan, or a bound that a plan refutes, is a [cost.ContradictionError]. Unless ctx ends first, the
// outcome depends on the arguments alone.
func Solve(ctx context.Context, p *vrp.Problem, options Options) (Solution, error) {
	best := newIncumbent(ctx, p, options)
	defer best.finish()
	best.fail(solve(best))
	return best.outcome(ctx)
}
