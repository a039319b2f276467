package exact

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// label is the beginning of a route.
type label struct {
	call             vrp.Call
	cost, sinceDepot cost.Cost
	time             vrp.Time
	// trip is the stops served since the last depot.
	trip   set
	parent int32
}

// routes holds one vehicle's best route through each set of stops.
type routes struct {
	*sets
	vehicle int32
	v       *vrp.Vehicle
	work    *meter
	// timed and costed say whether time and cost bear on legality or worth.
	timed, costed bool
	labels        []label
	// By set: where its labels begin, the best route's worth or cost.None, and that route's last label.
	begin []int32
	worth []cost.Cost
	last  []int32
}

// bestRoutes keeps, for each set and last call, the labels that no other beats in cost, time, range and load.
func bestRoutes(s *sets, vehicle int32, work *meter) *routes {
	v, count := &s.Vehicles[vehicle], int(s.all)+1
	r := &routes{
		sets: s, vehicle: vehicle, v: v, work: work,
		begin: make([]int32, count+1), worth: make([]cost.Cost, count), last: make([]int32, count),
	}
	r.costed = s.Objective == vrp.Total || v.MaxCost < vrp.Unlimited
	r.timed = s.Objective == vrp.Longest || v.Window.Closes < vrp.Unlimited ||
		slices.ContainsFunc(s.Stops, func(stop vrp.Stop) bool { return stop.Window.Closes < vrp.Unlimited })
	r.labels = append(r.labels, label{call: vrp.Call{Place: v.Start}, time: v.Window.Opens, parent: -1})
	cells := work.cells
	for served := range set(count) {
		for stop := range int32(len(s.Stops)) {
			if served>>stop&1 != 0 {
				r.serveLast(served, stop)
			}
		}
		r.callAtDepots(served)
		r.begin[served+1] = int32(len(r.labels))
		r.finish(served)
		work.cells = cells + len(r.labels)
		if !work.spend(int64(5 * len(s.Stops))) {
			break
		}
	}
	return r
}

// travel moves a label to a place, if the vehicle can get there.
func (r *routes) travel(l *label, place int32) bool {
	leg := r.Costs.Between(int(l.call.Place), int(place))
	if leg == cost.None {
		return false
	}
	l.cost += leg
	l.sinceDepot += leg
	l.time += vrp.Time(leg) * r.v.Pace
	return l.cost <= r.v.MaxCost && l.sinceDepot <= r.v.Range && l.time <= r.v.Window.Closes
}

func (r *routes) serveLast(served set, stop int32) {
	s, before := &r.Stops[stop], served&^(1<<stop)
	if before&r.later[stop] != 0 || r.senders[stop]&^before != 0 || !s.Allows(r.vehicle) {
		return
	}
	for _, place := range s.Places {
		rivals := len(r.labels)
		for parent := r.begin[before]; parent < r.begin[before+1]; parent++ {
			l := r.labels[parent]
			l.trip |= 1 << stop
			if r.travel(&l, place) && l.time <= s.Window.Closes && r.fits(served, l.trip, r.v.Capacity) {
				l.call, l.parent, l.time = vrp.Call{Node: stop, Place: place}, parent, max(l.time, s.Window.Opens)+s.Service
				r.keep(&l, rivals)
			}
		}
		if !r.work.spend(int64(r.begin[before+1]-r.begin[before]) * int64(15+4*(len(r.labels)-rivals))) {
			return
		}
	}
}

func (r *routes) dominates(a, b *label) bool {
	return (a.cost <= b.cost || !r.costed) && (a.time <= b.time || !r.timed) &&
		(a.sinceDepot <= b.sinceDepot || r.v.Range >= vrp.Unlimited) && (a.trip == b.trip || r.lighter(a.trip, b.trip))
}

// keep adds a label unless a rival dominates it, and drops the rivals that it dominates. They have no children yet.
func (r *routes) keep(l *label, rivals int) {
	for i := rivals; i < len(r.labels); i++ {
		if r.dominates(&r.labels[i], l) {
			return
		}
	}
	kept := r.labels[:rivals]
	for i := rivals; i < len(r.labels); i++ {
		if !r.dominates(l, &r.labels[i]) {
			kept = append(kept, r.labels[i])
		}
	}
	kept = append(kept, *l)
	r.labels = kept
}

// callAtDepots extends a set's labels to each depot, and those on to further depots.
func (r *routes) callAtDepots(served set) {
	atStops := len(r.labels)
	var arrivals []label
	for from, to := int(r.begin[served]), atStops; from < to; from, to = to, len(r.labels) {
		for d, depot := range r.Depots {
			arrivals = arrivals[:0]
			for _, l := range r.labels[atStops:to] {
				if l.call.Node == ^int32(d) {
					arrivals = append(arrivals, l)
				}
			}
			rivals := len(r.labels)
			for parent := from; parent < to; parent++ {
				l := r.labels[parent]
				if !r.travel(&l, depot.Place) {
					continue
				}
				l = label{vrp.Call{Node: ^int32(d), Place: depot.Place}, l.cost, 0, l.time + depot.Service, 0, int32(parent)}
				if !slices.ContainsFunc(arrivals, func(other label) bool { return r.dominates(&other, &l) }) {
					r.keep(&l, rivals)
				}
			}
			if !r.work.spend(int64(to-from)*int64(20+4*len(arrivals)) + int64(to-atStops)) {
				return
			}
		}
	}
}

func (r *routes) finish(served set) {
	r.worth[served] = cost.None
	if r.partners[served]&^served != 0 {
		return
	}
	for i := r.begin[served]; i < r.begin[served+1]; i++ {
		l := r.labels[i]
		if r.v.End != vrp.Open && !r.travel(&l, r.v.End) || l.time > r.v.Window.Closes {
			continue
		}
		worth := l.cost + r.v.FixedCost
		if r.Objective == vrp.Longest {
			worth = cost.Cost(l.time)
		}
		if worth < r.worth[served] {
			r.worth[served], r.last[served] = worth, i
		}
	}
}

func (r *routes) route(served set) vrp.Route {
	route := vrp.Route{Vehicle: r.vehicle}
	for l := r.labels[r.last[served]]; l.parent >= 0; l = r.labels[l.parent] {
		route.Calls = append(route.Calls, l.call)
	}
	slices.Reverse(route.Calls)
	return route
}
