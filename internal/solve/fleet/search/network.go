package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

const (
	// nearDepots is how many depots are tried next to a place.
	nearDepots = 4
	noDepot    = -1
)

// network knows the ways to, from and among the depots. Each is found when first needed.
type network struct {
	// outbound and inbound list, by place, the nearest depots from it and to it.
	outbound, inbound [][]cost.Arc
	// hops has, by range and then by depot, the best ways to all depots.
	hops map[cost.Cost][][]hop
	// hurried prefers quick ways to cheap ones.
	hurried bool
}

// chain is a way between two places that calls at the depots from first to last, or at none if first is noDepot.
type chain struct {
	cost        cost.Cost
	service     vrp.Time
	first, last int32
}

// hop is a way from one depot to another, with the services of both, and the depot before its last.
type hop struct {
	cost     cost.Cost
	service  vrp.Time
	previous int32
}

func (m *model) layNetwork() {
	if len(m.Depots) > 0 {
		m.outbound, m.inbound = make([][]cost.Arc, m.Costs.Rows), make([][]cost.Arc, m.Costs.Rows)
		m.hops = map[cost.Cost][][]hop{}
	}
}

// depotsFrom lists the nearest depots from a place, some of which may be far.
func (m *model) depotsFrom(place int32) []cost.Arc {
	if m.outbound[place] == nil {
		m.listDepots(place)
	}
	return m.outbound[place]
}

// depotsTo lists the nearest depots to a place, some of which may be far.
func (m *model) depotsTo(place int32) []cost.Arc {
	if m.inbound[place] == nil {
		m.listDepots(place)
	}
	return m.inbound[place]
}

func (m *model) listDepots(place int32) {
	out, in := make([]cost.Arc, 0, nearDepots), make([]cost.Arc, 0, nearDepots)
	for i, depot := range m.Depots {
		out = cost.KeepCheapest(out, cost.Arc{To: int32(i), Cost: m.between(place, depot.Place)})
		in = cost.KeepCheapest(in, cost.Arc{To: int32(i), Cost: m.between(depot.Place, place)})
	}
	m.outbound[place], m.inbound[place] = out, in
	m.work += int64(100 + 10*len(m.Depots))
}

// effort ranks ways.
func (m *model) effort(v *vehicle, c cost.Cost, service vrp.Time) float64 {
	if m.hurried {
		return float64(c) + float64(service)/float64(v.Pace)
	}
	return float64(c)
}

// hopBetween returns the best way between two depots with no leg beyond a vehicle's range. Its cost may be far.
func (m *model) hopBetween(v *vehicle, from, to int32) hop {
	if from == to {
		return hop{0, m.Depots[from].Service, noDepot}
	}
	if v.hops == nil {
		if m.hops[v.Range] == nil {
			m.hops[v.Range] = make([][]hop, len(m.Depots))
		}
		v.hops = m.hops[v.Range]
	}
	if v.hops[from] == nil {
		v.hops[from] = m.hopsFrom(v, from)
	}
	return v.hops[from][to]
}

// hopsFrom is Dijkstra's method on the depots.
func (m *model) hopsFrom(v *vehicle, from int32) []hop {
	hops, done := slices.Repeat([]hop{{cost: far}}, len(m.Depots)), make([]bool, len(m.Depots))
	better := func(a, b hop) bool { return m.effort(v, a.cost, a.service) < m.effort(v, b.cost, b.service) }
	hops[from] = hop{0, m.Depots[from].Service, noDepot}
	for at := from; at != noDepot; {
		done[at] = true
		next := int32(noDepot)
		for i, depot := range m.Depots {
			if done[i] {
				continue
			}
			leg := m.between(m.Depots[at].Place, depot.Place)
			if h := (hop{hops[at].cost + leg, hops[at].service + depot.Service, at}); leg <= v.Range && better(h, hops[i]) {
				hops[i] = h
			}
			if hops[i].cost < far && (next == noDepot || better(hops[i], hops[next])) {
				next = int32(i)
			}
		}
		at = next
		m.work += int64(5 * len(m.Depots))
	}
	return hops
}

// appendChain adds a chain's calls.
func (m *model) appendChain(calls []call, v *vehicle, c chain) []call {
	if c.first == noDepot {
		return calls
	}
	begin := len(calls)
	for depot := c.last; depot != noDepot; depot = m.hopBetween(v, c.first, depot).previous {
		calls = append(calls, call{node: m.firstDepot + depot, place: m.Depots[depot].Place})
	}
	slices.Reverse(calls[begin:])
	return calls
}
