// Package plan joins the ground to the solvers. It turns stops' places into a table of costs,
// has them ordered, draws the legs of the order chosen, and audits the outcome.
// It sees the ground only as a [space.Ground].
//
// The time limit chooses no method. A run follows one course, which the limit can only cut short.
package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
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
	// Indexes has the number by which evidence names each stop.
	Indexes []int
	// Parted is true if some stop's place has no way to another's.
	Parted bool
	// Before has no cycle, and may have junctions.
	Before []precedence.Rule
	// Draft, if not nil, gives a first route, for a ground whose costs are slow to find. The task then has one start,
	// and no more than one end.
	Draft func(context.Context) (Draft[Place], error)
}

// Options steer the search.
type Options[Place comparable] struct {
	Gap float64
	// MostWork, if not 0, bounds each search for an order as [tour.Options] does, and the number of those searches.
	MostWork int64
	Threads  int
	Seed     uint64
	// Certify keeps to the bounds for which there is evidence, and returns that. It needs a [space.Regional]
	// ground and no draft.
	Certify bool
	// Progress, if not nil, hears of each better cost or bound, one call at a time.
	// Any goroutine may call draw, at any time.
	Progress func(length, bound cost.Cost, draw func(context.Context) (Route[Place], error))
}

// Route is a walk whose arrivals are the start, each of Stops, and the end if there is one.
type Route[Place comparable] struct {
	space.Walk[Place]
	// Task is the index of the one that the route is for.
	Task  int
	Stops []int32
	// Bound is true for every route. The route is proven only where that equals its cost.
	Bound cost.Cost
	// Evidence has a case for each start and end of each task, if it was asked for.
	Evidence []Case[Place]
}

// ConflictError proves that there is no route, where some places have no way to others.
type ConflictError = tour.ConflictError

// TooLargeError says that the stops have more places than can be ordered by a matrix, which they need.
type TooLargeError struct{ Places, Most int }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%d places are too many: the limit is %d", e.Places, e.Most)
}

// Solve returns the best route for any of some tasks on one ground, as found before the clock's time is up. With
// none, the error is the first task's [ConflictError], a [TooLargeError], [space.ErrTooLong], a
// [cost.ContradictionError] or the context's.
func Solve[Place comparable](clock *Clock, tasks []*Task[Place], options Options[Place]) (Route[Place], error) {
	searches := searchesOf(tasks, options)
	if !options.Certify {
		return solveSearches(clock, tasks, searches, options)
	}
	return solveWithEvidence(clock, tasks, searches, options)
}

func solveSearches[Place comparable](
	clock *Clock, tasks []*Task[Place], searches []search[Place], options Options[Place],
) (Route[Place], error) {
	first := searches[0]
	if len(searches) == 1 && first.fixed && placeCount(first.Stops) == len(first.Stops) {
		return first.drawOnlyRoute(clock.Overtime())
	}
	walkWork := func(length cost.Cost) int64 { return first.Ground.WalkWork(len(first.Stops), length) }
	ctx, reserve := clock.sparing(walkWork)
	defer reserve.release()
	best := newIncumbent(func(length, bound cost.Cost, build func() draft[Place]) {
		reserve.adjust(length)
		if options.Progress != nil {
			options.Progress(length, bound, func(ctx context.Context) (Route[Place], error) {
				d := build()
				return tasks[d.task].draw(ctx, d, length, bound, 1)
			})
		}
	})
	err := runEach(ctx, searches, best)
	if err != nil && !polled.Ended(err) {
		return Route[Place]{}, err
	}
	if best.build == nil {
		if first.Parted || clock.stopped() {
			return Route[Place]{}, clock.reason(cmp.Or(err, ctx.Err()))
		}
		best.build = first.alongCurve
	}
	// The order is the hard part, and is not thrown away for want of a moment to draw it.
	drawing, cancel := clock.Finishing()
	defer cancel()
	d := best.build()
	return tasks[d.task].draw(drawing, d, best.length, best.bound, first.threads)
}

// search is a task with one of its starts and ends, and the means to work on it.
type search[Place comparable] struct {
	*Task[Place]
	task  int // its index
	start Place
	end   *Place // nil if the route ends at its last stop
	// only is the one order that the rules allow, if fixed.
	only     []int32
	fixed    bool
	gap      float64
	mostWork int64
	threads  int
	seed     uint64
	best     *incumbent[Place]
	// record is nil unless evidence is wanted.
	record *record[Place]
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
	} else if s.Draft != nil {
		return s.afterDraft(ctx)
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
	task  int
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
	return draft[Place]{s.task, stops, places}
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
	return Route[Place]{Walk: walk, Task: d.task, Stops: d.stops, Bound: bound}, cost.CheckBound(bound, walk.Cost)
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
