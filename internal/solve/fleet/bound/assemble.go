package bound

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

func (m *model) offerIfLegal(plan vrp.Plan) {
	if _, err := m.Worth(plan); err == nil {
		m.Offer(plan)
	}
}

// assemble joins trips into routes, giving each trip between depots to the first route that can take it, the most
// urgent first. The plan may be illegal.
func (m *model) assemble(trips [][]int32) (plan vrp.Plan) {
	var heads, middles, tails [][]int32
	for _, trip := range trips {
		if !m.isDepot(trip[0]) {
			heads = append(heads, trip)
		} else if m.isDepot(trip[len(trip)-1]) {
			middles = append(middles, trip)
		} else {
			tails = append(tails, trip)
		}
	}
	endings := make([][]int32, len(heads))
	for i, head := range heads {
		end := m.end(m.vehicleOf(head[0]))
		j := slices.IndexFunc(tails, func(tail []int32) bool { return tail[len(tail)-1] == end })
		if m.isDepot(head[len(head)-1]) && j >= 0 {
			endings[i] = tails[j][1:]
			tails = slices.Delete(tails, j, j+1)
		}
	}
	slices.SortStableFunc(middles, func(a, b []int32) int { return cmp.Compare(m.due(a), m.due(b)) })
	for _, middle := range middles {
		for i, head := range heads {
			longer := slices.Concat(head, middle[1:])
			if endings[i] == nil {
				continue
			} else if _, err := m.Drive(m.route(slices.Concat(longer, endings[i]))); err == nil {
				heads[i] = longer
				break
			}
		}
	}
	for i, head := range heads {
		route := m.route(slices.Concat(head, endings[i]))
		serves := slices.ContainsFunc(route.Calls, func(c vrp.Call) bool { return !c.AtDepot() })
		if serves || m.Vehicles[route.Vehicle].Always {
			plan = append(plan, route)
		}
	}
	return plan
}

// due is the first closing time on a trip.
func (m *model) due(trip []int32) vrp.Time {
	due := vrp.Time(vrp.Unlimited)
	for _, s := range trip[1 : len(trip)-1] {
		due = min(due, m.Stops[m.node(s)].Window.Closes)
	}
	return due
}

// route takes stations from a start on. It picks the depot of least detour for anyDepot, and leaves out calls at a
// depot where the vehicle has just started or is about to end.
func (m *model) route(stations []int32) vrp.Route {
	route, last := vrp.Route{Vehicle: m.vehicleOf(stations[0])}, len(stations)-1
	for i := 1; i < last; i++ {
		s := stations[i]
		if s == m.anyDepot {
			least := cost.None
			s = m.depot(0)
			for d := range m.Depots {
				if detour := cost.Plus(m.leg(stations[i-1], m.depot(d)), m.leg(m.depot(d), stations[i+1])); detour < least {
					s, least = m.depot(d), detour
				}
			}
		}
		place := m.stations[s].place
		if s < m.anyDepot {
			route.Calls = append(route.Calls, vrp.Call{Node: m.node(s), Place: place})
		} else if (i > 1 || place != m.stations[stations[0]].place) &&
			(i < last-1 || place != m.stations[stations[last]].place) {
			route.Calls = append(route.Calls, vrp.Call{Node: ^(s - m.depot(0)), Place: place})
		}
	}
	return route
}
