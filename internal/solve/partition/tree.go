package partition

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// MostTriples is the most that bear on a source that is not a [Pool].
const MostTriples = 128

// Solve searches until its bound reaches the host's cutoff or the host ends it. It also ends, with a lower bound, if
// the nodes that are left offer no split. The context only carries thresholds.
func Solve(ctx context.Context, p *Problem, source Source, start Start, host Host) {
	t := &tree{limits: threshold.Of(ctx), unsplit: cost.None}
	t.host = &nodeHost{Host: host, tree: t, node: &node{source: source}}
	duals, columns, cuts := make(point, len(p.Penalties)), start.Columns, start.Cuts
	copy(duals, start.Duals)
	if start.Ascend {
		a := ascend(&pricing{Problem: p, host: t.host, source: source}, start)
		duals, columns, cuts = a.duals, a.columns, a.rows[len(p.Rows):]
	}
	if !t.host.open() || start.OnlyAscend {
		t.host.Raise(0)
		return
	}
	t.master = newMaster(p, t.host, duals)
	t.addColumns(columns, nil, t.columnsKept())
	for _, cut := range cuts {
		t.addRow(cut)
	}
	copy(t.center, duals)
	for {
		t.explore(t.host.node)
		if t.host.ended || len(t.waiting) == 0 {
			return
		}
		t.host.node = t.next()
	}
}

// node is a part of the tree.
type node struct {
	source    Source
	decisions []*Row
	bound     cost.Cost
	// center is the items' duals at its parent. Those that closed another node may have run far along a ray.
	center point
}

type tree struct {
	*master
	limits  *threshold.Set
	host    *nodeHost
	waiting []*node
	// unsplit is the least bound of the nodes that could be neither closed nor split.
	unsplit cost.Cost
}

// nodeHost is the host as one node sees it: a bound is on that node's solutions alone.
type nodeHost struct {
	Host
	tree  *tree
	node  *node
	ended bool
	// spent is all the work so far, exactAt that at the last exact pricing, and exactWork what that took.
	spent, exactAt, exactWork int64
}

func (h *nodeHost) Spend(work int64) bool {
	h.spent += work
	h.ended = h.ended || !h.Host.Spend(work)
	return !h.ended
}

func (h *nodeHost) Raise(bound cost.Cost) {
	h.node.bound = max(h.node.bound, bound)
	least := min(h.node.bound, h.tree.unsplit, h.Cutoff())
	for _, n := range h.tree.waiting {
		least = min(least, n.bound)
	}
	h.Host.Raise(least)
}

// open reports whether the node is still worth any work.
func (h *nodeHost) open() bool { return !h.ended && h.node.bound < h.Cutoff() }

// next takes the node of least bound, or the newest once many wait.
func (t *tree) next() *node {
	pick := len(t.waiting) - 1
	for i := pick - 1; i >= 0 && len(t.waiting) < t.limits.MostWaitingNodes; i-- {
		if t.waiting[i].bound < t.waiting[pick].bound {
			pick = i
		}
	}
	n := t.waiting[pick]
	t.waiting = slices.Delete(t.waiting, pick, pick+1)
	return n
}

// explore closes a node, or replaces it with its children.
func (t *tree) explore(n *node) {
	if t.host.open() {
		t.enter(n)
		t.cutAndPrice(n)
	}
	if t.host.open() {
		t.branch(n)
	}
	t.host.Raise(0)
}

func (t *tree) enter(n *node) {
	for i, row := range t.rows {
		if row.local && !t.retired[row] && !slices.Contains(n.decisions, row) {
			t.retire(i)
		}
	}
	for _, row := range n.decisions {
		if i := slices.Index(t.rows, row); i < 0 {
			t.addRow(row)
		} else {
			delete(t.retired, row)
			t.lp.SetBounds(t.lp.Row(t.items()+i), float64(row.Lower), float64(row.Upper))
		}
	}
	copy(t.center, n.center)
	t.restrict(n.source)
}

