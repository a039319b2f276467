package rulecuts

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// network is a fractional solution as a directed graph of places.
type network struct {
	// arcs come in pairs: one of the solution, then its reverse with no capacity.
	arcs    []arc
	leaving [][]int32 // by vertex
	// leaders gives, for each vertex with no arcs, the nearest that has some.
	leaders []arc
	// Scratch for cut.
	residual []float64
	cameBy   []int32
	queue    []int32
	work     int64
}

type arc struct {
	from, to int32
	value    float64
}

func (n *network) add(from, to int32, value float64) {
	i := int32(len(n.arcs))
	n.arcs = append(n.arcs, arc{from, to, value}, arc{to, from, 0})
	n.leaving[from], n.leaving[to] = append(n.leaving[from], i), append(n.leaving[to], i+1)
}

// follow sets the leaders. Flow does not tell which side of a cut an unused place is on, and
// if it were not on the side of the places near it, the next solution would only move there.
func (n *network) follow(apart func(a, b int32) cost.Cost) {
	last := int32(len(n.leaving) - 1)
	for unused := range last {
		if len(n.leaving[unused]) > 0 {
			continue
		}
		leader, least := int32(0), cost.None
		for used := range last {
			if len(n.leaving[used]) > 0 && apart(used, unused) < least {
				leader, least = used, apart(used, unused)
			}
		}
		n.leaders = append(n.leaders, arc{from: leader, to: unused})
		n.work += 3 * int64(last)
	}
}

// role is a vertex's part in a cut.
type role int8

const (
	inner role = iota
	source
	sink
	barred
)

const unseen, root = -1, -2

// cut sends flow from the sources to the sinks, around the barred vertices, until it reaches
// 1. If it cannot, it reports true and gives every inner vertex a side: near for
// those that flow could still join to that side, and the other for the rest.
func (n *network) cut(roles []role, near role) bool {
	const enough = 1 - cuts.LeastViolation
	n.residual = n.residual[:0]
	for _, a := range n.arcs {
		n.residual = append(n.residual, a.value)
	}
	// From the sinks, the search runs against the arcs.
	var flip int32
	if near == sink {
		flip = 1
	}
	n.queue, n.cameBy = n.queue[:0], n.cameBy[:0]
	for vertex, r := range roles {
		n.cameBy = append(n.cameBy, unseen)
		if r == near {
			n.cameBy[vertex] = root
			n.queue = append(n.queue, int32(vertex))
		}
	}
	roots := len(n.queue)
	for flow := 0.0; flow < enough; {
		found := n.search(roles, roots, flip)
		if found < 0 {
			for _, a := range n.leaders {
				if roles[a.to] == inner && n.cameBy[a.from] != unseen && roles[a.from] != source+sink-near {
					roles[a.to] = near
				}
			}
			for vertex, r := range roles {
				if r == inner && n.cameBy[vertex] != unseen {
					roles[vertex] = near
				} else if r == inner {
					roles[vertex] = source + sink - near
				}
			}
			return true
		}
		push := enough
		for i := n.cameBy[found]; i != root; i = n.cameBy[n.arcs[i].from] {
			push = min(push, n.residual[i^flip])
		}
		for i := n.cameBy[found]; i != root; i = n.cameBy[n.arcs[i].from] {
			n.residual[i^flip] -= push
			n.residual[i^flip^1] += push
		}
		flow += push
	}
	return false
}

// search returns a vertex of the far side that flow can reach, or -1. The queue starts with the near side's.
func (n *network) search(roles []role, roots int, flip int32) int32 {
	for _, vertex := range n.queue[roots:] {
		n.cameBy[vertex] = unseen
	}
	n.queue = n.queue[:roots]
	n.work += int64(2*len(roles) + 2*len(n.arcs))
	for head := 0; head < len(n.queue); head++ {
		for _, i := range n.leaving[n.queue[head]] {
			to := n.arcs[i].to
			if n.cameBy[to] != unseen || roles[to] == barred || n.residual[i^flip] <= cuts.Epsilon {
				continue
			}
			n.cameBy[to] = i
			n.queue = append(n.queue, to)
			if roles[to] != inner {
				return to
			}
		}
	}
	return -1
}

// crossing is the value of the arcs from sources to sinks.
func (n *network) crossing(roles []role) (total float64) {
	for i := 0; i < len(n.arcs); i += 2 {
		if a := n.arcs[i]; roles[a.from] == source && roles[a.to] == sink {
			total += a.value
		}
	}
	n.work += int64(len(n.arcs))
	return total
}
