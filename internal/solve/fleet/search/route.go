package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// call is a halt at a node, with the cost of the leg to the next.
type call struct {
	node, place int32
	leg         cost.Cost
}

// route is one vehicle's calls, from terminal to terminal. Gap i lies between calls i and i+1. A trip runs from one
// depot or terminal to the next.
//
// What is kept for each call sums up the route before it and after it, so that a change in a gap is judged in
// constant time (Savelsbergh 1992).
type route struct {
	// room is at least the size of any stop that fits in.
	room    int64
	vehicle *vehicle
	calls   []call
	// index is the route's own among the plan's.
	index int32
	stops int
	cost  cost.Cost
	// service is that of all calls.
	service, finish vrp.Time
	// load is that of all stops, by kind.
	load []int64

	times  []timing
	drains []drain
	levels []level // by call, then by kind
}

type timing struct {
	// leave is the earliest departure, and latest the latest arrival that keeps all later windows.
	leave, latest vrp.Time
	// rest is the time from arriving to finishing, with no waiting.
	rest vrp.Time
}

// drain is the cost since the trip's beginning on leaving a call, and until its end on arriving.
type drain struct{ since, until cost.Cost }

// level is one kind of load on leaving a call.
type level struct {
	// collected is the part of aboard that a depot would take, and peak the most aboard for the rest of the trip.
	aboard, collected, peak int64
}

// idle reports whether the vehicle stays where it is. Its one leg then costs nothing.
func (r *route) idle() bool { return r.stops == 0 && !r.vehicle.Always }

// energy is the route's share of the plan's.
func (r *route) energy() cost.Cost {
	if r.idle() {
		return 0
	}
	return r.cost*r.vehicle.rate + r.vehicle.fee
}

// find returns the position of a stop that is on the route.
func (r *route) find(stop int32) (at int) {
	for r.calls[at].node != stop {
		at++
	}
	return at
}

func (r *route) end() call { return r.calls[len(r.calls)-1] }

// rebuild derives all else from the nodes and places of a route's calls, and reports whether it is legal.
func (s *state) rebuild(r *route) bool {
	for i := range len(r.calls) - 1 {
		r.calls[i].leg = s.between(r.calls[i].place, r.calls[i+1].place)
	}
	return s.recount(r)
}

// recount is rebuild for a route whose legs are right.
func (s *state) recount(r *route) bool {
	var total cost.Cost
	var service vrp.Time
	var size int64
	stops := 0
	for _, c := range r.calls {
		n := &s.nodes[c.node]
		total = min(total+c.leg, far)
		service += n.Service
		size += n.size
		if s.isStop(c.node) {
			stops++
		}
	}
	r.cost, r.service, r.stops = total, service, stops
	for kind := range r.load {
		if kind > 0 {
			size = 0
			for _, c := range r.calls {
				size += s.nodes[c.node].Load[kind]
			}
		}
		r.load[kind] = size
	}
	if r.idle() {
		r.calls = append(r.calls[:1], r.end())
		r.calls[0].leg, r.cost, r.service = 0, 0, 0
	}
	s.work += int64(20 + 2*len(r.calls))
	return s.review(r)
}

// splice puts calls into a gap, and keeps the route's legs and sums right. The route then needs a review.
func (s *state) splice(r *route, gap int, calls ...call) {
	r.cost -= r.calls[gap].leg
	r.calls = slices.Insert(r.calls, gap+1, calls...)
	for i := gap; i <= gap+len(calls); i++ {
		r.calls[i].leg = s.between(r.calls[i].place, r.calls[i+1].place)
		r.cost += r.calls[i].leg
	}
	for _, c := range calls {
		n := &s.nodes[c.node]
		r.service += n.Service
		if s.isStop(c.node) {
			r.stops++
			s.assign(c.node, r.index)
			for kind, amount := range n.Load {
				r.load[kind] += amount
			}
		}
	}
}

// review derives what is kept for each call from the legs and sums, and reports whether the route is legal.
// Rules on order and on who may serve a stop are not its concern.
func (s *state) review(r *route) bool {
	v := r.vehicle
	if r.cost > v.MaxCost {
		return false
	}
	r.finish = v.Window.Opens + vrp.Time(r.cost)*v.Pace + r.service
	if s.windowed && !s.schedule(r) || r.finish > v.Window.Closes || s.ranged && !s.measureDrains(r) {
		return false
	}
	if s.profiled {
		return s.profile(r)
	}
	for kind, amount := range r.load {
		if amount > v.Capacity[kind] {
			return false
		}
	}
	if s.Kinds > 0 {
		r.room = v.Capacity[0] - r.load[0]
	}
	return true
}

func (s *state) schedule(r *route) bool {
	calls, pace := r.calls, r.vehicle.Pace
	r.times = resized(r.times, len(calls))
	times, now := r.times, r.vehicle.Window.Opens
	for i, c := range calls {
		n := &s.nodes[c.node]
		if now > n.Window.Closes {
			return false
		}
		now = max(now, n.Window.Opens) + n.Service
		times[i].leave = now
		now += vrp.Time(c.leg) * pace
	}
	r.finish = now
	latest, rest := r.vehicle.Window.Closes, vrp.Time(0)
	for i := len(calls) - 1; i >= 0; i-- {
		n := &s.nodes[calls[i].node]
		taken := n.Service + vrp.Time(calls[i].leg)*pace
		latest, rest = min(latest-taken, n.Window.Closes), rest+taken
		times[i].latest, times[i].rest = latest, rest
	}
	s.work += int64(10 + 3*len(calls))
	return true
}

func (s *state) measureDrains(r *route) bool {
	r.drains = resized(r.drains, len(r.calls))
	var since, until, most cost.Cost
	for i, c := range r.calls {
		if !s.isStop(c.node) {
			since = 0
		}
		r.drains[i].since = since
		since += c.leg
		most = max(most, since)
	}
	for i := len(r.calls) - 1; i >= 0; i-- {
		until += r.calls[i].leg
		if !s.isStop(r.calls[i].node) {
			until = 0
		}
		r.drains[i].until = until
	}
	s.work += int64(10 + 2*len(r.calls))
	return most <= r.vehicle.Range
}

// profile counts a shipment only if both its stops are on the route.
func (s *state) profile(r *route) bool {
	kinds, legal := s.Kinds, true
	r.levels, r.room = resized(r.levels, len(r.calls)*kinds), vrp.Unlimited
	for kind := range kinds {
		var collected, shipped, peak, most int64
		for i, c := range r.calls {
			n := &s.nodes[c.node]
			collected += n.Load[kind]
			if !s.isStop(c.node) {
				collected = 0
			}
			for j := range n.links {
				if l := &n.links[j]; s.routeOf[l.other] == r.index {
					shipped += l.sign * l.load[kind]
				}
			}
			r.levels[i*kinds+kind] = level{aboard: collected + shipped, collected: collected}
		}
		for i := len(r.calls) - 1; i >= 0; i-- {
			l := &r.levels[i*kinds+kind]
			peak = max(peak, l.aboard)
			l.peak, most = peak, max(most, peak)
			if !s.isStop(r.calls[i].node) {
				peak = 0
			}
		}
		legal = legal && most <= r.vehicle.Capacity[kind]
	}
	s.work += int64(10 + 4*len(r.levels))
	return legal
}

// resized returns a slice of some length, with any contents.
func resized[T any](items []T, length int) []T {
	if length > cap(items) {
		return make([]T, length, 2*length)
	}
	return items[:length]
}
