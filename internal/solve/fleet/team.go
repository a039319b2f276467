package fleet

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// team improves the incumbent by one pass after another, in turns of counted work. Threads share nothing during a
// turn, and what they found is gathered in a fixed order after it, so that the outcome does not depend on their speed.
type team struct {
	best    *incumbent
	threads int
	random  anneal.Random
	cycles  anneal.Cycles
	pass    *pass
	// plan is the last one found that was as good as the incumbent. To go on from it crosses plateaus.
	plan  vrp.Plan
	worth cost.Cost
	// routes are those of good plans, which the proof has yet to take.
	routes []vrp.Route

	running []*job
	turn    sync.WaitGroup
}

func newTeam(best *incumbent) *team {
	return &team{
		best: best, threads: max(best.options.Threads, 1), random: anneal.Random(best.options.Seed), worth: cost.None,
		cycles: anneal.Cycles{Work: firstWorkEach, Growth: workGrowth},
	}
}

// Run is a turn in which each thread does up to some work. It returns the most that any did.
func (t *team) Run(work int64) (most int64) {
	t.Wait()
	t.choose(t.threads)
	t.work(work)
	for _, j := range t.running {
		most = max(most, j.lastTurn)
	}
	t.Wait()
	return most
}

// Start begins a turn in the background, on all threads but the caller's.
func (t *team) Start(work int64) {
	t.Wait()
	if t.threads > 1 {
		t.choose(t.threads - 1)
		t.turn.Go(func() { t.work(work) })
	}
}

// Wait ends the turn under way, if any, and offers what it found. A turn that was cut short counts for nothing,
// so that a longer run passes through every plan of a shorter one.
func (t *team) Wait() {
	t.turn.Wait()
	ran := t.running
	t.running = nil
	if ran == nil || t.best.ctx.Err() != nil {
		return
	}
	if plan := t.pass.gather(ran); plan != nil {
		if worth := t.best.offer(plan); worth == t.best.Worth {
			t.plan, t.worth = plan, worth
		}
	}
	t.pass.jobs = slices.DeleteFunc(t.pass.jobs, (*job).done)
	if len(t.pass.jobs) == 0 {
		t.keepRoutes(t.pass.plans())
	}
}

// choose picks, of the first jobs, those that have had least work, so that they end together.
func (t *team) choose(count int) {
	if t.pass == nil || len(t.pass.jobs) == 0 {
		// The first pass builds a plan of its own, which is mostly far better than a given one.
		if t.pass != nil && t.best.Worth < t.worth {
			t.plan, t.worth = append(vrp.Plan{}, t.best.Plan...), t.best.Worth
		}
		t.pass = t.newPass()
	}
	first := slices.Clone(t.pass.jobs[:min(t.threads, len(t.pass.jobs))])
	slices.SortStableFunc(first, func(a, b *job) int { return cmp.Compare(a.spent, b.spent) })
	t.running = first[:min(count, len(first))]
}

func (t *team) work(work int64) {
	// The only error is the context's, which Wait sees for itself.
	_ = parallel.Each(t.best.ctx, len(t.running), len(t.running), func(_, i int) { t.running[i].run(t.best.ctx, work) })
}

func (t *team) keepRoutes(plans []vrp.Plan) {
	const most = 20_000
	for _, plan := range plans {
		t.routes = append(t.routes, plan...)
	}
	t.routes = t.routes[max(len(t.routes)-most, 0):]
}

// Routes implements [vrp.Host].
func (t *team) Routes() []vrp.Route {
	routes := t.routes
	t.routes = nil
	return routes
}
