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

// team improves a route and its bound together.
//
// One goroutine leads: it raises the bound, and gives local search a share of its time that
// is counted, not timed, so that it does the same on every run. The other threads search,
// and join the branch-and-cut tree once there is one. Where the search stops at a gap,
// what they find is used only if time runs out, so the cost does not depend on the thread count.
type team struct {
	*reduction
	// ctx ends once the gap is closed.
	ctx     context.Context
	finish  context.CancelFunc
	options Options
	record  *tour.Record
	// helped is the record that the other threads improve.
	helped  *tour.Record
	proof   branchcut.Problem
	helpers sync.WaitGroup
}

// improver is local search against a shared record.
type improver interface {
	branchcut.Partner
	// Improve searches for about the given work, and returns the work done.
	Improve(work int64) int64
	// Stalled reports whether more search is unlikely to improve the record soon.
	Stalled() bool
}

func newTeam(ctx context.Context, p *Problem, options Options) *team {
	t := &team{reduction: reduce(p), options: options}
	t.ctx, t.finish = context.WithCancel(ctx)
	t.record = tour.NewRecord(p.Stride, func(cycle []int32, length, bound cost.Cost) {
		if options.Progress(length, bound, func() []Visit { return t.routeOf(cycle) }); options.closes(length, bound) {
			t.finish()
		}
	})
	if t.record.Raise(t.firstBound()); options.method == byCutsAlone {
		t.proof.MostWaiting = 2
	}
	if t.proof.Record, t.helped = t.record, t.record; options.Gap > 0 {
		t.helped = tour.NewRecord(p.Stride, func([]int32, cost.Cost, cost.Cost) {})
	}
	return t
}

func (t *team) offer(record *tour.Record, route []Visit) {
	cycle := t.cycleOf(route)
	record.Offer(cycle, t.graph.Length(cycle))
}

// startHelpers needs a cycle in the record.
func (t *team) startHelpers(newImprover func(g *tour.Graph, seed uint64) improver) {
	const slice = 2e6
	cycle, length, _ := t.record.Best()
	t.helped.Offer(cycle, length)
	for helper := range t.options.Threads - 1 {
		t.helpers.Go(func() {
			g, seed := t.graph.Fork(), t.options.Seed+uint64(helper+1)*0x9E3779B9
			for search := newImprover(g, seed); t.ctx.Err() == nil; {
				if search.Improve(slice); t.helped == t.record && search.Stalled() {
					t.proof.Help(t.ctx, g, search, seed)
				}
			}
		})
	}
}

// prove runs branch and cut, starting from some ranked edges, and then ends the search.
func (t *team) prove(ranked []tour.Edge, partner branchcut.Partner) Route {
	if t.ctx.Err() == nil {
		t.proof.Runs = t.rings()
		t.proof.Prove(t.ctx, t.graph, kopt.Shortlist(t.graph, ranked), partner, t.options.Seed)
	}
	t.finish()
	t.helpers.Wait()
	if _, length, bound := t.record.Best(); !t.options.closes(length, bound) {
		cycle, length, _ := t.helped.Best()
		t.record.Offer(cycle, length)
	}
	cycle, length, bound := t.record.Best()
	return Route{Visits: t.routeOf(cycle), Cost: length, Bound: bound}
}

// From this many nodes on, the LP takes so long that 1-trees give the first good bound and candidates.
const fewestForAscent = 1500

// solveAsCycle is for problems with no rules.
func solveAsCycle(ctx context.Context, p *Problem, options Options) Route {
	t := newTeam(ctx, p, options)
	defer t.finish()
	// Over stored costs the first route takes a moment, and is worth having even if time is up.
	building := ctx
	if _, stored := p.Costs.(*cost.Matrix); stored {
		building = context.WithoutCancel(ctx)
	}
	if cycle := t.graph.Greedy(building, t.graph.Sparse); cycle == nil {
		return Route{Cost: cost.None}
	} else if options.method != byCutsAlone {
		t.record.Offer(cycle, t.graph.Length(cycle))
	}
	if t.record.Length() == cost.None {
		first, conflict := anyRoute(ctx, p)
		if first == nil {
			return Route{Cost: cost.None, Conflict: conflict}
		}
		t.offer(t.record, first)
	}
	if options.method == byCutsAlone || t.ctx.Err() != nil {
		return t.prove(nil, idle{})
	}
	hints, ranked := new(kopt.Hints), t.graph.Sparse
	hints.Publish(t.graph, ranked)
	search := kopt.NewImprover(t.ctx, t.graph, t.record, hints, options.Seed)
	search.Start()
	search.Relieved = options.Threads > 1 && t.helped == t.record
	t.startHelpers(func(g *tour.Graph, seed uint64) improver { return kopt.NewImprover(t.ctx, g, t.helped, hints, seed) })
	if t.graph.Len() >= fewestForAscent || options.method == byAscentThenCuts {
		ranked = t.ascend(search, hints)
	}
	return t.prove(ranked, search)
}

// ascend raises the bound by 1-trees, and returns the edges ranked by them.
func (t *team) ascend(search *kopt.Improver, hints *kopt.Hints) []tour.Edge {
	ranked := t.graph.Sparse
	ascent := onetree.New(t.graph, t.record)
	for stage, steps := range [...]int{200, 400, 600} {
		if ascent == nil || t.ctx.Err() != nil {
			break
		}
		// Local search gets little time until there is a first bound and better candidates.
		ascent.Climb(t.ctx, steps, func(work int64) { search.Rest(work * int64(min(1+3*stage, 4)) / 4) })
		if ascent.Certify(t.ctx); t.ctx.Err() == nil {
			ranked = ascent.Ranked()
			hints.Publish(t.graph, ranked)
		}
	}
	return ranked
}

// idle is a partner that does nothing.
type idle struct{}

func (idle) Rest(int64)              {}
func (idle) Hint(func() []tour.Edge) {}
