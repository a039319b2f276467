// Package vrp states a vehicle routing problem in whole numbers, and defines which plans are legal and what they
// are worth. Every fleet method reads a [Problem], and every plan is audited by [Auditor.Worth].
package vrp

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
)

// Time is a moment or a duration in whole units. It is never negative.
type Time int64

// Load has an amount for each kind of load. None is negative.
type Load []int64

const (
	// Unlimited is a capacity, range, budget or closing time that binds nothing. The caller rules out overflow:
	// all sums of costs, times, loads and penalties along a plan stay below it.
	Unlimited = 1 << 59
	// Open, as [Vehicle.End], lets a route finish with its last call.
	Open = -1
	// Required, as [Stop.Penalty], marks a stop that must be served.
	Required = cost.None
)

// Objective is what a plan is worth, apart from penalties.
type Objective uint8

const (
	// Total is the sum of all travel costs and fixed costs.
	Total Objective = iota
	// Longest is the latest finishing time. Penalties are then in units of time, and fixed costs play no part.
	Longest
)

// Problem asks for the plan of least worth.
type Problem struct {
	// Costs are among places. A pair with no path has cost.None. No detour through a place is cheaper than the
	// direct way, unless Shortcuts is set, as for a benchmark whose distances are rounded.
	Costs     *cost.Matrix
	Shortcuts bool
	// Symmetric promises that Costs are the same in both directions.
	Symmetric bool
	// Kinds is the length of every Load, and may be 0.
	Kinds     int
	Stops     []Stop
	Depots    []Depot
	Vehicles  []Vehicle
	Shipments []Shipment
	// Before holds the rules on order, each shipment's among them. It has no cycle, and may have junctions. Two served
	// stops that it orders, directly or through others that may be left out, are served by one vehicle in that order.
	Before    []precedence.Rule
	Objective Objective
}

// Window is a span of time, with both ends included.
type Window struct{ Opens, Closes Time }

// Stop is something to serve. Stops, depots and vehicles may share places.
type Stop struct {
	// Places are those from which it can be served. With none, it cannot be.
	Places []int32
	// Load comes aboard here, and stays until the next call at a depot.
	Load Load
	// Window holds the beginning of the service. An early vehicle waits.
	Window  Window
	Service Time
	// Penalty is what it costs to leave the stop out, or Required.
	Penalty cost.Cost
	// Vehicles indexes those that may serve it. Nil means all.
	Vehicles []int32
}

// Allows reports whether a vehicle may serve the stop.
func (s *Stop) Allows(vehicle int32) bool {
	return s.Vehicles == nil || slices.Contains(s.Vehicles, vehicle)
}

// Depot empties the stops' loads, but not the shipments', and restores the range. Any vehicle may call at it any
// number of times, also straight from another depot, before its first stop or after its last.
type Depot struct {
	Place   int32
	Service Time
}

// Vehicle stands for Count equal ones.
type Vehicle struct {
	Count int
	// Always marks a lone traveller, who has a route even if it serves nothing. Any other vehicle then stays where it is.
	Always bool
	// Start is a place. End is a place or Open.
	Start, End int32
	// Capacity is the most aboard after any stop.
	Capacity Load
	// Range is the most cost from the start or a depot to the next depot or the finish. MaxCost is for the whole route.
	Range, MaxCost cost.Cost
	// Window runs from when the vehicle leaves to when it must have finished.
	Window Window
	// Pace is the time that one unit of cost takes. It is at least 1.
	Pace      Time
	FixedCost cost.Cost
}

// Shipment is a load that is aboard from one stop to another. One vehicle serves both, or neither is served.
// A stop may have a part in several.
type Shipment struct {
	From, To int32
	Load     Load
}

// Call is a halt at a stop or a depot.
type Call struct {
	// Node is a stop's index, or the complement ^d of a depot's.
	Node  int32
	Place int32
}

// AtDepot reports whether the call is at depot ^c.Node.
func (c Call) AtDepot() bool { return c.Node < 0 }

// Route is one vehicle's calls, without its start and end.
type Route struct {
	// Vehicle indexes [Problem.Vehicles].
	Vehicle int32
	Calls   []Call
}

// Plan has a route for each vehicle that serves a stop or is [Vehicle.Always]. Stops on no route are left out.
type Plan []Route
