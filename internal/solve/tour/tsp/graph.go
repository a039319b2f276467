// Package tsp is the one form that local search and the bounds work on: a cheapest
// cycle through all nodes of an undirected graph, with some edges forced and some
// missing. Package tour reduces every ending and rule to it.
package tsp

import "github.com/gridtour/gridtour/internal/base/cost"

// Node says how a node meets the places of a cost table.
type Node struct {
	// Leave and Enter are the places at which edges leave and enter the node, or Nowhere.
	Leave, Enter int32
	// Mate is a node that every tour must have beside this one, at no cost, or Nowhere.
	Mate int32
	// ToAnywhere is the cost of the edge to a node that is entered from Anywhere.
	ToAnywhere cost.Cost
}

const (
	// Nowhere stands for no place or no node.
	Nowhere = -1
	// Anywhere, as Node.Enter, lets every node that can be left come to this one.
	Anywhere = -2
)

// Edge joins two nodes.
type Edge struct {
	A, B int32
	Cost cost.Cost
}

// Key is the same for both directions of an edge.
func (e Edge) Key() uint64 { return uint64(min(e.A, e.B))<<32 | uint64(max(e.A, e.B)) }

// Graph is for use by one goroutine; see Fork.
type Graph struct {
	Nodes []Node
	// Sparse lists the edges most likely to be in a good tour, mates included, cheapest first. Where
	// costs are symmetric they include a minimum spanning tree of the nodes, less one entered from Anywhere.
	Sparse []Edge
	dense  []cost.Cost // every edge's cost, or nil to ask the table
	table  cost.Table
	part
}

// Over builds the graph of some nodes on a table. It needs at least three nodes, and no two that
// leave, or enter, the same place. Up to mostDense nodes, it copies their costs out of a matrix.
func Over(table cost.Table, nodes []Node, mostDense int) *Graph {
	g := &Graph{Nodes: nodes, table: table}
	if _, stored := table.(*cost.Matrix); stored && len(nodes) <= mostDense {
		return Dense(nodes, func(a, b int32) cost.Cost { return g.fromTable(a, b, cost.None) })
	}
	g.Sparse = g.sparseFromTable()
	return g
}

// Dense builds a graph from the cost of each edge that is not between mates. It reads only the nodes' mates and
// whether they are entered from Anywhere.
func Dense(nodes []Node, between func(a, b int32) cost.Cost) *Graph {
	n := int32(len(nodes))
	g := &Graph{Nodes: nodes, dense: make([]cost.Cost, len(nodes)*len(nodes))}
	for a := range n {
		for b := range a {
			if nodes[a].Mate != b {
				c := between(a, b)
				g.dense[a*n+b], g.dense[b*n+a] = c, c
			}
		}
	}
	g.Sparse = g.sparseFromDense()
	return g
}

// Fork returns the same graph for use by another goroutine.
func (g *Graph) Fork() *Graph {
	if g.dense != nil {
		return g
	}
	return &Graph{Nodes: g.Nodes, Sparse: g.Sparse, table: g.table.Fork()}
}

// Stored reports whether every edge's cost is at hand.
func (g *Graph) Stored() bool { return g.dense != nil }

// Len is the number of nodes.
func (g *Graph) Len() int { return len(g.Nodes) }

// Cost is an edge's cost, or cost.None if it is missing.
func (g *Graph) Cost(a, b int32) cost.Cost { return g.CostBelow(a, b, cost.None) }

// CostBelow is an edge's cost if that is below limit, and otherwise some value from limit up to the cost.
func (g *Graph) CostBelow(a, b int32, limit cost.Cost) cost.Cost {
	if g.dense != nil {
		return g.dense[int(a)*len(g.Nodes)+int(b)]
	}
	if g.whole == nil {
		return g.fromTable(a, b, limit)
	}
	known := &g.known[int(a)*len(g.Nodes)+int(b)]
	if *known&exact == 0 && cost.Cost(*known>>1) < limit {
		g.learn(a, b, limit)
	}
	return cost.Cost(*known >> 1)
}

// Floor is cheap and never above an edge's cost. It may stop improving once it reaches enough.
func (g *Graph) Floor(a, b int32, enough cost.Cost) cost.Cost {
	if g.dense != nil {
		return g.dense[int(a)*len(g.Nodes)+int(b)]
	}
	if g.whole != nil {
		known := &g.known[int(a)*len(g.Nodes)+int(b)]
		if *known == 0 {
			*known = uint64(g.whole.Floor(g.members[a], g.members[b], enough)) << 1
		}
		return cost.Cost(*known >> 1)
	}
	from, to, fixed := g.places(a, b)
	if from < 0 {
		return fixed
	}
	return g.table.Floor(from, to, enough)
}

func (g *Graph) fromTable(a, b int32, limit cost.Cost) cost.Cost {
	from, to, fixed := g.places(a, b)
	if from < 0 {
		return fixed
	}
	if limit != cost.None {
		if floor := g.table.Floor(from, to, limit); floor >= limit {
			return floor
		}
	}
	return g.table.Between(from, to)
}

// places returns the table's entry for an edge, or a negative from and the edge's cost.
func (g *Graph) places(a, b int32) (from, to int, fixed cost.Cost) {
	first, second := &g.Nodes[a], &g.Nodes[b]
	if first.Mate == b {
		return Nowhere, Nowhere, 0
	}
	if first.Leave == Nowhere || second.Enter == Nowhere {
		first, second = second, first
	}
	switch {
	case first.Leave == Nowhere || second.Enter == Nowhere:
		return Nowhere, Nowhere, cost.None
	case second.Enter == Anywhere:
		return Nowhere, Nowhere, first.ToAnywhere
	}
	return int(first.Leave), int(second.Enter), 0
}

// Length is a cycle's cost, or cost.None if it uses a missing edge.
func (g *Graph) Length(cycle []int32) (total cost.Cost) {
	previous := cycle[len(cycle)-1]
	for _, node := range cycle {
		total = cost.Plus(total, g.Cost(previous, node))
		previous = node
	}
	return total
}

// Free reports whether an edge says nothing of how near its ends are: it joins mates, or ends an open route.
func (g *Graph) Free(e Edge) bool {
	return g.Nodes[e.A].Mate == e.B || g.Nodes[e.A].Enter == Anywhere || g.Nodes[e.B].Enter == Anywhere
}
