package bound

import (
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// The first vertices of a graph: where trips begin, and the two where they may end.
const source, depotSink, endSink, terminalVertices = 0, 1, 2, 3

// The directions.
const forward, backward = 0, 1

// graph has a path for each trip of one class. A vertex is a station and the tracked shipments that are then aboard.
type graph struct {
	vehicle, class int32
	vertices       []vertex
	limit          packed
	// windows is by direction and vertex. Backwards, an amount is the limit less the most that it may be forwards.
	windows [2][]window
	// arcs is by effort and direction. Only the exact effort has them all.
	arcs [partition.Exact + 1][2]adjacency
	// half is the amount of the primary resource at which the two directions last met.
	half packed
}

type vertex struct {
	station, node int32
	aboard        uint64
}

type window struct{ least, most packed }

type adjacency struct {
	first []int32
	arcs  []arc
}

func (a *adjacency) from(vertex int32) []arc { return a.arcs[a.first[vertex]:a.first[vertex+1]] }

type arc struct {
	to int32
	// effort is the least that tries the arc.
	effort partition.Effort
	cost   cost.Cost
	use    packed
}

// detail is how much of the rules a graph follows along a path.
type detail uint8

const (
	// oneResource lets the others only rule out vertices and arcs.
	oneResource detail = iota
	allResources
	// shipmentsToo tracks as many as it can afford.
	shipmentsToo
)

// builder makes a graph.
type builder struct {
	*model
	*graph
	limits    *threshold.Set
	resources []resource
	// tracked is how many of the first shipments are. Loads and unloads have their bits, by stop.
	tracked        int
	loads, unloads []uint64
	index          map[vertex]int32
	// Needs says, by stop, whether some stop must come before it in its route, and leads whether after.
	needs, leads []bool
	shipped      vrp.Load
}

// graphs returns one for each class that has trips, or nil if they would have too many arcs or the run has ended.
func (m *model) graphs(limits *threshold.Set, near *neighbourhoods, detail detail) []*graph {
	tracked := 0
	if detail == shipmentsToo && len(m.Depots) == 0 {
		tracked = min(len(m.Shipments), 64)
	}
	for ; tracked > 0; tracked = tracked * 2 / 3 {
		if graphs := m.graphsTracking(limits, near, detail, tracked, limits.MostTrackingArcs); graphs != nil {
			m.tracksAll = tracked == len(m.Shipments)
			return graphs
		}
	}
	return m.graphsTracking(limits, near, detail, 0, limits.MostArcs)
}

func (m *model) graphsTracking(
	limits *threshold.Set, near *neighbourhoods, detail detail, tracked, room int,
) []*graph {
	b := &builder{
		model: m, limits: limits, tracked: tracked, loads: make([]uint64, m.hub+1), unloads: make([]uint64, m.hub+1),
		needs: make([]bool, m.hub), leads: make([]bool, m.hub), shipped: make(vrp.Load, m.Kinds),
	}
	for i, s := range m.Shipments {
		b.needs[s.To], b.leads[s.From] = true, true
		if i < tracked {
			b.loads[s.From] |= 1 << i
			b.unloads[s.To] |= 1 << i
		}
	}
	for first := int32(0); first < m.hub && m.precedes != nil; first++ {
		for second := range m.hub {
			if m.ordered(first, second) {
				b.needs[second], b.leads[first] = b.needs[second] || m.required(first), b.leads[first] || m.required(second)
			}
		}
	}
	graphs := []*graph{}
	for vehicle := range int32(len(m.Vehicles)) {
		for _, origin := range []int32{m.start(vehicle), m.anyDepot}[:1+min(len(m.Depots), 1)] {
			b.resources = m.resources(vehicle, detail, false)
			built := b.build(vehicle, origin, room)
			if built && detail == oneResource {
				b.keepPrimary()
				built = !b.hasFreeCycles(near)
			} else if built && b.hasFreeCycles(near) {
				b.resources = m.resources(vehicle, detail, true)
				built = b.build(vehicle, origin, room)
			}
			if !built {
				return nil
			}
			b.finish()
			graphs, room = append(graphs, b.graph), room-len(b.arcs[partition.Exact][forward].arcs)
		}
	}
	return graphs
}

// build finds the vertices and the forward arcs, unless they are more than there is room for.
func (b *builder) build(vehicle, origin int32, room int) bool {
	b.graph = &graph{vehicle: vehicle, class: class(vehicle, origin == b.anyDepot)}
	b.index = map[vertex]int32{}
	closed := false
	for i, r := range b.resources {
		closed = closed || r.limit < 0
		b.limit |= packed(max(r.limit, 0)>>r.shift()) << (i * fieldBits)
	}
	b.half = b.limit & primary / 2
	for _, station := range []int32{origin, b.anyDepot, b.end(vehicle)} {
		b.vertices = append(b.vertices, vertex{station: station, node: b.hub})
		b.windows[forward] = append(b.windows[forward], window{0, b.limit})
	}
	// plain is, by station, the vertex with nothing aboard, or 0 while that is unknown.
	plain, all := make([]int32, b.anyDepot), &b.arcs[partition.Exact][forward]
	for at := 0; at < len(b.vertices); at++ {
		all.first = append(all.first, int32(len(all.arcs)))
		if closed || at == depotSink || at == endSink {
			continue
		}
		from := b.vertices[at]
		for to := int32(0); to < b.anyDepot; to++ {
			stop := b.node(to)
			if !b.mayFollow(from, stop) {
				continue
			}
			next := vertex{to, stop, from.aboard&^b.unloads[stop] | b.loads[stop]}
			if next.aboard != 0 {
				b.connect(int32(at), b.vertexOf(next))
				continue
			} else if plain[to] == 0 {
				plain[to] = b.vertexOf(next)
			}
			b.connect(int32(at), plain[to])
		}
		b.connectSinks(int32(at))
		if len(all.arcs) > room || !b.Spend(int64(b.anyDepot)*int64(30+20*len(b.resources))) {
			return false
		}
	}
	all.first = append(all.first, int32(len(all.arcs)))
	return true
}

// atDepot reports whether a vehicle loses nothing by calling at a depot where it starts or ends. Only routes that do
// are then considered.
func (m *model) atDepot(station int32) bool {
	place := m.stations[station].place
	return slices.ContainsFunc(m.Depots, func(d vrp.Depot) bool {
		return d.Place == place && (d.Service == 0 || !m.timed) && m.Costs.Between(int(place), int(place)) == 0
	})
}

func (b *builder) mayFollow(from vertex, stop int32) bool {
	switch {
	case from.node == stop || b.unloads[stop]&^from.aboard != 0 || b.loads[stop]&from.aboard != 0:
		return false
	case from.station == b.start(b.vehicle):
		return !b.needs[stop] && !b.atDepot(from.station)
	case from.node == b.hub || b.precedes == nil:
		return true
	}
	return !b.ordered(stop, from.node) && !slices.ContainsFunc(b.Rules.Later[from.node], func(between int32) bool {
		return between < b.hub && b.required(between) && b.ordered(between, stop)
	})
}

func (b *builder) connectSinks(at int32) {
	from, fromStart := b.vertices[at], b.vertices[source].station != b.anyDepot
	if len(b.Depots) > 0 && from.station != b.anyDepot {
		b.connect(at, depotSink)
	}
	callsAtDepot := b.atDepot(b.start(b.vehicle)) || b.atDepot(b.end(b.vehicle)) || b.alone() && b.leastTrips > 1
	switch {
	case fromStart && callsAtDepot:
	case at == source && (!fromStart || b.Vehicles[b.vehicle].Always):
		b.connect(at, endSink)
	case at != source && from.aboard == 0 && !b.leads[from.node] && !b.atDepot(b.end(b.vehicle)):
		b.connect(at, endSink)
	}
}

// vertexOf returns a vertex's index, or -1 if no legal trip has it.
func (b *builder) vertexOf(v vertex) int32 {
	index, known := b.index[v]
	if !known {
		index = -1
		if w, legal := b.windowOf(v); legal {
			index = int32(len(b.vertices))
			b.vertices, b.windows[forward] = append(b.vertices, v), append(b.windows[forward], w)
		}
		b.index[v] = index
	}
	return index
}

func (b *builder) windowOf(v vertex) (w window, legal bool) {
	stop := &b.Stops[v.node]
	clear(b.shipped)
	for rest := v.aboard; rest != 0; rest &= rest - 1 {
		for kind, load := range b.Shipments[bits.TrailingZeros64(rest)].Load {
			b.shipped[kind] += load
		}
	}
	for kind, room := range b.Vehicles[b.vehicle].Capacity {
		if stop.Load[kind]+b.shipped[kind] > room {
			return w, false
		}
	}
	origin := b.vertices[source].station
	there, back := b.direct(origin, v.station), min(b.direct(v.station, b.anyDepot), b.direct(v.station, b.end(b.vehicle)))
	if cost.Plus(there, back) > b.Vehicles[b.vehicle].Range || b.earliestFinish(b.vehicle, v.station) == cost.None {
		return w, false
	}
	for i, r := range b.resources {
		least, most := r.use(origin, v.station, there), r.limit-r.use(v.station, b.anyDepot, back)
		if r.window != nil {
			opens, closes := r.window(stop, b.shipped)
			least, most = max(least, opens), min(most, closes)
		}
		if least > most {
			return w, false
		}
		w.least |= packed(least>>r.shift()) << (i * fieldBits)
		w.most |= packed(most>>r.shift()) << (i * fieldBits)
	}
	return w, b.canDeliver(v)
}

// canDeliver reports whether each shipment aboard can still arrive in time.
func (b *builder) canDeliver(v vertex) bool {
	stop := &b.Stops[v.node]
	for rest := v.aboard; rest != 0 && b.timed; rest &= rest - 1 {
		to, way := b.Shipments[bits.TrailingZeros64(rest)].To, cost.Cost(vrp.Unlimited)
		for s := b.firstStation[to]; s < b.firstStation[to+1]; s++ {
			way = min(way, b.direct(v.station, s))
		}
		if stop.Window.Opens+stop.Service+times(vrp.Time(way), b.Vehicles[b.vehicle].Pace) > b.Stops[to].Window.Closes {
			return false
		}
	}
	return true
}

func (b *builder) connect(from, to int32) {
	if to < 0 {
		return
	}
	tail, head := b.vertices[from].station, b.vertices[to].station
	leg, v := b.leg(tail, head), &b.Vehicles[b.vehicle]
	if leg > min(v.Range, v.MaxCost) {
		return
	}
	a := arc{to: to, effort: partition.Exact, cost: b.charge(tail, leg)}
	for i := range b.resources {
		r := &b.resources[i]
		use := r.use(tail, head, leg)
		if use > r.limit {
			return
		}
		a.use |= packed(use>>r.shift()) << (i * fieldBits)
	}
	if (b.windows[forward][from].least + a.use).within(b.windows[forward][to].most) {
		all := &b.arcs[partition.Exact][forward]
		all.arcs = append(all.arcs, a)
	}
}

// keepPrimary relaxes all other resources.
func (b *builder) keepPrimary() {
	b.limit &= primary
	for i, w := range b.windows[forward] {
		b.windows[forward][i] = window{w.least & primary, w.most & primary}
	}
	for i := range b.arcs[partition.Exact][forward].arcs {
		b.arcs[partition.Exact][forward].arcs[i].use &= primary
	}
}

// hasFreeCycles reports whether a path might go round and round, using nothing up and unhindered by neighbourhoods.
func (b *builder) hasFreeCycles(near *neighbourhoods) bool {
	all, groups := &b.arcs[partition.Exact][forward], unionfind.New(int(b.hub))
	for at := int32(terminalVertices); int(at) < len(b.vertices); at++ {
		for _, a := range all.from(at) {
			if a.use == 0 && a.to >= terminalVertices {
				groups.Join(b.vertices[at].node, b.vertices[a.to].node)
			}
		}
	}
	members := make([][]int32, b.hub)
	for stop := range b.hub {
		group := &members[groups.Find(stop)]
		if slices.ContainsFunc(*group, func(other int32) bool { return !near.has(stop, other) || !near.has(other, stop) }) {
			return true
		}
		*group = append(*group, stop)
	}
	return len(b.resources) == 0
}

// finish picks the arcs for the lesser efforts, and mirrors everything.
func (b *builder) finish() {
	all := &b.arcs[partition.Exact][forward]
	thorough := max(3*b.limits.NearArcs, min(b.limits.ThoroughArcs/len(b.vertices), len(b.vertices)))
	nearest := make([]cost.Arc, 0, thorough)
	for at, w := range b.windows[forward] {
		b.windows[backward] = append(b.windows[backward], window{b.limit - w.most, b.limit - w.least})
		arcs := all.from(int32(at))
		nearest = nearest[:0]
		for i, a := range arcs {
			head := b.vertices[a.to]
			if at == source || a.to < terminalVertices || b.unloads[head.node] != 0 {
				arcs[i].effort = partition.Quick
				continue
			}
			// Waiting that cannot be avoided counts as distance.
			from, pace := &b.Stops[b.vertices[at].node], b.Vehicles[b.vehicle].Pace
			wait := (b.Stops[head.node].Window.Opens - from.Window.Closes - from.Service) / pace
			distance := b.leg(b.vertices[at].station, head.station)
			nearest = cost.KeepCheapest(nearest, cost.Arc{To: int32(i), Cost: max(distance, (distance+cost.Cost(wait))/2)})
		}
		for rank, a := range nearest {
			arcs[a.To].effort = partition.Effort(min(rank/b.limits.NearArcs, 1))
		}
		b.Spend(int64(30 * len(arcs)))
	}
	for effort := range partition.Exact {
		some := &b.arcs[effort][forward]
		for at := range int32(len(b.vertices)) {
			some.first = append(some.first, int32(len(some.arcs)))
			for _, a := range all.from(at) {
				if a.effort <= effort {
					some.arcs = append(some.arcs, a)
				}
			}
		}
		some.first = append(some.first, int32(len(some.arcs)))
	}
	for effort := range b.arcs {
		b.arcs[effort][backward] = b.arcs[effort][forward].reversed()
	}
}

func (a *adjacency) reversed() adjacency {
	r := adjacency{make([]int32, len(a.first)), make([]arc, len(a.arcs))}
	for _, e := range a.arcs {
		r.first[e.to+1]++
	}
	for at := range len(r.first) - 1 {
		r.first[at+1] += r.first[at]
	}
	next := slices.Clone(r.first)
	for at := range int32(len(a.first) - 1) {
		for _, e := range a.from(at) {
			r.arcs[next[e.to]] = arc{at, e.effort, e.cost, e.use}
			next[e.to]++
		}
	}
	return r
}
