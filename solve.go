package gridtour

import (
	"context"
	"errors"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/distance"
	"github.com/gridtour/gridtour/internal/precedence"
	"github.com/gridtour/gridtour/internal/raster"
	"github.com/gridtour/gridtour/internal/sequence"
)

// Solve plans one route. It returns when the route is proven within the gap, the time limit
// comes, or ctx ends; in the last two cases the result is the best route so far.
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
	l, err := p.lay(&problem)
	if err != nil {
		return Result{}, err
	}
	s := &search{layout: l}
	if s.engine, err = l.engine(); err != nil {
		return Result{}, err
	}
	result, err := s.run(ctx, options)
	if err == nil {
		return result, nil
	}
	result = Result{Status: Infeasible, Skipped: s.skipped, Snapped: s.snapped}
	if reason, ok := errors.AsType[noRouteError](err); ok {
		result.Reason = string(reason)
	} else if conflict, ok := errors.AsType[*sequence.ConflictError](err); ok {
		result.Reason = s.explainConflict(conflict.Stops)
	} else if large, ok := errors.AsType[*sequence.TooLargeError](err); ok {
		return Result{}, inputError("stops", "%s", large.Cause)
	} else if errors.Is(err, distance.ErrTooLong) {
		return Result{}, inputError("stops", "the route is too long: the limit is %d steps", distance.MostSteps)
	} else if errors.Is(err, context.DeadlineExceeded) {
		result.Status, result.Reason = Timeout, "the time limit came before any route was found"
	} else {
		result.Status, result.Reason = Timeout, "the search was stopped before any route was found"
	}
	return result, nil
}

// engine rules out overflow: no leg has more steps than the map has cells.
func (l *layout) engine() (*distance.Engine, error) {
	e := l.site.engine()
	overflows := func(cells int) bool {
		return float64(len(l.Stops)+2)*float64(cells)*float64(e.DearestStep()) >= float64(cost.Limit)
	}
	if overflows(l.Grid.Width()*l.Grid.Height()) && overflows((*raster.Raster)(l.usable).Open().Count()) {
		return nil, inputError("costs", "a route's cost could overflow with so many stops and cells; lower the costs, or give diagonal_cost fewer digits")
	}
	return e, nil
}

// search is one call of Solve.
type search struct {
	*layout
	engine *distance.Engine
	// kept lists the stops that are not skipped.
	kept    []int
	skipped []Skip
}

// noRouteError is the reason why there is no route.
type noRouteError string

func (e noRouteError) Error() string { return string(e) }

func (s *search) run(ctx context.Context, options Options) (Result, error) {
	task := &sequence.Task{Engine: s.engine, Start: s.start, End: s.end, Before: s.before, FewestTurns: s.FewestTurns}
	var err error
	if task.Stops, err = s.reachableCells(ctx); err != nil {
		return Result{}, err
	}
	if len(s.skipped) > 0 && len(s.before) > 0 {
		task.Before = precedence.New(len(s.Stops), s.before).Among(s.kept)
	}
	steering := sequence.Options{Gap: options.Gap, Threads: options.Threads, Seed: options.Seed}
	if options.Progress != nil {
		steering.Progress = func(length, bound cost.Cost, draw func(context.Context) (sequence.Route, error)) {
			progress := s.progress(length, bound)
			progress.draw = func(ctx context.Context) (Result, error) { return s.result(draw(ctx)) }
			options.Progress(progress)
		}
	}
	return s.result(sequence.Plan(ctx, task, steering))
}

// reachableCells returns, for each stop that is not skipped, the cells that lie on some way from the start to the end.
func (s *search) reachableCells(ctx context.Context) ([][]grid.Cell, error) {
	if !s.usable.Free(s.start) {
		return nil, noRouteError("the start " + s.explainBlocked([]grid.Point{s.Start}, 0))
	}
	if s.end != nil && !s.usable.Free(*s.end) {
		return nil, noRouteError("the end " + s.explainBlocked([]grid.Point{*s.End}, 0))
	}
	fromStart, err := s.engine.Reach(ctx, s.start, false)
	toEnd := fromStart
	if err == nil && s.end != nil {
		if !fromStart.Has(*s.end) {
			return nil, noRouteError("the end at " + s.position(*s.end).String() + " " + s.explainUnreached(ctx, []grid.Cell{*s.end}))
		}
		toEnd, err = s.engine.Reach(ctx, *s.end, true)
	}
	s.kept = make([]int, 0, len(s.stops))
	stops := make([][]grid.Cell, 0, len(s.stops))
	for stop := 0; stop < len(s.stops) && err == nil; stop++ {
		reached := inArea(s.stops[stop], fromStart)
		if useful := inArea(reached, toEnd); len(useful) > 0 {
			s.kept, stops = append(s.kept, stop), append(stops, useful)
			continue
		}
		skip := Skip{Stop: stop, Name: s.stopName(stop), Reason: s.explainStop(ctx, stop, len(reached) > 0)}
		if !s.SkipUnreachable {
			return nil, noRouteError(skip.Reason)
		}
		s.skipped, err = append(s.skipped, skip), ctx.Err()
	}
	return stops, err
}

// inArea returns the cells that are in an area, and does not copy them if all are.
func inArea(cells []grid.Cell, area distance.Area) (inside []grid.Cell) {
	if len(cells) == 1 && area.Has(cells[0]) {
		return cells
	}
	for _, cell := range cells {
		if area.Has(cell) {
			inside = append(inside, cell)
		}
	}
	return inside
}

func (s *search) explainConflict(conflict []int32) string {
	stops := make([]int32, len(conflict))
	for i, kept := range conflict {
		stops[i] = int32(s.kept[kept])
	}
	names, order := s.quotedNames(stops), ""
	if len(s.before) > 0 {
		order = " in the required order"
	}
	return "one-way cells leave no route that serves stops " + strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1] + order
}
