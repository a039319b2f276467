package fleets

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Optimum tries every order of every choice of stops on every vehicle, and leaves all judging to the auditor.
// With no legal plan the worth is cost.None. It takes milliseconds for 5 stops, and ten times more for each other.
func Optimum(p *vrp.Problem) (best vrp.Plan, worth cost.Cost) {
	auditor := vrp.NewAuditor(p)
	var choices [][]choice
	for vehicle := range p.Vehicles {
		choices = append(choices, everyOrder(auditor, int32(vehicle)))
	}
	worth = cost.None
	// Equal vehicles take their routes in the order of the list.
	var share func(plan vrp.Plan, vehicle, used, first int, served uint)
	share = func(plan vrp.Plan, vehicle, used, first int, served uint) {
		if vehicle == len(choices) {
			if w, err := auditor.Worth(plan); err == nil && w < worth {
				best, worth = slices.Clone(plan), w
			}
			return
		}
		share(plan, vehicle+1, 0, 0, served)
		for i := first; i < len(choices[vehicle]) && used < p.Vehicles[vehicle].Count; i++ {
			if c := choices[vehicle][i]; c.served&served == 0 {
				share(append(plan, c.route), vehicle, used+1, i+1, served|c.served)
			}
		}
	}
	share(nil, 0, 0, 0, 0)
	return best, worth
}

// choice is the best route that serves some stops in one order.
type choice struct {
	route  vrp.Route
	served uint
}

func everyOrder(auditor *vrp.Auditor, vehicle int32) (choices []choice) {
	open := *auditor.Problem
	open.Vehicles = slices.Clone(open.Vehicles)
	open.Vehicles[vehicle].End = vrp.Open
	unfinished := vrp.NewAuditor(&open)
	var grow func(routes []vrp.Route, served uint)
	grow = func(routes []vrp.Route, served uint) {
		routes = withDepotCalls(unfinished, routes)
		if route, found := cheapest(auditor, routes); found {
			choices = append(choices, choice{route, served})
		}
		for stop, s := range open.Stops {
			var longer []vrp.Route
			for _, route := range routes {
				for _, place := range s.Places {
					longer = append(longer, extended(route, vrp.Call{Node: int32(stop), Place: place}))
				}
			}
			if served>>stop&1 == 0 && len(longer) > 0 {
				grow(longer, served|1<<stop)
			}
		}
	}
	grow([]vrp.Route{{Vehicle: vehicle}}, 0)
	return choices
}

func extended(route vrp.Route, call vrp.Call) vrp.Route {
	route.Calls = append(slices.Clip(route.Calls), call)
	return route
}

// withDepotCalls keeps the legal ones of some routes through the same stops, and adds those that go on to depots.
// It leaves out only a route that reaches a depot neither cheaper nor sooner than another.
func withDepotCalls(auditor *vrp.Auditor, routes []vrp.Route) (legal []vrp.Route) {
	arrivals := make([][]vrp.Schedule, len(auditor.Depots))
	for i := 0; i < len(routes); i++ {
		route := routes[i]
		s, err := auditor.Drive(route)
		if err != nil {
			continue
		}
		if last := len(route.Calls) - 1; last >= 0 && route.Calls[last].AtDepot() {
			seen := &arrivals[^route.Calls[last].Node]
			if slices.ContainsFunc(*seen, func(o vrp.Schedule) bool { return o.Cost <= s.Cost && o.Finish <= s.Finish }) {
				continue
			}
			*seen = append(*seen, s)
		}
		legal = append(legal, route)
		for d, depot := range auditor.Depots {
			routes = append(routes, extended(route, vrp.Call{Node: ^int32(d), Place: depot.Place}))
		}
	}
	return legal
}

func cheapest(auditor *vrp.Auditor, routes []vrp.Route) (best vrp.Route, found bool) {
	least := cost.None
	for _, route := range routes {
		s, err := auditor.Drive(route)
		if auditor.Objective == vrp.Longest {
			s.Cost = cost.Cost(s.Finish)
		}
		if err == nil && s.Cost < least {
			best, least = route, s.Cost
		}
	}
	return best, least != cost.None
}
