package onetree

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Certify raises the incumbent's bound to that of the cheapest 1-tree over all edges. An edge
// can improve the sparse tree only if it ranks below the dearest edge of the tree's path
// between its ends, so each such edge joins the sparse set and the rest need no exact cost.
func (a *Ascent) Certify(ctx context.Context) {
	a.ranked = nil
	a.exactTree()
	line := a.lineUp()
	if !a.admitSpanning(ctx, line) && !a.admitAll(ctx, line) {
		return
	}
	second := a.rank(a.tree[len(a.tree)-1])
	for i, node := range line.nodes {
		if i%pollPeriod == 0 && ctx.Err() != nil {
			return
		}
		a.admit(int32(a.graph.Len()-1), node, second)
	}
	a.last = tsp.Distinct(a.last)
	a.incumbent.Raise(cost.Cost((a.exactTree() + a.scale - 1) / a.scale))
}

const pollPeriod = 256

// admit adds an edge if it is below a rank.
func (a *Ascent) admit(x, y int32, rank int64) {
	if room := rank - a.penalties[x] - a.penalties[y]; room > 0 {
		// The limit errs upwards, so that rounding hides no edge.
		limit := cost.Cost(float64(room)*a.perScale) + 2
		if e := (tsp.Edge{A: x, B: y, Cost: a.graph.CostBelow(x, y, limit)}); e.Cost < limit && a.rank(e) < rank {
			a.add(e)
		}
	}
}

// admitSpanning tries only a few pairs that are sure to include a cheapest tree. It reports whether the graph could
// name them, and all were tried.
func (a *Ascent) admitSpanning(ctx context.Context, line *line) bool {
	if a.graph.Len() < threshold.Of(ctx).FewestForTolls {
		return false
	}
	pairs, found := a.graph.Spanning(ctx, a.penalties[:len(line.nodes)], a.scale)
	for i, pair := range pairs {
		if i%pollPeriod == 0 && ctx.Err() != nil {
			return false
		}
		a.admit(pair[0], pair[1], line.dearest(pair[0], pair[1]))
	}
	return found
}

// admitAll tries every pair, and reports whether it came to the end.
func (a *Ascent) admitAll(ctx context.Context, line *line) bool {
	for i, node := range line.nodes {
		if ctx.Err() != nil || len(a.edges) > 40*a.graph.Len() {
			return false
		}
		for j, dearest := i-1, int64(forced); j >= 0; j-- {
			dearest = max(dearest, line.step(j))
			a.admit(node, line.nodes[j], dearest)
		}
	}
	return true
}
