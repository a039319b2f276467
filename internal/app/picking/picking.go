// Package picking turns a warehouse's order lines into trips: which orders share a cart, and
// in what sequence each cart's bins are walked.
//
// Carts are first filled in file order, which is both the yardstick and a plan to fall back
// on. Package grouping then moves orders between carts, and package plan proves each cart's route.
//
// That is one course of counted work. The time limit chooses nothing in a run that ends before it.
package picking

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// Request is a day's work.
type Request struct {
	// Floor gives the map, its rules, the start, Snap and SkipUnreachable. Every trip returns to the start.
	Floor  gridtour.Problem
	Bins   *Bins
	Orders *Orders
	// Cart is the most orders in a trip: at least 1.
	Cart int
	// Options have a TimeLimit for the whole run, or none if that is not above 0, and a Gap for each trip. Their
	// Progress is not used.
	Options gridtour.Options
	// Progress, if not nil, hears what is being done. Any goroutine may call it.
	Progress func(Progress)
}

// Progress is the state of a run.
type Progress struct {
	// Cost is that of all trips, and 0 until they are priced.
	Cost float64
	// Routed counts up to Trips, which is 0 until the grouping is settled.
	Routed, Trips int
}

// Plan is the trips, and the lines that are in none.
type Plan struct {
	// Trips go wave by wave, and otherwise by their first line in the file.
	Trips   []Trip
	Skipped []Skip
	Snapped []gridtour.Snap
	// ListedCost is for carts filled in file order and walked as their bins are first listed. ByNameCost is for
	// those carts walked by bin name.
	Cost, ListedCost, ByNameCost float64
	// GroupingStopped says that the time limit, or the context, ended the grouping before its work was done.
	GroupingStopped bool

	run *run
}

// Trip is one cart's round.
type Trip struct {
	Wave string
	// Orders are in file order.
	Orders []string
	// Picks are in walking order, one for each bin.
	Picks []Pick
	// Status is Optimal if no route through these bins is shorter, and else Feasible.
	Status           gridtour.Status
	Cost, LowerBound float64
}

// Pick is a bin and the cell from which it is picked.
type Pick struct {
	Bin  string
	Cell grid.Cell
	// lines index the orders file's.
	lines []int
}

// Skip is a line whose bin is unknown or cannot be reached.
type Skip struct {
	Reason string
	line   int
}

// NoRouteError says that the start is blocked, or some bins cannot be reached.
type NoRouteError struct{ Cause string }

func (e *NoRouteError) Error() string { return e.Cause }

// run is one call of [Solve].
type run struct {
	Request
	*floor
	orders  []order
	waves   []*wave
	skipped []Skip
	limits  limits
	// proveAsFound is set once the plan's carts have been through the proofs.
	proveAsFound bool
}

// Solve plans the trips. If the time limit comes or ctx ends, the plan is the best so far; the
// error is the context's only if not even the carts in file order were priced by then.
//
// With one seed, a run that ends before its time limit gives one plan, on any number of threads.
func Solve(ctx context.Context, request Request) (*Plan, error) {
	return solveWithin(ctx, request, usualLimits())
}

func solveWithin(ctx context.Context, request Request, l limits) (_ *Plan, err error) {
	if request.Options.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, request.Options.TimeLimit)
		defer cancel()
	}
	r := &run{Request: request, limits: l}
	r.Options.Threads = cmp.Or(r.Options.Threads, runtime.GOMAXPROCS(0))
	if r.floor, err = newFloor(request.Floor); err != nil {
		return nil, err
	}
	located, err := r.locateBins(ctx)
	if err != nil {
		return nil, err
	}
	r.gatherOrders(located)
	if err := r.checkOverflow(len(located)); err != nil {
		return nil, err
	}
	plan := &Plan{Skipped: r.skipped, Snapped: r.snapped, run: r}
	if plan.ListedCost, plan.ByNameCost, err = r.fillInFileOrder(ctx); err != nil {
		return nil, err
	}
	if plan.GroupingStopped, err = r.search(ctx); err != nil {
		return nil, err
	}
	carts := r.carts()
	for _, c := range carts {
		plan.Trips = append(plan.Trips, r.trip(c))
	}
	plan.Cost = r.totalLength(carts)
	return plan, nil
}

// search groups and proves. The grouping stops short of the time limit so that the proofs have a reserve, and
// a run in which that happened goes on to the limit.
func (r *run) search(ctx context.Context) (groupingStopped bool, err error) {
	random := rand.New(rand.NewPCG(r.Options.Seed, 0))
	round, finished, err := r.group(ctx, random)
	if err != nil {
		return false, err
	}
	if err := r.proveAll(ctx); err != nil || finished {
		return false, err
	}
	return true, r.groupToTheLimit(ctx, max(round-1, 0), random)
}

func (r *run) report(p Progress) {
	if r.Progress != nil {
		r.Progress(p)
	}
}
