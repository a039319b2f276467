package onetree

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// rooted is the spanning tree of a 1-tree, with its nodes numbered so that parents come first.
type rooted struct {
	nodes   []int32
	number  []int32 // by node
	parents []int32 // by number
	ranks   []int64 // by number, of the edge to the parent
}

func (a *Ascent) root() rooted {
	n := a.graph.Len()
	var incidence tsp.Incidence
	incidence.Index(n, a.tree[:len(a.tree)-2])
	t := rooted{nodes: []int32{0}, number: make([]int32, n), parents: []int32{0}, ranks: []int64{forced}}
	for head := 0; head < len(t.nodes); head++ {
		for _, link := range incidence.At(t.nodes[head]) {
			if link.To != 0 && t.number[link.To] == 0 {
				t.number[link.To] = int32(len(t.nodes))
				t.nodes, t.parents, t.ranks = append(t.nodes, link.To), append(t.parents, int32(head)), append(t.ranks,
					a.rank(a.tree[link.Edge]))
			}
		}
	}
	return t
}

// Certify raises the incumbent's bound to that of the cheapest 1-tree over all edges. An edge
// can improve the sparse tree only if it ranks below the dearest edge of the tree's path
// between its ends, so each such edge joins the sparse set and the rest need no exact cost.
// The time is quadratic in the nodes.
func (a *Ascent) Certify(ctx context.Context) {
	a.exactTree()
	t := a.root()
	inverse := 1 / float64(a.scale)
	admit := func(x, y int32, rank int64) {
		if room := rank - a.penalties[x] - a.penalties[y]; room > 0 {
			// The limit errs upwards, so that rounding hides no edge.
			limit := cost.Cost(float64(room)*inverse*(1+1e-12)) + 2
			if e := (tsp.Edge{A: x, B: y, Cost: a.graph.CostBelow(x, y, limit)}); e.Cost < limit && a.rank(e) < rank {
				a.add(e)
			}
		}
	}
	dearest, onPath := make([]int64, len(t.nodes)), make([]int32, len(t.nodes))
	for i := int32(1); int(i) < len(t.nodes); i++ {
		if ctx.Err() != nil || len(a.edges) > 40*a.graph.Len() {
			return
		}
		dearest[i] = forced
		for j := i; j != 0; j = t.parents[j] {
			dearest[t.parents[j]], onPath[t.parents[j]] = max(dearest[j], t.ranks[j]), i
		}
		for j := range i {
			if onPath[j] != i {
				dearest[j] = max(dearest[t.parents[j]], t.ranks[j])
			}
			admit(t.nodes[i], t.nodes[j], dearest[j])
		}
	}
	second := a.rank(a.last[1])
	for _, node := range t.nodes {
		admit(int32(a.graph.Len()-1), node, second)
	}
	a.last = tsp.Distinct(a.last)
	a.incumbent.Raise(cost.Cost((a.exactTree() + a.scale - 1) / a.scale))
}

// Ranked lists the sparse edges by how much each would add to the 1-tree: Helsgaun's alpha-nearness (2000).
func (a *Ascent) Ranked() []tsp.Edge {
	a.exactTree()
	t := a.root()
	type scored struct {
		tsp.Edge
		alpha int64
	}
	var edges []scored
	for _, e := range a.edges {
		dearest := int64(math.MinInt64)
		for i, j := t.number[e.A], t.number[e.B]; i != j; {
			i, j = max(i, j), min(i, j)
			dearest, i = max(dearest, t.ranks[i]), t.parents[i]
		}
		edges = append(edges, scored{e, a.rank(e) - dearest})
	}
	for _, e := range a.last {
		edges = append(edges, scored{e, max(0, a.rank(e)-a.rank(a.last[1]))})
	}
	slices.SortStableFunc(edges, func(x, y scored) int { return cmp.Compare(x.alpha, y.alpha) })
	ranked := make([]tsp.Edge, len(edges))
	for i, e := range edges {
		ranked[i] = e.Edge
	}
	return ranked
}
