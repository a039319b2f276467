package plan

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// NoPlanError proves that there is no plan. With no particulars, it is only all the stops together that show it.
type NoPlanError struct {
	// Errands are those that no vehicle can run, even with nothing else to do.
	Errands []Errand
	// Overload is set if the vehicles together hold less than the stops load, and there is no depot.
	Overload *Breach
}

func (e *NoPlanError) Error() string { return "there is no plan" }

// Errand is a stop that must be served, the two of a shipment, or none: the lone traveller's way to its end.
type Errand struct {
	Stops []int32
	// Breaches has one for each vehicle that may serve them all.
	Breaches []Breach
}

// Limit is a kind of rule that an errand can break.
type Limit uint8

// The limits, as bits of a set.
const (
	NoPath Limit = 1 << iota
	Capacity
	Range
	MaxCost
	StopWindow
	VehicleWindow
)

// Breach is why one vehicle cannot run an errand.
type Breach struct {
	Vehicle int
	// Limits are those that cannot all be kept.
	Limits Limit
	// Need, if not 0, is what the one limit would have to be at least: for the Kind of load, or the window of Stop.
	Need float64
	Kind int
	Stop int32
}

// errands lists what every plan must do. Leaving calls at stops out of a legal route keeps it legal, so each
// errand can be run alone if there is a plan at all.
func errands(p *vrp.Problem) (all [][]int32) {
	required := func(stop int32) bool { return p.Stops[stop].Penalty == vrp.Required }
	for stop := range int32(len(p.Stops)) {
		if required(stop) {
			all = append(all, []int32{stop})
		}
	}
	for _, s := range p.Shipments {
		if required(s.From) || required(s.To) {
			all = append(all, []int32{s.From, s.To})
		}
	}
	return all
}

// refute tests each errand against each limit alone, which is quick. It returns a [NoPlanError], ctx's error or nil.
func (m *fleetModel[Place]) refute(ctx context.Context, a *vrp.Auditor) error {
	r := refuter{Auditor: a, units: &m.units, chargers: make([]*chargers, len(a.Vehicles))}
	r.sent = make([][]vrp.Shipment, len(a.Stops))
	for _, s := range a.Shipments {
		r.sent[s.From] = append(r.sent[s.From], s)
	}
	if len(a.Vehicles) == 1 && a.Vehicles[0].Always {
		if errand, impossible := r.try(nil); impossible {
			return &NoPlanError{Errands: []Errand{errand}}
		}
	}
	var proof NoPlanError
	failed := make([]bool, len(a.Stops))
	for _, stops := range errands(a.Problem) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failed[stops[0]] || failed[stops[len(stops)-1]] {
			continue
		}
		if errand, impossible := r.try(stops); impossible {
			proof.Errands = append(proof.Errands, errand)
			failed[stops[0]] = true
		}
	}
	if proof.Errands == nil {
		proof.Overload = r.overload()
	}
	if proof.Errands == nil && proof.Overload == nil {
		return nil
	}
	return &proof
}

type refuter struct {
	*vrp.Auditor
	units *fleetUnits
	// sent is each stop's shipments from it.
	sent [][]vrp.Shipment
	// chargers is by vehicle, and filled when it is needed.
	chargers []*chargers
}

func mayRun(p *vrp.Problem, vehicle int, stops []int32) bool {
	return !slices.ContainsFunc(stops, func(stop int32) bool { return !p.Stops[stop].Allows(int32(vehicle)) })
}

func (r *refuter) try(stops []int32) (_ Errand, impossible bool) {
	errand := Errand{Stops: stops}
	for vehicle := range r.Vehicles {
		if !mayRun(r.Problem, vehicle, stops) {
			continue
		}
		breach := r.breach(vehicle, stops)
		if breach.Limits == 0 {
			return Errand{}, false
		}
		breach.Vehicle = vehicle
		errand.Breaches = append(errand.Breaches, breach)
	}
	return errand, true
}

// breach has no limits if it finds nothing.
func (r *refuter) breach(vehicle int, stops []int32) Breach {
	v := &r.Vehicles[vehicle]
	direct := r.direct(v, stops)
	if direct.Limits == NoPath {
		return direct
	}
	for _, stop := range stops {
		for kind, aboard := range r.Stops[stop].Load {
			for _, s := range r.sent[stop] {
				aboard += s.Load[kind]
			}
			if aboard > v.Capacity[kind] {
				return Breach{Limits: Capacity, Need: r.units.loads[kind].real(aboard), Kind: kind}
			}
		}
	}
	if direct.Limits != 0 || v.Range == vrp.Unlimited {
		return direct
	}
	return r.outOfRange(vehicle, stops)
}

// direct takes the cheapest and the earliest way through some stops, with no depot. Detours only add to both.
func (r *refuter) direct(v *vrp.Vehicle, stops []int32) Breach {
	type label struct {
		place int32
		cost  cost.Cost
		time  vrp.Time
	}
	labels := []label{{v.Start, 0, v.Window.Opens}}
	advance := func(places []int32) (best label) {
		var next []label
		best = label{cost: cost.None, time: vrp.Unlimited}
		for _, place := range places {
			l := label{place, cost.None, vrp.Unlimited}
			for _, from := range labels {
				if leg := r.Costs.Between(int(from.place), int(place)); leg != cost.None {
					l.cost, l.time = min(l.cost, from.cost+leg), min(l.time, from.time+vrp.Time(leg)*v.Pace)
				}
			}
			if l.cost != cost.None {
				next = append(next, l)
				best.cost, best.time = min(best.cost, l.cost), min(best.time, l.time)
			}
		}
		labels = next
		return best
	}
	var late Breach
	last := labels[0]
	for _, index := range stops {
		stop := &r.Stops[index]
		last = advance(stop.Places)
		if last.time > stop.Window.Closes && late.Limits == 0 {
			late = Breach{Limits: StopWindow, Need: r.units.time.real(int64(last.time)), Stop: index}
		}
		for i := range labels {
			labels[i].time = max(labels[i].time, stop.Window.Opens) + stop.Service
		}
		last.time = max(last.time, stop.Window.Opens) + stop.Service
	}
	if v.End != vrp.Open {
		last = advance([]int32{v.End})
	}
	switch {
	case last.cost == cost.None:
		return Breach{Limits: NoPath}
	case late.Limits != 0:
		return late
	case last.cost > v.MaxCost:
		return Breach{Limits: MaxCost, Need: r.units.cost.real(int64(last.cost))}
	case last.time > v.Window.Closes:
		return Breach{Limits: VehicleWindow, Need: r.units.time.real(int64(last.time))}
	case last.cost > v.Range && len(r.Depots) == 0:
		return Breach{Limits: Range, Need: r.units.cost.real(int64(last.cost))}
	}
	return Breach{}
}

// overload compares the stops' loads with all the room that there is.
func (r *refuter) overload() *Breach {
	if len(r.Depots) > 0 {
		return nil
	}
	for kind := range r.Kinds {
		var total int64
		for _, stop := range r.Stops {
			if stop.Penalty == vrp.Required {
				total += stop.Load[kind]
			}
		}
		left := total
		for _, v := range r.Vehicles {
			for i := 0; i < v.Count && left > 0; i++ {
				left -= v.Capacity[kind]
			}
		}
		if left > 0 {
			return &Breach{Limits: Capacity, Need: r.units.loads[kind].real(total), Kind: kind}
		}
	}
	return nil
}
