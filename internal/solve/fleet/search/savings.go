package search

import (
	"cmp"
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
	// begun counts the stops that have been given a trip.
	begun int32
	// Once the trips are final, unplaced lists those that have yet to be handed out.
	final    bool
	unplaced []*route
	trial    route
}

// newSavings returns nil where routes are not trips out and back, since they pass chargers.
func newSavings(s *Search) *savings {
	if s.ranged && len(s.Depots) > 1 {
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
	case !s.final:
		s.final = true
		for stop, trip := range s.trips {
			if trip != nil && trip.calls[1].node == int32(stop) {
				s.unplaced = append(s.unplaced, trip)
			}
		}
		if s.Objective == vrp.Longest {
			s.unplaced = s.shareOut(s.unplaced)
		}
	case len(s.unplaced) > 0:
		s.place(s.unplaced[0])
		s.unplaced = s.unplaced[1:]
	default:
		return false
	}
	return true
}

// begin makes a stop's cheapest trip, and lists the joins with its neighbours that have theirs.
func (s *savings) begin(stop int32) {
	n := &s.nodes[stop]
	if n.group != nil || n.barred != nil || len(n.Places) == 0 {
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

// shareOut cuts trips into one for each vehicle, so that the slowest is as quick as can be, and puts that first.
// It takes no notice of waiting.
func (s *savings) shareOut(trips []*route) []*route {
	tooShort, enough := vrp.Time(-1), vrp.Time(0)
	for _, trip := range trips {
		enough = max(enough, trip.finish)
	}
	for len(trips) < int(s.drivers) && enough-tooShort > 1 {
		if middle := (tooShort + enough) / 2; len(s.cutTrips(trips, middle)) > int(s.drivers) {
			tooShort = middle
		} else {
			enough = middle
		}
	}
	trips = slices.DeleteFunc(s.cutTrips(trips, enough), func(trip *route) bool { return !s.rebuild(trip) })
	slices.SortStableFunc(trips, func(a, b *route) int { return cmp.Compare(b.finish, a.finish) })
	return trips
}

// cutTrips begins a new trip at each stop that would make one finish after a deadline. They need to be rebuilt.
func (s *savings) cutTrips(trips []*route, deadline vrp.Time) (cut []*route) {
	for _, trip := range trips {
		v, start, end := trip.vehicle, trip.calls[0], trip.end()
		drive := func(from, to call) vrp.Time { return vrp.Time(s.between(from.place, to.place)) * v.Pace }
		for rest := trip.calls[1 : len(trip.calls)-1]; len(rest) > 0; {
			count, now := 0, v.Window.Opens
			for at := start; count < len(rest); at, count = rest[count], count+1 {
				now += drive(at, rest[count]) + s.nodes[rest[count].node].Service
				if count > 0 && now+drive(rest[count], end) > deadline {
					break
				}
			}
			calls := slices.Concat([]call{start}, rest[:count], []call{end})
			cut, rest = append(cut, &route{vehicle: v, calls: calls, load: make([]int64, s.Kinds)}), rest[count:]
			s.work += int64(100 + 20*count)
		}
	}
	return cut
}

// place gives a trip to an idle vehicle, best of the kind for which it was made, or else adds it to a route.
// Where vehicles have a fee, it tries the routes first. A trip that costs more than its stops' penalties is dropped.
func (s *savings) place(trip *route) {
	var penalties float64
	for _, c := range trip.calls[1 : len(trip.calls)-1] {
		penalties += float64(s.nodes[c.node].Penalty)
	}
	if penalties*s.penaltyWeight < float64(trip.energy()) {
		return
	}
	routes := slices.Clone(s.routes)
	if s.Objective == vrp.Longest {
		slices.SortStableFunc(routes, func(a, b *route) int { return cmp.Compare(a.finish, b.finish) })
	}
	for _, suits := range []func(*route) bool{
		func(r *route) bool { return r.stops > 0 && len(s.Depots) > 0 && trip.vehicle.fee > 0 },
		func(r *route) bool { return r.stops == 0 && r.vehicle == trip.vehicle },
		func(r *route) bool { return r.stops == 0 && r.vehicle != trip.vehicle },
		func(r *route) bool { return r.stops > 0 && len(s.Depots) > 0 && trip.vehicle.fee == 0 },
	} {
		s.work += int64(3 * len(s.routes))
		for _, r := range routes {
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
