package search

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// bid is the cheapest way found so far to serve something, if route is not nil.
type bid struct {
	route *route
	// price is its energy, and limit the most that a better way may take.
	price, limit float64
}

// insertion is a way to serve a stop in a gap, with calls at depots before and after it.
type insertion struct {
	bid
	stop, place   int32
	gap           int
	before, after chain
}

// cheapest finds the best legal insertion within a span whose energy is within a limit, but for blinks.
func (s *Search) cheapest(stop int32, within span, limit float64) insertion {
	n, best := &s.nodes[stop], insertion{bid: bid{limit: limit}, stop: stop}
	for _, place := range n.Places {
		costs := s.starOf(place)
		if within.route != anyRoute {
			s.scan(&best, s.routes[within.route], within.first, within.last, place, &costs)
			continue
		}
		// Most routes have no gap that is cheap enough, whatever their vehicles.
		most := ceilingOf(best.limit)
		for _, r := range s.withRoom(n.size) {
			s.work += int64(12 + len(r.calls))
			if costs.leastRise(r.calls) <= most {
				s.scan(&best, r, 0, len(r.calls)-2, place, &costs)
				most = ceilingOf(best.limit)
			}
		}
	}
	return best
}

// ceilingOf is the most cost that an energy can stand for.
func ceilingOf(energy float64) cost.Cost {
	if energy < vrp.Unlimited {
		return cost.Cost(energy)
	}
	return vrp.Unlimited
}

// withRoom lists the routes that may have room for a size. Which do is hard to predict, so it takes no branch on that.
func (s *Search) withRoom(size int64) []*route {
	s.roomy = resized(s.roomy, len(s.routes))
	roomy, count := s.roomy, 0
	for _, r := range s.routes {
		roomy[count] = r
		count += int(uint64(size-r.room-1) >> 63)
	}
	s.work += int64(40 + len(s.routes))
	return roomy[:count]
}

// leastRise is the least that the place adds to the cost in any gap. It is the search's inner loop.
func (s *star) leastRise(calls []call) cost.Cost {
	least := far
	if s.stride > 1 {
		for i, c := range calls[1:] {
			least = min(least, s.from(calls[i].place)+s.to(c.place)-calls[i].leg)
		}
		return least
	}
	in := s.to(calls[0].place) - calls[0].leg
	for _, c := range calls[1:] {
		out := s.to(c.place)
		least, in = min(least, in+out), out-c.leg
	}
	return least
}

// mostRise is the most that a route's cost may rise for a better bid.
func (s *Search) mostRise(b *bid, r *route) cost.Cost {
	v, limit := r.vehicle, b.limit
	if r.idle() {
		limit -= float64(v.fee)
	}
	if limit < 0 {
		return -1
	}
	if most, rise := v.MaxCost-r.cost, limit*v.perRate; rise < float64(most) {
		return cost.Cost(rise)
	}
	return v.MaxCost - r.cost
}

// scan tries a place in some gaps of a route. Only a gap that is cheap enough is looked at more closely, since no
// call at a depot makes it cheaper.
func (s *Search) scan(best *insertion, r *route, first, last int, place int32, costs *star) {
	n := &s.nodes[best.stop]
	s.work += 30
	if n.bars(r.vehicle) || n.size > r.room || s.Kinds > 1 && !s.profiled && !holds(r, n.Load) {
		return
	}
	if s.windowed {
		for first <= last && r.times[first+1].latest < n.Window.Opens+n.Service {
			first++
		}
		for last >= first && r.times[last].leave > n.Window.Closes {
			last--
		}
		s.work += int64(len(r.calls))
	}
	if first > last {
		return
	}
	most, calls := s.mostRise(&best.bid, r), r.calls[:last+2]
	for gap := costs.nextCheap(calls, first, most); gap <= last; gap = costs.nextCheap(calls, gap+1, most) {
		in, out := costs.from(calls[gap].place), costs.to(calls[gap+1].place)
		s.work += 30
		if (!s.ranged || r.drains[gap].since+in+out+r.drains[gap+1].until <= r.vehicle.Range) &&
			(!s.profiled || s.fits(r, gap, n, false, false)) {
			s.offer(best, r, gap, place, chain{cost: in, first: noDepot}, chain{cost: out, first: noDepot})
		} else if len(s.Depots) > 0 {
			s.tryDetours(best, r, gap, place, most)
		}
		most = s.mostRise(&best.bid, r)
	}
	s.work += int64(last-first+1) * 3 / 2
}

