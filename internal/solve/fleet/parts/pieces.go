package parts

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// piece is a whole route, or the calls between two anchors: calls that stay as they are.
//
// A piece of a route is driven by a vehicle of its own, whose limits are what the piece takes now and a share of
// what the route has to spare. Whatever becomes of each piece within them, the route stays legal.
type piece struct {
	// Vehicle is the route's.
	vrp.Route
	// own is nil for a whole route.
	own *vrp.Vehicle
	// lag is how long before the plan's latest finish the piece must end.
	lag vrp.Time
	// anchor follows each piece but a route's last.
	anchor []vrp.Call
}

// cutShare is how often a call at a depot is an anchor where it need not be. The others are free to move or go.
const cutShare = 0.8

// cutRoute adds a route's pieces, of about longest calls at most.
func (d *Division) cutRoute(route vrp.Route, longest int) {
	var anchors []int
	if len(route.Calls) > longest {
		anchors = d.anchors(route, longest)
	}
	if anchors == nil {
		d.pieces = append(d.pieces, piece{Route: route})
		return
	}
	first, begin, start := len(d.pieces), 0, d.Vehicles[route.Vehicle].Start
	for _, end := range append(anchors, len(route.Calls)) {
		own := d.Vehicles[route.Vehicle]
		own.Count, own.Always, own.FixedCost, own.Start = 1, true, 0, start
		anchor := route.Calls[end:min(end+1, len(route.Calls))]
		if len(anchor) > 0 {
			own.End = anchor[0].Place
		}
		d.pieces = append(d.pieces,
			piece{Route: vrp.Route{Vehicle: route.Vehicle, Calls: route.Calls[begin:end]}, own: &own, anchor: anchor})
		begin, start = end+1, own.End
	}
	pieces := d.pieces[first:]
	d.shareCost(pieces, func(v *vrp.Vehicle) *cost.Cost { return &v.MaxCost })
	d.shareTime(pieces)
	begin = 0
	for i, p := range pieces {
		if len(p.anchor) == 0 || p.anchor[0].AtDepot() {
			d.shareTrip(pieces[begin : i+1])
			begin = i + 1
		}
	}
}

// anchors chooses positions in a route that no rule reaches across. Stops are chosen only in a trip that has
// anchors or terminals at both ends.
func (d *Division) anchors(route vrp.Route, longest int) (anchors []int) {
	calls, free, begin := route.Calls, d.untied(route.Calls), 0
	for end := 0; end <= len(calls); end++ {
		if end < len(calls) {
			if !calls[end].AtDepot() || !free[end] {
				continue
			}
			ahead := calls[end+1 : max(end+1, min(begin+longest, len(calls)))]
			if slices.ContainsFunc(ahead, vrp.Call.AtDepot) && !d.random.Chance(cutShare) {
				continue
			}
		}
		if end-begin > longest && d.divisible && !slices.ContainsFunc(calls[begin:end], vrp.Call.AtDepot) {
			for at := begin + 1 + d.random.Below(longest); at < end-1; at++ {
				if free[at] {
					anchors = append(anchors, at)
					at += longest/2 + d.random.Below(longest/2+1)
				}
			}
		}
		if end < len(calls) {
			anchors = append(anchors, end)
		}
		begin = end + 1
	}
	return anchors
}

// untied says of each call whether it has no rule, and lies between no two stops of one group.
func (d *Division) untied(calls []vrp.Call) []bool {
	last := map[int32]int{}
	for at, c := range calls {
		if !c.AtDepot() && d.groupOf[c.Node] >= 0 {
			last[d.groupOf[c.Node]] = at
		}
	}
	free, reach := make([]bool, len(calls)), -1
	for at, c := range calls {
		if !c.AtDepot() && d.groupOf[c.Node] >= 0 {
			reach = max(reach, last[d.groupOf[c.Node]])
		}
		free[at] = at > reach
	}
	return free
}

// legs yields the cost of each of a piece's legs, and the call that it leads to. The last leads to nil.
func (d *Division) legs(p *piece, yield func(leg cost.Cost, to *vrp.Call)) {
	at := p.own.Start
	for i, c := range p.Calls {
		yield(d.Costs.Between(int(at), int(c.Place)), &p.Calls[i])
		at = c.Place
	}
	var leg cost.Cost
	if p.own.End != vrp.Open {
		leg = d.Costs.Between(int(at), int(p.own.End))
	}
	yield(leg, nil)
}

