package bound

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// flow is a fractional solution's arcs between nodes.
type flow struct {
	// out and either are by node: the arcs out of it, and the sum of both directions.
	out, either [][]share
	// visits is by node.
	visits []float64
	// leader is, by unvisited stop, the nearest visited one, and otherwise -1.
	leader []int32
}

type share struct {
	node  int32
	value float64
}

func (m *model) flowOf(solution []partition.Use) *flow {
	f := &flow{out: make([][]share, m.hub+1), either: make([][]share, m.hub+1), visits: make([]float64, m.hub+1)}
	add := func(shares *[]share, node int32, value float64) {
		if i := slices.IndexFunc(*shares, func(s share) bool { return s.node == node }); i >= 0 {
			(*shares)[i].value += value
		} else {
			*shares = append(*shares, share{node, value})
		}
	}
	for _, use := range solution {
		for i := 1; i < len(use.Detail); i++ {
			if a, b := m.node(use.Detail[i-1]), m.node(use.Detail[i]); a != b {
				add(&f.out[a], b, use.Value)
				add(&f.either[a], b, use.Value)
				add(&f.either[b], a, use.Value)
				f.visits[b] += use.Value
			}
		}
	}
	return f
}

// demand says how often a growing set of stops must be entered. Between entering and leaving, a vehicle calls at no
// depot: it takes aboard no more than a full load, and brings no more.
type demand struct {
	*model
	// shipments is, by stop, the required ones that it has a part in.
	shipments [][]*vrp.Shipment
	inside    []bool
	required  bool
	// leaving is the loads of the required stops and the shipments to other stops, and arriving those from others.
	leaving, arriving vrp.Load
}

func (d *demand) add(stop int32) {
	d.inside[stop] = true
	if d.model.required(stop) {
		d.required = true
		for kind, load := range d.Stops[stop].Load {
			d.leaving[kind] += load
		}
	}
	for _, s := range d.shipments[stop] {
		for kind, load := range s.Load {
			switch {
			case stop == s.From && d.inside[s.To]:
				d.arriving[kind] -= load
			case stop == s.From:
				d.leaving[kind] += load
			case d.inside[s.From]:
				d.leaving[kind] -= load
			default:
				d.arriving[kind] += load
			}
		}
	}
}

func (d *demand) entries() int64 {
	if !d.required {
		return 0
	}
	return max(1, d.tripsFor(d.leaving), d.tripsFor(d.arriving))
}

// leastViolation is what makes a cut worth adding.
const leastViolation = 0.02

// cut says that some stops are entered so many times more than their anchor, if that is not -1, is visited.
type cut struct {
	stops     []int32
	need      int64
	anchor    int32
	violation float64
}

// entryCuts finds sets of stops that are entered too seldom for their loads, or less often than one of them is visited.
func (m *model) entryCuts(solution []partition.Use, host partition.Host) (rows []*partition.Row) {
	const mostRows = 40
	f := m.flowOf(solution)
	found := slices.Concat(m.grownCuts(f, host), m.subtourCuts(f, host.Spend))
	slices.SortStableFunc(found, func(a, b cut) int { return cmp.Compare(b.violation, a.violation) })
	slices.SortStableFunc(found, func(a, b cut) int { return slices.Compare(a.stops, b.stops) })
	found = slices.CompactFunc(found, func(a, b cut) bool { return slices.Equal(a.stops, b.stops) })
	slices.SortStableFunc(found, func(a, b cut) int { return cmp.Compare(b.violation, a.violation) })
	for _, c := range found[:min(len(found), mostRows)] {
		upper := max(c.need, int64(len(c.stops)))
		rows = append(rows, &partition.Row{Form: m.entries(c.stops, c.anchor), Lower: c.need, Upper: upper})
	}
	return rows
}

// grownCuts grows a set from each stop, always by the stop that adds the fewest entries.
func (m *model) grownCuts(f *flow, host partition.Host) (found []cut) {
	const largest = 300
	d := &demand{model: m, shipments: make([][]*vrp.Shipment, m.hub), inside: make([]bool, m.hub+1)}
	for i, s := range m.Shipments {
		if m.required(s.From) || m.required(s.To) {
			d.shipments[s.From] = append(d.shipments[s.From], &m.Shipments[i])
			d.shipments[s.To] = append(d.shipments[s.To], &m.Shipments[i])
		}
	}
	attached := make([]float64, m.hub)
	for seed := range m.hub {
		clear(attached)
		clear(d.inside)
		d.required, d.leaving, d.arriving = false, make(vrp.Load, m.Kinds), make(vrp.Load, m.Kinds)
		var stops []int32
		best, frontier, entered, anchor, work := cut{violation: leastViolation}, []int32{seed}, 0.0, seed, 0
		for len(frontier) > 0 && len(stops) < largest && f.visits[seed] > 0 {
			pick := 0
			for i, stop := range frontier {
				if attached[stop]-f.visits[stop] > attached[frontier[pick]]-f.visits[frontier[pick]]+1e-9 {
					pick = i
				}
			}
			stop := frontier[pick]
			frontier, stops = slices.Delete(frontier, pick, pick+1), append(stops, stop)
			entered += f.visits[stop] - attached[stop]
			d.add(stop)
			for _, s := range f.either[stop] {
				if s.node != m.hub && !d.inside[s.node] {
					if attached[s.node] == 0 {
						frontier = append(frontier, s.node)
					}
					attached[s.node] += s.value
				}
			}
			if f.visits[stop] > f.visits[anchor] {
				anchor = stop
			}
			if need := d.entries(); float64(need)-entered > best.violation+1e-6 {
				best = cut{stops, need, -1, float64(need) - entered}
			} else if need == 0 && f.visits[anchor]-entered > best.violation+1e-6 {
				best = cut{stops, 0, anchor, f.visits[anchor] - entered}
			}
			work += 80 + 3*len(frontier)
		}
		if best.need > 1 && len(m.Shipments) > 0 {
			// One more stop could be a shipment's other end, and so lower the need.
			best.stops = slices.Sorted(slices.Values(best.stops))
			found = append(found, best)
		} else if best.stops != nil {
			best.stops = m.withUnvisited(f, best.stops)
			found = append(found, best)
		}
		if !host.Spend(int64(work) + int64(m.hub)) {
			return nil
		}
	}
	return found
}

// routeCuts are for columns that are whole routes. They also keep two ordered stops off different routes.
func (m *model) routeCuts(solution []partition.Use, host partition.Host) []*partition.Row {
	rows := m.entryCuts(solution, host)
	for a := int32(0); a < m.hub && m.precedes != nil; a++ {
		for b := range m.hub {
			if !m.ordered(a, b) || m.required(a) || m.required(b) {
				continue
			}
			sum := 0.0
			for _, use := range solution {
				sum += use.Value * float64(apart{a, b}.Coefficient(use.Column))
			}
			if sum > 1.01 {
				rows = append(rows, &partition.Row{Form: apart{a, b}, Upper: 1})
			}
			if !host.Spend(int64(20 * len(solution))) {
				return rows
			}
		}
	}
	return rows
}
