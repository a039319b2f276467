package branchcut

import (
	"container/heap"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// node is one side of a split of its parent.
type node struct {
	parent   *node
	split    *split
	up       bool
	bound    cost.Cost // true for every cycle of the node that beats the incumbent
	estimate float64   // the parent's LP value, to order nodes with equal bounds
	saved    *snapshot // while it waits, if there was room
	finding            // only where there is a record
}

// frontier is a heap of the nodes that wait, least bound first.
type frontier []*node

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f frontier) Less(i, j int) bool {
	return f[i].bound < f[j].bound || f[i].bound == f[j].bound && f[i].estimate < f[j].estimate
}
func (f *frontier) Push(n any) { *f = append(*f, n.(*node)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	(*f)[len(*f)-1], *f = nil, (*f)[:len(*f)-1]
	return last
}

// closed is the bound of a part of the tree that is proven to hold no cycle better than the incumbent.
const closed = cost.Limit

// tree is the search that workers share. Each starts from a copy of the root's LP.
type tree struct {
	root      *worker
	reserve   *edgeList
	incumbent *tsp.Incumbent
	// beyond is true for the cycles with an edge outside the core and the reserve, by the duals in fix.
	beyond cost.Cost
	fix    *evidence.Duals
	top    *node
	// savedBytes is the size of the waiting nodes' snapshots.
	savedBytes atomic.Int64

	mutex   sync.Mutex
	changed *sync.Cond
	waiting frontier
	// held has, for each busy worker, a node whose bound is true for all that the worker has taken on.
	held []*node
	// floor is true for the cycles that the search has given up on or never included.
	floor cost.Cost
}

func newTree(root *worker, reserve *edgeList, bound, beyond cost.Cost) *tree {
	t := &tree{root: root, reserve: reserve, incumbent: root.Incumbent, beyond: beyond, top: &node{bound: bound}}
	t.waiting, t.floor = frontier{t.top}, beyond
	t.changed = sync.NewCond(&t.mutex)
	return t
}

// take waits for a node, and returns nil when none is left or ctx ends.
func (t *tree) take(ctx context.Context) *node {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for len(t.waiting) == 0 && len(t.held) > 0 && ctx.Err() == nil {
		t.changed.Wait()
	}
	if len(t.waiting) == 0 || ctx.Err() != nil {
		return nil
	}
	n := heap.Pop(&t.waiting).(*node)
	t.held = append(t.held, n)
	return n
}

// trade gives back a held node in return for others: one to hold, which may be nil, and any to wait.
func (t *tree) trade(old, kept *node, floor cost.Cost, waiting ...*node) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.held = slices.DeleteFunc(t.held, func(n *node) bool { return n == old })
	if kept != nil {
		t.held = append(t.held, kept)
	}
	for _, n := range waiting {
		heap.Push(&t.waiting, n)
	}
	t.floor = min(t.floor, floor)
	bound := t.floor
	for _, n := range slices.Concat(t.held, t.waiting[:min(1, len(t.waiting))]) {
		bound = min(bound, n.bound)
	}
	t.incumbent.RaiseForBetter(bound)
	t.changed.Broadcast()
}

// crowded reports whether a worker should finish its subtree depth first, in memory that grows only with depth.
func (t *tree) crowded(ctx context.Context) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.waiting) >= threshold.Of(ctx).MostWaiting
}

// search works on the tree until it is finished or ctx ends.
func (t *tree) search(ctx context.Context, g *tsp.Graph, partner Partner, seed uint64) {
	reserve := t.reserve.clone()
	w := &worker{
		Problem: t.root.Problem, relaxation: t.root.clone(g), ctx: ctx, partner: partner, separator: cuts.NewSeparator(seed),
		pool: pool{slices.Clone(t.root.pool.rows), t.root.pool.size}, reserve: &reserve, discardedAt: cost.None,
	}
	for n := t.take(ctx); n != nil; n = t.take(ctx) {
		t.resume(w, n)
		// Dive into the cheaper child, whose LP is at hand, until the dive ends.
		for n != nil {
			first, second, floor := w.expand(n)
			switch {
			case first == nil:
				t.trade(n, nil, floor)
			case t.crowded(ctx):
				t.trade(n, nil, min(w.exhaust(first), w.exhaust(second)))
				first = nil
			default:
				second.saved = t.save(w)
				t.trade(n, first, closed, second)
			}
			n = first
		}
	}
}

// expand works on a node. It returns two children, or else a bound on whatever of the node it left unsearched.
func (w *worker) expand(n *node) (first, second *node, floor cost.Cost) {
	switch {
	case n.bound > w.Incumbent.Cutoff():
		return nil, nil, closed
	case w.Record.full(w.ctx):
		return nil, nil, n.bound
	case !w.enter(n):
		n.empty = true
		return nil, nil, closed
	}
	bound := n.bound
	ending := w.tighten(func(c *certificate) {
		bound = max(bound, c.bound())
		w.Record.note(&n.finding, c)
	})
	w.Record.charge(&n.finding)
	switch ending {
	case pruned:
		return nil, nil, closed
	case abandoned:
		return nil, nil, bound
	case fractional:
	}
	estimate := w.lp.Objective()
	s, upFirst := w.chooseSplit()
	if s == nil {
		if whole := w.offerFixedEdges(); whole && w.Record == nil {
			bound = closed
		} else if whole {
			// With no multipliers, the bound is the cost of those edges.
			c := w.certify(make([]float64, w.graph.Len()+len(w.rows)), w.Incumbent.Length())
			bound = max(bound, c.bound())
			w.Record.note(&n.finding, c)
		}
		return nil, nil, bound
	}
	down := &node{parent: n, split: s, bound: bound, estimate: estimate}
	up := &node{parent: n, split: s, up: true, bound: bound, estimate: estimate}
	if w.Record != nil {
		n.sides = [2]*node{down, up}
	}
	if upFirst {
		return up, down, closed
	}
	return down, up, closed
}

// offerFixedEdges reports whether so many edges are fixed that the node holds no other cycle
// than theirs, which it shows the incumbent. It reads the bounds, and does not trust the LP's solution.
func (w *worker) offerFixedEdges() bool {
	s := &w.solution
	s.Edges = s.Edges[:0]
	for j, e := range w.core.edges {
		if lower, _ := w.lp.Bounds(w.lp.Column(j)); lower == 1 {
			s.Edges = append(s.Edges, e)
		}
	}
	s.Index(w.graph.Len(), s.Edges)
	w.offer(w.wholeCycle())
	return len(s.Edges) >= w.graph.Len()
}

// exhaust searches a subtree depth first, and returns a bound on whatever it left unsearched.
func (w *worker) exhaust(n *node) cost.Cost {
	first, second, floor := w.expand(n)
	if first == nil {
		return floor
	}
	return min(w.exhaust(first), w.exhaust(second))
}
