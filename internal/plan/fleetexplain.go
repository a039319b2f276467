package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/fleet"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// explain returns the [NoPlanError] of a problem that is proven to have no plan. It has the solver try each errand
// alone, and so finds one that only several limits together rule out. If ctx ends, the error has no particulars.
func (m *fleetModel[Place]) explain(ctx context.Context, a *vrp.Auditor) error {
	all := errands(a.Problem)
	if len(a.Vehicles) == 1 && a.Vehicles[0].Always {
		all = slices.Insert(all, 0, nil)
	}
	for _, stops := range all {
		if ctx.Err() != nil {
			break
		}
		if errand, impossible := tryAlone(ctx, a.Problem, stops); impossible {
			return &NoPlanError{Errands: []Errand{errand}}
		}
	}
	return &NoPlanError{}
}

// tryAlone finds, for each vehicle, a set of limits that rules an errand out and of which none can be spared.
func tryAlone(ctx context.Context, p *vrp.Problem, stops []int32) (_ Errand, impossible bool) {
	const all = Capacity | Range | MaxCost | StopWindow | VehicleWindow
	refuted := func(vehicle int, limits Limit) bool {
		_, err := fleet.Solve(ctx, alone(p, vehicle, stops, limits), fleet.Options{Gap: 1, Threads: 1})
		return errors.Is(err, fleet.ErrNoPlan)
	}
	errand := Errand{Stops: stops}
	for vehicle := range p.Vehicles {
		if !mayRun(p, vehicle, stops) {
			continue
		}
		if !refuted(vehicle, all) {
			return Errand{}, false
		}
		errand.Breaches = append(errand.Breaches, Breach{Vehicle: vehicle, Limits: all})
	}
	for i := range errand.Breaches {
		b := &errand.Breaches[i]
		for limit := Capacity; limit <= VehicleWindow; limit <<= 1 {
			if refuted(b.Vehicle, b.Limits&^limit) {
				b.Limits &^= limit
			}
		}
		if b.Limits == 0 {
			b.Limits = NoPath
		}
	}
	return errand, true
}

// alone is the problem of one vehicle with one errand, and only some of the limits.
func alone(whole *vrp.Problem, vehicle int, stops []int32, limits Limit) *vrp.Problem {
	v := whole.Vehicles[vehicle]
	v.Count, v.Always = 1, true
	if limits&Capacity == 0 {
		v.Capacity = slices.Repeat(vrp.Load{vrp.Unlimited}, whole.Kinds)
	}
	if limits&Range == 0 {
		v.Range = vrp.Unlimited
	}
	if limits&MaxCost == 0 {
		v.MaxCost = vrp.Unlimited
	}
	if limits&VehicleWindow == 0 {
		v.Window.Closes = vrp.Unlimited
	}
	p := &vrp.Problem{
		Costs: whole.Costs, Symmetric: whole.Symmetric, Kinds: whole.Kinds, Depots: whole.Depots, Vehicles: []vrp.Vehicle{v},
	}
	for _, index := range stops {
		stop := whole.Stops[index]
		stop.Penalty, stop.Vehicles = vrp.Required, nil
		if limits&StopWindow == 0 {
			stop.Window.Closes = vrp.Unlimited
		}
		p.Stops = append(p.Stops, stop)
	}
	if len(stops) < 2 {
		return p
	}
	p.Before = []precedence.Rule{{0, 1}}
	for _, s := range whole.Shipments {
		if s.From == stops[0] && s.To == stops[1] {
			p.Shipments = append(p.Shipments, vrp.Shipment{From: 0, To: 1, Load: s.Load})
		}
	}
	return p
}
