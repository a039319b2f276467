// Package plan joins the ground to the solvers. It turns stops' places into a table of costs,
// has them ordered, draws the legs of the order chosen, and audits the outcome.
// It sees the ground only as a [space.Ground].
//
// The time limit chooses no method. A run follows one course, which the limit can only cut short.
package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/space"
)

// Task is a problem in places. Each start reaches each place of each stop, and that place reaches each end.
type Task[Place comparable] struct {
	Ground space.Ground[Place]
	// Starts and Ends each list places that reach each other, of which the route takes the best.
	// With no Ends and no Return, it ends at its last stop.
	Starts, Ends []Place
	Return       bool
	// Stops lists the distinct places from which each stop can be served: at least one.
	Stops [][]Place
	// Parted is true if some stop's place has no way to another's.
	Parted bool
	// Before has no cycle, and may have junctions.
	Before []precedence.Rule
}

// Options steer the search.
type Options[Place comparable] struct {
	Gap     float64
	Threads int
	Seed    uint64
	// Progress, if not nil, hears of each better cost or bound, one call at a time.
	// Any goroutine may call draw, at any time.
	Progress func(length, bound cost.Cost, draw func(context.Context) (Route[Place], error))
}

// Route is a walk whose arrivals are the start, each of Stops, and the end if there is one.
type Route[Place comparable] struct {
	space.Walk[Place]
	Stops []int32
	// Bound is true for every route. The route is proven only where that equals its cost.
	Bound cost.Cost
}

// ConflictError proves that there is no route, where some places have no way to others.
type ConflictError = tour.ConflictError

// TooLargeError says that the stops have more places than can be ordered where they are parted.
type TooLargeError struct{ Places, Most int }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%d places are too many: the limit is %d", e.Places, e.Most)
}

// Solve returns the best route found before the clock's time is up. With none, the error is a
// [ConflictError], a [TooLargeError], [space.ErrTooLong], a [cost.ContradictionError] or the context's.
func Solve[Place comparable](clock *Clock, t *Task[Place], options Options[Place]) (Route[Place], error) {
	s := search[Place]{Task: t, gap: options.Gap, threads: max(options.Threads, 1), seed: options.Seed}
	s.only, s.fixed = onlyOrder(len(t.Stops), t.Before)
	if s.fixed && len(t.Starts) == 1 && len(t.Ends) <= 1 && placeCount(t.Stops) == len(t.Stops) {
		return s.withEnds(0).drawOnlyRoute(clock.Overtime())
	}
	ctx, reserve := clock.sparing(func(length cost.Cost) int64 { return t.Ground.WalkWork(len(t.Stops), length) })
	defer reserve.release()
	s.best = newIncumbent(func(length, bound cost.Cost, build func() draft[Place]) {
		reserve.adjust(length)
		if options.Progress != nil {
			options.Progress(length, bound, func(ctx context.Context) (Route[Place], error) {
				return t.draw(ctx, build(), length, bound, 1)
			})
		}
	})
	err := s.tryEnds(ctx)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return Route[Place]{}, err
	}
	if s.best.build == nil {
		if t.Parted || clock.stopped() {
			return Route[Place]{}, clock.reason(err)
		}
		s.best.build = s.withEnds(0).alongCurve
	}
	// The order is the hard part, and is not thrown away for want of a moment to draw it.
	drawing, cancel := clock.finishing()
	defer cancel()
	return t.draw(drawing, s.best.build(), s.best.length, s.best.bound, s.threads)
}

// search is a task with the means to work on it. The methods that order stops need its start and end set.
type search[Place comparable] struct {
	*Task[Place]
	start Place
	end   *Place // nil if the route ends at its last stop
	// only is the one order that the rules allow, if fixed.
	only    []int32
	fixed   bool
	gap     float64
	threads int
	seed    uint64
	best    *incumbent[Place]
}

func onlyOrder(stops int, before []precedence.Rule) (order []int32, only bool) {
	if stops < 2 {
		return make([]int32, stops), true
	}
	if len(before) < stops-1 {
		return nil, false
	}
	rules := precedence.New(stops, before)
	order, only = rules.Sorted()
	return rules.StopsOf(order), only
}

// run offers its routes and bounds to the incumbent. It may return ctx's error, and leave those standing.
func (s search[Place]) run(ctx context.Context) error {
	if s.fixed {
		return s.inOrder(ctx)
	}
	return s.inAnyOrder(ctx)
}

// closed reports whether the incumbent is within the gap.
func (s search[Place]) closed() bool { return s.best.closes(s.best.bound, s.gap) }

func placeCount[Place comparable](stops [][]Place) (count int) {
	for _, places := range stops {
		count += len(places)
	}
	return count
}

// draft is a route that has not been drawn.
type draft[Place comparable] struct {
	stops []int32
	// places are the start's, one for each of stops, and the end's if there is one.
	places []Place
}

// draftOf needs the place of each stop, by its index in stops.
func (s search[Place]) draftOf(stops []int32, place func(i int) Place) draft[Place] {
	places := append(make([]Place, 0, len(stops)+2), s.start)
	for i := range stops {
		places = append(places, place(i))
	}
	if s.end != nil {
		places = append(places, *s.end)
	}
	return draft[Place]{stops, places}
}

// draw walks a draft and audits it against what was claimed. Its length is cost.None if it has not been priced.
func (t *Task[Place]) draw(
	ctx context.Context, d draft[Place], length, bound cost.Cost, threads int,
) (Route[Place], error) {
	if err := t.audit(d); err != nil {
		return Route[Place]{}, err
	}
	walk, err := t.Ground.Walk(ctx, d.places, threads)
	if err != nil {
		return Route[Place]{}, err
	}
	if length != cost.None && walk.Cost != length {
		return Route[Place]{}, cost.Contradiction("a route that was priced at %d costs %d when drawn", length, walk.Cost)
	}
	return Route[Place]{walk, d.stops, bound}, cost.CheckBound(bound, walk.Cost)
}

// audit returns an error unless a draft serves every stop once, from one of its places and within the rules.
func (t *Task[Place]) audit(d draft[Place]) error {
	if len(d.stops) != len(t.Stops) {
		return cost.Contradiction("a route serves %d of %d stops", len(d.stops), len(t.Stops))
	}
	served := make([]bool, len(t.Stops))
	for i, stop := range d.stops {
		if served[stop] || !slices.Contains(t.Stops[stop], d.places[1+i]) {
			return cost.Contradiction("a route serves stop %d twice, or from the wrong place", stop)
		}
		served[stop] = true
	}
	if len(t.Before) == 0 {
		return nil
	}
	if stop, broken := precedence.New(len(t.Stops), t.Before).Broken(d.stops); broken {
		return cost.Contradiction("a route serves stop %d too soon", stop)
	}
	return nil
}
