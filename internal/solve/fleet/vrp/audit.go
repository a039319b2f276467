package vrp

import (
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
)

// Limit names a rule that a route or a plan can break.
type Limit uint8

// The limits. Those from Sharing on are broken by a plan, and not by one route.
const (
	NoPath Limit = iota
	WrongPlace
	WrongVehicle
	Capacity
	Range
	MaxCost
	StopWindow
	VehicleWindow
	Sharing
	Order
	ServedTwice
	Unserved
	VehicleCount
)

// BreachError is the first way in which a route or a plan is not legal.
type BreachError struct {
	Limit Limit
	// Vehicle and Stop are -1 where they play no part.
	Vehicle, Stop int32
}

func (e *BreachError) Error() string {
	return fmt.Sprintf("limit %d is broken by vehicle %d at stop %d", e.Limit, e.Vehicle, e.Stop)
}

// Schedule is a route as it is driven, with each service as early as allowed.
type Schedule struct {
	// Times is when each call's service begins, and Loads what is aboard after it.
	Times  []Time
	Loads  []Load
	Cost   cost.Cost
	Finish Time
}

// Auditor judges routes and plans, plainly and in linear time. It is safe for concurrent use.
type Auditor struct {
	*Problem
	// Between is that of Costs. Replace it to judge a plan whose costs are in no matrix.
	Between func(from, to int) cost.Cost
	// Shipped is, by stop, what its shipments bring aboard less what they take off.
	Shipped [][]int64
	// Rules is the graph of Before, and sorted its nodes in an order that keeps the rules.
	Rules  precedence.Graph
	sorted []int32
}

// NewAuditor takes linear time. The problem must not change afterwards.
func NewAuditor(p *Problem) *Auditor {
	a := &Auditor{Problem: p, Shipped: make([][]int64, len(p.Stops)), Rules: precedence.New(len(p.Stops), p.Before)}
	a.Between = p.Costs.Between
	a.sorted, _ = a.Rules.Sorted()
	all := make([]int64, len(p.Stops)*p.Kinds)
	for stop := range a.Shipped {
		a.Shipped[stop] = all[stop*p.Kinds:][:p.Kinds]
	}
	for _, shipment := range p.Shipments {
		for kind, amount := range shipment.Load {
			a.Shipped[shipment.From][kind] += amount
			a.Shipped[shipment.To][kind] -= amount
		}
	}
	return a
}

// Drive follows one route, or returns a [BreachError]. It takes no notice of the rules that tie stops together.
func (a *Auditor) Drive(route Route) (Schedule, error) {
	v := &a.Vehicles[route.Vehicle]
	s := Schedule{Finish: v.Window.Opens}
	at, sinceDepot, stop := v.Start, cost.Cost(0), int32(-1)
	collected, shipped := make(Load, a.Kinds), make(Load, a.Kinds)
	breach := func(limit Limit) error { return &BreachError{limit, route.Vehicle, stop} }
	travel := func(to int32) error {
		leg := a.Between(int(at), int(to))
		if leg == cost.None {
			return breach(NoPath)
		}
		at, sinceDepot = to, sinceDepot+leg
		s.Cost += leg
		s.Finish += Time(leg) * v.Pace
		if sinceDepot > v.Range {
			return breach(Range)
		} else if s.Cost > v.MaxCost {
			return breach(MaxCost)
		}
		return nil
	}
	for _, call := range route.Calls {
		stop = max(call.Node, -1)
		if err := travel(call.Place); err != nil {
			return Schedule{}, err
		}
		var service Time
		if call.AtDepot() {
			depot := a.Depots[^call.Node]
			if call.Place != depot.Place {
				return Schedule{}, breach(WrongPlace)
			}
			service, sinceDepot = depot.Service, 0
			clear(collected)
		} else {
			if limit, broken := a.serve(call, route.Vehicle, s.Finish, collected, shipped); broken {
				return Schedule{}, breach(limit)
			}
			service, s.Finish = a.Stops[stop].Service, max(s.Finish, a.Stops[stop].Window.Opens)
		}
		aboard := slices.Clone(collected)
		for kind, amount := range shipped {
			aboard[kind] += amount
		}
		s.Times, s.Loads = append(s.Times, s.Finish), append(s.Loads, aboard)
		s.Finish += service
	}
	stop = -1
	if v.End != Open {
		if err := travel(v.End); err != nil {
			return Schedule{}, err
		}
	}
	if s.Finish > v.Window.Closes {
		return Schedule{}, breach(VehicleWindow)
	}
	return s, nil
}

