package tour

import (
	"context"
	"sync"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/branchcut"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/kopt"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// team improves a route and its bound together.
//
// One goroutine leads: it raises the bound, and gives local search a share of its time that
// is counted, not timed, so that it does the same on every run. The other threads search,
// and join the branch-and-cut tree once there is one. Where the search may stop short of a proof,
// what they find is used only if time runs out, so the cost does not depend on the thread count.
type team struct {
	*reduction
	// ctx ends with outer, or once the gap is closed or the work is spent.
	ctx, outer context.Context
	finish     context.CancelFunc
	options    Options
	incumbent  *tsp.Incumbent
	// helped is the incumbent that the other threads improve.
	helped  *tsp.Incumbent
	proof   branchcut.Problem
	helpers sync.WaitGroup
	// evidence is for the best bound from outside branch and cut.
	evidence *Proof
}

// improver is local search against a shared incumbent.
type improver interface {
	branchcut.Partner
	// Improve searches for about the given work, and returns the work done.
	Improve(work int64) int64
	// Stalled reports whether more search is unlikely to improve the incumbent soon.
	Stalled() bool
}

func newTeam(ctx context.Context, p *Problem, options Options) *team {
	t := &team{reduction: reduce(p, threshold.Of(ctx).MostDense), outer: ctx, options: options}
	t.ctx, t.finish = polled.WithCancel(ctx)
	t.incumbent = tsp.NewIncumbent(p.Stride, func(cycle []int32, length, bound cost.Cost) {
		options.Progress(length, bound, func() []Visit { return t.routeOf(cycle) })
		if options.closes(length, bound) {
			t.finish()
		}
	})
	if options.Certify {
		t.proof.Record = new(branchcut.Record)
	} else {
		t.incumbent.Raise(t.firstBound())
	}
	t.proof.Incumbent, t.helped = t.incumbent, t.incumbent
	if options.Gap > 0 || options.MostWork > 0 {
		t.helped = tsp.NewIncumbent(p.Stride, func([]int32, cost.Cost, cost.Cost) {})
	}
	return t
}

// leader is the partner of the leading goroutine, whose work it adds up.
type leader struct {
	branchcut.Partner
	*team
	spent int64
}

func (l *leader) Rest(work int64) {
	l.Partner.Rest(work)
	l.spend(work)
}

func (l *leader) spend(work int64) {
	l.spent += work
	if l.options.Interlude != nil {
		l.options.Interlude(l.spent)
	}
	if l.options.MostWork > 0 && l.spent > l.options.MostWork {
		l.finish()
	}
}

func (t *team) offer(incumbent *tsp.Incumbent, route []Visit) {
	cycle := t.cycleOf(route)
	incumbent.Offer(cycle, t.graph.Length(cycle))
}

// raise takes the bound of another method, and its evidence. It is for the leading goroutine.
func (t *team) raise(by Route) {
	t.evidence = evidence.Better(t.evidence, by.Evidence)
	t.incumbent.Raise(by.Bound)
}

// startHelpers needs a cycle in the incumbent.
func (t *team) startHelpers(newImprover func(g *tsp.Graph, seed uint64) improver) {
	const slice = 2e6
	cycle, length, _ := t.incumbent.Best()
	t.helped.Offer(cycle, length)
	for helper := range t.options.Threads - 1 {
		t.helpers.Go(func() {
			g, seed := t.graph.Fork(), t.options.Seed+uint64(helper+1)*0x9E3779B9
			for search := newImprover(g, seed); t.ctx.Err() == nil; {
				search.Improve(slice)
				if t.helped == t.incumbent && search.Stalled() {
					t.proof.Help(t.ctx, g, search, seed)
				}
			}
		})
	}
}

// prove runs branch and cut, starting from some ranked edges, and then ends the search.
func (l *leader) prove(ranked []tsp.Edge) Route {
	if l.ctx.Err() == nil {
		l.proof.Runs = l.rings()
		l.proof.Prove(l.ctx, l.graph, kopt.Shortlist(l.graph, ranked), l, l.options.Seed)
	}
	l.finish()
	l.helpers.Wait()
	helpersBest, helpersLength, _ := l.helped.Best()
	_, length, bound := l.incumbent.Best()
	// A helper's cycle below the bound shows a fault, which must not stay hidden.
	if l.outer.Err() != nil && !l.options.closes(length, bound) || helpersLength < bound {
		l.incumbent.Offer(helpersBest, helpersLength)
	}
	cycle, length, bound := l.incumbent.Best()
	return Route{Visits: l.routeOf(cycle), Cost: length, Bound: bound, Evidence: l.bestEvidence()}
}

// solveAsCycle is for problems with no rules.
func solveAsCycle(ctx context.Context, p *Problem, options Options) (Route, error) {
	t, limits := newTeam(ctx, p, options), threshold.Of(ctx)
	defer t.finish()
	// Over stored costs the first route takes a moment, and is worth having even if time is up.
	building := ctx
	if _, stored := p.Costs.(*cost.Matrix); stored {
		building = context.WithoutCancel(ctx)
	}
	cycle := t.graph.Greedy(building, t.graph.Sparse)
	if cycle == nil {
		return Route{}, unfinished(ctx)
	}
	if !limits.NoLocalSearch {
		t.incumbent.Offer(cycle, t.graph.Length(cycle))
	}
	if options.known != nil {
		t.offer(t.incumbent, options.known.Visits)
		t.raise(*options.known)
	}
	if t.incumbent.Length() == cost.None {
		first, err := anyRoute(ctx, p)
		if err != nil {
			return Route{}, err
		}
		t.offer(t.incumbent, first)
	}
	lead := &leader{Partner: idle{}, team: t}
	if limits.NoLocalSearch || t.ctx.Err() != nil {
		return lead.prove(nil), nil
	}
	hints, ranked := new(kopt.Hints), t.graph.Sparse
	hints.Publish(t.graph, ranked)
	search := kopt.NewImprover(t.ctx, t.graph, t.incumbent, hints, options.Seed)
	search.Start()
	search.Relieved = options.Threads > 1 && t.helped == t.incumbent
	t.startHelpers(func(g *tsp.Graph, seed uint64) improver { return kopt.NewImprover(t.ctx, g, t.helped, hints, seed) })
	lead.Partner = search
	lead.Rest(0)
	if t.graph.Len() >= limits.FewestForAscent && !options.Certify {
		ranked = lead.ascend(search, hints)
	}
	return lead.prove(ranked), nil
}

// idle is a partner that does nothing.
type idle struct{}

func (idle) Rest(int64)             {}
func (idle) Hint(func() []tsp.Edge) {}
