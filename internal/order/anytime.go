package order

import (
	"context"
	"sync"

	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order/branchcut"
	"github.com/gridtour/gridtour/internal/order/kopt"
	"github.com/gridtour/gridtour/internal/order/onetree"
	"github.com/gridtour/gridtour/internal/order/tour"
)

// From this many nodes on, the LP takes so long that 1-trees give the first good bound and candidates.
var FewestForAscent = 1500

// solveAsCycle improves a route and its bound together.
//
// One goroutine leads: it raises the bound, and gives local search a share of its time that
// is counted, not timed, so that it does the same on every run. The other threads search,
// and join the branch-and-cut tree once there is one. Where the search stops at a gap,
// what they find is used only if time runs out, so the cost does not depend on the thread count.
func solveAsCycle(ctx context.Context, p *Problem, options Options) Route {
	r := reduce(p)
	searching, finish := context.WithCancel(ctx)
	defer finish()
	proven := func(length, bound cost.Cost) bool { return float64(length-bound) <= options.Gap*float64(length) }
	record := tour.NewRecord(p.Stride, func(cycle []int32, length, bound cost.Cost) {
		if options.Progress(length, bound, func() []Visit { return r.visitsOf(cycle) }); proven(length, bound) {
			finish()
		}
	})
	record.Raise(r.firstBound())
	if !r.offerFirstCycle(ctx, record, options.method == byCutsAlone) {
		return Route{Cost: cost.None}
	}
	team := &team{ctx: searching, graph: r.graph, options: options, record: record, proof: &branchcut.Problem{Record: record}}
	team.hints.Publish(r.graph, r.graph.Sparse)
	helped := record
	if options.Gap > 0 {
		helped = tour.NewRecord(p.Stride, func([]int32, cost.Cost, cost.Cost) {})
	}
	team.lead(r, helped)
	finish()
	team.helpers.Wait()

	if _, length, bound := record.Best(); !proven(length, bound) {
		cycle, length, _ := helped.Best()
		record.Offer(cycle, length)
	}
	cycle, length, bound := record.Best()
	return Route{Visits: r.visitsOf(cycle), Cost: length, Bound: bound}
}

func (r *reduction) offerFirstCycle(ctx context.Context, record *tour.Record, poor bool) bool {
	if !poor {
		if cycle := r.graph.Greedy(ctx, r.graph.Sparse); cycle != nil {
			record.Offer(cycle, r.graph.Length(cycle))
		}
	}
	if record.Length() == cost.None && (ctx.Err() == nil || len(r.Stops) < 5000) {
		listed := make([]int32, len(r.Stops))
		for stop := range listed {
			listed[stop] = int32(stop)
		}
		cycle := r.cycleOf(listed)
		record.Offer(cycle, r.graph.Length(cycle))
	}
	return record.Length() != cost.None
}

// team is the goroutines that work on one cycle problem.
type team struct {
	ctx     context.Context
	graph   *tour.Graph
	options Options
	record  *tour.Record
	proof   *branchcut.Problem
	hints   kopt.Hints
	helpers sync.WaitGroup
}

func (t *team) lead(r *reduction, helped *tour.Record) {
	if t.ctx.Err() != nil {
		return
	}
	if t.options.method == byCutsAlone {
		t.proof.Runs = r.runs()
		t.proof.Prove(t.ctx, t.graph, nil, idle{}, t.options.Seed)
		return
	}
	search := kopt.NewImprover(t.ctx, t.graph, t.record, &t.hints, t.options.Seed)
	search.Start()
	cycle, length, _ := t.record.Best()
	helped.Offer(cycle, length)
	search.Relieved = t.options.Threads > 1 && helped == t.record
	for helper := range t.options.Threads - 1 {
		t.helpers.Go(func() { t.help(helped, t.options.Seed+uint64(helper+1)*0x9E3779B9) })
	}
	ranked := t.graph.Sparse
	if t.graph.Len() >= FewestForAscent || t.options.method == byAscentThenCuts {
		ranked = t.ascend(search)
	}
	if t.ctx.Err() != nil {
		return
	}
	t.proof.Runs = r.runs()
	t.proof.Prove(t.ctx, t.graph, kopt.Shortlist(t.graph, ranked), search, t.options.Seed)
}

var Steps = []int{200, 400, 600}

// ascend raises the bound by 1-trees, and returns the edges ranked by them.
func (t *team) ascend(search *kopt.Improver) []tour.Edge {
	ranked := t.graph.Sparse
	ascent := onetree.New(t.graph, t.record)
	for _, steps := range Steps {
		if ascent == nil || t.ctx.Err() != nil {
			break
		}
		ascent.Climb(t.ctx, steps, search.Rest)
		if ascent.Certify(t.ctx); t.ctx.Err() == nil {
			ranked = ascent.Ranked()
			t.hints.Publish(t.graph, ranked)
		}
	}
	return ranked
}

func (t *team) help(record *tour.Record, seed uint64) {
	g := t.graph.Fork()
	search := kopt.NewImprover(t.ctx, g, record, &t.hints, seed)
	for t.ctx.Err() == nil {
		if search.Improve(2e6); record == t.record && search.Stalled() {
			t.proof.Help(t.ctx, g, search, seed)
		}
	}
}

// idle is a partner that does nothing.
type idle struct{}

func (idle) Rest(int64)              {}
func (idle) Hint(func() []tour.Edge) {}
