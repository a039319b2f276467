package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// savings gives each stop a trip of its own, joins trips end to end while that saves most (Clarke and Wright 1964),
// and hands them to vehicles. Insertion alone would fill each route with stops from all over, which takes a search
// long to undo. The stops that it cannot place stay loose.
type savings struct {
	*Search
	// trips is by stop the trip that it begins or ends, if any. They are in no plan.
	trips []*route
	// joins holds indexes of pairs, by what a leg from the one stop to the other adds to the cost.
	joins minheap.Heap
	pairs [][2]int32
	// begun and placed count the stops that have been given a trip, and those whose trips have been handed out.
	begun, placed int32
	trial         route
}

// newSavings returns nil where routes are not trips out and back: if they share a latest finish, or pass chargers.
func newSavings(s *Search) *savings {
	if s.Objective == vrp.Longest || s.ranged && len(s.Depots) > 1 {
		return nil
	}
	return &savings{Search: s, trips: make([]*route, len(s.Stops)), trial: route{load: make([]int64, s.Kinds)}}
}

// advance does a little, and returns false once all is done.
func (s *savings) advance() bool {
	switch {
	case s.begun < s.firstDepot:
		s.begin(s.begun)
		s.begun++
	case len(s.joins) > 0:
		pair := s.pairs[s.joins.Pop().Value]
		s.join(pair[0], pair[1])
		s.work += 150
	case s.placed < s.firstDepot:
		if trip := s.trips[s.placed]; trip != nil && trip.calls[1].node == s.placed {
			s.place(trip)
		}
		s.placed++
	default:
		return false
	}
	return true
}

// begin makes a stop's cheapest trip, and lists the joins with its neighbours that have theirs.
func (s *savings) begin(stop int32) {
	n := &s.nodes[stop]
	if n.group != nil || n.barred != nil || n.Penalty != vrp.Required || len(n.Places) == 0 {
		return
	}
	own := &route{load: make([]int64, s.Kinds), cost: far}
	for i := range s.vehicles {
		v := &s.vehicles[i]
		start, end := v.Start, v.End
		if len(s.Depots) > 0 {
			start = s.Depots[s.depotsFrom(n.Places[0])[0].To].Place
			end = start
		}
		s.trial.vehicle = v
		s.trial.calls = append(s.trial.calls[:0],
			call{node: s.terminal, place: start}, call{node: stop, place: n.Places[0]}, call{node: s.terminal, place: end})
		if s.rebuild(&s.trial) && (s.trial.cost < own.cost || s.trial.cost == own.cost && s.trial.room > own.room) {
			*own, s.trial = s.trial, *own
			s.trips[stop] = own
		}
	}
	if s.trips[stop] == nil {
		return
	}
	for _, near := range s.near(stop)[1:] {
		s.listJoin(stop, near.To)
	}
}

func (s *savings) listJoin(stop, other int32) {
	if s.trips[other] == nil {
		return
	}
	for _, pair := range [2][2]int32{{stop, other}, {other, stop}} {
		a, b := s.trips[pair[0]].calls, s.trips[pair[1]].calls
		if rise := s.between(a[1].place, b[1].place) - a[1].leg - b[0].leg; rise <= s.trips[stop].vehicle.fee {
			s.joins.Push(int64(rise), int32(len(s.pairs)))
			s.pairs = append(s.pairs, pair)
			s.work += 30
			if s.reversible() {
				return
			}
		}
	}
}

func (s *savings) reversible() bool { return s.Symmetric && !s.windowed }

// join makes one trip of two, with a leg between two stops, if they are ends and the trip is legal.
func (s *savings) join(from, to int32) {
	a, b := s.trips[from], s.trips[to]
	if a == nil || b == nil || a == b || s.Kinds > 0 && a.load[0]+b.load[0] > a.vehicle.Capacity[0] {
		return
	}
	calls := append(append(s.trial.calls[:0], a.calls[:len(a.calls)-1]...), b.calls[1:len(b.calls)-1]...)
	head, tail := calls[1:1+a.stops], calls[1+a.stops:]
	if s.reversible() && head[0].node == from {
		slices.Reverse(head)
	}
	if s.reversible() && tail[0].node != to {
		slices.Reverse(tail)
	}
	calls = append(calls, a.end())
	s.trial.vehicle, s.trial.calls = a.vehicle, calls
	if head[len(head)-1].node != from || tail[0].node != to || !s.rebuild(&s.trial) {
		return
	}
	*a, s.trial = s.trial, *a
	s.trips[from], s.trips[to] = nil, nil
	s.trips[a.calls[1].node], s.trips[a.calls[a.stops].node] = a, a
}

// place gives a trip to an idle vehicle, best of the kind for which it was made, or else adds it to a route.
// Where vehicles have a fee, it tries the routes first.
func (s *savings) place(trip *route) {
	for _, suits := range []func(*route) bool{
		func(r *route) bool { return r.stops > 0 && len(s.Depots) > 0 && trip.vehicle.fee > 0 },
		func(r *route) bool { return r.stops == 0 && r.vehicle == trip.vehicle },
		func(r *route) bool { return r.stops == 0 && r.vehicle != trip.vehicle },
		func(r *route) bool { return r.stops > 0 && len(s.Depots) > 0 && trip.vehicle.fee == 0 },
	} {
		s.work += int64(3 * len(s.routes))
		for _, r := range s.routes {
			if suits(r) && s.extend(r.index, trip) {
				return
			}
		}
	}
}

// extend adds a trip at a route's end, with calls at its depot if need be, and reports whether that is legal.
func (s *savings) extend(index int32, trip *route) bool {
	r := s.touch(index)
	end := r.end()
	r.calls = append(r.calls[:len(r.calls)-1], trip.calls[1:len(trip.calls)-1]...)
	s.claim(r, trip.calls)
	if len(s.Depots) > 0 {
		depot := s.depotsFrom(trip.end().place)[0].To
		home := call{node: s.firstDepot + depot, place: s.Depots[depot].Place}
		r.calls = append(slices.Insert(r.calls, len(r.calls)-trip.stops, home), home)
	}
	r.calls = append(r.calls, end)
	if !s.rebuild(r) || len(s.Depots) > 0 && !s.dropDepots(r, false) {
		s.undo()
		return false
	}
	s.retally()
	s.commit()
	s.provide(r.vehicle)
	return true
}
