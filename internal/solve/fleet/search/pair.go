package search

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// pairing is a way to serve both ends of a shipment, in gaps of a route as it was before either.
type pairing struct {
	bid
	pickup, drop       call
	pickupGap, dropGap int
}

// dropRise is what a drop alone adds to the cost in a gap, and the least that it adds there or later.
type dropRise struct{ here, least cost.Cost }

// isPair reports whether a bundle is one shipment that nothing else ties, with few choices of place.
func (s *Search) isPair(bundle []int32) bool {
	const mostChoices = 16
	a, b := &s.nodes[bundle[0]], &s.nodes[bundle[1]]
	return len(a.group) == 2 && len(a.links) == 1 && len(a.Places)*len(b.Places) <= mostChoices
}

// cheapestPair is cheapest for both stops of a pair at once. It adds no calls at depots.
func (s *Search) cheapestPair(pair []int32, limit float64) pairing {
	pickup, drop := pair[0], pair[1]
	if s.nodes[pickup].links[0].sign < 0 {
		pickup, drop = drop, pickup
	}
	best := pairing{bid: bid{limit: limit}}
	for _, from := range s.nodes[pickup].Places {
		for _, to := range s.nodes[drop].Places {
			for _, r := range s.routes {
				if !s.nodes[pickup].bars(r.vehicle) {
					s.scanPair(&best, r, call{pickup, from, s.between(from, to)}, call{node: drop, place: to})
				}
			}
		}
	}
	return best
}

// scanPair follows the route from each gap in which the pickup might pay, for as long as the drop still might.
func (s *Search) scanPair(best *pairing, r *route, pickup, drop call) {
	from, to, calls := s.starOf(pickup.place), s.starOf(drop.place), r.calls
	gaps, most := len(calls)-1, s.mostRise(&best.bid, r)
	s.rises = resized(s.rises, gaps+1)
	rises, least := s.rises, far
	rises[gaps].least = far
	for gap := gaps - 1; gap >= 0; gap-- {
		here := to.from(calls[gap].place) + to.to(calls[gap+1].place) - calls[gap].leg
		least = min(least, here)
		rises[gap] = dropRise{here, least}
	}
	s.work += int64(40 + 6*gaps)
	for gap := 0; gap < gaps && rises[gap].least <= most; gap++ {
		in := from.from(calls[gap].place)
		together := in + pickup.leg + to.to(calls[gap+1].place) - calls[gap].leg
		apart := in + from.to(calls[gap+1].place) - calls[gap].leg + rises[gap+1].least
		if min(together, apart) <= most && (!s.profiled || s.fits(r, gap, &s.nodes[pickup.node], false, false)) {
			s.carry(best, r, gap, pickup, drop)
			most = s.mostRise(&best.bid, r)
		}
	}
}

// carry picks a shipment up in a gap, and offers to drop it in each gap to which it can be taken.
func (s *Search) carry(best *pairing, r *route, pickupGap int, pickup, drop call) {
	v, calls, loaded, unloaded := r.vehicle, r.calls, &s.nodes[pickup.node], &s.nodes[drop.node]
	most, in := s.mostRise(&best.bid, r), s.between(calls[pickupGap].place, pickup.place)
	// The vehicle stands at a node, where it arrived at a time. Its cost has risen, and a part of that in this trip.
	at, place, arrival := loaded, pickup.place, vrp.Time(in)*v.Pace
	rise := in - calls[pickupGap].leg
	tripRise := rise
	if s.windowed {
		arrival += r.times[pickupGap].leave
	}
	// The pickup's own load stays aboard to the end of its trip.
	var kept int64 = 1
	for gap := pickupGap; !s.windowed || arrival <= at.Window.Closes; gap++ {
		s.work += 15
		leave, next := max(arrival, at.Window.Opens)+at.Service, calls[gap+1]
		toDrop, fromDrop := s.between(place, drop.place), s.between(drop.place, next.place)
		if added := toDrop + fromDrop; rise+added <= most && s.inRange(r, gap, tripRise+added) &&
			s.fitsDrop(r, gap, loaded, unloaded, kept) {
			finish, onTime := r.finish+vrp.Time(rise+added)*v.Pace+loaded.Service+unloaded.Service, true
			if s.windowed {
				reached := leave + vrp.Time(toDrop)*v.Pace
				onward := max(reached, unloaded.Window.Opens) + unloaded.Service + vrp.Time(fromDrop)*v.Pace
				onTime = reached <= unloaded.Window.Closes && onward <= r.times[gap+1].latest
				finish = max(r.finish, onward+r.times[gap+1].rest)
			}
			if onTime && s.outbids(&best.bid, r, rise+added, finish) {
				best.pickup, best.drop, best.pickupGap, best.dropGap = pickup, drop, pickupGap, gap
				most = s.mostRise(&best.bid, r)
			}
		}
		leg := s.between(place, next.place)
		if rise+leg+s.rises[gap+1].least > most || !s.inRange(r, gap, tripRise+leg) {
			return
		}
		rise, tripRise = rise+leg-next.leg, tripRise+leg-next.leg
		if !s.isStop(next.node) {
			tripRise, kept = -next.leg, 0
		}
		if !s.fitsAboard(r, gap+1, loaded, kept) {
			return
		}
		at, place, arrival = &s.nodes[next.node], next.place, leave+vrp.Time(leg)*v.Pace
	}
}

// inRange reports whether the trip around a gap may cost some more.
func (s *Search) inRange(r *route, gap int, rise cost.Cost) bool {
	return !s.ranged || r.drains[gap].since+r.calls[gap].leg+r.drains[gap+1].until+rise <= r.vehicle.Range
}

// fitsAboard reports whether a pickup's shipment, and kept times its own load, fit after a call.
func (s *Search) fitsAboard(r *route, at int, pickup *node, kept int64) bool {
	for kind, amount := range pickup.links[0].load {
		if r.levels[at*s.Kinds+kind].aboard+amount+kept*pickup.Load[kind] > r.vehicle.Capacity[kind] {
			return false
		}
	}
	return true
}

// fitsDrop reports whether a drop's own load, and kept times its pickup's, fit for the rest of the trip from a gap.
func (s *Search) fitsDrop(r *route, gap int, pickup, drop *node, kept int64) bool {
	for kind, amount := range drop.Load {
		if r.levels[gap*s.Kinds+kind].peak+amount+kept*pickup.Load[kind] > r.vehicle.Capacity[kind] {
			return false
		}
	}
	return true
}

// insertPair carries out a pairing.
func (s *Search) insertPair(in *pairing) bool {
	r := s.touch(in.route.index)
	energy, idle := r.energy(), r.idle()
	s.splice(r, in.dropGap, in.drop)
	s.splice(r, in.pickupGap, in.pickup)
	return s.account(r, energy, idle)
}
