package tour

import (
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/kopt"
	"github.com/gridtour/gridtour/internal/solve/tour/onetree"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// stages end in small steps, so that each gives a bound. The first is short, for runs that are.
var stages = [...]onetree.Stage{
	{Steps: 100, First: 0.1, Last: 0.01}, {Steps: 300, First: 0.1, Last: 0.01}, {Steps: 600, First: 0.04, Last: 0.002},
}

// ascend raises the bound by 1-trees, and returns the edges ranked by them.
func (l *leader) ascend(search *kopt.Improver, hints *kopt.Hints) []tsp.Edge {
	ranked := l.graph.Sparse
	ascent := onetree.New(l.graph, l.incumbent)
	for i, stage := range stages {
		if ascent == nil || l.ctx.Err() != nil {
			break
		}
		// Local search gets little time until there is a first bound and better candidates.
		ascent.Climb(l.ctx, stage, func(work int64) { l.Rest(work * int64(min(1+3*i, 4)) / 4) })
		ascent.Certify(l.ctx)
		if l.ctx.Err() == nil {
			ranked = ascent.Ranked()
			hints.Publish(l.graph, ranked)
		}
	}
	// The LP of so many nodes takes long to pass the 1-trees' bound, and the route has more to gain.
	for l.graph.Len() >= threshold.Of(l.ctx).FewestSearchedFirst && !search.Stalled() && l.ctx.Err() == nil {
		l.spend(search.Improve(2e6))
	}
	return ranked
}
