package branchcut

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// priced is an edge and its reduced cost.
type priced struct {
	tsp.Edge
	reduced scaled
	index   int // in the reserve, if it came from there
}

// cheapest sorts edges by reduced cost and keeps the first count.
func cheapest(edges []priced, count int) []priced {
	slices.SortFunc(edges, func(a, b priced) int {
		return cmp.Or(cmp.Compare(a.reduced, b.reduced), cmp.Compare(a.Key(), b.Key()))
	})
	return edges[:min(count, len(edges))]
}

// price bounds every cycle that the current node allows, and lists the edges that would most lower the LP. It
// returns nil if the context ends.
func (w *worker) price() (*certificate, []priced) {
	duals := w.duals()
	if w.sabotage != nil {
		w.sabotage.duals(duals)
	}
	c := w.certify(duals, w.Incumbent.Length())
	most := 100 + w.graph.Len()/2
	var wanted []priced
	visit := func(p priced) {
		c.count(p.reduced)
		// All such edges together take less than a tenth of a unit off the bound.
		if negligible := scaled(1) << c.shift / scaled(100*w.graph.Len()); p.reduced < -negligible {
			wanted = append(wanted, p)
			if len(wanted) > 8*most {
				wanted = cheapest(wanted, most)
			}
		}
	}
	if w.reserve == nil {
		var zero scaled
		if !c.eachOutside(w.ctx, &zero, func(e tsp.Edge, reduced scaled) { visit(priced{Edge: e, reduced: reduced}) }) {
			return nil, nil
		}
	} else {
		for i, reduced := range c.reduce(w.reserve) {
			if reduced < 0 {
				visit(priced{w.reserve.edges[i], reduced, i})
			}
		}
	}
	return c, cheapest(wanted, most)
}

// admit moves edges into the core.
func (w *worker) admit(edges []priced) {
	var list edgeList
	if w.reserve == nil {
		for _, p := range edges {
			list.add(p.Edge, fixing{})
		}
	} else {
		gone := make([]bool, len(w.reserve.edges))
		for _, p := range edges {
			list.add(p.Edge, w.reserve.fixings[p.index])
			gone[p.index] = true
		}
		w.reserve.remove(gone)
	}
	w.addEdges(&list)
}

// shortlist fixes edges by reduced cost. It gives the core its fixings and lists up to most
// other edges that a better cycle could use. Any cycle with an edge in neither costs at
// least beyond. The list is nil if the context ends.
func (w *worker) shortlist(most int, fix *finding) (reserve *edgeList, beyond cost.Cost) {
	c, _ := w.price()
	if c == nil {
		return nil, 0
	}
	w.Record.note(fix, c)
	limit := c.scale(w.Incumbent.Cutoff()) - c.total + 1
	var kept []priced
	trim := func() {
		if len(kept) > most {
			kept = cheapest(kept, most+1)
			limit, kept = kept[most].reduced, kept[:most]
		}
	}
	finished := c.eachOutside(w.ctx, &limit, func(e tsp.Edge, reduced scaled) {
		kept = append(kept, priced{Edge: e, reduced: reduced})
		if len(kept) > 2*most {
			trim()
		}
	})
	if !finished {
		return nil, 0
	}
	trim()
	reserve = new(edgeList)
	for _, p := range kept {
		reserve.add(p.Edge, c.fixing(p.reduced))
	}
	for j, reduced := range c.reduced {
		// A forced edge's reduced cost is in the total already.
		if w.leastUse(w.core.edges[j]) == 0 {
			w.core.fixings[j] = c.fixing(reduced)
		}
	}
	return reserve, c.fixing(limit).ifUsed
}

// discardDeadEdges drops the edges that no cycle better than the incumbent can use.
func (w *worker) discardDeadEdges() {
	cutoff := w.Incumbent.Cutoff()
	if cutoff == w.discardedAt {
		return
	}
	w.discardedAt = cutoff
	gone := make([]bool, len(w.reserve.edges))
	for i, g := range w.reserve.fixings {
		gone[i] = g.ifUsed > cutoff
	}
	w.reserve.remove(gone)
	w.dropEdges(func(j int) bool { return w.core.fixings[j].ifUsed > cutoff })
}

// ranked lists the core's edges by promise: by their value in the LP, then by reduced cost.
func (w *worker) ranked(c *certificate) []tsp.Edge {
	edges := make([]priced, len(c.reduced))
	for j, reduced := range c.reduced {
		edges[j] = priced{Edge: w.core.edges[j], reduced: max(reduced, 0)}
		if x := w.lp.Value(w.lp.Column(j)); x > 1e-3 {
			edges[j].reduced = -scaled(x * 1e3)
		}
	}
	ranked := make([]tsp.Edge, len(edges))
	for i, p := range cheapest(edges, len(edges)) {
		ranked[i] = p.Edge
	}
	return ranked
}
