package cuts

import (
	"context"
	"math/rand/v2"

	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Separator searches for cuts. It is scratch memory for one goroutine.
type Separator struct {
	graph  shrunk
	Random *rand.Rand
	// Scratch for maximum adjacency orders.
	edges     []tsp.Edge
	incidence tsp.Incidence
	heap      minheap.Heap
	decoder   decoder
	// Work counts the effort so far, in about nanoseconds.
	Work int64
}

// NewSeparator returns a separator whose random choices follow a seed.
func NewSeparator(seed uint64) *Separator { return &Separator{Random: rand.New(rand.NewPCG(seed, 1))} }

// Subtours returns violated subtour cuts: if thorough, at least one if there is any and ctx lasts. It
// shrinks edges that no cheapest cut needs: by Padberg and Rinaldi's test (1990), and by
// Nagamochi and Ibaraki's (1992) when that one stalls.
func (f *Separator) Subtours(ctx context.Context, s *Support, thorough bool) (found []*Cut) {
	const quickOrders = 4
	g := &f.graph
	g.load(s, nil)
	report := func(set []int32) { found = append(found, Subtour(smallerSide(set, s.Nodes))) }
	for orders := 0; len(g.alive) > 2 && len(g.bonds) > 0 && (thorough || orders < quickOrders) && ctx.Err() == nil; {
		f.Work += int64(40 * len(g.bonds))
		known := int32(len(g.clusters))
		if merges := g.mergeSafely(); merges == 0 {
			f.mergeInseparable(report)
			orders++
		}
		g.rebuild()
		for _, id := range g.alive {
			if c := g.clusters[id]; id >= known && c.degree < 2-LeastViolation && len(g.alive) > 1 {
				report(g.members(make([]int32, 0, c.size), id))
			}
		}
	}
	return found
}

// mergeSafely merges each vertex, at most once, into a neighbour that holds half its degree.
func (g *shrunk) mergeSafely() (merges int) {
	// Pairs, rather than whole chains, so that each small cut on the way is seen.
	busy := make([]bool, len(g.alive))
	for _, b := range g.bonds {
		if !busy[b.a] && !busy[b.b] && 2*b.value >= min(g.degree(b.a), g.degree(b.b))-Epsilon {
			busy[b.a], busy[b.b] = true, true
			g.merge(b.a, b.b)
			merges++
		}
	}
	return merges
}

// mergeInseparable orders the vertices by maximum adjacency, reports the prefix that is
// the most violated cut, and merges vertices that no violated cut separates.
func (f *Separator) mergeInseparable(report func(set []int32)) {
	const keyScale = -1 << 40
	g := &f.graph
	f.edges = f.edges[:0]
	for _, b := range g.bonds {
		f.edges = append(f.edges, tsp.Edge{A: b.a, B: b.b})
	}
	f.incidence.Index(len(g.alive), f.edges)
	f.Work += int64(60 * len(g.bonds))
	attached, placed := make([]float64, len(g.alive)), make([]bool, len(g.alive))
	var order []int32
	var inseparable []bond
	cut, least, leastCount := 0.0, 2-LeastViolation, 0
	for f.heap = append(f.heap[:0], minheap.Item{Value: g.bonds[f.Random.IntN(len(g.bonds))].a}); len(f.heap) > 0; {
		vertex := f.heap.Pop().Value
		if placed[vertex] {
			continue
		}
		placed[vertex] = true
		order = append(order, vertex)
		cut += g.degree(vertex) - 2*attached[vertex]
		if cut < least && len(order) > 1 && len(order) < len(g.alive)-1 {
			least, leastCount = cut, len(order)
		}
		for _, link := range f.incidence.At(vertex) {
			if !placed[link.To] {
				attached[link.To] += g.bonds[link.Edge].value
				if attached[link.To] >= 2-LeastViolation {
					inseparable = append(inseparable, g.bonds[link.Edge])
				}
				f.heap.Push(int64(attached[link.To]*keyScale), link.To)
			}
		}
	}
	if leastCount > 0 {
		var set []int32
		for _, vertex := range order[:leastCount] {
			set = g.members(set, g.alive[vertex])
		}
		report(set)
	}
	// The last vertex alone is a cheapest cut between the last two, and has been seen.
	g.merge(order[len(order)-1], order[len(order)-2])
	for _, b := range inseparable {
		g.merge(b.a, b.b)
	}
}
