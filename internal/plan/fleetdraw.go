package plan

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/space"
)

// fleetDraft is a plan that has not been drawn, and the judge of its placement.
type fleetDraft[Place comparable] struct {
	model   *fleetModel[Place]
	plan    vrp.Plan
	auditor *vrp.Auditor
}

// halts are the places of a route's start, calls and end.
func halts(p *vrp.Problem, route vrp.Route) []int32 {
	v := &p.Vehicles[route.Vehicle]
	places := append(make([]int32, 0, len(route.Calls)+2), v.Start)
	for _, call := range route.Calls {
		places = append(places, call.Place)
	}
	if v.End != vrp.Open {
		places = append(places, v.End)
	}
	return places
}

// travel is the cost of a draft's legs, in the ground's units.
func (d fleetDraft[Place]) travel() (total cost.Cost) {
	for _, route := range d.plan {
		places := halts(d.auditor.Problem, route)
		for i := 1; i < len(places); i++ {
			total += d.auditor.Between(int(places[i-1]), int(places[i]))
		}
	}
	return total / d.model.units.multiplier
}

func (d fleetDraft[Place]) standing(worth, bound cost.Cost) Standing {
	m, travel := d.model, d.travel()
	least := m.units.worth.real(int64(bound))
	if bound < worth {
		least /= 1 + m.task.Excess
	}
	return Standing{
		Cost: travel, Objective: m.units.worth.real(int64(worth)), Bound: least,
		Gap:    float64(worth-bound) / float64(max(worth, 1)),
		Proven: worth == bound, OnlyTravel: !m.task.Longest && worth == travel*m.units.multiplier,
	}
}

// draw audits a draft against what was claimed, and walks its routes.
func (d fleetDraft[Place]) draw(ctx context.Context, worth, bound cost.Cost, threads int) (FleetPlan[Place], error) {
	if audited, err := d.auditor.Worth(d.plan); err != nil || audited != worth {
		return FleetPlan[Place]{}, cost.Contradiction("a plan that was priced at %d is worth %d (%v)", worth, audited, err)
	}
	if err := cost.CheckBound(bound, worth); err != nil {
		return FleetPlan[Place]{}, err
	}
	drawn, steps := FleetPlan[Place]{Standing: d.standing(worth, bound)}, 0
	for _, route := range d.plan {
		walked, err := d.model.drawRoute(ctx, d.auditor, route, threads)
		if err != nil {
			return FleetPlan[Place]{}, err
		}
		drawn.Routes = append(drawn.Routes, walked)
		steps += len(walked.Path) - 1
		if steps > space.MostSteps {
			return FleetPlan[Place]{}, space.ErrTooLong
		}
	}
	return drawn, nil
}

func (m *fleetModel[Place]) drawRoute(
	ctx context.Context, auditor *vrp.Auditor, route vrp.Route, threads int,
) (FleetRoute[Place], error) {
	schedule, err := auditor.Drive(route)
	if err != nil {
		return FleetRoute[Place]{}, cost.Contradiction("a route is not legal: %v", err)
	}
	var places []Place
	for _, number := range halts(auditor.Problem, route) {
		places = append(places, m.places[number])
	}
	walk, err := m.task.Ground.Walk(ctx, places, threads)
	if err != nil {
		return FleetRoute[Place]{}, err
	}
	if walk.Cost*m.units.multiplier != schedule.Cost {
		return FleetRoute[Place]{}, cost.Contradiction("a route that was priced at %d costs %d when drawn",
			schedule.Cost/m.units.multiplier, walk.Cost)
	}
	calls := make([]FleetCall, len(route.Calls))
	for i, call := range route.Calls {
		calls[i] = FleetCall{
			Index: int(call.Node), AtDepot: call.AtDepot(),
			Time: m.units.time.real(int64(schedule.Times[i])), Load: m.units.realLoad(schedule.Loads[i]),
		}
		if call.AtDepot() {
			calls[i].Index = m.depotOf[^call.Node]
		}
	}
	return FleetRoute[Place]{walk, int(route.Vehicle), calls, m.units.time.real(int64(schedule.Finish))}, nil
}
