package branchcut

import (
	"context"
	"sync"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
)

// Record keeps the evidence for a search's bounds. A nil one keeps nothing.
type Record struct {
	// root is the best bound that was found before any tree.
	root  finding
	trees []*tree

	mutex sync.Mutex
	// numbers counts those in the trees' duals, and in their cuts, which are those seen.
	numbers int
	seen    map[*cuts.Cut]bool
}

// finding is what work on a node has shown.
type finding struct {
	duals *evidence.Duals
	// empty is true if its splits contradict each other, or the fixed edges.
	empty bool
	sides [2]*node
}

// note keeps a certificate's duals if their bound is the best so far.
func (r *Record) note(f *finding, c *certificate) {
	if r == nil || f.duals != nil && f.duals.Bound >= c.bound() {
		return
	}
	n := c.graph.Len()
	f.duals = &evidence.Duals{Bound: c.bound(), Shift: c.shift, ByNode: make([]int64, n)}
	for i, multiplier := range c.multipliers {
		if i < n {
			f.duals.ByNode[i] = int64(multiplier)
		} else if multiplier != 0 {
			f.duals.ByCut = append(f.duals.ByCut, evidence.Weighted{Cut: c.rows[i-n].cut, Multiplier: int64(multiplier)})
		}
	}
}

// charge counts a finding's size.
func (r *Record) charge(f *finding) {
	if r == nil || f.duals == nil {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.seen == nil {
		r.seen = map[*cuts.Cut]bool{}
	}
	r.numbers += len(f.duals.ByNode) + 2*len(f.duals.ByCut)
	for _, weighted := range f.duals.ByCut {
		if !r.seen[weighted.Cut] {
			r.seen[weighted.Cut] = true
			r.numbers += weighted.Cut.Size()/4 + 1
		}
	}
}

// full reports whether the search must end for want of room.
func (r *Record) full(ctx context.Context) bool {
	if r == nil {
		return false
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.numbers > threshold.Of(ctx).MostEvidence
}

// Evidence needs the search to be over. It returns the tree, with no form, that has the best bound on
// the cycles that beat the incumbent, and that bound. The tree is nil if there is none.
func (r *Record) Evidence() (best *evidence.Cycle, bound cost.Cost) {
	if r.root.duals != nil {
		best, bound = &evidence.Cycle{Root: &evidence.Node{Duals: r.root.duals}}, r.root.duals.Bound
	}
	for _, t := range r.trees {
		if root, least := t.top.evidence(); best != nil && min(least, t.beyond) > bound {
			best, bound = &evidence.Cycle{Fix: t.fix, Root: &root}, min(least, t.beyond)
		}
	}
	return best, bound
}

// evidence returns the best for a node: its own duals, or its split. The bound is negative if there is none.
func (n *node) evidence() (evidence.Node, cost.Cost) {
	own, bound := evidence.Node{Duals: n.duals}, cost.Cost(-1)
	if n.empty {
		return evidence.Node{}, closed
	} else if n.duals != nil {
		bound = n.duals.Bound
	}
	if n.sides[0] == nil {
		return own, bound
	}
	down, downBound := n.sides[0].evidence()
	up, upBound := n.sides[1].evidence()
	if min(downBound, upBound) <= bound {
		return own, bound
	}
	s := n.sides[0].split
	divided := evidence.Node{Sides: &[2]evidence.Node{down, up}, Edge: [2]int32{s.edge.A, s.edge.B}, Set: s.set}
	return divided, min(downBound, upBound)
}
