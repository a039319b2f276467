package plan

import (
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/space"
)

// FleetTask is a problem with loads, time or several vehicles, in places and real numbers. No number is negative,
// and a limit that binds nothing is infinite. Costs are in the map's units.
type FleetTask[Place comparable] struct {
	Ground space.Ground[Place]
	// UnitLength is what a cost of 1 on the ground is in the map's units.
	UnitLength float64
	// Excess is the share by which the ground's costs may be above the true ones. Limits and bounds allow for it.
	Excess float64
	// Terminals are where vehicles start and end. Each has one or more places, of which a plan takes one for all
	// the vehicles that use it.
	Terminals [][]Place
	// Kinds is the length of every load and capacity, but a nil load is nothing.
	Kinds     int
	Stops     []FleetStop[Place]
	Depots    []FleetDepot[Place]
	Vehicles  []FleetVehicle
	Shipments []FleetShipment
	// Before has no cycle, and holds each shipment's rule.
	Before []precedence.Rule
	// Longest minimises the latest finish, and not the sum of the costs.
	Longest bool
}

const (
	// MostFleetPlaces bounds the matrix, which then takes 1.1 GiB.
	MostFleetPlaces = 12_000
	// NoEnd, as [FleetVehicle.End], finishes a route at its last call.
	NoEnd = -1
)

// FleetStop is something to serve.
type FleetStop[Place comparable] struct {
	// Places are distinct. With none, the stop cannot be served.
	Places                 []Place
	Load                   []float64
	Opens, Closes, Service float64
	// Penalty is infinite if the stop must be served.
	Penalty float64
	// Vehicles indexes those that may serve it. Nil means all.
	Vehicles []int32
}

// FleetDepot may be called at from any of its places, of which it may have none.
type FleetDepot[Place comparable] struct {
	Places  []Place
	Service float64
}

// FleetVehicle stands for Count equal ones.
type FleetVehicle struct {
	Count int
	// Always marks a lone traveller, who has a route even if it serves nothing.
	Always bool
	// Start and End index the terminals.
	Start, End                int
	Capacity                  []float64
	Range, MaxCost, FixedCost float64
	Opens, Closes, Speed      float64
}

// FleetShipment is a load that is aboard from one stop to another.
type FleetShipment struct {
	From, To int32
	Load     []float64
}

// Restate returns a task in other places, given those for a terminal's and for a stop's or a depot's.
// It has no ground yet.
func Restate[From, To comparable](t *FleetTask[From], terminals, halts func([]From) []To) *FleetTask[To] {
	task := &FleetTask[To]{
		Kinds: t.Kinds, Vehicles: t.Vehicles, Shipments: t.Shipments, Before: t.Before, Longest: t.Longest,
	}
	for _, places := range t.Terminals {
		task.Terminals = append(task.Terminals, terminals(places))
	}
	for _, s := range t.Stops {
		task.Stops = append(task.Stops,
			FleetStop[To]{halts(s.Places), s.Load, s.Opens, s.Closes, s.Service, s.Penalty, s.Vehicles})
	}
	for _, d := range t.Depots {
		task.Depots = append(task.Depots, FleetDepot[To]{halts(d.Places), d.Service})
	}
	return task
}
