package tsp

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// part is how a graph of a few nodes reads its costs from a larger one.
type part struct {
	whole   *Graph
	members []int32
	// known is by pair: twice a floor on its cost, plus one if that is the cost.
	known []uint64
}

const exact = 1

// Restrict makes g the graph of some members of another, numbered in that order, with mates of their own. It has no
// sparse edges, cannot be forked, and reuses g's memory, which is quadratic in the members.
func (g *Graph) Restrict(whole *Graph, members, mates []int32) {
	n := len(members)
	known := slices.Grow(g.known[:0], n*n)[:n*n]
	clear(known)
	*g = Graph{Nodes: g.Nodes[:0], part: part{whole, members, known}}
	for i, mate := range mates {
		g.Nodes = append(g.Nodes, Node{Mate: mate})
		if mate != Nowhere {
			known[i*n+int(mate)] = exact
		}
	}
}

// learn finds a pair's cost, or a floor on it that is no less than limit.
func (p *part) learn(a, b int32, limit cost.Cost) {
	c := p.whole.CostBelow(p.members[a], p.members[b], limit)
	known := uint64(c) << 1
	if c < limit {
		known |= exact
	}
	p.known[int(a)*len(p.members)+int(b)], p.known[int(b)*len(p.members)+int(a)] = known, known
}
