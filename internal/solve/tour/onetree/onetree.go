// Package onetree bounds a cycle's cost by Held and Karp's 1-trees (1971), for graphs too
// large for an LP to answer soon. Penalties on the nodes rise and fall until the cheapest
// 1-tree, a spanning tree of all nodes but the last plus that node's two cheapest edges,
// is as near a cycle as it gets. All sums are exact integers.
package onetree

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Ascent holds the penalties, and a sparse set of edges on which it works between checks against all edges.
type Ascent struct {
	graph     *tsp.Graph
	incumbent *tsp.Incumbent
	scale     int64 // weights are costs times this, so that penalties can be fractions of a unit
	edges     []tsp.Edge
	last      []tsp.Edge // the last node's edges
	penalties []int64
	// Set by spanTree.
	tree    []tsp.Edge
	degrees []int32
	// Scratch.
	keys, spare []uint64
	sets        unionfind.Sets
	// The volume algorithm's state.
	direction []float64
	boldness  float64
}

// New returns an ascent, or nil if the costs are too large for it. The incumbent must hold a cycle.
func New(g *tsp.Graph, incumbent *tsp.Incumbent) *Ascent {
	cycle, length, _ := incumbent.Best()
	n := g.Len()
	if float64(length)*float64(n) > 1<<58 || length == 0 {
		return nil
	}
	a := &Ascent{
		graph: g, incumbent: incumbent, penalties: make([]int64, n), degrees: make([]int32, n),
		direction: make([]float64, n), boldness: 0.3,
	}
	a.scale = max(1, 1<<12*int64(n)/int64(length))
	edges := slices.Clone(g.Sparse)
	for i, node := range cycle {
		edges = append(edges, tsp.Edge{A: node, B: cycle[(i+1)%n], Cost: g.Cost(node, cycle[(i+1)%n])})
	}
	for _, e := range tsp.Distinct(edges) {
		a.add(e)
	}
	return a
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

func (a *Ascent) weight(e tsp.Edge) int64 {
	return int64(e.Cost)*a.scale + a.penalties[e.A] + a.penalties[e.B]
}

// forced is the rank of an edge between mates.
const forced = math.MinInt64 / 4

// rank orders edges for the tree: by weight, but mates first.
func (a *Ascent) rank(e tsp.Edge) int64 {
	if e.Cost == 0 && a.graph.Nodes[e.A].Mate == e.B {
		return forced
	}
	return a.weight(e)
}

func (a *Ascent) byRank(x, y tsp.Edge) int { return cmp.Compare(a.rank(x), a.rank(y)) }

// spanTree finds the cheapest 1-tree of the sparse edges, which must be sorted by rank, and returns its value.
func (a *Ascent) spanTree(sorted func(i int) tsp.Edge) (value int64) {
	a.sets.Reset(a.graph.Len())
	a.tree = a.tree[:0]
	for i := 0; i < len(a.edges) && len(a.tree) < a.graph.Len()-2; i++ {
		if e := sorted(i); a.sets.Join(e.A, e.B) {
			a.tree = append(a.tree, e)
		}
	}
	for place := range 2 {
		least := place
		for i := place + 1; i < len(a.last); i++ {
			if a.rank(a.last[i]) < a.rank(a.last[least]) {
				least = i
			}
		}
		a.last[place], a.last[least] = a.last[least], a.last[place]
	}
	a.tree = append(a.tree, a.last[:2]...)
	clear(a.degrees)
	for _, e := range a.tree {
		value += int64(e.Cost) * a.scale
		a.degrees[e.A]++
		a.degrees[e.B]++
	}
	for node, degree := range a.degrees {
		value += a.penalties[node] * int64(degree-2)
	}
	return value
}

func (a *Ascent) exactTree() int64 {
	slices.SortFunc(a.edges, a.byRank)
	return a.spanTree(func(i int) tsp.Edge { return a.edges[i] })
}

// roughTree is a quicker tree that may miss the cheapest by a little: it sorts ranks cut to 22 bits, by radix.
func (a *Ascent) roughTree() int64 {
	const digit, mean = 11, 1 << 12
	unit := max(1, int64(a.incumbent.Length())*a.scale/int64(a.graph.Len())/mean)
	inverse := 1 / float64(unit)
	a.keys = a.keys[:0]
	a.spare = slices.Grow(a.spare[:0], len(a.edges))[:len(a.edges)]
	var starts [2][1<<digit + 1]int32
	for i, e := range a.edges {
		key := uint64(max(0, min(int64(float64(a.rank(e))*inverse)+1<<(2*digit-1), 1<<(2*digit)-1)))
		a.keys = append(a.keys, key<<32|uint64(i))
		starts[0][key%(1<<digit)+1]++
		starts[1][key>>digit+1]++
	}
	for pass := range starts {
		start := &starts[pass]
		for value := range 1 << digit {
			start[value+1] += start[value]
		}
		for _, key := range a.keys {
			value := key >> (32 + digit*pass) % (1 << digit)
			a.spare[start[value]] = key
			start[value]++
		}
		a.keys, a.spare = a.spare, a.keys
	}
	return a.spanTree(func(i int) tsp.Edge { return a.edges[uint32(a.keys[i])] })
}

// Climb takes steps of the volume algorithm (Barahona and Anbil 2000), and keeps the best penalties. After each
// it reports the work done.
func (a *Ascent) Climb(ctx context.Context, steps int, rest func(work int64)) {
	const freshness, patience, bolder, meeker = 0.05, 20, 1.1, 0.66
	best, bestValue := slices.Clone(a.penalties), a.roughTree()
	for failures := 0; steps > 0 && ctx.Err() == nil; steps-- {
		var norm float64
		for node, degree := range a.degrees {
			a.direction[node] += freshness * (float64(degree-2) - a.direction[node])
			norm += a.direction[node] * a.direction[node]
		}
		limit := int64(a.incumbent.Length()) * a.scale
		step := a.boldness * float64(limit-bestValue) / max(norm, 1)
		for node, direction := range a.direction {
			a.penalties[node] = max(-limit, min(best[node]+int64(step*direction), limit))
		}
		if value := a.roughTree(); value > bestValue {
			bestValue, failures, a.boldness = value, 0, min(2, a.boldness*bolder)
			copy(best, a.penalties)
		} else {
			failures++
		}
		if failures >= patience {
			failures, a.boldness = 0, a.boldness*meeker
		}
		rest(15 * int64(len(a.edges)))
	}
	a.penalties = best
}
