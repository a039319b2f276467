package parts

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Part is some of a plan's pieces, with some of its idle vehicles and of the stops that it leaves out.
// Different parts may be used by different goroutines.
type Part struct {
	division      *Division
	pieces, stops []int32
	// counts is by vehicle how many idle ones the part has.
	counts []int
	// origins says what each vehicle of the part's problem stands for, and places what each place does.
	origins []origin
	places  []int32
	// routes, once not nil, replaces the pieces that are whole routes.
	routes vrp.Plan
}

// origin is a vehicle of the whole problem, or if piece is not nil, a piece of its route.
type origin struct {
	vehicle int32
	piece   *piece
}

// Size is the number of stops.
func (p *Part) Size() int { return len(p.stops) }

// Problem states the part as a problem of its own, with its plan, and the lags that its vehicles' finishing times
// have under vrp.Longest. It may be called once, and takes time quadratic in the size.
func (p *Part) Problem() (sub *vrp.Problem, plan vrp.Plan, lags []vrp.Time) {
	d := p.division
	sub = &vrp.Problem{Shortcuts: d.Shortcuts, Symmetric: d.Symmetric, Kinds: d.Kinds, Objective: d.Objective}
	numbers := map[int32]int32{vrp.Open: vrp.Open}
	place := func(whole int32) int32 {
		if _, known := numbers[whole]; !known {
			numbers[whole], p.places = int32(len(p.places)), append(p.places, whole)
		}
		return numbers[whole]
	}
	plan, lags = p.addVehicles(sub)
	for i := range sub.Vehicles {
		v := &sub.Vehicles[i]
		v.Start, v.End = place(v.Start), place(v.End)
	}
	for _, depot := range d.Depots {
		sub.Depots = append(sub.Depots, vrp.Depot{Place: place(depot.Place), Service: depot.Service})
	}
	stops := p.addStops(sub, place)
	for _, route := range plan {
		for i, c := range route.Calls {
			if !c.AtDepot() {
				c.Node = stops[c.Node]
			}
			route.Calls[i] = vrp.Call{Node: c.Node, Place: place(c.Place)}
		}
	}
	sub.Costs = cost.NewMatrix(len(p.places), len(p.places))
	for a, from := range p.places {
		row, whole := sub.Costs.Row(a), d.Costs.Row(int(from))
		for b, to := range p.places {
			row[b] = whole[to]
		}
	}
	return sub, plan, lags
}

// addVehicles returns the part's plan, whose calls are still in the whole problem's terms.
func (p *Part) addVehicles(sub *vrp.Problem) (plan vrp.Plan, lags []vrp.Time) {
	d, counts := p.division, slices.Clone(p.counts)
	add := func(v vrp.Vehicle, o origin, lag vrp.Time) int32 {
		sub.Vehicles, p.origins, lags = append(sub.Vehicles, v), append(p.origins, o), append(lags, lag)
		return int32(len(lags) - 1)
	}
	for _, i := range p.pieces {
		if d.pieces[i].own == nil {
			counts[d.pieces[i].Vehicle]++
		}
	}
	numbers := make([]int32, len(counts))
	for vehicle, v := range d.Vehicles {
		if v.Count = counts[vehicle]; v.Count > 0 {
			numbers[vehicle] = add(v, origin{vehicle: int32(vehicle)}, 0)
		}
	}
	plan = vrp.Plan{}
	for _, i := range p.pieces {
		piece := &d.pieces[i]
		route := vrp.Route{Vehicle: numbers[piece.Vehicle], Calls: slices.Clone(piece.Calls)}
		if piece.own != nil {
			route.Vehicle = add(*piece.own, origin{piece.Vehicle, piece}, piece.lag)
		}
		plan = append(plan, route)
	}
	return plan, lags
}

// addStops adds the stops with their rules, and returns their numbers in the part.
func (p *Part) addStops(sub *vrp.Problem, place func(int32) int32) map[int32]int32 {
	d, numbers, kept := p.division, make(map[int32]int32, len(p.stops)), make([]int, len(p.stops))
	for i, number := range p.stops {
		whole := &d.Stops[number]
		stop := *whole
		stop.Places = make([]int32, len(whole.Places))
		for j, at := range whole.Places {
			stop.Places[j] = place(at)
		}
		if whole.Vehicles != nil {
			stop.Vehicles = []int32{}
			for vehicle, o := range p.origins {
				if whole.Allows(o.vehicle) {
					stop.Vehicles = append(stop.Vehicles, int32(vehicle))
				}
			}
		}
		sub.Stops, numbers[number], kept[i] = append(sub.Stops, stop), int32(i), int(number)
	}
	for _, s := range d.Shipments {
		if from, ours := numbers[s.From]; ours {
			sub.Shipments = append(sub.Shipments, vrp.Shipment{From: from, To: numbers[s.To], Load: s.Load})
		}
	}
	if len(d.Before) > 0 {
		sub.Before = d.Rules.Among(kept)
	}
	return numbers
}

// Set gives the part another plan of its problem.
func (p *Part) Set(plan vrp.Plan) {
	p.routes = vrp.Plan{}
	for _, route := range plan {
		calls := make([]vrp.Call, len(route.Calls))
		for i, c := range route.Calls {
			if !c.AtDepot() {
				c.Node = p.stops[c.Node]
			}
			calls[i] = vrp.Call{Node: c.Node, Place: p.places[c.Place]}
		}
		if o := p.origins[route.Vehicle]; o.piece != nil {
			o.piece.Calls = calls
		} else {
			p.routes = append(p.routes, vrp.Route{Vehicle: o.vehicle, Calls: calls})
		}
	}
}

func (p *Part) wholeRoutes() (routes vrp.Plan) {
	if p.routes != nil {
		return p.routes
	}
	for _, i := range p.pieces {
		if piece := &p.division.pieces[i]; piece.own == nil {
			routes = append(routes, piece.Route)
		}
	}
	return routes
}
