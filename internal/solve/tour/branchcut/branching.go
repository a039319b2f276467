package branchcut

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/lp"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// split divides the cycles in two: by whether they use an edge or, where set is not nil,
// by whether they cross its boundary twice or at least four times.
type split struct {
	edge   tsp.Edge
	fixing fixing
	set    *cuts.Cut
}

// bounds gives one side of a split.
func (w *worker) bounds(s *split, up bool) (lower, upper float64) {
	switch {
	case s.set != nil && up:
		return 4, w.ceiling(s.set)
	case s.set != nil:
		return 2, 2
	case up:
		return 1, 1
	}
	return 0, 0
}

// variable returns the column or row that a split bounds, adding it to the LP if need be.
func (w *worker) variable(s *split) lp.Variable {
	if s.set != nil {
		k := slices.IndexFunc(w.rows, func(r row) bool { return r.cut == s.set && r.offsets == nil })
		if k < 0 {
			k = len(w.rows)
			w.addRow(row{cut: s.set, hash: s.set.Hash()}, false)
		}
		w.rows[k].pinned = true
		return w.rowVariable(k)
	}
	if _, known := w.columnOf[s.edge.Key()]; !known {
		gone := make([]bool, len(w.reserve.edges))
		for i, e := range w.reserve.edges {
			gone[i] = e.Key() == s.edge.Key()
		}
		w.reserve.remove(gone)
		w.addEdges(&edgeList{edges: []tsp.Edge{s.edge}, fixings: []fixing{s.fixing}})
	}
	return w.lp.Column(int(w.columnOf[s.edge.Key()]))
}

// enter sets the LP's bounds to a node's, and reports whether a better cycle could meet them.
func (w *worker) enter(at *node) bool {
	w.discardDeadEdges()
	for k := range w.rows {
		if r := &w.rows[k]; r.pinned {
			lower, upper := w.usualBounds(*r)
			w.lp.SetBounds(w.rowVariable(k), lower, upper)
			r.pinned = false
		}
	}
	for n := at; n.parent != nil; n = n.parent {
		w.variable(n.split)
	}
	cutoff := w.Incumbent.Cutoff()
	for j, g := range w.core.fixings {
		lower, upper := w.leastUse(w.core.edges[j]), 1.0
		if g.ifUnused > cutoff {
			lower = 1
		}
		if g.ifUsed > cutoff {
			upper = 0
		}
		if lower > upper {
			return false
		}
		w.lp.SetBounds(w.lp.Column(j), lower, upper)
	}
	for n := at; n.parent != nil; n = n.parent {
		v := w.variable(n.split)
		oldLower, oldUpper := w.lp.Bounds(v)
		lower, upper := w.bounds(n.split, n.up)
		lower, upper = max(lower, oldLower), min(upper, oldUpper)
		if lower > upper {
			return false
		}
		w.lp.SetBounds(v, lower, upper)
	}
	return true
}

// trial is a split and what probing it showed.
type trial struct {
	*split
	variable lp.Variable
	down, up float64 // the rise in the objective on each side
	score    float64
}

// chooseSplit picks by strong branching in two stages: a few pivots for many splits, then
// more for the best. It returns the side that looks cheaper, and nil if every edge in use is fixed.
func (w *worker) chooseSplit() (chosen *split, upFirst bool) {
	const edgesTried, setsTried = 8, 8
	trials := w.edgeTrials(edgesTried)
	if w.sabotage != nil {
		trials = w.sabotage.splits(trials)
	}
	if len(trials) == 0 {
		return nil, false
	}
	for _, set := range w.separator.OddSets(&w.solution, setsTried) {
		s := &split{set: cuts.Subtour(set)}
		trials = append(trials, trial{split: s, variable: w.variable(s)})
	}
	if w.solve(1) != lp.Optimal {
		return trials[0].split, true
	}
	base, cutoff := w.lp.Objective(), w.lpCutoff(1)
	least := max(1e-3*(cutoff-base), 1e-9)
	for _, stage := range [2]struct{ pivots, kept int }{{10, 4}, {30, 1}} {
		for i := range trials {
			t := &trials[i]
			rise := func(up bool) float64 {
				lower, upper := w.bounds(t.split, up)
				return max(least, w.lp.Probe(t.variable, lower, upper, cutoff, stage.pivots)-base)
			}
			if w.ctx.Err() == nil {
				t.down, t.up = rise(false), rise(true)
				t.score = t.down * t.up
			}
		}
		slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(b.score, a.score) })
		trials = trials[:min(stage.kept, len(trials))]
	}
	return trials[0].split, trials[0].up <= trials[0].down
}

// edgeTrials lists the unfixed edges in use that are nearest to a half, the longer first.
func (w *worker) edgeTrials(most int) (trials []trial) {
	mean := 1 + w.lp.Objective()/float64(w.graph.Len())
	for j, e := range w.core.edges {
		v := w.lp.Column(j)
		if lower, upper := w.lp.Bounds(v); lower < upper && w.lp.Value(v) > cuts.Epsilon {
			x := w.lp.Value(v)
			score := min(x, 1-x) * math.Sqrt(mean+float64(e.Cost))
			trials = append(trials, trial{split: &split{edge: e, fixing: w.core.fixings[j]}, variable: v, score: score})
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(b.score, a.score) })
	count := min(1, len(trials))
	for count < min(most, len(trials)) && trials[count].score > 1e-3 {
		count++
	}
	return trials[:count]
}
