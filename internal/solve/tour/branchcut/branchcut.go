// Package branchcut proves a cycle cheapest, or bounds how far it is from that, by branch
// and cut (Padberg and Rinaldi 1991; Applegate, Bixby, Chvátal and Cook 2006).
//
// Floating point steers the search. Every prune, fixed edge and reported bound rests on a
// certificate in exact integers instead, and speaks only of cycles cheaper than the incumbent.
package branchcut

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/lp"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Edge is an edge of the graph.
type Edge = tsp.Edge

// Problem is a search for the cheapest allowed cycle.
type Problem struct {
	// Incumbent must hold a cycle already. The search improves it and raises its bound.
	Incumbent *tsp.Incumbent
	// Runs are proper subsets of the nodes. The search looks only at cycles that pass through each in one run.
	Runs [][]int32
	// Rules, if not nil, allows only some cycles.
	Rules Rules
	// AtRoot, if not nil, is shown the multipliers of the root's nodes and cuts, which then include no combs: after
	// the usual cutting, and last after a thorough one.
	AtRoot func(byNode, byCut []float64, rows []*cuts.Cut, last bool)
	// Record, if not nil, keeps the evidence.
	Record *Record
	tree   atomic.Pointer[tree]
	// sabotage, if not nil, spoils what the LP says. Tests use it to show that no claim rests on that.
	sabotage *sabotage
}

// sabotage is given each solve to do or to leave, each certificate's duals, and the edges that a node might be
// split on.
type sabotage struct {
	solve  func(honest func() lp.Status) lp.Status
	duals  func([]float64)
	splits func([]trial) []trial
}

// Rules restricts the cycles. It must be safe for concurrent use.
type Rules interface {
	Allow(cycle []int32) bool
	// Separate returns cuts that all allowed cycles meet, and at least one for a whole solution that is not
	// an allowed cycle. They take the place of subtour cuts. It also returns its work, in about nanoseconds.
	Separate(ctx context.Context, s *cuts.Support, random *rand.Rand, thorough bool) ([]*cuts.Cut, int64)
}

// Partner is the local search that shares a worker's goroutine.
type Partner interface {
	// Rest is told of work done, in about nanoseconds, and may do some of its own.
	Rest(work int64)
	// Hint offers the edges that the LP favours, best first.
	Hint(ranked func() []Edge)
}

// Prove searches until the incumbent's bound meets its cost, ctx ends, or numerical trouble
// leaves part of the tree unsearched. Its LP starts with the incumbent's edges and the given ones.
func (p *Problem) Prove(ctx context.Context, g *tsp.Graph, start []Edge, partner Partner, seed uint64) {
	root := p.newRoot(ctx, g, start, partner, seed)
	var bound cost.Cost
	raise := func(c *certificate) {
		bound = max(bound, c.bound())
		if p.Record != nil {
			p.Record.note(&p.Record.root, c)
		}
		p.Incumbent.RaiseForBetter(bound)
	}
	for last := false; !last; root.thorough = true {
		last = root.thorough || p.AtRoot == nil
		if root.tighten(raise) != fractional {
			return
		}
		root.tellDuals(last)
	}
	for most := max(1, threshold.Of(ctx).ReserveEach*g.Len()); ; most *= 4 {
		var fix finding
		reserve, beyond := root.shortlist(most, &fix)
		if reserve == nil {
			return
		}
		t := newTree(root, reserve, bound, beyond)
		if p.Record != nil {
			t.fix, p.Record.trees = fix.duals, append(p.Record.trees, t)
		}
		p.tree.Store(t)
		t.search(ctx, g, partner, seed)
		if ctx.Err() != nil || beyond > p.Incumbent.Cutoff() || len(reserve.edges) < most || p.Record.full(ctx) {
			return
		}
		root = &worker{Problem: p, relaxation: root.clone(g), ctx: ctx, partner: partner, separator: root.separator}
		root.solve(1)
		if ctx.Err() != nil {
			return
		}
	}
}

func (p *Problem) newRoot(ctx context.Context, g *tsp.Graph, start []Edge, partner Partner, seed uint64) *worker {
	root := &worker{
		Problem: p, relaxation: newRelaxation(g), ctx: ctx, partner: partner, separator: cuts.NewSeparator(seed),
	}
	var first edgeList
	cycle, _, _ := p.Incumbent.Best()
	for i, a := range cycle {
		b := cycle[(i+1)%len(cycle)]
		first.add(Edge{A: a, B: b, Cost: g.Cost(a, b)}, fixing{})
	}
	for _, e := range start {
		first.add(e, fixing{})
	}
	root.addEdges(&first)
	for _, run := range p.Runs {
		if ctx.Err() == nil {
			cut := cuts.Subtour(run)
			root.addRow(row{cut: cut, hash: cut.Hash(), exact: true}, false)
		}
	}
	return root
}

func (w *worker) tellDuals(last bool) {
	if w.AtRoot == nil {
		return
	}
	duals, rows := w.duals(), make([]*cuts.Cut, len(w.rows))
	for k, r := range w.rows {
		rows[k] = r.cut
	}
	w.AtRoot(duals[:w.graph.Len()], duals[w.graph.Len():], rows, last)
}

// Help joins the search of the tree, if Prove has come that far, until that search ends.
func (p *Problem) Help(ctx context.Context, g *tsp.Graph, partner Partner, seed uint64) {
	if t := p.tree.Load(); t != nil {
		t.search(ctx, g, partner, seed)
	}
}
