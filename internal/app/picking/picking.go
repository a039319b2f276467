// Package picking turns a warehouse's order lines into trips: which orders share a cart, and
// in what sequence each cart's bins are walked.
//
// Carts are first filled in file order, which is both the yardstick and a plan to fall back
// on. Package carts then moves orders between carts and bounds all groupings, and each cart's route is proven.
//
// That is one course of counted work. The time limit chooses nothing in a run that ends before it.
package picking

import (
	"cmp"
	"context"
	"runtime"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/solve/carts"
)

// Request is a day's work.
type Request struct {
	// Floor gives the map, its rules, the start, Snap and SkipUnreachable.
	Floor  gridtour.Problem
	Bins   *Bins
	Orders *Orders
	// Cart is the most orders in a trip. If it is 0, that is 1, or any number if the settings have limits.
	Cart     int
	Settings Settings
	// CellSize, if not 0, is the metres in one unit of a map that has no scale of its own.
	CellSize float64
	// Options have a TimeLimit for the whole run, or none if that is not above 0, and a Gap for each trip and
	// each wave. Their Progress is not used.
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

// NoRouteError says that the start is blocked, or some bins cannot be reached.
type NoRouteError struct{ Cause string }

func (e *NoRouteError) Error() string { return e.Cause }

// run is one call of [Solve].
type run struct {
	Request
	*floor
	// orders are whole, or parts of those in splits.
	orders   []order
	splits   []Split
	capacity carts.Load
	columns  columns
	waves    []*wave
	skipped  []Skip
	limits   limits
	// onLadder says that the search prices carts on the ladder.
	onLadder bool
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
	ctx = polled.Yielding(ctx)
	r := &run{Request: request, limits: l}
	if err := r.Settings.Check(); err != nil {
		return nil, err
	}
	if r.Cart == 0 && len(r.Settings.Limits) == 0 {
		r.Cart = 1
	}
	if r.columns, err = r.findColumns(); err != nil {
		return nil, err
	}
	r.Options.Threads = cmp.Or(r.Options.Threads, runtime.GOMAXPROCS(0))
	if r.floor, err = newFloor(request.Floor, r.Settings.End); err != nil {
		return nil, err
	}
	located, err := r.locateBins(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.gatherOrders(located); err != nil {
		return nil, err
	}
	shift, err := r.readShift()
	if err != nil {
		return nil, err
	}
	if err := r.checkOverflow(); err != nil {
		return nil, err
	}
	plan := &Plan{Skipped: r.skipped, Snapped: r.snapped, run: r}
	r.aisles = r.findAisles()
	if err := r.fillInFileOrder(ctx, plan); err != nil {
		return nil, err
	}
	first := r.carts()
	r.onLadder = r.suitsLadder(first)
	if err := r.routeFileOrder(ctx, first); err != nil {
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
	if err := r.conclude(plan); err != nil {
		return nil, err
	}
	// Carts that were kept may have been given better routes since.
	plan.RoutedCost = r.totalLength(first)
	plan.Splits = r.locateSplits(plan.Trips)
	if shift != nil {
		shift.assign(plan)
	}
	return plan, nil
}

// search groups and proves. The grouping stops short of the time limit so that the proofs have a reserve, and
// a run in which that happened goes on to the limit.
func (r *run) search(ctx context.Context) (groupingStopped bool, err error) {
	random := new(anneal.Random(r.Options.Seed))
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
