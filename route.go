package gridtour

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/sequence"
)

// inMapUnits converts the engine's whole numbers, and drops the decimals past one part in a million.
func inMapUnits(c, unit cost.Cost, cellSize float64) float64 {
	value := float64(c) / float64(unit) * cellSize
	if value < 1 || value > 1e9 {
		return tidy(value)
	}
	return math.RoundToEven(value*1e6) / 1e6
}

func (s *search) progress(length, bound cost.Cost) Progress {
	unit, size := s.engine.Unit(), s.Grid.CellSize()
	return Progress{Cost: inMapUnits(length, unit, size), LowerBound: inMapUnits(bound, unit, size), Gap: float64(length-bound) / float64(max(length, 1))}
}

// result prices a route step by step, so the status never rests on a cost that the path does not have.
func (s *search) result(route sequence.Route, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	path, unit, size := route.Path, s.engine.Unit(), s.Grid.CellSize()
	r := Result{Status: Feasible, Steps: len(path) - 1, Path: path, Skipped: s.skipped, Snapped: s.snapped}
	r.Visits, r.Waypoints = make([]Visit, 0, len(route.Stops)), make([]grid.Point, 0, 4*len(route.Arrivals))
	var total cost.Cost
	arrivals := route.Arrivals[1 : 1+len(route.Stops)]
	for step, cell := range path {
		marked := step == 0 || step == r.Steps
		if step > 0 {
			total += s.engine.StepCost(path[step-1], cell)
		}
		if !marked && (path[step-1].X+path[step+1].X != 2*cell.X || path[step-1].Y+path[step+1].Y != 2*cell.Y) {
			r.Turns, marked = r.Turns+1, true
		}
		for ; len(arrivals) > 0 && arrivals[0] == step; arrivals, marked = arrivals[1:], true {
			stop := s.kept[route.Stops[len(r.Visits)]]
			r.Visits = append(r.Visits, Visit{Stop: stop, Name: s.stopName(stop), Cell: cell, Step: step, Cost: inMapUnits(total, unit, size)})
		}
		if marked {
			r.Waypoints = append(r.Waypoints, s.position(cell))
		}
	}
	bound := route.Bound
	if bound == cost.None {
		bound = total
	} else if bound > total {
		bound = 0 // only a fault in the search could give that, and it must not pass for a proof
	}
	progress := s.progress(total, bound)
	if r.Cost, r.LowerBound, r.Gap = progress.Cost, progress.LowerBound, progress.Gap; bound == total {
		r.Status = Optimal
	}
	return r, nil
}
