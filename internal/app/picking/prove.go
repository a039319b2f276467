package picking

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// graceAfterInterrupt is how long routes are still proven once the caller has stopped the run.
const graceAfterInterrupt = 500 * time.Millisecond

// proveAll proves the plan's carts, as far as time allows.
func (r *run) proveAll(interruptible context.Context) error {
	ctx, cancel := withGrace(interruptible)
	defer cancel()
	carts := r.carts()
	length := r.totalLength(carts)
	var routed atomic.Int64
	return fault(r.prove(ctx, carts, r.Options.Threads, func() {
		r.report(Progress{Cost: length, Routed: int(routed.Add(1)), Trips: len(carts)})
	}))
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

// prove finds each cart's shortest route, and calls onSettled as it does. So that a hard cart does not starve the
// rest, it goes in passes, small carts first. Each pass allows the carts still open more counted work than the last.
func (r *run) prove(ctx context.Context, carts []*cart, threads int, onSettled func()) error {
	// Any limit on work, even one never met, makes the route the same on any number of threads.
	const passes, growth, endless = 4, 16, math.MaxInt64
	open, work := slices.Clone(carts), r.limits.firstProofWork
	slices.SortStableFunc(open, func(a, b *cart) int { return len(a.stops) - len(b.stops) })
	for pass := 1; len(open) > 0 && work != endless; pass++ {
		if pass == passes || len(open) == 1 {
			work = endless
		} else if pass > 1 {
			work *= growth
		}
		workers := min(threads, len(open))
		err := each(ctx, workers, len(open), func(ctx context.Context, i int) error {
			err := r.solveCart(ctx, open[i], work, threads/workers)
			if r.settled(open[i]) {
				onSettled()
			}
			return err
		})
		if err != nil {
			return err
		}
		open = slices.DeleteFunc(open, r.settled)
	}
	return nil
}

func (r *run) settled(c *cart) bool { return float64(c.cost-c.bound) <= r.Options.Gap*float64(c.cost) }

// solveCart keeps the cart's route unless planning finds one as cheap.
func (r *run) solveCart(ctx context.Context, c *cart, mostWork int64, threads int) error {
	task := &plan.Task[grid.Cell]{Ground: r.site.Engine(), Starts: []grid.Cell{r.start}, Return: r.end == r.start}
	if !task.Return {
		task.Ends = []grid.Cell{r.end}
	}
	for _, s := range c.stops {
		task.Stops = append(task.Stops, r.spots[s.spot])
	}
	clock := plan.Start(ctx)
	defer clock.Stop()
	route, err := plan.Solve(clock, []*plan.Task[grid.Cell]{task},
		plan.Options[grid.Cell]{Gap: r.Options.Gap, MostWork: mostWork, Threads: threads, Seed: r.Options.Seed})
	if errors.Is(err, space.ErrTooLong) {
		return textio.Errorf(r.Orders.file, r.firstLine(c.orders),
			"the trip with this line is too long: the limit is %d steps", space.MostSteps)
	} else if err != nil {
		return err
	}
	if route.Cost <= c.cost {
		stops := make([]stop, len(c.stops))
		for i, index := range route.Stops {
			stops[i] = stop{c.stops[index].spot, route.Path[route.Arrivals[1+i]]}
		}
		c.stops, c.cost = stops, route.Cost
		if r.serveEarly(c) {
			// The way may now be shorter, and a stopped run must still say what it costs.
			if c.cost, err = r.site.Engine().Chain(context.WithoutCancel(ctx), r.cellsOf(c), 1); err != nil {
				return err
			}
		}
	}
	c.bound = max(c.bound, route.Bound)
	return cost.CheckBound(c.bound, c.cost)
}

// proofWork is a generous guess at one thread's work to prove all carts, in about nanoseconds.
func (r *run) proofWork() (work int64) {
	const perCart, perCube = 200e3, 1000
	for _, c := range r.carts() {
		var cells int64
		for _, s := range c.stops {
			cells += int64(len(r.spots[s.spot]))
		}
		work += perCart + perCube*cells*cells*cells
	}
	return work
}
