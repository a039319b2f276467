package gridtour

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/clocktime"
)

// The limits on a problem with loads, time or vehicles.
const (
	mostFleetStops  = plan.MostFleetPlaces
	mostVehicles    = 10_000
	mostDepots      = 1000
	mostShipments   = 100_000
	mostKinds       = 32
	mostPermissions = 10_000_000
	largestAmount   = 1e15
)

// fleetValidator checks the fields of a fleet one by one. The first load that it sees sets the count of kinds.
type fleetValidator struct {
	*Problem
	kinds int
	// model describes that first load.
	model string
}

// validateFleet returns the count of the kinds of load. Names are left to the roster.
func (p *Problem) validateFleet() (kinds int, _ *valid.Fault) {
	v := &fleetValidator{Problem: p}
	if p.Objective != "" && p.Objective != Total && p.Objective != Longest {
		return 0, valid.Faultf("objective", "%q is not total or longest", p.Objective)
	}
	for _, check := range []func() *valid.Fault{v.sizes, v.vehicles, v.depots, v.stops, v.shipments} {
		if fault := check(); fault != nil {
			return 0, fault
		}
	}
	return v.kinds, nil
}

func (v *fleetValidator) sizes() *valid.Fault {
	switch {
	case len(v.Stops) > mostFleetStops:
		return valid.Faultf("stops", "%d stops are too many: with loads, time or vehicles the limit is %d",
			len(v.Stops), mostFleetStops)
	case len(v.Depots) > mostDepots:
		return valid.Faultf("depots", "%d depots are too many: the limit is %d", len(v.Depots), mostDepots)
	case len(v.Shipments) > mostShipments:
		return valid.Faultf("shipments", "%d shipments are too many: the limit is %d", len(v.Shipments), mostShipments)
	}
	return nil
}

func (v *fleetValidator) vehicles() *valid.Fault {
	if fault := v.limits(&v.Limits, "the capacity"); fault != nil {
		return fault
	}
	total := 0
	for i := range v.Vehicles {
		vehicle := &v.Vehicles[i]
		var fault *valid.Fault
		switch {
		case vehicle.Count < 0:
			fault = valid.Faultf("count", "%d is not a count of 1 or more", vehicle.Count)
		case max(vehicle.Count, 1) > mostVehicles-total:
			return valid.Faultf("vehicles", "there are too many vehicles: the limit is %d", mostVehicles)
		case vehicle.End != nil && orElse(vehicle.Return, false):
			fault = valid.Faultf("end", "a route cannot have both an end and return; drop one of them")
		default:
			fault = cmp.Or(v.position("start", vehicle.Start), v.position("end", vehicle.End),
				v.limits(&vehicle.Limits, fmt.Sprintf("the capacity of vehicles[%d]", i)))
		}
		if fault != nil {
			return fault.InItem("vehicles", i)
		}
		total += max(vehicle.Count, 1)
	}
	return nil
}

func (v *fleetValidator) position(field string, at *grid.Point) *valid.Fault {
	if at == nil {
		return nil
	}
	return valid.Position(field, v.Grid, *at)
}

func (v *fleetValidator) limits(l *Limits, capacity string) *valid.Fault {
	for _, most := range l.Capacity {
		if fault := limitFault("capacity", most); fault != nil {
			return fault
		}
	}
	if l.Speed != 0 && !(l.Speed >= 1/largestAmount && l.Speed <= largestAmount) {
		return valid.Faultf("speed", "%v is not a speed above 0, from %g to %g", l.Speed, 1/largestAmount, largestAmount)
	}
	return cmp.Or(v.sameKinds("capacity", l.Capacity, capacity),
		limitFault("range", orElse(l.Range, 0)), limitFault("max_cost", orElse(l.MaxCost, 0)),
		windowFault(l.Window), amountFault("fixed_cost", orElse(l.FixedCost, 0)))
}

func (v *fleetValidator) sameKinds(field string, load Load, description string) *valid.Fault {
	switch {
	case len(load) > mostKinds:
		return valid.Faultf(field, "%d kinds of load are too many: the limit is %d", len(load), mostKinds)
	case len(load) == 0:
	case v.kinds == 0:
		v.kinds, v.model = len(load), description
	case len(load) != v.kinds:
		return valid.Faultf(field, "the kinds of load do not match: this has %d, but %s has %d", len(load), v.model, v.kinds)
	}
	return nil
}

func (v *fleetValidator) load(load Load, description string) *valid.Fault {
	for _, amount := range load {
		if fault := amountFault("load", amount); fault != nil {
			return fault
		}
	}
	return v.sameKinds("load", load, description)
}

func (v *fleetValidator) depots() *valid.Fault {
	named := map[string]bool{}
	for i, depot := range v.Depots {
		fault := cmp.Or(v.position("at", &depot.At), amountFault("service", depot.Service))
		if name := v.depotName(i); named[name] {
			fault = valid.Faultf("name", "two depots are named %q", name)
		}
		if fault != nil {
			return fault.InItem("depots", i)
		}
		named[v.depotName(i)] = true
	}
	return nil
}

func (v *fleetValidator) stops() *valid.Fault {
	for i := range v.Stops {
		s := &v.Stops[i]
		fault := cmp.Or(v.load(s.Load, fmt.Sprintf("the load of stop %q", v.stopName(i))),
			amountFault("service", s.Service), windowFault(s.Window), amountFault("penalty", orElse(s.Penalty, 0)))
		if fault != nil {
			return valid.Faultf(fault.Field, "stop %q: %s", v.stopName(i), fault.Cause).InItem("stops", i)
		}
	}
	return nil
}

func (v *fleetValidator) shipments() *valid.Fault {
	for i, s := range v.Shipments {
		if fault := v.load(s.Load, fmt.Sprintf("the load of shipments[%d]", i)); fault != nil {
			return fault.InItem("shipments", i)
		}
	}
	return nil
}

func amountFault(field string, amount float64) *valid.Fault {
	switch {
	case !(amount >= 0):
		return valid.Faultf(field, "the %s must be 0 or more, not %v", field, amount)
	case amount > largestAmount:
		return valid.Faultf(field, "the %s %v is too large: the limit is %g", field, amount, largestAmount)
	}
	return nil
}

// limitFault lets a limit be as large as it likes.
func limitFault(field string, limit float64) *valid.Fault {
	return amountFault(field, math.Min(limit, largestAmount))
}

func windowFault(w *Window) *valid.Fault {
	switch {
	case w == nil:
		return nil
	case !(w.Opens >= 0 && w.Opens <= largestAmount):
		return valid.Faultf("window", "the window opens at %v, which is not a time from 0 to %g", w.Opens, largestAmount)
	case w.Closes < w.Opens && clocktime.Beside(w.Closes, w.Opens) != "":
		return valid.Faultf("window", "the window closes at %s, before it opens at %s; after midnight, 2:00 is 26:00",
			clocktime.Format(w.Closes), clocktime.Format(w.Opens))
	case !(w.Closes >= w.Opens):
		return valid.Faultf("window", "the window closes at %v, before it opens at %v", w.Closes, w.Opens)
	}
	return nil
}
