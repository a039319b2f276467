package bound

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// quickBound takes a few passes over the matrix, and raises the bound on the way. It sets leastTrips.
func (m *model) quickBound() cost.Cost {
	loads, shortest := make(vrp.Load, m.Kinds), make([]cost.Cost, m.hub)
	m.shortest = shortest
	for stop := range m.hub {
		shortest[stop] = m.shortestTrip(stop)
		if !m.Spend(int64(20 * len(m.Vehicles) * len(m.Stops[stop].Places))) {
			return 0
		}
		if !m.required(stop) {
			continue
		} else if shortest[stop] == cost.None {
			return m.goal.Cutoff()
		}
		m.leastTrips = 1
		for kind, load := range m.Stops[stop].Load {
			loads[kind] += load
		}
	}
	m.leastTrips = max(m.leastTrips, m.tripsFor(loads))
	fixed := m.leastFixedCost()
	m.Raise(fixed + m.weight*max(m.radialBound(shortest), m.haulBound()))
	travel, total := m.entryBound()
	if !m.Spend(0) {
		return 0
	}
	m.Raise(fixed + total)
	if m.Symmetric && !m.Shortcuts {
		travel = max(travel, m.spanningBound())
	}
	var farthest cost.Cost
	for _, v := range m.Vehicles {
		farthest = max(farthest, min(v.Range, v.MaxCost))
	}
	m.leastTrips = max(m.leastTrips, int64(divideUp(travel, max(farthest, 1))))
	return m.leastFixedCost() + m.weight*travel
}

// tripsFor is how many trips some loads take.
func (m *model) tripsFor(loads vrp.Load) (count int64) {
	for kind, load := range loads {
		count = max(count, divideUp(load, max(m.roomiest[kind], 1)))
	}
	return count
}

func (m *model) leastFixedCost() cost.Cost {
	least, routes := cost.Cost(vrp.Unlimited), m.leastTrips
	for _, v := range m.Vehicles {
		least = min(least, v.FixedCost)
	}
	if len(m.Depots) > 0 {
		routes = min(routes, 1)
	}
	return times(least, cost.Cost(routes))
}

// direct is a cost that no way between two stations is below, or cost.None if there is none.
func (m *model) direct(a, b int32) cost.Cost {
	if m.Shortcuts {
		return 0
	}
	return m.leg(a, b)
}

// shortestTrip is a cost that no trip through a stop is below, or cost.None if no vehicle can serve it.
func (m *model) shortestTrip(stop int32) cost.Cost {
	least := cost.None
	for vehicle := range int32(len(m.Vehicles)) {
		v := &m.Vehicles[vehicle]
		for s := m.firstStation[stop]; s < m.firstStation[stop+1]; s++ {
			trip := cost.Plus(min(m.direct(m.start(vehicle), s), m.direct(m.anyDepot, s)),
				min(m.direct(s, m.end(vehicle)), m.direct(s, m.anyDepot)))
			if trip <= v.Range && m.earliestFinish(vehicle, s) != cost.None {
				least = min(least, trip)
			}
		}
	}
	return least
}

// earliestFinish is a time before which no route through a stop's station ends, or cost.None if there is no route.
func (m *model) earliestFinish(vehicle, station int32) cost.Cost {
	v, stop := &m.Vehicles[vehicle], &m.Stops[m.node(station)]
	there, back := m.direct(m.start(vehicle), station), m.direct(station, m.end(vehicle))
	if v.Count == 0 || !stop.Allows(vehicle) || cost.Plus(there, back) > v.MaxCost {
		return cost.None
	}
	for kind, load := range stop.Load {
		if load > v.Capacity[kind] {
			return cost.None
		}
	}
	begins := max(v.Window.Opens+times(vrp.Time(there), v.Pace), stop.Window.Opens)
	finish := begins + stop.Service + times(vrp.Time(back), v.Pace)
	if begins > stop.Window.Closes || finish > v.Window.Closes {
		return cost.None
	}
	return cost.Cost(finish)
}

// radialBound goes through the required stops from the farthest. Where those so far need one more trip, there is one
// more that costs at least as much as the shortest through the latest.
func (m *model) radialBound(shortest []cost.Cost) (bound cost.Cost) {
	var stops []int32
	for stop := range m.hub {
		if m.required(stop) {
			stops = append(stops, stop)
		}
	}
	slices.SortFunc(stops, func(a, b int32) int { return cmp.Compare(shortest[b], shortest[a]) })
	loads, counted := make(vrp.Load, m.Kinds), int64(0)
	for _, stop := range stops {
		for kind, load := range m.Stops[stop].Load {
			loads[kind] += load
		}
		if max(1, m.tripsFor(loads)) > counted {
			bound, counted = plus(bound, shortest[stop]), counted+1
		}
	}
	return bound
}

// entryBound pays each stop's cheapest way in. It returns the travel into the required stops, and the objective's
// share with the others at no more than their penalties. Both are void if the run has ended.
func (m *model) entryBound() (travel, total cost.Cost) {
	cheapest := slices.Repeat([]cost.Cost{vrp.Unlimited}, int(m.anyDepot))
	for a, from := range m.stations {
		if from.place < 0 || int32(a) >= m.start(0) && int32(a) == m.end(m.vehicleOf(int32(a))) {
			continue
		} else if !m.Spend(int64(len(cheapest))) {
			return 0, 0
		}
		row := m.Costs.Row(int(from.place))
		for b, to := range m.stations[:m.anyDepot] {
			if to.node != from.node {
				cheapest[b] = min(cheapest[b], row[to.place])
			}
		}
	}
	for stop := range m.hub {
		entry := cost.Cost(vrp.Unlimited)
		for _, c := range cheapest[m.firstStation[stop]:m.firstStation[stop+1]] {
			entry = min(entry, c)
		}
		if m.required(stop) {
			travel = plus(travel, entry)
		}
		total = plus(total, min(m.weight*entry, m.Stops[stop].Penalty))
	}
	return travel, total
}

// spanningBound is a minimum spanning tree of the hub and the required stops, by Prim's method. The trips hold one
// once they pass the other stops by. If the run ends, a part of the tree is a bound too.
func (m *model) spanningBound() (bound cost.Cost) {
	type pending struct {
		station
		nearest cost.Cost
	}
	var outside []pending
	for _, s := range m.stations[:m.anyDepot] {
		if m.required(s.node) {
			outside = append(outside, pending{s, vrp.Unlimited})
		}
	}
	joined := m.stations[m.anyDepot+1:]
	for len(outside) > 0 && m.Spend(int64(3*len(outside)*len(joined))) {
		for _, from := range joined {
			if from.place == vrp.Open {
				continue
			}
			row := m.Costs.Row(int(from.place))
			for i := range outside {
				outside[i].nearest = min(outside[i].nearest, row[outside[i].place])
			}
		}
		next := outside[0]
		for _, other := range outside {
			if other.nearest < next.nearest {
				next = other
			}
		}
		bound, joined = plus(bound, next.nearest), m.stations[m.firstStation[next.node]:m.firstStation[next.node+1]]
		outside = slices.DeleteFunc(outside, func(p pending) bool { return p.node == next.node })
	}
	return bound
}
