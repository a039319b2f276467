package bound

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// model states a problem in stations: each stop at each of its places, then all depots as one, each depot, and each
// vehicle's start and end. A column's detail is its stations, from a start or a depot to a depot or an end.
//
// A node is a stop, or the hub that stands for all other stations.
type model struct {
	*prover
	*vrp.Auditor
	// weight is what a unit of travel costs.
	weight   cost.Cost
	stations []station
	// firstStation is by stop, with one more at the end. That one is anyDepot.
	firstStation  []int32
	hub, anyDepot int32
	// toDepot and fromDepot are, by place, the cost to and from the nearest.
	toDepot, fromDepot []cost.Cost
	// roomiest is the greatest capacity in each kind.
	roomiest vrp.Load
	// timed says that something closes.
	timed bool
	// tracksAll says that there are shipments, and that pricing follows each of them aboard.
	tracksAll bool
	// leastTrips is a count of trips with stops that no plan is below.
	leastTrips int64
	// shortest is, by stop, a cost that no trip through it is below, or cost.None if no vehicle can serve it.
	shortest []cost.Cost
	// closest is, by stop, some others with the cost to each, the nearest first.
	closest [][]cost.Arc
	// closest, precedes and master are set by prepareRows. With no rules on order, precedes is nil.
	precedes [][]bool
	master   partition.Problem
}

type station struct{ node, place int32 }

func newModel(p *vrp.Problem, weight cost.Cost, g *prover) *model {
	m := &model{prover: g, Auditor: vrp.NewAuditor(p), weight: weight, hub: int32(len(p.Stops))}
	for stop, s := range p.Stops {
		m.firstStation = append(m.firstStation, int32(len(m.stations)))
		for _, place := range s.Places {
			m.stations = append(m.stations, station{int32(stop), place})
		}
		m.timed = m.timed || s.Window.Closes < vrp.Unlimited
	}
	m.anyDepot = int32(len(m.stations))
	m.firstStation, m.stations = append(m.firstStation, m.anyDepot), append(m.stations, station{m.hub, -1})
	m.toDepot = slices.Repeat([]cost.Cost{cost.None}, p.Costs.Rows)
	m.fromDepot = slices.Clone(m.toDepot)
	for _, depot := range p.Depots {
		m.stations = append(m.stations, station{m.hub, depot.Place})
		for place := range m.toDepot {
			m.toDepot[place] = min(m.toDepot[place], p.Costs.Between(place, int(depot.Place)))
			m.fromDepot[place] = min(m.fromDepot[place], p.Costs.Between(int(depot.Place), place))
		}
	}
	m.roomiest = make(vrp.Load, p.Kinds)
	for _, v := range p.Vehicles {
		m.stations = append(m.stations, station{m.hub, v.Start}, station{m.hub, v.End})
		for kind, room := range v.Capacity {
			m.roomiest[kind] = max(m.roomiest[kind], room)
		}
		m.timed = m.timed || v.Window.Closes < vrp.Unlimited
	}
	return m
}

func (m *model) depot(d int) int32 { return m.anyDepot + 1 + int32(d) }

func (m *model) start(vehicle int32) int32 { return m.depot(len(m.Depots)) + 2*vehicle }

func (m *model) end(vehicle int32) int32 { return m.start(vehicle) + 1 }

// vehicleOf takes a start or an end.
func (m *model) vehicleOf(station int32) int32 { return (station - m.start(0)) / 2 }

func (m *model) isDepot(station int32) bool { return station >= m.anyDepot && station < m.start(0) }

func (m *model) node(station int32) int32 { return m.stations[station].node }

func (m *model) required(stop int32) bool { return m.Stops[stop].Penalty == vrp.Required }

// leg is the cost between two stations, or cost.None. They are not both anyDepot.
func (m *model) leg(a, b int32) cost.Cost {
	from, to := m.stations[a].place, m.stations[b].place
	switch {
	case b == m.anyDepot:
		return m.toDepot[from]
	case to == vrp.Open:
		return 0
	case a == m.anyDepot:
		return m.fromDepot[to]
	}
	return m.Costs.Between(int(from), int(to))
}

// charge is what a leg adds to the objective. The first one of a route bears the fixed cost.
func (m *model) charge(from int32, leg cost.Cost) cost.Cost {
	if from >= m.start(0) {
		return m.weight*leg + m.Vehicles[m.vehicleOf(from)].FixedCost
	}
	return m.weight * leg
}

// class tells a vehicle's trips from its start from those from a depot.
func class(vehicle int32, fromDepot bool) int32 {
	if fromDepot {
		return 2*vehicle + 1
	}
	return 2 * vehicle
}

// column takes stations with a way from each to the next.
func (m *model) column(vehicle int32, stations []int32) *partition.Column {
	c := &partition.Column{Class: class(vehicle, m.isDepot(stations[0])), Detail: stations}
	c.Items = make([]int32, 0, len(stations)-2)
	for i, to := range stations[1:] {
		c.Cost = plus(c.Cost, m.charge(stations[i], m.leg(stations[i], to)))
		if to < m.anyDepot {
			c.Items = append(c.Items, m.node(to))
		}
	}
	return c
}

// mostRoutes is how many routes a kind of vehicle can have in a plan.
func mostRoutes(p *vrp.Problem, v *vrp.Vehicle) int64 {
	if v.Always {
		return int64(v.Count)
	}
	return int64(min(v.Count, len(p.Stops)))
}

// alone reports whether there is one vehicle in all.
func (m *model) alone() bool { return len(m.Vehicles) == 1 && m.Vehicles[0].Count == 1 }

// prepareRows states the rows that every model shares: how many vehicles start, that as many end, and how many
// trips there are.
func (m *model) prepareRows() {
	m.findClosest()
	if len(m.Before) > 0 {
		m.precedes = m.Rules.Closure()
	}
	for _, stop := range m.Stops {
		m.master.Penalties = append(m.master.Penalties, stop.Penalty)
	}
	add := func(lower, upper int64, form partition.Form) {
		m.master.Rows = append(m.master.Rows, &partition.Row{Form: form, Lower: lower, Upper: upper})
	}
	all, fleet := &terminals{lessEnd: -1}, int64(0)
	for i := range m.Vehicles {
		vehicle, least, most := int32(i), int64(0), mostRoutes(m.Problem, &m.Vehicles[i])
		if m.Vehicles[i].Always {
			least = 1
		}
		add(least, most, &terminals{starts: []int32{m.start(vehicle)}, lessEnd: -1})
		add(0, 0, &terminals{starts: []int32{m.start(vehicle)}, lessEnd: m.end(vehicle)})
		m.master.Most = append(m.master.Most, most, (most+int64(m.hub))*int64(min(len(m.Depots), 1)))
		all.starts, fleet = append(all.starts, m.start(vehicle)), fleet+most
	}
	if m.leastTrips > 0 && len(m.Depots) > 0 {
		add(1, max(fleet, 1), all)
	}
	add(m.leastTrips, max(m.leastTrips, int64(m.hub)), &trips{m})
}

func (m *model) ordered(a, b int32) bool { return m.precedes != nil && m.precedes[a][b] }
