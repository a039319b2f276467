package gridtour

import (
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
	if l.roster != nil {
		return l.solveFleet(clock, options)
	}
	searches, tasks, err := l.tasks(clock.Overtime())
	if err != nil {
		return searches[0].withoutRoute(err)
	}
	draw := func(route plan.Route[grid.Cell], err error) (Result, error) {
		if err != nil {
			return Result{}, err
		}
		return searches[route.Task].result(route)
	}
	steering := plan.Options[grid.Cell]{Gap: options.Gap, Threads: options.Threads, Seed: options.Seed}
	if options.Progress != nil {
		steering.Progress = func(length, bound cost.Cost, route func(context.Context) (plan.Route[grid.Cell], error)) {
			progress := l.progress(length, bound)
			progress.draw = func(ctx context.Context) (Result, error) { return draw(route(ctx)) }
			options.Progress(progress)
		}
	}
	result, err := draw(plan.Solve(clock, tasks, steering))
	if err != nil {
		return searches[0].withoutRoute(err)
	}
	return result, nil
}

// search is a layout and the stops that are left to serve in it.
type search struct {
	*layout
	// kept lists the stops that are not skipped.
	kept    []int
	skipped []Skip
}

// tasks returns a search and its task for each layout. With an error, the one search is that which met it.
// Tied layouts serve equally many stops, so if one has no route, none has.
func (l *layout) tasks(ctx context.Context) (searches []*search, tasks []*plan.Task[grid.Cell], _ error) {
	layouts, err := l.lay(ctx, nil)
	if err != nil {
		return []*search{{layout: l}}, nil, err
	}
	for _, one := range layouts {
		s := &search{layout: one}
		task, err := s.task(ctx)
		if err != nil {
			return []*search{s}, nil, err
		}
		searches = append(searches, s)
		tasks = append(tasks, task)
	}
	return searches, tasks, nil
}

// task states the problem in cells, without the stops that are skipped.
func (s *search) task(ctx context.Context) (*plan.Task[grid.Cell], error) {
	engine, err := s.engine()
	if err != nil {
		return nil, err
	}
	task := &plan.Task[grid.Cell]{
		Ground: engine.Ground(s.FewestTurns),
		Starts: s.cells.Start.Cells, Ends: s.cells.End.Cells, Return: s.Return, Before: s.before,
	}
	if task.Stops, err = s.servableCells(ctx); err != nil {
		return nil, err
	}
	if len(s.skipped) > 0 && len(s.before) > 0 {
		task.Before = precedence.New(len(s.Stops), s.before).Among(s.kept)
	}
	task.Parted, err = s.cells.Parted(ctx, task.Stops)
	return task, err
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
		return Result{}, inputError("stops", "one-way cells leave some stops with no way to others, "+
			"and then the limit on the stops' cells is %d in all, not %d", large.Most, large.Places)
	} else if errors.Is(err, space.ErrTooLong) {
		return Result{}, inputError("stops", "the route is too long: the limit is %d steps", space.MostSteps)
	} else if errors.Is(err, context.DeadlineExceeded) {
		result.Status, result.Reason = Timeout, "the time limit came before any route was found"
	} else if errors.Is(err, context.Canceled) {
		result.Status, result.Reason = Timeout, "the search was stopped before any route was found"
	} else {
		return Result{}, err
	}
	result.Snapped = s.snaps(&result)
	return result, nil
}
