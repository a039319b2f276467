package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// far stands for cost.None. It is above every budget, and a few of it can be added.
const far = cost.Limit

// model is a problem laid out for the search. Its nodes are the stops, then the depots, then the terminal, which
// stands for every start and end.
type model struct {
	*vrp.Problem
	nodes    []node
	vehicles []vehicle
	// firstDepot and terminal are nodes.
	firstDepot, terminal int32

	// windowed, ranged and profiled say whether routes keep times, drains and loads for each call. Where they do
	// not, sums over the route decide what is legal.
	windowed, ranged, profiled bool
	// optional says whether some stop may be left out.
	optional bool

	neighbours [][]cost.Arc // by stop, made when first needed
	ties
	network
	// work is all that has been done, in about nanoseconds.
	work int64
}

// node is a stop, or a depot or the terminal dressed as one.
type node struct {
	vrp.Stop
	// size is the first kind of load.
	size int64
	// barred is by vehicle, or nil if none is.
	barred []bool
	// bundle lists the stops that shipments join to this one, itself included: all are served, or none. The group
	// lists those that any rules join to it. Each is nil for a stop on its own.
	bundle, group []int32
	links         []link
}

func (n *node) bars(v *vehicle) bool { return n.barred != nil && n.barred[v.index] }

// vehicle is a kind of vehicle.
type vehicle struct {
	vrp.Vehicle
	index int32
	lag   vrp.Time
	// rate is the energy of a unit of cost, and fee that of having a route.
	rate, fee cost.Cost
	perRate   float64
	// hops are those of network.hops for its range.
	hops [][]hop
	// routes counts those made for it so far.
	routes int
}

func newModel(p *vrp.Problem, lags []vrp.Time) *model {
	m := &model{Problem: p, firstDepot: int32(len(p.Stops)), terminal: int32(len(p.Stops) + len(p.Depots))}
	m.profiled = p.Kinds > 0 && len(p.Depots)+len(p.Shipments) > 0
	m.neighbours = make([][]cost.Arc, len(p.Stops))
	m.layVehicles(lags)
	m.layNodes()
	m.layTies()
	m.layNetwork()
	for i := range p.Stops {
		m.optional = m.optional || m.nodes[i].Penalty != vrp.Required
	}
	return m
}

func (m *model) layVehicles(lags []vrp.Time) {
	m.vehicles = make([]vehicle, len(m.Vehicles))
	for i, given := range m.Vehicles {
		v := vehicle{Vehicle: given, index: int32(i), rate: 1, fee: given.FixedCost}
		if m.Objective == vrp.Longest {
			v.rate, v.fee = cost.Cost(v.Pace), 0
		}
		v.perRate = 1 / float64(v.rate)
		if lags != nil {
			v.lag = lags[i]
		}
		if len(m.Depots) == 0 {
			v.MaxCost, v.Range = min(v.MaxCost, v.Range), vrp.Unlimited
		}
		m.ranged = m.ranged || v.Range < vrp.Unlimited
		m.vehicles[i] = v
	}
}

func (m *model) layNodes() {
	always := vrp.Window{Closes: vrp.Unlimited}
	m.nodes = slices.Repeat([]node{{Stop: vrp.Stop{Load: make(vrp.Load, m.Kinds), Window: always}}}, int(m.terminal)+1)
	for i, stop := range m.Stops {
		n := &m.nodes[i]
		n.Stop = stop
		m.windowed = m.windowed || stop.Window != always
		if m.Kinds > 0 {
			n.size = stop.Load[0]
		}
		if stop.Vehicles != nil {
			n.barred = slices.Repeat([]bool{true}, len(m.Vehicles))
			for _, v := range stop.Vehicles {
				n.barred[v] = false
			}
		}
	}
	for i, depot := range m.Depots {
		m.nodes[int(m.firstDepot)+i].Service = depot.Service
	}
}

func (m *model) isStop(node int32) bool { return node < m.firstDepot }

// between is the cost from a place to another, or to vrp.Open.
func (m *model) between(from, to int32) cost.Cost {
	if to == vrp.Open {
		return 0
	}
	return min(m.Costs.Between(int(from), int(to)), far)
}

// star is the costs into and out of one place.
type star struct {
	into, outOf []cost.Cost
	stride      int
}

// starOf reads along the place's row if it can, and else down its column.
func (m *model) starOf(place int32) star {
	row := m.Costs.Row(int(place))
	if m.Symmetric {
		return star{row, row, 1}
	}
	return star{m.Costs.Values[place:], row, m.Costs.Columns}
}

func (s *star) from(place int32) cost.Cost { return min(s.into[int(place)*s.stride], far) }

func (s *star) to(place int32) cost.Cost {
	if uint(place) >= uint(len(s.outOf)) { // vrp.Open
		return 0
	}
	return min(s.outOf[place], far)
}

// near lists the stops nearest to one, in either direction. It comes first itself.
func (m *model) near(stop int32) []cost.Arc {
	const most = 64
	if m.neighbours[stop] != nil {
		return m.neighbours[stop]
	}
	near := append(make([]cost.Arc, 0, min(most, len(m.Stops))), cost.Arc{To: stop})
	if places := m.nodes[stop].Places; len(places) > 0 {
		costs := m.starOf(places[0])
		for other := range m.firstDepot {
			if places := m.nodes[other].Places; other != stop && len(places) > 0 {
				near = cost.KeepCheapest(near, cost.Arc{To: other, Cost: min(costs.from(places[0]), costs.to(places[0]))})
			}
		}
	}
	m.work += int64(8*len(m.Stops) + len(near)*len(near)/2)
	m.neighbours[stop] = near
	return near
}
