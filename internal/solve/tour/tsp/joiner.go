package tsp

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// joiner finds the nearest of some nodes by Dijkstra's method over the sparse edges, and so looks only at those nearby.
type joiner struct {
	graph     *Graph
	incidence Incidence
	heap      minheap.Heap
	// reached is by node: the latest search that came there, and at what cost.
	reached []cost.Arc
	search  int32
}

func newJoiner(g *Graph) *joiner {
	j := &joiner{graph: g, reached: make([]cost.Arc, g.Len())}
	j.incidence.Index(g.Len(), g.Sparse)
	return j
}

// nearest returns a wanted node to which another has an edge, or Nowhere if the sparse edges lead to none.
func (j *joiner) nearest(from int32, wanted []bool) int32 {
	j.search++
	j.heap, j.reached[from] = append(j.heap[:0], minheap.Item{Value: from}), cost.Arc{To: j.search}
	for len(j.heap) > 0 {
		top := j.heap.Pop()
		node, sofar := top.Value, cost.Cost(top.Key)
		if sofar > j.reached[node].Cost || j.graph.Nodes[node].Enter == Anywhere {
			continue
		}
		if wanted[node] && j.graph.Floor(from, node, 0) != cost.None {
			return node
		}
		for _, link := range j.incidence.At(node) {
			c := min(sofar+j.graph.Sparse[link.Edge].Cost, cost.Limit)
			if reached := &j.reached[link.To]; reached.To != j.search || c < reached.Cost {
				*reached = cost.Arc{To: j.search, Cost: c}
				j.heap.Push(int64(c), link.To)
			}
		}
	}
	return Nowhere
}
