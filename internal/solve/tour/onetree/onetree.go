// Package onetree bounds a cycle's cost by Held and Karp's 1-trees (1971), for graphs too
// large for an LP to answer soon. Penalties on the nodes rise and fall until the cheapest
// 1-tree, a spanning tree of all nodes but the last plus that node's two cheapest edges,
// is as near a cycle as it gets. The bound is summed in exact integers.
package onetree

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/base/radix"
	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// meanWeight is the least weight of a cycle's mean edge, give or take a half.
const meanWeight = 1 << 12

// Ascent holds the penalties, and a sparse set of edges on which it works between checks against all edges.
type Ascent struct {
	graph     *tsp.Graph
	incumbent *tsp.Incumbent
	scale     int64   // weights are costs times this, so that penalties can be fractions of a unit
	perScale  float64 // a little over 1/scale
	edges     []tsp.Edge
	last      []tsp.Edge // the last node's edges
	penalties []int64
	// tree is the cheapest 1-tree of the sparse edges as of exactTree: by rising rank, and then the last node's two.
	tree []tsp.Edge
	// ranked is nil once the penalties or the edges have changed.
	ranked []tsp.Edge
}

// New returns an ascent, or nil if the costs are too large for it. The incumbent must hold a cycle.
func New(g *tsp.Graph, incumbent *tsp.Incumbent) *Ascent {
	cycle, length, _ := incumbent.Best()
	n := g.Len()
	if float64(length)*float64(n) > 1<<58 || length == 0 || n > 1<<nodeBits {
		return nil
	}
	a := &Ascent{graph: g, incumbent: incumbent, penalties: make([]int64, n), edges: make([]tsp.Edge, 0, len(g.Sparse)+n)}
	a.scale = max(1, meanWeight*int64(n)/int64(length))
	a.perScale = (1 + 1e-12) / float64(a.scale)
	around := numbered(cycle)
	for _, e := range g.Sparse {
		if !beside(around, e) {
			a.add(e)
		}
	}
	for _, e := range a.edgesOf(cycle) {
		a.add(e)
	}
	return a
}

// numbered gives each node's position in a cycle.
func numbered(cycle []int32) []int32 {
	positions := make([]int32, len(cycle))
	for i, node := range cycle {
		positions[node] = int32(i)
	}
	return positions
}

// beside reports whether an edge is in the cycle whose nodes have some positions.
func beside(positions []int32, e tsp.Edge) bool {
	apart := int(max(positions[e.A]-positions[e.B], positions[e.B]-positions[e.A]))
	return apart == 1 || apart == len(positions)-1
}

func (a *Ascent) edgesOf(cycle []int32) []tsp.Edge {
	edges := make([]tsp.Edge, len(cycle))
	for i, node := range cycle {
		next := cycle[(i+1)%len(cycle)]
		edges[i] = tsp.Edge{A: node, B: next, Cost: a.graph.Cost(node, next)}
	}
	return edges
}

func (a *Ascent) add(e tsp.Edge) {
	switch last := int32(a.graph.Len() - 1); {
	case e.Cost > a.incumbent.Length(): // in no cheaper cycle
	case e.A == last || e.B == last:
		a.last = append(a.last, e)
	default:
		a.edges = append(a.edges, e)
	}
}

// forced is the rank of an edge between mates.
const forced = math.MinInt64 / 4

// rank orders edges for the tree: by weight, but mates first.
func (a *Ascent) rank(e tsp.Edge) int64 {
	if e.Cost == 0 && a.graph.Nodes[e.A].Mate == e.B {
		return forced
	}
	return int64(e.Cost)*a.scale + a.penalties[e.A] + a.penalties[e.B]
}

// sortedBy returns edges by a rising key.
func sortedBy(edges []tsp.Edge, key func(tsp.Edge) int64) []tsp.Edge {
	items := make([]minheap.Item, len(edges))
	for i, e := range edges {
		items[i] = minheap.Item{Key: key(e), Value: int32(i)}
	}
	sorted := make([]tsp.Edge, len(edges))
	for i, item := range radix.Sorted(items) {
		sorted[i] = edges[item.Value]
	}
	return sorted
}

// exactTree finds the cheapest 1-tree of the sparse edges, and returns its value.
func (a *Ascent) exactTree() (value int64) {
	sets := unionfind.New(a.graph.Len())
	a.tree = slices.Grow(a.tree[:0], a.graph.Len())
	for _, e := range sortedBy(a.edges, a.rank) {
		if sets.Join(e.A, e.B) {
			a.tree = append(a.tree, e)
		}
	}
	a.tree = append(a.tree, sortedBy(a.last, a.rank)[:2]...)
	degrees := make([]int32, a.graph.Len())
	for _, e := range a.tree {
		value += int64(e.Cost) * a.scale
		degrees[e.A]++
		degrees[e.B]++
	}
	for node, degree := range degrees {
		value += a.penalties[node] * int64(degree-2)
	}
	return value
}

// Ranked lists the sparse edges by how much each would add to the 1-tree: Helsgaun's alpha-nearness (2000).
func (a *Ascent) Ranked() []tsp.Edge {
	if a.ranked != nil {
		return a.ranked
	}
	a.exactTree()
	line, last := a.lineUp(), int32(a.graph.Len()-1)
	second := a.rank(a.tree[len(a.tree)-1])
	// The tree goes ahead of the edges that tie with it.
	a.ranked = sortedBy(slices.Concat(sortedBy(a.edges, a.rank), sortedBy(a.last, a.rank)), func(e tsp.Edge) int64 {
		if e.A == last || e.B == last {
			return max(0, a.rank(e)-second)
		}
		return a.rank(e) - line.dearest(e.A, e.B)
	})
	return a.ranked
}
