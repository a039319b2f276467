package branchcut

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/lp"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// worker is one goroutine's LP and scratch memory.
type worker struct {
	*Problem
	relaxation
	ctx       context.Context
	partner   Partner
	separator *cuts.Separator
	pool      pool
	solution  cuts.Support
	// reserve holds the edges outside the core that a better cycle could use. At the root it is nil, meaning all.
	reserve     *edgeList
	discardedAt cost.Cost
	reported    int64
	// thorough spends more on finding cuts, and goes on for smaller gains.
	thorough bool
}

// outcome is how work on a node ended.
type outcome int

const (
	pruned     outcome = iota // it holds no cycle better than the incumbent
	fractional                // cuts have stopped paying, and the LP is solved
	abandoned                 // the context ended or the LP failed; the node's bound stands
)

// rest reports the work done to the partner, who may use the goroutine for a while.
func (w *worker) rest() {
	work := w.lp.Work + w.expander.Work + w.separator.Work
	w.partner.Rest(work - w.reported)
	w.reported = work
}

// lpCutoff is a little above the incumbent's cutoff, so that the exact bound passes that too.
func (w *worker) lpCutoff(caution float64) float64 {
	cutoff := float64(w.Incumbent.Cutoff())
	return cutoff + caution*(1e-3+1e-11*cutoff)
}

func (w *worker) solve(caution float64) lp.Status {
	const pivotsPerRest = 1000
	for allowed := 100 + len(w.core.edges)/5; allowed > 0 && w.ctx.Err() == nil; allowed-- {
		pivot := func() lp.Status { return w.lp.Solve(w.lpCutoff(caution), pivotsPerRest) }
		if w.sabotage != nil {
			return w.sabotage.solve(pivot)
		}
		status := pivot()
		if status != lp.Unfinished {
			return status
		}
		w.rest()
	}
	return lp.Unfinished
}

// tighten alternates cutting and pricing at the current node, and tells raise of each true bound on it.
func (w *worker) tighten(raise func(*certificate)) outcome {
	const mostCaution, pricingPeriod, patience = 1e9, 8, 2
	atRoot := w.reserve == nil
	var objectives []float64 // after each round that had no subtour
	for caution, unpriced := 1.0, 0; ; unpriced++ {
		status := w.solve(caution)
		if status == lp.Unfinished {
			return abandoned
		}
		var found []*cuts.Cut
		connected := true
		if status == lp.Optimal {
			// What new edges take off the objective does not count against the cuts.
			for i := range objectives {
				objectives[i] -= max(0, objectives[len(objectives)-1]-w.lp.Objective())
			}
			found, connected = w.separate(objectives, atRoot)
			if connected {
				objectives = append(objectives, w.lp.Objective())
			}
		}
		if len(found) == 0 || unpriced >= pricingPeriod || connected && len(objectives) == 1 && atRoot {
			c, wanted := w.price()
			if c == nil {
				return abandoned
			}
			raise(c)
			if c.bound() > w.Incumbent.Cutoff() {
				return pruned
			}
			unpriced = 0
			if status == lp.Optimal && connected && (atRoot || len(found)+len(wanted) == 0) {
				w.partner.Hint(func() []Edge { return w.ranked(c) })
			}
			switch {
			case len(wanted) > 0:
				w.admit(wanted)
			case status != lp.Optimal:
				caution *= 30
				if caution > mostCaution {
					return abandoned
				}
			case len(found) == 0:
				return fractional
			}
		}
		if len(found) > 0 {
			w.retire(patience, w.shelve)
			added := false
			for _, c := range found {
				added = w.addCut(c) || added
			}
			// Only rounding can break a cut that the LP holds already.
			if !added && unpriced > 0 {
				return abandoned
			}
		}
		w.rest()
	}
}

// shelve keeps a row that leaves the LP.
func (w *worker) shelve(r row) {
	const sizeEach = 150
	w.pool.keep(r, min(sizeEach*w.graph.Len(), 1<<22))
}

// separate returns cuts that the LP's solution breaks, or none once they have stopped
// paying, and whether it has no subtour. It offers a whole solution to the incumbent.
func (w *worker) separate(objectives []float64, atRoot bool) (found []*cuts.Cut, connected bool) {
	whole := w.support(&w.solution)
	if whole && w.offer(w.wholeCycle()) {
		return nil, true
	}
	if w.Rules == nil {
		found = w.separator.Subtours(w.ctx, &w.solution, len(objectives) == 0 && atRoot)
	}
	connected = len(found) == 0
	if whole {
		return append(found, w.ruleCuts()...), false
	}
	// Cuts have stopped paying when a window of rounds closes less than a share of the gap.
	const effort = 2
	window, share := 3, 0.15
	if w.thorough {
		window, share = 20, 0.003
	} else if atRoot {
		window, share = 8, 0.03
	}
	if count := len(objectives); count >= window {
		now, before := w.lp.Objective(), objectives[count-window]
		if now-before < share*(w.lpCutoff(1)-before) {
			return found, connected
		}
	}
	if !connected && len(objectives) == 0 && atRoot {
		return found, false
	}
	most := 30 + w.graph.Len()/20
	found = append(found, w.pool.takeViolated(&w.solution, w.expander, most)...)
	found = append(found, w.ruleCuts()...)
	combed := w.Rules == nil || len(found) == 0 && (!atRoot || w.AtRoot == nil)
	if len(found) < most && combed && w.graph.Len() <= threshold.Of(w.ctx).MostForCombs {
		combs := w.separator.Combs(w.ctx, &w.solution, effort, most)
		if len(found)+len(combs) == 0 && atRoot {
			combs = w.separator.Combs(w.ctx, &w.solution, 5*effort, most)
		}
		found = append(found, combs...)
	}
	if len(found) == 0 && w.Rules == nil {
		found = w.separator.Subtours(w.ctx, &w.solution, true)
	}
	return found, true
}

func (w *worker) ruleCuts() []*cuts.Cut {
	if w.Rules == nil {
		return nil
	}
	found, work := w.Rules.Separate(w.ctx, &w.solution, w.separator.Random, w.thorough)
	w.separator.Work += work
	return found
}

// offer shows the incumbent a cycle if the rules allow it, and reports whether they do.
func (w *worker) offer(cycle []int32) bool {
	if cycle == nil || w.Rules != nil && !w.Rules.Allow(cycle) {
		return false
	}
	w.Incumbent.Offer(cycle, w.graph.Length(cycle))
	return true
}

// wholeCycle follows the solution's edges, and returns nil unless they are one cycle through all nodes.
func (w *worker) wholeCycle() []int32 {
	cycle := make([]int32, 0, w.graph.Len())
	for previous, at := int32(-1), int32(0); len(cycle) < cap(cycle); {
		links := w.solution.At(at)
		if len(links) != 2 || at == 0 && len(cycle) > 0 {
			return nil
		}
		next := links[0].To
		if next == previous {
			next = links[1].To
		}
		cycle = append(cycle, at)
		previous = at
		at = next
	}
	return cycle
}
