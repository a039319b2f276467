// Package search finds good plans for a [vrp.Problem].
package search

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Build adds the stops in a random order, each where it costs least. It returns false if the plan is not legal.
func Build(ctx context.Context, a *vrp.Auditor, random *rand.Rand) (vrp.Plan, bool) {
	var plan vrp.Plan
	for vehicle, v := range a.Vehicles {
		plan = append(plan, slices.Repeat(vrp.Plan{{Vehicle: int32(vehicle)}}, min(v.Count, len(a.Stops)+1))...)
	}
	for _, stop := range random.Perm(len(a.Stops)) {
		insert(ctx, a, plan, int32(stop))
	}
	plan = slices.DeleteFunc(plan, func(r vrp.Route) bool { return r.Calls == nil && !a.Vehicles[r.Vehicle].Always })
	_, err := a.Worth(plan)
	return plan, err == nil
}

func insert(ctx context.Context, a *vrp.Auditor, plan vrp.Plan, stop int32) {
	var ways [][]vrp.Call
	for _, place := range a.Stops[stop].Places {
		call := vrp.Call{Node: stop, Place: place}
		ways = append(ways, []vrp.Call{call})
		for i, depot := range a.Depots {
			ways = append(ways, []vrp.Call{{Node: ^int32(i), Place: depot.Place}, call})
		}
	}
	least, chosen, best := a.Stops[stop].Penalty, -1, vrp.Route{}
	for i, route := range plan {
		old, _ := a.Drive(route)
		for at := 0; at <= len(route.Calls) && ctx.Err() == nil; at++ {
			for _, way := range ways {
				longer := vrp.Route{Vehicle: route.Vehicle, Calls: slices.Concat(route.Calls[:at], way, route.Calls[at:])}
				s, err := a.Drive(longer)
				rise := s.Cost - old.Cost
				if a.Objective == vrp.Longest {
					rise = cost.Cost(s.Finish)
				}
				if err == nil && rise < least {
					least, chosen, best = rise, i, longer
				}
			}
		}
	}
	if chosen >= 0 {
		plan[chosen] = best
	}
}
