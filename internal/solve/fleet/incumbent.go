package fleet

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// incumbent holds the best plan and the best bound, and lets in no claim unchecked. One goroutine uses it.
type incumbent struct {
	Solution
	auditor *vrp.Auditor
	options Options
	// ctx ends with the caller's, or once the outcome is settled.
	ctx     context.Context
	finish  context.CancelFunc
	refuted bool
	fault   error
}

func newIncumbent(ctx context.Context, p *vrp.Problem, options Options) *incumbent {
	in := &incumbent{Solution: Solution{Worth: cost.None}, auditor: vrp.NewAuditor(p), options: options}
	in.ctx, in.finish = polled.WithCancel(ctx)
	if options.Start != nil {
		in.Offer(options.Start)
	}
	return in
}

// Best implements [vrp.Host].
func (in *incumbent) Best() (vrp.Plan, cost.Cost) { return in.Plan, in.Worth }

// Offer implements [vrp.Host].
func (in *incumbent) Offer(plan vrp.Plan) { in.offer(plan) }

// offer returns the plan's worth.
func (in *incumbent) offer(plan vrp.Plan) cost.Cost {
	worth, err := in.auditor.Worth(plan)
	if err != nil {
		in.fail(cost.Contradiction("a plan is not legal: %v", err))
	} else if worth < in.Worth {
		in.Plan, in.Worth = plan, worth
		in.announce()
	}
	return worth
}

// Raise implements [vrp.Host].
func (in *incumbent) Raise(bound cost.Cost) {
	if bound > in.Bound {
		in.Bound = bound
		in.announce()
	}
}

// Refute implements [vrp.Host].
func (in *incumbent) Refute() {
	in.refuted = true
	in.finish()
}

func (in *incumbent) announce() {
	if in.Worth == cost.None {
		return
	}
	if in.options.Progress != nil && in.Bound <= in.Worth {
		in.options.Progress(in.Worth, in.Bound, in.Plan)
	}
	if float64(in.Worth-in.Bound) <= in.options.Gap*float64(in.Worth) {
		in.finish()
	}
}

// fail ends the run with an error, unless that is nil or only says that the run has ended.
func (in *incumbent) fail(err error) {
	if err != nil && !polled.Ended(err) && in.fault == nil {
		in.fault = err
		in.finish()
	}
}

// outcome takes the caller's context.
func (in *incumbent) outcome(ctx context.Context) (Solution, error) {
	switch {
	case in.fault != nil:
		return Solution{}, in.fault
	case in.refuted && in.Worth != cost.None:
		return Solution{}, cost.Contradiction("a plan worth %d was proven not to exist", in.Worth)
	case in.refuted:
		return Solution{}, ErrNoPlan
	case in.Worth == cost.None && ctx.Err() != nil:
		return Solution{}, ctx.Err()
	}
	if err := cost.CheckBound(in.Bound, in.Worth); err != nil {
		return Solution{}, err
	}
	return in.Solution, nil
}
