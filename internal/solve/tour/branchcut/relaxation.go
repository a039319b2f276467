package branchcut

import (
	"maps"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/lp"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// relaxation is the LP over a core of edges. Its first rows give each node degree 2; the rest are cuts.
type relaxation struct {
	graph *tsp.Graph
	lp    *lp.LP
	// core holds one edge for each column.
	core     edgeList
	columnOf map[uint64]int32
	rows     []row
	present  map[uint64]bool // the rows' hashes
	expander *cuts.Expander
	thinner  thinner
}

type row struct {
	cut  *cuts.Cut
	hash uint64
	// Only a row that is never exact or pinned has offsets.
	offsets []offset
	// exact rows hold with equality. Pinned rows are branched on.
	exact, pinned bool
	// idle counts the solves in a row in which it was slack or, in the pool, the rounds that it has yet to sit out.
	idle int
}

// fixing is what reduced-cost fixing knows of an edge: the least cost of a cycle that uses it, and of one that
// does not.
type fixing struct{ ifUsed, ifUnused cost.Cost }

// edgeList is some edges and their fixings.
type edgeList struct {
	edges   []tsp.Edge
	fixings []fixing
	index   tsp.Incidence
	indexed bool
}

func (l *edgeList) add(e tsp.Edge, g fixing) {
	l.edges = append(l.edges, e)
	l.fixings = append(l.fixings, g)
	l.indexed = false
}

func (l *edgeList) incidence(nodes int) *tsp.Incidence {
	if !l.indexed {
		l.index.Index(nodes, l.edges)
		l.indexed = true
	}
	return &l.index
}

func (l *edgeList) remove(gone []bool) {
	edges, fixings := l.edges, l.fixings
	l.edges, l.fixings, l.indexed = edges[:0], fixings[:0], false
	for i, e := range edges {
		if !gone[i] {
			l.add(e, fixings[i])
		}
	}
}

func (l *edgeList) clone() edgeList {
	return edgeList{edges: slices.Clone(l.edges), fixings: slices.Clone(l.fixings)}
}

func newRelaxation(g *tsp.Graph) relaxation {
	r := relaxation{
		graph: g, lp: new(lp.LP), columnOf: map[uint64]int32{}, present: map[uint64]bool{},
		expander: cuts.NewExpander(g.Len()),
	}
	for range g.Len() {
		r.lp.AddRow(2, 2, nil)
	}
	return r
}

func (r *relaxation) clone(g *tsp.Graph) relaxation {
	return relaxation{
		graph: g, lp: r.lp.Clone(), core: r.core.clone(), columnOf: maps.Clone(r.columnOf),
		rows: slices.Clone(r.rows), present: maps.Clone(r.present), expander: cuts.NewExpander(g.Len()),
	}
}

func (r *relaxation) rowVariable(k int) lp.Variable { return r.lp.Row(r.graph.Len() + k) }

// ceiling is above the cut's value in any cycle. It stands in for infinity.
func (r *relaxation) ceiling(c *cuts.Cut) float64 {
	return float64(r.graph.Len() * (len(c.Sets) + len(c.Pairs) + 2))
}

// addEdges makes columns of those edges that are not yet in the core.
func (r *relaxation) addEdges(list *edgeList) {
	var fresh edgeList
	var entries [][]lp.Entry
	for i, e := range list.edges {
		if _, known := r.columnOf[e.Key()]; !known {
			r.columnOf[e.Key()] = int32(len(r.core.edges))
			r.core.add(e, list.fixings[i])
			fresh.add(e, fixing{})
			entries = append(entries,
				append(make([]lp.Entry, 0, 8), lp.Entry{Index: e.A, Value: 1}, lp.Entry{Index: e.B, Value: 1}))
		}
	}
	if len(entries) == 0 {
		return
	}
	for k, row := range r.rows {
		at := fresh.incidence(r.graph.Len())
		r.thinner.load(r.expander.Expand(row.cut, at), len(fresh.edges))
		for _, o := range row.offsets {
			r.thinner.subtract(o, at)
		}
		for _, e := range r.thinner.unload() {
			entries[e.Index] = append(entries[e.Index], lp.Entry{Index: int32(r.graph.Len() + k), Value: e.Value})
		}
	}
	for i, e := range fresh.edges {
		// Each cost is perturbed downwards, to break ties. Bounds are derived from the true costs.
		const wholePerturbation = 0.02
		perturbation := wholePerturbation / float64(r.graph.Len()) * float64(e.Key()*0x9E3779B97F4A7C15>>40) / (1 << 24)
		r.lp.AddColumn(float64(e.Cost)-perturbation, r.leastUse(e), 1, entries[i])
	}
}

func (r *relaxation) leastUse(e tsp.Edge) float64 {
	if r.graph.Nodes[e.A].Mate == e.B {
		return 1
	}
	return 0
}

// addCut adds a row unless it is there already, and reports whether it did.
func (r *relaxation) addCut(c *cuts.Cut) bool {
	hash := c.Hash()
	if r.present[hash] {
		return false
	}
	r.addRow(row{cut: c, hash: hash}, true)
	return true
}

func (r *relaxation) addRow(added row, thinned bool) {
	r.thinner.load(r.expander.Expand(added.cut, r.core.incidence(r.graph.Len())), len(r.core.edges))
	if thinned {
		added.offsets = r.thin()
	}
	lower, upper := r.usualBounds(added)
	r.lp.AddRow(lower, upper, r.thinner.unload())
	r.rows = append(r.rows, added)
	r.present[added.hash] = true
}

func (r *relaxation) usualBounds(of row) (lower, upper float64) {
	if of.exact {
		return float64(of.cut.Least), float64(of.cut.Least)
	}
	return float64(of.cut.Least) - of.taken(), r.ceiling(of.cut) - of.taken()
}

// retire deletes the rows that have been slack for more than patience solves, and shows each to retired.
func (r *relaxation) retire(patience int, retired func(row)) {
	gone := make([]bool, r.graph.Len()+len(r.rows))
	kept := r.rows[:0]
	for k, row := range r.rows {
		row.idle++
		if !r.lp.Basic(r.rowVariable(k)) || row.exact || row.pinned {
			row.idle = 0
		}
		gone[r.graph.Len()+k] = row.idle > patience
		if row.idle > patience {
			delete(r.present, row.hash)
			retired(row)
		} else {
			kept = append(kept, row)
		}
	}
	if len(kept) < len(r.rows) {
		r.rows = kept
		r.lp.Delete(gone, nil)
	}
}

// dropEdges deletes the unwanted columns that are nonbasic at zero.
func (r *relaxation) dropEdges(unwanted func(column int) bool) {
	gone := make([]bool, len(r.core.edges))
	for j := range gone {
		v := r.lp.Column(j)
		gone[j] = !r.lp.Basic(v) && r.lp.Value(v) == 0 && unwanted(j)
	}
	if !slices.Contains(gone, true) {
		return
	}
	r.lp.Delete(nil, gone)
	r.core.remove(gone)
	clear(r.columnOf)
	for j, e := range r.core.edges {
		r.columnOf[e.Key()] = int32(j)
	}
}

// support reads the LP's solution, and reports whether it is whole.
func (r *relaxation) support(s *cuts.Support) (whole bool) {
	s.Nodes = r.graph.Len()
	s.Edges = s.Edges[:0]
	s.Values = s.Values[:0]
	whole = true
	for j, e := range r.core.edges {
		if x := r.lp.Value(r.lp.Column(j)); x > cuts.Epsilon {
			s.Edges = append(s.Edges, e)
			s.Values = append(s.Values, x)
			whole = whole && x > 1-cuts.Epsilon
		}
	}
	s.Index(s.Nodes, s.Edges)
	return whole
}
