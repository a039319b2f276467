package gridtour

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
)

func (l *layout) progress(length, bound cost.Cost) Progress {
	scale := l.site.Scale()
	return Progress{
		Cost: scale.Length(length), LowerBound: scale.Length(bound), Gap: float64(length-bound) / float64(max(length, 1)),
	}
}

// result walks a route step by step, so the status never rests on a cost that the path does not have.
func (s *search) result(route plan.Route[grid.Cell]) (Result, error) {
	path, scale, engine := route.Path, s.site.Scale(), s.site.Engine()
	r := Result{Status: Feasible, Steps: len(path) - 1, Path: path, Skipped: s.skipped}
	r.Visits, r.Waypoints = make([]Visit, 0, len(route.Stops)), make([]grid.Point, 0, 4*len(route.Arrivals))
	var total cost.Cost
	arrivals := route.Arrivals[1 : 1+len(route.Stops)]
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
			stop := s.kept[route.Stops[len(r.Visits)]]
			r.Visits = append(r.Visits,
				Visit{Stop: stop, Name: s.stopName(stop), Cell: cell, Step: step, Cost: scale.Length(total)})
			marked = true
		}
		if marked {
			r.Waypoints = append(r.Waypoints, s.site.Position(cell))
		}
	}
	if total != route.Cost || len(r.Visits)+len(r.Skipped) != len(s.Stops) {
		return Result{}, cost.Contradiction("a path that should serve %d stops at cost %d serves %d at cost %d",
			len(s.kept), route.Cost, len(r.Visits), total)
	}
	progress := s.progress(total, route.Bound)
	r.Cost, r.LowerBound, r.Gap = progress.Cost, progress.LowerBound, progress.Gap
	if route.Bound == total {
		r.Status = Optimal
	}
	r.Snapped = s.snaps(&r)
	return r, nil
}
