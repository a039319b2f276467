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
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// grace is how long routes are still proven once the caller has stopped the run. Small ones get it after the time
// limit too.
const grace = 500 * time.Millisecond

// mostSmallStops is the most stops of a small cart.
const mostSmallStops = 12

// proveAll proves the plan's carts, as far as time allows.
func (r *run) proveAll(interruptible context.Context) error {
	lasting, cancel := context.WithCancel(context.WithoutCancel(interruptible))
	defer cancel()
	defer context.AfterFunc(interruptible, func() { time.AfterFunc(grace, cancel) })()
	open := slices.DeleteFunc(r.carts(), r.settled)
	length := r.totalLength(r.carts())
	var routed atomic.Int64
	onSettled := func() { r.report(Progress{Cost: length, Routed: int(routed.Add(1)), Trips: len(open)}) }
	small := slices.DeleteFunc(slices.Clone(open), func(c *cart) bool { return len(c.stops) > mostSmallStops })
	if err := r.prove(polled.Yielding(lasting), small, r.Options.Threads, onSettled); err != nil {
		return fault(err)
	}
	if deadline, limited := interruptible.Deadline(); limited {
		var expire context.CancelFunc
		lasting, expire = context.WithDeadline(lasting, deadline)
		defer expire()
	}
	return fault(r.prove(polled.Yielding(lasting), open, r.Options.Threads, onSettled))
}

// prove finds each cart's shortest route, and calls onSettled as it does. So that a hard cart does not starve the
// rest, it goes in passes, small carts first. Each pass allows the carts still open more counted work than the last.
func (r *run) prove(ctx context.Context, carts []*cart, threads int, onSettled func()) error {
	// Any limit on work, even one never met, makes the route the same on any number of threads.
	const passes, growth, endless = 4, 16, math.MaxInt64
	open, work := slices.DeleteFunc(slices.Clone(carts), r.settled), r.limits.firstProofWork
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

// proveIfSmall proves a cart with so few cells that it can be done for every one that is made.
func (r *run) proveIfSmall(ctx context.Context, m *matrix, c *cart) error {
	if len(c.stops) > mostSmallStops || r.settled(c) || len(r.placesOf(c.orders).cells) > 1+mostSmallStops {
		return nil
	}
	return r.solveCartOn(context.WithoutCancel(ctx), m, c, r.limits.firstProofWork, 1)
}

func (r *run) solveCart(ctx context.Context, c *cart, mostWork int64, threads int) error {
	return r.solveCartOn(ctx, r.orders[c.orders[0]].in.matrix, c, mostWork, threads)
}

// solveCartOn keeps the cart's route unless a search finds one as cheap. The matrix may be nil.
func (r *run) solveCartOn(ctx context.Context, m *matrix, c *cart, mostWork int64, threads int) (err error) {
	var found cart
	if local := r.placesOf(c.orders); len(local.cells) > r.limits.smallCells {
		found, err = r.routeOnFloor(ctx, c, mostWork, threads)
	} else {
		if m == nil {
			if m, err = r.measure(ctx, local, 1); err != nil {
				return err
			}
		}
		found, err = r.routeOnMatrix(ctx, c, local, m.among(local), mostWork)
	}
	if err != nil {
		return err
	}
	if found.cost <= c.cost {
		c.stops, c.cost = found.stops, found.cost
		if r.serveEarly(c) && found.bound < found.cost {
			// The way may now be shorter, and a stopped run must still say what it costs.
			if c.cost, err = r.site.Engine().Chain(context.WithoutCancel(ctx), r.cellsOf(c), 1); err != nil {
				return err
			}
		}
	}
	c.bound = max(c.bound, found.bound)
	return cost.CheckBound(c.bound, c.cost)
}

func (r *run) routeOnMatrix(ctx context.Context, c *cart, local places, m *cost.Matrix, mostWork int64) (cart, error) {
	traits := r.site.Engine().Traits()
	problem := tour.Problem{Costs: m, Symmetric: traits.Symmetric && r.start == r.end, Stride: traits.Stride}
	for _, s := range c.stops {
		problem.Stops = append(problem.Stops, r.placesOfSpot(local, s.spot))
	}
	route, err := tour.Solve(ctx, problem, tour.Options{Gap: r.Options.Gap, MostWork: mostWork, Seed: r.Options.Seed})
	found := cart{cost: route.Cost, bound: route.Bound}
	for _, v := range route.Visits {
		found.stops = append(found.stops, stop{c.stops[v.Stop].spot, local.cells[v.Place]})
	}
	return found, err
}

// routeOnFloor has the methods for many stops, and for stops with many cells.
func (r *run) routeOnFloor(ctx context.Context, c *cart, mostWork int64, threads int) (cart, error) {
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
		return cart{}, textio.Errorf(r.Orders.file, r.firstLine(c.orders),
			"the trip with this line is too long: the limit is %d steps", space.MostSteps)
	}
	found := cart{cost: route.Cost, bound: route.Bound}
	for i, index := range route.Stops {
		found.stops = append(found.stops, stop{c.stops[index].spot, route.Path[route.Arrivals[1+i]]})
	}
	return found, err
}

// routeWork is a generous guess at the work to prove a cart's route, in about nanoseconds.
func (r *run) routeWork(c *cart) int64 {
	const perCart, perCube, forChoices = 100e3, 200, 10
	var cells int64
	for _, s := range c.stops {
		cells += int64(len(r.spots[s.spot]))
	}
	cells = min(cells, int64(r.limits.cartCells))
	if len(c.stops) > mostSmallStops && cells > int64(len(c.stops)) {
		return perCart + forChoices*perCube*cells*cells*cells
	}
	return perCart + perCube*cells*cells*cells
}

// proofWork is that for all carts that are not yet proven.
func (r *run) proofWork() (work int64) {
	for _, c := range slices.DeleteFunc(r.carts(), r.settled) {
		work = min(work+r.routeWork(c), math.MaxInt64/2)
	}
	return work
}
