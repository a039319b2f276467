package gridtour

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
)

const roughReason = "the search ended before it had found the path with the fewest turns"

func (l *layout) progress(length, bound cost.Cost) Progress {
	scale := l.site.Scale()
	return Progress{
		Cost: scale.Length(length), Objective: scale.Length(length), LowerBound: scale.Length(bound),
		Gap: float64(length-bound) / float64(max(length, 1)),
	}
}

// trace walks a path step by step, so the status never rests on a cost that the path does not have.
// The route has a visit for each arrival, which does not yet say what it is for.
func (l *layout) trace(path []grid.Cell, arrivals []int) (r Route, total cost.Cost) {
	scale, engine := l.site.Scale(), l.site.Engine()
	r = Route{Steps: len(path) - 1, Path: path}
	r.Visits, r.Waypoints = make([]Visit, 0, len(arrivals)), make([]grid.Point, 0, 4*(len(arrivals)+2))
	for step, cell := range path {
		marked := step == 0 || step == r.Steps
		if step > 0 {
			total = cost.Plus(total, engine.StepCost(path[step-1], cell))
		}
		if !marked && (path[step-1].X+path[step+1].X != 2*cell.X || path[step-1].Y+path[step+1].Y != 2*cell.Y) {
			r.Turns++
			marked = true
		}
		for ; len(arrivals) > 0 && arrivals[0] == step; arrivals = arrivals[1:] {
			r.Visits = append(r.Visits, Visit{Cell: cell, At: l.site.Position(cell), Step: step, Cost: scale.Length(total)})
			marked = true
		}
		if marked {
			r.Waypoints = append(r.Waypoints, l.site.Position(cell))
		}
	}
	r.Cost = scale.Length(total)
	return r, total
}

func (s *search) result(route plan.Route[grid.Cell]) (Result, error) {
	traced, total := s.trace(route.Path, route.Arrivals[1:1+len(route.Stops)])
	r := Result{
		Status: Feasible, Steps: traced.Steps, Turns: traced.Turns,
		Visits: traced.Visits, Path: traced.Path, Waypoints: traced.Waypoints, Skipped: s.skipped,
	}
	for i := range r.Visits {
		stop := s.kept[route.Stops[i]]
		r.Visits[i].Stop, r.Visits[i].Name = stop, s.stopName(stop)
	}
	if total != route.Cost || len(r.Visits)+len(r.Skipped) != len(s.Stops) {
		return Result{}, cost.Contradiction("a path that should serve %d stops at cost %d serves %d at cost %d",
			len(s.kept), route.Cost, len(r.Visits), total)
	}
	progress := s.progress(total, route.Bound)
	r.Cost, r.LowerBound, r.Gap = progress.Cost, progress.LowerBound, progress.Gap
	if route.Rough {
		r.Reason = roughReason
	} else if route.Bound == total {
		r.Status = Optimal
	}
	r.Snapped = s.snaps(&r)
	return r, nil
}
