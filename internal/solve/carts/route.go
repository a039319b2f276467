package carts

import (
	"math"
	"slices"
)

// route is a trip being changed.
type route struct {
	orders []int32
	// visits ends with the return to place 0, whose spot is noSpot.
	visits []visit
	cost   int64
	// room is what the orders leave of the capacity.
	room Load
	// marks stand in for visits where a gauge prices the routes.
	marks []uint64
}

const noSpot = -1

type visit struct {
	Stop
	// leg is the cost from the visit before, and users counts the orders that need the spot.
	leg, users int32
}

func newRoute(p *Problem, t Trip) route {
	r, previous := route{orders: slices.Clone(t.Orders), room: slices.Clone(p.Capacity)}, int32(0)
	for _, order := range t.Orders {
		r.room.Add(p.Loads[order], -1)
	}
	if p.gauge != nil {
		r.marks = make([]uint64, len(p.gauge.marks[0]))
		r.measure(p)
		return r
	}
	for _, stop := range append(slices.Clip(t.Stops), Stop{Spot: noSpot}) {
		leg := p.Costs.between(previous, stop.Place)
		r.visits = append(r.visits, visit{Stop: stop, leg: leg})
		r.cost += int64(leg)
		previous = stop.Place
	}
	for _, order := range t.Orders {
		for _, spot := range p.Needs[order] {
			r.visits[r.find(spot)].users++
		}
	}
	return r
}

// measure has the gauge price the route.
func (r *route) measure(p *Problem) {
	clear(r.marks)
	for _, order := range r.orders {
		unite(r.marks, r.marks, p.gauge.marks[order])
	}
	least, _ := p.gauge.least(r.marks)
	r.cost = int64(least)
}

func (r *route) trip() Trip {
	t := Trip{Orders: r.orders, Stops: make([]Stop, max(len(r.visits)-1, 0))}
	for i := range t.Stops {
		t.Stops[i] = r.visits[i].Stop
	}
	return t
}

// set copies another route, and shares no memory with it.
func (r *route) set(other *route) {
	r.orders = append(r.orders[:0], other.orders...)
	r.visits = append(r.visits[:0], other.visits...)
	r.room = append(r.room[:0], other.room...)
	r.marks = append(r.marks[:0], other.marks...)
	r.cost = other.cost
}

// find returns the index of a spot's visit, or -1.
func (r *route) find(spot int32) int {
	for i := range r.visits {
		if r.visits[i].Spot == spot {
			return i
		}
	}
	return -1
}

func (r *route) placeBefore(index int) int32 {
	if index == 0 {
		return 0
	}
	return r.visits[index-1].Place
}

// detour is a way to serve one more spot: from a place, before the visit at an index.
type detour struct {
	index       int
	place, cost int32
}

func (r *route) cheapestDetour(p *Problem, spot int32) detour {
	best := detour{cost: math.MaxInt32}
	for _, place := range p.Spots[spot] {
		into, outOf := p.Costs.rows(place)
		previous := int32(0)
		for i := range r.visits {
			next := &r.visits[i]
			if cost := into[previous] + outOf[next.Place] - next.leg; cost < best.cost {
				best = detour{i, place, cost}
			}
			previous = next.Place
		}
	}
	return best
}

func (r *route) insert(p *Problem, spot, users int32, d detour) {
	r.visits = append(r.visits, visit{})
	copy(r.visits[d.index+1:], r.visits[d.index:])
	r.visits[d.index] = visit{Stop{spot, d.place}, p.Costs.between(r.placeBefore(d.index), d.place), users}
	next := &r.visits[d.index+1]
	next.leg = p.Costs.between(d.place, next.Place)
	r.cost += int64(d.cost)
}

func (r *route) cut(p *Problem, index int) {
	next := &r.visits[index+1]
	leg := p.Costs.between(r.placeBefore(index), next.Place)
	r.cost, next.leg = r.cost+int64(leg-next.leg-r.visits[index].leg), leg
	r.visits = append(r.visits[:index], r.visits[index+1:]...)
}

// add serves an order's spots one after another, each by its cheapest detour.
func (r *route) add(p *Problem, order int32) {
	r.orders = append(r.orders, order)
	r.room.Add(p.Loads[order], -1)
	if p.gauge != nil {
		r.measure(p)
		return
	}
	for _, spot := range p.Needs[order] {
		if i := r.find(spot); i >= 0 {
			r.visits[i].users++
		} else {
			r.insert(p, spot, 1, r.cheapestDetour(p, spot))
		}
	}
}

// price is what add would add to the cost. It may stop counting once it reaches enough.
func (r *route) price(p *Problem, order int32, enough int64, scratch *route) (price int64) {
	if p.gauge != nil {
		scratch.marks = append(scratch.marks[:0], r.marks...)
		unite(scratch.marks, r.marks, p.gauge.marks[order])
		least, _ := p.gauge.least(scratch.marks)
		return int64(least) - r.cost
	}
	spots := p.Needs[order]
	for i, spot := range spots {
		if r.find(spot) >= 0 {
			continue
		}
		d := r.cheapestDetour(p, spot)
		price += int64(d.cost)
		if price >= enough || i == len(spots)-1 {
			break
		}
		if r != scratch {
			scratch.visits = append(scratch.visits[:0], r.visits...)
			r = scratch
		}
		r.insert(p, spot, 1, d)
	}
	return price
}

// drop takes out the order at an index, and the visits that no other order needs.
func (r *route) drop(p *Problem, index int) (order int32) {
	last := len(r.orders) - 1
	order, r.orders[index] = r.orders[index], r.orders[last]
	r.orders = r.orders[:last]
	r.room.Add(p.Loads[order], 1)
	if p.gauge != nil {
		r.measure(p)
		return order
	}
	for _, spot := range p.Needs[order] {
		i := r.find(spot)
		r.visits[i].users--
		if r.visits[i].users == 0 {
			r.cut(p, i)
		}
	}
	return order
}

// Polish returns a trip that is no dearer, by moving single stops.
func Polish(p *Problem, t Trip) Trip {
	const mostPasses = 8
	r := newRoute(p, t)
	for pass, before := 0, r.cost+1; pass < mostPasses && r.cost < before; pass++ {
		before = r.cost
		r.polish(p)
	}
	return r.trip()
}

// polish offers each visit in turn its cheapest index and place.
func (r *route) polish(p *Problem) {
	for i := range len(r.visits) - 1 {
		v, before := r.visits[i], r.cost
		r.cut(p, i)
		d := detour{i, v.Place, int32(before - r.cost)}
		if d.cost > 0 {
			if other := r.cheapestDetour(p, v.Spot); other.cost < d.cost {
				d = other
			}
		}
		r.insert(p, v.Spot, v.users, d)
	}
}