// cutAndPrice alternates between columns and cuts for as long as the gap shrinks at a fair rate.
func (t *tree) cutAndPrice(n *node) {
	const firstRadius, narrowAgain, fairGain = 0.03, 0.85, 0.02
	p := &pricing{Problem: t.Problem, host: t.host}
	_, p.listed = n.source.(*Pool)
	narrowedAt, lastGap, slow, mostSlow := math.Inf(1), math.Inf(1), 0, 5
	if len(n.decisions) > 0 {
		mostSlow = 2
	}
	for {
		if !p.listed || t.radius == 0 {
			t.radius = firstRadius * typical(t.center[:t.items()])
		}
		p.source, p.best = n.source, nil
		if !t.generate(p) {
			return
		}
		solution, gap := t.solution(), max(float64(t.host.Cutoff())-t.lp.Objective(), 0)
		rows, disallowed := n.source.Tighten(solution, t.host)
		whole := t.whole(solution)
		if whole != nil && len(rows) == 0 {
			t.host.Offer(whole)
		}
		if gap < (1-fairGain)*lastGap {
			slow = max(slow-1, 0)
		} else if whole == nil || len(rows) == 0 {
			slow++
		}
		if (slow > 0 || len(rows) < 3) && !p.strained {
			rows = append(rows, violatedTriples(solution, t.items(), t.roomForTriples(p.listed), !p.listed, t.host)...)
		}
		done := len(rows) == 0 && !disallowed || slow >= mostSlow
		t.prune(true)
		if p.best != nil && t.host.open() && (done || gap < narrowAgain*narrowedAt) {
			p.best.cuts, narrowedAt = t.cuts(), gap
			n.source = n.source.Narrow(p.best, t.host)
		}
		if done || !t.host.open() {
			return
		}
		t.restrict(n.source)
		for _, row := range rows {
			t.addRow(row)
		}
		lastGap = gap
	}
}

func (t *tree) roomForTriples(listed bool) int {
	room := MostTriples
	if listed {
		room *= 3
	}
	batch := room / 5
	for _, row := range t.rows {
		if _, ok := row.Form.(*Triple); ok {
			room--
		}
	}
	return min(room, batch)
}

// whole returns a solution's columns if it is a partition that keeps the problem's rows, and otherwise nil.
func (t *tree) whole(solution []Use) []*Column {
	columns := []*Column{}
	for _, use := range solution {
		if math.Abs(use.Value-math.Round(use.Value)) > 10*epsilon {
			return nil
		}
		for range int(math.Round(use.Value)) {
			columns = append(columns, use.Column)
		}
	}
	for _, row := range t.Rows {
		var sum int64
		for _, c := range columns {
			sum += row.Coefficient(c)
		}
		if sum < row.Lower || sum > row.Upper {
			return nil
		}
	}
	if t.Worth(columns) == cost.None {
		return nil
	}
	return columns
}

// branch splits a node where a few pivots promise most for both children.
func (t *tree) branch(n *node) {
	const pivots = 40
	t.restrict(n.source)
	if t.solve() == nil {
		return
	}
	splits := n.source.Splits(t.solution())
	if len(splits) == 0 {
		t.unsplit = min(t.unsplit, n.bound)
		return
	}
	scores, first := make([]float64, len(splits)), len(t.rows)
	if len(splits) > 1 {
		for _, split := range splits {
			t.addRow(&Row{Form: split.Form, Upper: split.Most, local: true})
			t.retire(len(t.rows) - 1)
		}
		t.solve()
		now, cutoff := t.lp.Objective(), float64(t.host.Cutoff())
		for i := 0; i < len(splits) && t.spend(0); i++ {
			v, at, least := t.lp.Row(t.items()+first+i), float64(splits[i].At), 1e-4*(cutoff-now)
			scores[i] = max(t.lp.Probe(v, -1, at, cutoff, pivots)-now, least) *
				max(t.lp.Probe(v, at+1, float64(splits[i].Most+1), cutoff, pivots)-now, least)
		}
		t.prune(false)
	}
	best := slices.MaxFunc(scores, cmp.Compare)
	split := splits[max(0, slices.Index(scores, best))]
	center := slices.Clone(t.center[:t.items()])
	for _, row := range []*Row{{split.Form, 0, split.At, true}, {split.Form, split.At + 1, split.Most, true}} {
		child := &node{split.Child(row.Lower > 0), append(slices.Clip(n.decisions), row), n.bound, center}
		t.waiting = append(t.waiting, child)
	}
}
