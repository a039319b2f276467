// Package fleetview shows outputs a result vehicle by vehicle, whether it has one traveller or many.
package fleetview

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// Vehicle is one, with the problem's defaults filled in.
type Vehicle struct {
	Name  string
	Start grid.Point
	// End is nil if it returns, or finishes at its last stop.
	End           *grid.Point
	Return        bool
	Leaves, Speed float64
}

// Vehicles lists those of a valid problem with counts expanded, or else its lone traveller.
func Vehicles(p *gridtour.Problem) (all []Vehicle) {
	listed := p.Vehicles
	if len(listed) == 0 {
		listed = []gridtour.Vehicle{{}}
	}
	for _, own := range listed {
		v := Vehicle{
			Start: *cmp.Or(own.Start, &p.Start), End: p.End, Return: p.Return,
			Leaves: cmp.Or(own.Window, p.Window, &gridtour.Window{}).Opens, Speed: cmp.Or(own.Speed, p.Speed, 1),
		}
		if own.End != nil || own.Return != nil {
			v.End, v.Return = own.End, own.Return != nil && *own.Return
		}
		for k := range max(own.Count, 1) {
			v.Name = valid.VehicleName(own.Name, own.Count, k, len(all))
			all = append(all, v)
		}
	}
	return all
}

// Routes returns a result's routes, or its own fields as the only one. There is none if it has no route.
func Routes(r *gridtour.Result) []gridtour.Route {
	if r.Routes != nil || len(r.Path)+len(r.Waypoints)+len(r.Visits) == 0 {
		return r.Routes
	}
	return []gridtour.Route{{
		Cost: r.Cost, Steps: r.Steps, Turns: r.Turns, Finish: r.Finish,
		Visits: r.Visits, Path: r.Path, Waypoints: r.Waypoints,
	}}
}

// Alone returns the problem and the result as those of one vehicle alone. One that is not used has no path and no end.
func Alone(p gridtour.Problem, r gridtour.Result, index int, v Vehicle) (gridtour.Problem, gridtour.Result) {
	p.Vehicles, p.Start, p.End, p.Return = nil, v.Start, v.End, v.Return
	if r.Routes == nil {
		return p, r
	}
	var route gridtour.Route
	if i := slices.IndexFunc(r.Routes, func(route gridtour.Route) bool { return route.Vehicle == index }); i >= 0 {
		route = r.Routes[i]
	}
	r.Routes, r.Visits, r.Path, r.Waypoints = nil, route.Visits, route.Path, route.Waypoints
	r.Cost, r.Steps, r.Turns, r.Finish = route.Cost, route.Steps, route.Turns, route.Finish
	return p, r
}

// Served counts the stops among some routes' visits, and the calls at depots.
func Served(routes ...gridtour.Route) (stops, depotCalls int) {
	for _, route := range routes {
		for i := range route.Visits {
			if route.Visits[i].Depot != nil {
				depotCalls++
			} else {
				stops++
			}
		}
	}
	return stops, depotCalls
}

// HasTimes reports whether time is more in a problem than another word for cost.
func HasTimes(p *gridtour.Problem) bool {
	timed := func(l gridtour.Limits) bool { return l.Window != nil || l.Speed != 0 }
	return p.Objective == gridtour.Longest || timed(p.Limits) ||
		slices.ContainsFunc(p.Vehicles, func(v gridtour.Vehicle) bool { return timed(v.Limits) }) ||
		slices.ContainsFunc(p.Depots, func(d gridtour.Depot) bool { return d.Service > 0 }) ||
		slices.ContainsFunc(p.Stops, func(s gridtour.Stop) bool { return s.Service > 0 || s.Window != nil })
}

// Kinds counts the kinds of load that are carried in a problem.
func Kinds(p *gridtour.Problem) (kinds int) {
	for i := range p.Stops {
		kinds = max(kinds, len(p.Stops[i].Load))
	}
	for _, s := range p.Shipments {
		kinds = max(kinds, len(s.Load))
	}
	return kinds
}

// Points counts those of a route: its cells or, for straight lines, its waypoints.
func Points(r *gridtour.Route) int { return cmp.Or(len(r.Path), len(r.Waypoints)) }

// Point is where a route is at a step.
func Point(g *grid.Grid, r *gridtour.Route, step int) grid.Point {
	if len(r.Path) == 0 {
		return r.Waypoints[step]
	}
	return g.Centre(r.Path[step])
}
