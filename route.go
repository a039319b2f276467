package gridtour

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/turning"
)

const roughReason = "the search ended before it had found the path with the fewest turns"

func (f *footing[Place]) progress(length, bound cost.Cost) Progress {
	if bound < length {
		bound -= cost.Cost(math.Ceil(float64(bound) * f.excessShare))
	}
	return Progress{
		Cost: f.tariff.Scale.Length(length), Objective: f.tariff.Scale.Length(length),
		LowerBound: f.tariff.Scale.Length(bound), Gap: float64(length-bound) / float64(max(length, 1)),
	}
}

// traceCells is [footing.trace] for a path of cells.
func (l *layout) traceCells(tariff *site.Tariff, walk space.Walk[grid.Cell], visits int) (Route, error) {
	scale, path, arrivals := tariff.Scale, walk.Path, walk.Arrivals[1:1+visits]
	r := Route{Steps: len(path) - 1, Path: path}
	r.Visits, r.Waypoints = make([]Visit, 0, len(arrivals)), make([]grid.Point, 0, 4*(len(arrivals)+2))
	var total, ahead cost.Cost
	facing := turning.Terminal
	for step, cell := range path {
		total = cost.Plus(total, ahead)
		marked := step == 0 || step == r.Steps || facing == turning.Landed
		if step < r.Steps {
			before := facing
			ahead, facing = tariff.Move(facing, cell, path[step+1])
			if facing != before && max(facing, before) < turning.Directions {
				r.Turns++
			}
			marked = marked || facing != before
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
	if total != walk.Cost || len(r.Visits) != visits {
		return Route{}, cost.Contradiction("a path that should make %d visits at cost %d makes %d at cost %d",
			visits, walk.Cost, len(r.Visits), total)
	}
	return r, nil
}

func (f *footing[Place]) result(s *search, route plan.Route[Place]) (Result, error) {
	if len(route.Stops)+len(s.skipped) != len(s.Stops) {
		return Result{}, cost.Contradiction("a route that should serve %d stops serves %d", len(s.kept), len(route.Stops))
	}
	traced, err := f.trace(route.Walk, len(route.Stops))
	if err != nil {
		return Result{}, err
	}
	r := Result{
		Status: Feasible, Steps: traced.Steps, Turns: traced.Turns,
		Visits: traced.Visits, Path: traced.Path, Waypoints: traced.Waypoints, Skipped: s.skipped,
		evidence: evidenceOf(s.layout, route),
	}
	for i := range r.Visits {
		s.serve(&r.Visits[i], s.kept[route.Stops[i]])
	}
	progress := f.progress(route.Cost, route.Bound)
	r.Cost, r.LowerBound, r.Gap = traced.Cost, min(progress.LowerBound, traced.Cost), progress.Gap
	if route.Rough {
		r.Reason = roughReason
	} else if route.Bound == route.Cost {
		r.Status = Optimal
	}
	r.Snapped, r.Warnings = s.snaps(&r), s.passageWarnings()
	s.sign(&r)
	return r, nil
}

// serve says which stop a visit is for.
func (p *Problem) serve(v *Visit, stop int) {
	v.Stop, v.Name, v.Heading = stop, p.stopName(stop), p.facing(stop, v.Cell)
}