// serve takes a stop's loads aboard.
func (a *Auditor) serve(call Call, vehicle int32, arrival Time, collected, shipped Load) (_ Limit, broken bool) {
	stop := &a.Stops[call.Node]
	switch {
	case !slices.Contains(stop.Places, call.Place):
		return WrongPlace, true
	case !stop.Allows(vehicle):
		return WrongVehicle, true
	case arrival > stop.Window.Closes:
		return StopWindow, true
	}
	for kind := range collected {
		collected[kind] += stop.Load[kind]
		shipped[kind] += a.Shipped[call.Node][kind]
		broken = broken || collected[kind]+shipped[kind] > a.Vehicles[vehicle].Capacity[kind]
	}
	return Capacity, broken
}

// visit says on which route a stop is, and where. The zero value is on none.
type visit struct{ route, rank int32 }

// Worth returns a plan's objective, penalties included, or a [BreachError].
func (a *Auditor) Worth(plan Plan) (cost.Cost, error) {
	visits, err := a.visits(plan)
	if err == nil {
		err = a.checkTies(visits)
	}
	if err != nil {
		return cost.None, err
	}
	var worth cost.Cost
	for _, route := range plan {
		schedule, err := a.Drive(route)
		if err != nil {
			return cost.None, err
		}
		if a.Objective == Longest {
			worth = max(worth, cost.Cost(schedule.Finish))
		} else {
			worth += schedule.Cost + a.Vehicles[route.Vehicle].FixedCost
		}
	}
	for stop, v := range visits[:len(a.Stops)] {
		if v.route != 0 {
			continue
		}
		if a.Stops[stop].Penalty == Required {
			return cost.None, &BreachError{Unserved, -1, int32(stop)}
		}
		worth += a.Stops[stop].Penalty
	}
	return worth, nil
}

// visits has an entry for each stop and junction. It checks that no stop is served twice and that the vehicles suffice.
func (a *Auditor) visits(plan Plan) ([]visit, error) {
	visits, used := make([]visit, len(a.sorted)), make([]int, len(a.Vehicles))
	for i, route := range plan {
		serves := a.Vehicles[route.Vehicle].Always
		for rank, call := range route.Calls {
			if call.AtDepot() {
				continue
			}
			if visits[call.Node].route != 0 {
				return nil, &BreachError{ServedTwice, route.Vehicle, call.Node}
			}
			visits[call.Node], serves = visit{int32(i + 1), int32(rank)}, true
		}
		if !serves {
			return nil, &BreachError{VehicleCount, route.Vehicle, -1}
		}
		used[route.Vehicle]++
	}
	for vehicle, count := range used {
		if v := &a.Vehicles[vehicle]; count > v.Count || v.Always && count == 0 {
			return nil, &BreachError{VehicleCount, int32(vehicle), -1}
		}
	}
	return visits, nil
}

// checkTies carries the latest served predecessor through the stops that are left out.
func (a *Auditor) checkTies(visits []visit) error {
	const several = -1
	for _, shipment := range a.Shipments {
		if visits[shipment.From].route != visits[shipment.To].route {
			return &BreachError{Sharing, -1, shipment.To}
		}
	}
	latest := make([]visit, len(visits))
	for _, node := range a.sorted {
		last := latest[node]
		if own := visits[node]; own.route != 0 {
			if last.route != 0 && last.route != own.route {
				return &BreachError{Sharing, -1, node}
			} else if last.rank > own.rank {
				return &BreachError{Order, -1, node}
			}
			last = own
		}
		for _, later := range a.Rules.Later[node] {
			switch other := &latest[later]; {
			case last.route == 0:
			case other.route == 0 || other.route == last.route:
				*other = visit{last.route, max(last.rank, other.rank)}
			default:
				other.route = several
			}
		}
	}
	return nil
}
