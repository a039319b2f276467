package bound

import (
	"slices"
)

// network is a flow as capacities. Its edges come in pairs: an arc, and then its reverse with no capacity.
type network struct {
	edges    []share
	leaving  [][]int32
	residual []float64
	cameBy   []int32
	queue    []int32
	work     int64
}

func newNetwork(f *flow) *network {
	n := &network{leaving: make([][]int32, len(f.out)), cameBy: make([]int32, len(f.out))}
	for from, out := range f.out {
		for _, to := range out {
			edge := int32(len(n.edges))
			n.edges = append(n.edges, to, share{int32(from), 0})
			n.leaving[from], n.leaving[to.node] = append(n.leaving[from], edge), append(n.leaving[to.node], edge+1)
		}
	}
	return n
}

const unseen = -1

// cut sends flow from one node to another, around some barred ones, until there is enough. If there cannot be, it
// returns the flow and the least set around the sink that lets no more in. That set is good until the next call.
func (n *network) cut(from, to int32, barred []int32, enough float64) (flow float64, sinkSide []int32) {
	n.residual = n.residual[:0]
	for _, e := range n.edges {
		n.residual = append(n.residual, e.value)
	}
	for flow < enough {
		if !n.searchBack(from, to, barred) {
			return flow, n.queue
		}
		push := enough
		for at := from; at != to; at = n.edges[n.cameBy[at]].node {
			push = min(push, n.residual[n.cameBy[at]])
		}
		for at := from; at != to; at = n.edges[n.cameBy[at]].node {
			n.residual[n.cameBy[at]] -= push
			n.residual[n.cameBy[at]^1] += push
		}
		flow += push
	}
	return flow, nil
}

// searchBack gives each node that it finds its edge towards the sink, and reports whether it found the source.
func (n *network) searchBack(from, to int32, barred []int32) bool {
	for node := range n.cameBy {
		n.cameBy[node] = unseen
	}
	for _, node := range barred {
		n.cameBy[node] = 0
	}
	n.queue, n.cameBy[to] = append(n.queue[:0], to), 0
	n.work += int64(len(n.cameBy) + 3*len(n.edges))
	for head := 0; head < len(n.queue); head++ {
		for _, back := range n.leaving[n.queue[head]] {
			if node := n.edges[back].node; n.cameBy[node] == unseen && n.residual[back^1] > 1e-6 {
				n.cameBy[node], n.queue = back^1, append(n.queue, node)
				if node == from {
					return true
				}
			}
		}
	}
	return false
}

// subtourCuts finds, for each stop, the set around it that is least entered, if that is less often than the stop is
// visited (Fischetti, Salazar and Toth 1998).
func (m *model) subtourCuts(f *flow, spend func(int64) bool) (found []cut) {
	n := newNetwork(f)
	for stop := range m.hub {
		entered, stops := n.cut(m.hub, stop, nil, f.visits[stop]-leastViolation)
		if stops != nil {
			stops = m.withUnvisited(f, stops)
			c := cut{stops, 0, stop, f.visits[stop] - entered}
			if slices.ContainsFunc(stops, m.required) {
				c.need, c.anchor = 1, -1
			}
			found = append(found, c)
		}
		if !spend(n.work) {
			return nil
		}
		n.work = 0
	}
	return found
}

// withUnvisited adds to some stops each unvisited one that is nearer to them than to any other visited one. The next
// solution would otherwise only move there.
func (m *model) withUnvisited(f *flow, stops []int32) []int32 {
	if f.leader == nil {
		f.leader = slices.Repeat([]int32{-1}, int(m.hub))
		for stop := range m.hub {
			for _, other := range m.closest[stop] {
				if f.visits[stop] == 0 && f.visits[other.To] > 0 {
					f.leader[stop] = other.To
					break
				}
			}
		}
	}
	all := slices.Sorted(slices.Values(stops))
	for stop, leader := range f.leader {
		if _, led := slices.BinarySearch(all[:len(stops)], leader); led {
			all = append(all, int32(stop))
		}
	}
	slices.Sort(all)
	return all
}