// nextCheap returns the first gap from some on in which the place adds at most some cost, or else the last call.
func (s *star) nextCheap(calls []call, gap int, most cost.Cost) int {
	for ; gap < len(calls)-1; gap++ {
		if s.from(calls[gap].place)+s.to(calls[gap+1].place)-calls[gap].leg <= most {
			break
		}
	}
	return gap
}

// holds reports whether a route with one trip and no shipments has room for a load.
func holds(r *route, load vrp.Load) bool {
	for kind, amount := range load {
		if r.load[kind]+amount > r.vehicle.Capacity[kind] {
			return false
		}
	}
	return true
}

// fits reports whether a stop's loads fit in a gap, if the vehicle is emptied before it, or after it. Of its
// shipments, it sees only that they can come aboard.
func (s *Search) fits(r *route, gap int, n *node, emptiedBefore, emptiedAfter bool) bool {
	for kind, amount := range n.Load {
		l := r.levels[gap*s.Kinds+kind]
		most := l.aboard
		for i := range n.links {
			most += max(n.links[i].sign, 0) * n.links[i].load[kind]
		}
		if !emptiedAfter {
			most = max(most, l.peak)
		}
		if emptiedBefore {
			most -= l.collected
		}
		if most+amount > r.vehicle.Capacity[kind] {
			return false
		}
	}
	return true
}

// offer makes an insertion the best if it is on time and cheaper. Its loads, range and cost are known to be legal.
func (s *Search) offer(best *insertion, r *route, gap int, place int32, before, after chain) {
	n, v := &s.nodes[best.stop], r.vehicle
	rise := before.cost + after.cost - r.calls[gap].leg
	finish := r.finish + vrp.Time(rise)*v.Pace + before.service + n.Service + after.service
	if s.windowed {
		arrival := r.times[gap].leave + vrp.Time(before.cost)*v.Pace + before.service
		onward := max(arrival, n.Window.Opens) + n.Service + vrp.Time(after.cost)*v.Pace + after.service
		if arrival > n.Window.Closes || onward > r.times[gap+1].latest {
			return
		}
		finish = max(r.finish, onward+r.times[gap+1].rest)
	}
	if s.outbids(&best.bid, r, rise, finish) {
		best.place, best.gap, best.before, best.after = place, gap, before, after
	}
}

// outbids takes over a bid if a change to a route is cheaper, ends in time and is not blinked at.
func (s *Search) outbids(b *bid, r *route, rise cost.Cost, finish vrp.Time) bool {
	v := r.vehicle
	driving := rise * v.rate
	if r.idle() {
		driving += v.fee
	}
	price := float64(driving) + s.latestWeight*float64(max(finish+v.lag-s.latest, 0))
	if price > b.limit || finish > v.Window.Closes || s.random.Chance(s.blinkRate) {
		return false
	}
	*b = bid{r, price, price + s.tieBreak}
	return true
}

// insert carries out an insertion, and reports whether the route is legal, which only shipments leave in doubt.
func (s *Search) insert(in *insertion) bool {
	r := s.touch(in.route.index)
	energy, idle := r.energy(), r.idle()
	s.calls = s.appendChain(s.calls[:0], r.vehicle, in.before)
	s.calls = append(s.calls, call{node: in.stop, place: in.place})
	s.calls = s.appendChain(s.calls, r.vehicle, in.after)
	s.splice(r, in.gap, s.calls...)
	return s.account(r, energy, idle)
}

// account reviews a route that has gained stops, given its energy before and whether it was idle.
func (s *Search) account(r *route, energy cost.Cost, idle bool) bool {
	if !s.review(r) {
		return false
	}
	s.driving += r.energy() - energy
	s.noteFinish(r)
	if s.Shortcuts && s.Objective == vrp.Longest {
		// The latest route may have become quicker.
		s.retally()
	}
	if idle {
		s.provide(r.vehicle)
	}
	s.work += int64(80 + len(r.calls)/8)
	return true
}
