package gridtour

import (
	"encoding/json"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// Vehicle is one member of a fleet, or several equal ones. A field that it does not set is the problem's.
// Vehicles do not block each other, and one that serves no stop stays where it is.
type Vehicle struct {
	// Name is unique. Empty means the vehicle's number, counted from 1 with counts expanded.
	// With a Count above 1, the vehicles of "cart" are "cart-1", "cart-2" and so on.
	Name string
	// Count is how many there are. Zero means one.
	Count int
	Start *grid.Point
	// End or Return, if either is set, replaces both of the problem's.
	End    *grid.Point
	Return *bool
	Limits
}

// Limits are what a vehicle can do, and what it costs to use. The zero value sets nothing.
type Limits struct {
	// Capacity is the most aboard after any stop.
	Capacity Load
	// Range is the most cost from the start or a depot to the next depot or the finish: a battery.
	Range *float64
	// MaxCost is the most cost for the whole route: a budget.
	MaxCost *float64
	// Window runs from when the vehicle leaves to when it must have finished. Without one it leaves at 0.
	Window *Window
	// Speed is the cost covered in one unit of time. If none is set, it is 1.
	Speed float64
	// FixedCost is added to the objective [Total] if the vehicle has a route.
	FixedCost *float64
}

// Load has an amount for each kind of load, such as weight and volume. All of a problem's loads and capacities
// that are not empty have the same length.
type Load []float64

// MarshalJSON writes a number, or a list for several kinds.
func (l Load) MarshalJSON() ([]byte, error) {
	if len(l) == 1 {
		return json.Marshal(l[0])
	}
	return json.Marshal([]float64(l))
}

// UnmarshalJSON reads a number or a list.
func (l *Load) UnmarshalJSON(text []byte) error {
	var amount *float64
	if json.Unmarshal(text, &amount) != nil {
		return json.Unmarshal(text, (*[]float64)(l))
	}
	if amount != nil {
		*l = Load{*amount}
	}
	return nil
}

// Window is a span of time, with both ends included. Time has the unit of [Limits.Speed], and is never negative.
// Closes may be infinite.
type Window struct{ Opens, Closes float64 }

// Depot is where any vehicle may call, any number of times. A call empties the stops' loads, but not the
// shipments', and restores the range.
type Depot struct {
	// Name is unique. Empty means "depot" and its number, counted from 1, as in "depot 2".
	Name string
	At   grid.Point
	// Service is the time that a call takes.
	Service float64
}

// Shipment is a load that is aboard from one named stop to another. One vehicle serves both in that order, or
// neither is served.
type Shipment struct {
	From, To string
	Load     Load
}

// Objective is what a plan minimises. The penalties of the stops that it leaves out are added to either.
type Objective string

// The objectives. Empty means Total.
const (
	// Total is the sum of all costs and fixed costs.
	Total Objective = "total"
	// Longest is the latest finishing time.
	Longest Objective = "longest"
)

func (l *Limits) isSet() bool {
	return len(l.Capacity) > 0 || l.Range != nil || l.MaxCost != nil || l.Window != nil || l.Speed != 0 ||
		l.FixedCost != nil
}

func (s *Stop) hasFleetFields() bool {
	return len(s.Load) > 0 || s.Service != 0 || s.Window != nil || s.Penalty != nil || len(s.Vehicles) > 0
}

// isFleet reports whether the problem has loads, time or vehicles.
func (p *Problem) isFleet() bool {
	if p.isSet() || len(p.Vehicles)+len(p.Depots)+len(p.Shipments) > 0 || p.Objective != "" && p.Objective != Total {
		return true
	}
	for i := range p.Stops {
		if p.Stops[i].hasFleetFields() {
			return true
		}
	}
	return false
}

// usesStart reports whether any vehicle leaves from the problem's own start.
func (p *Problem) usesStart() bool {
	if p.AnyStart {
		return false
	}
	return len(p.Vehicles) == 0 || slices.ContainsFunc(p.Vehicles, func(v Vehicle) bool { return v.Start == nil })
}