// share divides a limit among some users: each gets what it takes now, and an equal part of the rest.
func share[T ~int64](limit T, taken []T) []T {
	if limit >= vrp.Unlimited {
		return slices.Repeat([]T{limit}, len(taken))
	}
	for _, amount := range taken {
		limit -= amount
	}
	for i := range taken {
		part := limit / T(len(taken)-i)
		taken[i] += part
		limit -= part
	}
	return taken
}

func (d *Division) shareCost(pieces []piece, limit func(*vrp.Vehicle) *cost.Cost) {
	taken := make([]cost.Cost, len(pieces))
	for i := range pieces {
		d.legs(&pieces[i], func(leg cost.Cost, _ *vrp.Call) { taken[i] += leg })
	}
	for i, part := range share(*limit(pieces[0].own), taken) {
		*limit(pieces[i].own) = part
	}
}

// shareTrip divides the range, and the capacity for the stops' loads, among the pieces of one trip.
func (d *Division) shareTrip(pieces []piece) {
	if len(pieces) == 1 {
		return
	}
	d.shareCost(pieces, func(v *vrp.Vehicle) *cost.Cost { return &v.Range })
	whole := pieces[0].own.Capacity
	for _, p := range pieces {
		p.own.Capacity = slices.Clone(whole)
	}
	for kind, capacity := range whole {
		if !d.collected[kind] {
			continue
		}
		taken := make([]int64, len(pieces))
		for i, p := range pieces {
			for _, c := range p.Calls {
				taken[i] += d.Stops[c.Node].Load[kind]
			}
			if i < len(pieces)-1 && capacity < vrp.Unlimited {
				capacity -= d.Stops[p.anchor[0].Node].Load[kind]
			}
		}
		for i, part := range share(capacity, taken) {
			pieces[i].own.Capacity[kind] = part
		}
	}
}

// timing is a call's window and service.
func (d *Division) timing(c vrp.Call) (vrp.Window, vrp.Time) {
	if c.AtDepot() {
		return vrp.Window{Closes: vrp.Unlimited}, d.Depots[^c.Node].Service
	}
	return d.Stops[c.Node].Window, d.Stops[c.Node].Service
}

// shareTime fixes a time for each anchor, from its earliest to its latest.
func (d *Division) shareTime(pieces []piece) {
	pace, deadline := pieces[0].own.Pace, min(pieces[0].own.Window.Closes, d.latest)
	// A piece that begins at time t ends at max(t+taken, earliest), if t is no later than latest.
	type stretch struct{ taken, earliest, latest vrp.Time }
	stretches, due := make([]stretch, len(pieces)), make([]vrp.Time, len(pieces))
	for i := len(pieces) - 1; i >= 0; i-- {
		s := stretch{latest: vrp.Unlimited}
		d.legs(&pieces[i], func(leg cost.Cost, to *vrp.Call) {
			s.taken += vrp.Time(leg) * pace
			s.earliest += vrp.Time(leg) * pace
			if to != nil {
				window, service := d.timing(*to)
				s = stretch{s.taken + service, max(s.earliest, window.Opens) + service, min(s.latest, window.Closes-s.taken)}
			}
		})
		stretches[i], due[i] = s, deadline
		if i > 0 {
			window, service := d.timing(pieces[i-1].anchor[0])
			deadline = min(min(s.latest, deadline-s.taken)-service, window.Closes)
		}
	}
	for i := range len(pieces) - 1 {
		p, s := &pieces[i], stretches[i]
		window, service := d.timing(p.anchor[0])
		begins := max(p.own.Window.Opens+s.taken, s.earliest, window.Opens)
		begins += (due[i] - begins) / vrp.Time(len(pieces)-i)
		pieces[i+1].own.Window.Opens = begins + service
		p.own.Window.Closes = begins
		if d.Objective == vrp.Longest {
			// A plan of the part that is no worse keeps this time, and on the way to it the search is freer.
			p.own.Window.Closes, p.lag = vrp.Unlimited, d.latest-begins
		}
	}
}
