// Package sequence joins distances to ordering. It turns stops' cells into a table of
// costs, has them ordered, and draws the legs of the order chosen.
package sequence

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/distance"
	"github.com/gridtour/gridtour/internal/precedence"
)

// Task is a problem in cells. The start reaches each cell of each stop, and that cell reaches the end.
type Task struct {
	Engine *distance.Engine
	Start  grid.Cell
	// End is nil if the route ends at its last stop.
	End *grid.Cell
	// Stops lists the distinct cells from which each stop can be served: at least one.
	Stops [][]grid.Cell
	// Before has no cycle.
	Before      []precedence.Rule
	FewestTurns bool
}

// Options steer the search.
type Options struct {
	Gap     float64
	Threads int
	Seed    uint64
	// Progress, if not nil, hears of each better cost or bound, one call at a time. Any goroutine may call draw, at any time.
	Progress func(length, bound cost.Cost, draw func(context.Context) (Route, error))
	// mostCells, if set, overrides the count of cells past which stops are treated as regions. It is for tests.
	mostCells int
}

// Route is a walk whose arrivals are the start, each of Stops, and the end if there is one.
type Route struct {
	distance.Walk
	Stops []int32
	// Bound is true for every route. It is cost.None if the walk is a cheapest one by construction.
	Bound cost.Cost
}

// ConflictError proves that one-way cells leave no route.
type ConflictError struct {
	// Stops cannot all be served, in any order that the rules allow.
	Stops []int32
}

func (e *ConflictError) Error() string { return fmt.Sprint("no route serves stops ", e.Stops) }

// TooLargeError says that a task is past a limit.
type TooLargeError struct{ Cause string }

func (e *TooLargeError) Error() string { return e.Cause }

// draft is a route that has not been drawn.
type draft struct {
	stops       []int32
	cells       []grid.Cell // one for each of stops
	cost, bound cost.Cost
}

// Plan returns the best route found before ctx ends. If there is none yet, the error is ctx's.
func Plan(ctx context.Context, t *Task, options Options) (Route, error) {
	if len(t.Stops) < 2 {
		return t.inOrder(ctx, make([]int32, len(t.Stops)), options.Threads)
	}
	if len(t.Before) >= len(t.Stops)-1 {
		if stops, only := precedence.New(len(t.Stops), t.Before).Sorted(); only {
			return t.inOrder(ctx, stops, options.Threads)
		}
	}
	allowed := secondsLeft(ctx)
	parted, err := t.parted(ctx)
	if err != nil {
		return Route{}, err
	}
	best, err := t.search(ctx, options, parted)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil && !parted {
		best = t.alongCurve()
	} else if err != nil {
		return Route{}, err
	}
	// The order is the hard part, and is not thrown away for want of a moment to draw it.
	graced, cancel := withGrace(ctx, allowed)
	defer cancel()
	route, err := t.draw(graced, best, options.Threads)
	if errors.Is(err, context.Canceled) {
		err = ctx.Err()
	}
	return route, err
}

// inOrder is exact.
func (t *Task) inOrder(ctx context.Context, stops []int32, threads int) (route Route, err error) {
	d := draft{stops: stops}
	if t.cellCount() == len(stops) {
		for _, stop := range stops {
			d.cells = append(d.cells, t.Stops[stop][0])
		}
	} else {
		d, err = t.place(ctx, stops)
	}
	if d.bound = cost.None; err == nil {
		route, err = t.draw(ctx, d, threads)
	}
	if gap, failed := errors.AsType[*distance.NoLegError](err); failed {
		// The start reaches every stop and every stop the end, so the gap lies between two stops.
		// Those before them play a part for as long as they have a choice of cells.
		first := gap.Index - 2
		for first > 0 && len(t.Stops[stops[first]]) > 1 {
			first--
		}
		return route, &ConflictError{stops[first:gap.Index]}
	}
	return route, err
}

// place chooses the best cells for a given order.
func (t *Task) place(ctx context.Context, stops []int32) (draft, error) {
	sets := [][]grid.Cell{{t.Start}}
	for _, stop := range stops {
		sets = append(sets, t.Stops[stop])
	}
	if t.End != nil {
		sets = append(sets, []grid.Cell{*t.End})
	}
	cells, total, err := t.Engine.Choose(ctx, sets)
	if err != nil {
		return draft{}, err
	}
	return draft{stops: stops, cells: cells[1 : 1+len(stops)], cost: total}, nil
}

func (t *Task) draw(ctx context.Context, d draft, threads int) (Route, error) {
	cells := append(append(make([]grid.Cell, 0, len(d.cells)+2), t.Start), d.cells...)
	if t.End != nil {
		cells = append(cells, *t.End)
	}
	route := Route{Stops: d.stops, Bound: d.bound}
	var err error
	if t.FewestTurns {
		route.Walk, err = t.Engine.WalkWithFewestTurns(ctx, cells)
	} else {
		route.Walk, err = t.Engine.Walk(ctx, cells, threads)
	}
	return route, err
}

func (t *Task) cellCount() (count int) {
	for _, cells := range t.Stops {
		count += len(cells)
	}
	return count
}

// report tells of a draft, which is built only if someone wants it drawn.
func (t *Task) report(options Options, length, bound cost.Cost, build func() draft) {
	if options.Progress != nil {
		options.Progress(length, bound, func(ctx context.Context) (Route, error) { return t.draw(ctx, build(), 1) })
	}
}
