package gridtour

import (
	"cmp"
	"context"
	"errors"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
)

// Solve plans one route, or one for each vehicle. It returns when that is proven within the gap, the time limit
// comes, or ctx ends; in the last two cases the result is the best route so far.
//
// An error is an [InputError], or else a fault of the planner's own: it audits every
// route and bound, and reports one that fails in place of a result.
func Solve(ctx context.Context, problem Problem, options Options) (Result, error) {
	return NewPlanner(problem.Grid).Solve(ctx, problem, options)
}

// Solve is like the function [Solve], on the planner's map.
func (p *Planner) Solve(ctx context.Context, problem Problem, options Options) (Result, error) {
	ctx, cancel, err := options.begin(ctx)
	if err != nil {
		return Result{}, err
	}
	defer cancel()
	clock := plan.Start(ctx)
	defer clock.Stop()
	l, err := p.accept(&problem)
	if err != nil {
		return Result{}, err
	}
	if options.Certify && l.uncertified() != "" {
		return Result{}, inputError("certificate", "there is none for a problem with %s", l.uncertified())
	}
	if l.roster != nil && l.locks == nil {
		return l.solveFleet(clock, options)
	}
	searches, err := l.searches(clock.Overtime())
	if err != nil {
		return searches[0].withoutRoute(err)
	}
	result, err := l.solve(clock, searches, options)
	if err != nil {
		return searches[0].withoutRoute(err)
	}
	return result, nil
}

func (l *layout) solve(clock *plan.Clock, searches []*search, options Options) (Result, error) {
	if l.Cover != nil {
		return l.solveCover(clock, searches, options)
	}
	traveller, err := l.traveller()
	if err != nil {
		return Result{}, err
	}
	return traveller.solve(clock, searches, options)
}

func (f *footing[Place]) solve(clock *plan.Clock, searches []*search, options Options) (Result, error) {
	if f.fit != nil || f.locked != nil {
		searches = apart(searches)
	}
	tasks := make([]*plan.Task[Place], len(searches))
	for i, s := range searches {
		var err error
		if tasks[i], err = f.task(s, options); err != nil {
			return Result{}, err
		}
	}
	if f.locked != nil {
		return f.solveLocked(clock, searches, tasks, options)
	}
	return f.solveTasks(clock, tasks, options, func(route plan.Route[Place]) (Result, error) {
		return f.result(searches[route.Task], route)
	})
}

func (f *footing[Place]) solveTasks(
	clock *plan.Clock, tasks []*plan.Task[Place], options Options, result func(plan.Route[Place]) (Result, error),
) (Result, error) {
	draw := func(route plan.Route[Place], err error) (Result, error) {
		if err != nil {
			return Result{}, err
		}
		return result(route)
	}
	steering := plan.Options[Place]{
		Gap: options.Gap, Threads: options.Threads, Seed: options.Seed, Certify: options.Certify,
	}
	if options.Progress != nil {
		steering.Progress = func(length, bound cost.Cost, route func(context.Context) (plan.Route[Place], error)) {
			progress := f.progress(length, bound)
			progress.draw = func(ctx context.Context) (Result, error) { return draw(route(ctx)) }
			options.Progress(progress)
		}
	}
	return draw(plan.Solve(clock, tasks, steering))
}

// search is a layout and the stops that are left to serve in it.
type search struct {
	*layout
	// kept lists the stops that are not skipped, and servable the cells of each.
	kept     []int
	servable [][]grid.Cell
	skipped  []Skip
	// parted is true if one of those cells has no way to another.
	parted bool
}

// searches returns one for each layout that may have a route. With an error, the one search is that which met it.
func (l *layout) searches(ctx context.Context) (searches []*search, _ error) {
	layouts, err := l.lay(ctx, nil)
	if err != nil {
		return []*search{{layout: l}}, err
	}
	var refuted *search
	var refutation error
	for _, one := range layouts {
		s := &search{layout: one}
		if s.servable, err = s.servableCells(ctx); err == nil {
			s.parted, err = s.cells.Parted(ctx, s.servable)
		}
		if _, proven := errors.AsType[*noRouteError](err); proven {
			refuted, refutation = cmp.Or(refuted, s), cmp.Or(refutation, err)
		} else if err != nil {
			return []*search{s}, err
		} else {
			searches = append(searches, s)
		}
	}
	if searches == nil {
		return []*search{refuted}, refutation
	}
	return searches, nil
}

// apart gives each tied start and end a search of its own.
func apart(searches []*search) (all []*search) {
	for _, s := range searches {
		for _, cells := range s.cells.Apart() {
			one := *s
			one.layout = s.on(cells)
			all = append(all, &one)
		}
	}
	return all
}

// task states a search in places.
func (f *footing[Place]) task(s *search, options Options) (*plan.Task[Place], error) {
	task := &plan.Task[Place]{
		Ground: f.ground, Starts: f.terminals(s.cells.Start.Cells), Ends: f.terminals(s.cells.End.Cells),
		Return: s.Return, Stops: make([][]Place, len(s.kept)), Parted: s.parted, Before: s.before,
		Indexes: s.kept,
	}
	for i, cells := range s.servable {
		task.Stops[i] = f.halts(cells)
	}
	if len(s.skipped) > 0 && len(s.before) > 0 {
		task.Before = precedence.New(len(s.Stops), s.before).Among(s.kept)
	}
	if f.fit != nil {
		f.fit(task, s, options)
	}
	if s.AnyStart {
		return task, f.startAnywhere(task)
	}
	return task, nil
}

// withoutRoute turns the errors that are answers into results. Any that it does not know stays an error.
func (s *search) withoutRoute(err error) (Result, error) {
	result := Result{Status: Infeasible, Skipped: s.skipped}
	if proof, ok := errors.AsType[*noRouteError](err); ok {
		result.Reason = proof.Error()
		result.Unserved = proof.stops
	} else if conflict, ok := errors.AsType[*plan.ConflictError](err); ok {
		result.Reason = s.explainConflict(conflict.Stops)
	} else if large, ok := errors.AsType[*plan.TooLargeError](err); ok {
		return Result{}, s.tooManyPlaces(large.Places, large.Most)
	} else if large, ok := errors.AsType[*plan.TooLargeToCertifyError](err); ok {
		return Result{}, inputError("certificate", "there is none for %d stops in more than one order: the limit is %d",
			large.Stops, large.Most)
	} else if errors.Is(err, plan.ErrLockedOut) {
		result.Reason = "each stop can be reached, but the doors leave no order in which to serve them all"
	} else if errors.Is(err, plan.ErrUndecided) {
		result.Status, result.Reason = Timeout, "no order was found that the doors allow, and there are too many to try all"
	} else if errors.Is(err, errNoShare) {
		result.Status, result.Reason = Timeout, err.Error()
	} else if errors.Is(err, space.ErrTooLong) {
		return Result{}, inputError("stops", "the route is too long: the limit is %d steps", space.MostSteps)
	} else if errors.Is(err, context.DeadlineExceeded) {
		result.Status, result.Reason = Timeout, "the time limit came before any route was found"
	} else if errors.Is(err, context.Canceled) {
		result.Status, result.Reason = Timeout, "the search was stopped before any route was found"
	} else {
		return Result{}, err
	}
	result.Snapped, result.Warnings = s.snaps(&result), s.passageWarnings()
	s.sign(&result)
	return result, nil
}
