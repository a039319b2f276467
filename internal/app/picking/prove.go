package picking

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/parallel"
)

// graceAfterInterrupt is how long routes are still proven once the caller has stopped the run.
const graceAfterInterrupt = 500 * time.Millisecond

// prove finds each cart's shortest route. So that a hard cart does not starve the rest, each first
// gets a few times its share of the time, and those still open then share what is left.
func (r *run) prove(interruptible context.Context, carts []*cart) {
	ctx, cancel := withGrace(interruptible)
	defer cancel()
	var routed atomic.Int64
	cost, open := totalCost(carts), slices.Clone(carts)
	for _, shares := range []float64{8, 1} {
		workers := min(r.Options.Threads, len(open))
		_ = parallel.Each(ctx, workers, len(open), func(_, i int) { // a cart that is left out keeps its route
			limit := gridtour.NoTimeLimit
			if deadline, limited := ctx.Deadline(); limited {
				turns := float64((len(open) - i + workers - 1) / workers)
				limit = max(1, time.Duration(float64(time.Until(deadline))*min(shares, (turns+1)/2)/turns))
			}
			r.solveCart(ctx, open[i], limit, r.Options.Threads/workers)
			if r.settled(open[i]) {
				r.report(Progress{Cost: cost, Routed: int(routed.Add(1)), Trips: len(carts)})
			}
		})
		open = slices.DeleteFunc(open, r.settled)
	}
}

// withGrace returns a context that keeps ctx's deadline, but outlasts its cancellation by a moment.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop, expire := context.AfterFunc(ctx, func() { time.AfterFunc(graceAfterInterrupt, cancel) }), func() {}
	if deadline, limited := ctx.Deadline(); limited {
		lasting, expire = context.WithDeadline(lasting, deadline)
	}
	return lasting, func() {
		stop()
		expire()
		cancel()
	}
}

func (r *run) settled(c *cart) bool {
	return c.proven || r.Options.Gap > 0 && c.cost-c.bound <= r.Options.Gap*c.cost
}

// solveCart keeps the cart's route unless the planner finds one as cheap.
func (r *run) solveCart(ctx context.Context, c *cart, limit time.Duration, threads int) {
	problem := r.roundTrip
	problem.Stops = make([]gridtour.Stop, len(c.stops))
	for i, s := range c.stops {
		for _, cell := range r.sites[s.site] {
			problem.Stops[i].AnyOf = append(problem.Stops[i].AnyOf, r.usable.Centre(cell))
		}
	}
	result, err := r.planner.Solve(ctx, problem,
		gridtour.Options{TimeLimit: limit, Gap: r.Options.Gap, Threads: threads, Seed: r.Options.Seed})
	if err != nil || !result.HasRoute() {
		return
	}
	c.proven = result.Status == gridtour.Optimal
	if c.proven || result.Cost <= c.cost {
		stops := make([]stop, len(c.stops))
		for i, v := range result.Visits {
			stops[i] = stop{c.stops[v.Stop].site, v.Cell}
		}
		c.stops, c.cost = stops, result.Cost
	}
	c.bound = min(c.cost, max(c.bound, result.LowerBound))
}

// estimateProving times the proofs of copies of a few carts, for no longer than patience, and scales that to all carts.
func (r *run) estimateProving(ctx context.Context, patience time.Duration) time.Duration {
	const fewest, oneIn = 24, 20
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	carts, began := r.carts(), time.Now()
	count := min(len(carts), max(fewest, len(carts)/oneIn))
	var proven atomic.Int64
	_ = parallel.Each(ctx, r.Options.Threads, count, func(_, i int) { // running out of patience is a measurement too
		sample := *carts[i*len(carts)/count]
		r.solveCart(ctx, &sample, gridtour.NoTimeLimit, 1)
		if r.settled(&sample) {
			proven.Add(1)
		}
	})
	return time.Duration(float64(time.Since(began)) * float64(len(carts)) / max(float64(proven.Load()), 0.1))
}
