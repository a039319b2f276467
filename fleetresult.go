package gridtour

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/gridtour/gridtour/internal/plan"
)

// tidy drops the noise of binary fractions: it keeps 14 digits.
func tidy(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 13, 64), 64)
	return rounded
}

// cut keeps of a time or an objective the decimals that a cost has, and rounds down so that a bound stays true.
func cut(value float64) float64 {
	const parts = 1e6
	value = tidy(value)
	if value < 2 || value > 1e7 {
		return value
	}
	return math.Floor(tidy(value*parts)) / parts
}

func (f *footing[Place]) fleetProgress(standing plan.Standing) Progress {
	p := Progress{Cost: f.tariff.Scale.Length(standing.Cost), Objective: cut(standing.Objective), Gap: standing.Gap}
	if standing.OnlyTravel {
		p.Objective = p.Cost
	}
	p.LowerBound = cut(standing.Bound)
	if standing.Proven {
		p.LowerBound = p.Objective
	}
	return p
}

func (f *footing[Place]) fleetResult(s *fleetSearch, drawn plan.FleetPlan[Place]) (Result, error) {
	progress := f.fleetProgress(drawn.Standing)
	r := Result{
		Status: Feasible, Cost: progress.Cost, Objective: &progress.Objective, LowerBound: progress.LowerBound,
		Gap: progress.Gap, Routes: make([]Route, 0, len(drawn.Routes)),
	}
	if drawn.Proven {
		r.Status = Optimal
	}
	used, served := make([]int, len(s.classes)), make([]bool, len(s.Stops))
	for _, walked := range drawn.Routes {
		route, err := f.fleetRoute(s, walked, s.classes[walked.Vehicle][used[walked.Vehicle]])
		if err != nil {
			return Result{}, err
		}
		used[walked.Vehicle]++
		if walked.Rough {
			r.Status, r.Reason = Feasible, roughReason
		}
		for _, v := range route.Visits {
			if v.Depot == nil {
				served[v.Stop] = true
			}
		}
		r.Routes = append(r.Routes, route)
		r.Steps += route.Steps
		r.Turns += route.Turns
		r.Finish = max(r.Finish, route.Finish)
	}
	for stop := range s.Stops {
		if !served[stop] {
			r.Skipped = append(r.Skipped, s.skip(stop))
		}
	}
	s.conclude(&r)
	return r, nil
}

// conclude sorts a result's routes, adds what follows from them, and makes a lone traveller's the result's own.
func (f *fleetLayout) conclude(r *Result) {
	slices.SortFunc(r.Routes, func(a, b Route) int { return cmp.Compare(a.Vehicle, b.Vehicle) })
	r.Snapped, r.Warnings = f.snaps(r.Routes), f.warnings(true)
	f.sign(r)
	if f.roster.lone {
		only := r.Routes[0]
		r.Routes, r.Visits, r.Path, r.Waypoints = nil, only.Visits, only.Path, only.Waypoints
	}
}

func (s *fleetSearch) skip(stop int) Skip {
	if s.beyond[stop] == "" {
		return s.leftOut(stop)
	}
	return Skip{Stop: stop, Name: s.stopName(stop), Reason: s.beyond[stop]}
}

func (f *footing[Place]) fleetRoute(s *fleetSearch, walked plan.FleetRoute[Place], member int) (Route, error) {
	route, err := f.trace(walked.Walk, len(walked.Calls))
	if err != nil {
		return Route{}, err
	}
	route.Vehicle, route.Name, route.Finish = member, s.roster.members[member].name, cut(walked.Finish)
	for i, call := range walked.Calls {
		v := &route.Visits[i]
		load := make(Load, max(s.roster.kinds, 1))
		for kind, amount := range call.Load {
			load[kind] = tidy(amount)
		}
		v.Time, v.Load = cut(call.Time), &load
		if call.AtDepot {
			v.Stop, v.Depot, v.Name = -1, &call.Index, s.depotName(call.Index)
		} else {
			s.serve(v, call.Index)
		}
	}
	return route, nil
}
