package fleet

import (
	"context"
	"math"
	"sync"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/parts"
	"github.com/gridtour/gridtour/internal/solve/fleet/search"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

const (
	// The first pass has firstWorkEach for each stop, and each later one workGrowth times more.
	firstWorkEach = 20e3
	workGrowth    = 1.4
	// An annealing begins between warm and hot, and ends at cold, in shares of the mean leg. After a pass that found
	// nothing it may begin as high as melting, at which a long route forgets which way round it went.
	cold    = 0.02
	warm    = 0.5
	hot     = 1.5
	melting = 30.0
	// With less than ampleWorkEach, the temperatures fall as the work to the power of heatGrowth.
	ampleWorkEach = 1e6
	heatGrowth    = 0.4
	// A part has at least tripsPerPart trips or pieces, and grows as the work to the power of partGrowth. A piece is
	// at most pieceShare of the usual part.
	tripsPerPart = 8
	partGrowth   = 0.15
	pieceShare   = 0.5
	// Where routes have tripsPerRoute, tripShare of the undivided passes search each trip as a route, which is quicker.
	tripsPerRoute = 4
	tripShare     = 0.7
)

// pass anneals each stop of a plan once, or once on each thread: in parts if there are many, and else all together.
type pass struct {
	// division is nil if each job has the whole problem.
	division *parts.Division
	// jobs lists those that are not done.
	jobs []*job
	// found has the best plan of each job that has the whole problem and is done.
	found []vrp.Plan
	// before is the team's worth when the pass began.
	before cost.Cost
}

// task is a problem, or a part of one, that one or more jobs work on.
type task struct {
	// part is nil for the whole problem.
	part *parts.Part
	// state returns the problem, with the options that say where to start. Any goroutine may call it.
	state func() (*vrp.Problem, search.Options)
	worth cost.Cost
}

// job is one annealing.
type job struct {
	*task
	options search.Options
	// search is made on the job's first turn.
	search *search.Search
	// spent is all its work, and lastTurn the latest part of that.
	spent, lastTurn int64
	// gathered is the search's count of improvements when its plan was last taken.
	gathered int
}

func (t *team) newPass() *pass {
	p, a := &pass{before: t.worth}, t.best.auditor
	workEach, start := t.cycles.Next(), t.plan
	var tasks []*task
	if count, longest := t.partsFor(workEach); count > 0 {
		p.division = parts.Divide(a, t.plan, t.worth, count, longest, &t.random)
		for i := range p.division.Parts {
			tasks = append(tasks, partTask(&p.division.Parts[i]))
		}
	} else {
		whole := func() (*vrp.Problem, search.Options) { return a.Problem, search.Options{Start: start} }
		tasks = []*task{{state: whole, worth: cost.None}}
	}
	work := max(workEach*int64(len(a.Stops))/int64(len(tasks)), 1)
	if start == nil {
		// To improve a first plan is left to the next pass, which may divide it.
		work = min(work, workEach*int64(threshold.Of(t.best.ctx).StopsPerPart))
	}
	heat := min(math.Pow(float64(workEach)/ampleWorkEach, heatGrowth), 1)
	hottest := hot
	if t.pass != nil && t.pass.before == t.worth {
		hottest = melting
	}
	for i := 0; i < len(tasks) || i%t.threads != 0; i++ {
		options := search.Options{
			Hot: heat * t.random.Between(warm, hottest), Cold: min(cold, 2*heat*cold), Work: work, Seed: t.random.Uint64(),
		}
		p.jobs = append(p.jobs, &job{task: tasks[i%len(tasks)], options: options})
	}
	return p
}

// partsFor returns how many parts a pass has, or 0, and the most calls in a piece. Parts grow with the work, since
// a small one is soon as good as it can be.
func (t *team) partsFor(workEach int64) (count, longest int) {
	p := t.best.auditor.Problem
	if t.plan == nil || !parts.Divisible(p) {
		return 0, 0
	}
	scale := math.Pow(float64(workEach)/firstWorkEach, partGrowth) * t.random.Between(0.7, 1.4)
	usual := float64(threshold.Of(t.best.ctx).StopsPerPart)
	longest = max(int(usual*scale*pieceShare), 2)
	trips := len(t.plan)
	for _, route := range t.plan {
		for _, c := range route.Calls {
			if c.AtDepot() {
				trips++
			}
		}
	}
	meanTrip := min(float64(len(p.Stops))/float64(trips), usual*pieceShare)
	count = int(float64(len(p.Stops))/(scale*max(usual, tripsPerPart*meanTrip)) + 0.5)
	if count > t.threads {
		count -= count % t.threads
	}
	switch {
	case count > 1:
		return count, longest
	case trips >= tripsPerRoute*len(t.plan) && trips > 0 && t.random.Chance(tripShare):
		return 1, max(len(p.Stops)/len(t.plan)/2, 2)
	}
	return 0, 0
}

func partTask(part *parts.Part) *task {
	state := sync.OnceValues(func() (*vrp.Problem, search.Options) {
		p, plan, lags := part.Problem()
		return p, search.Options{Start: plan, Lags: lags}
	})
	return &task{part: part, state: state, worth: cost.None}
}

func (j *job) run(ctx context.Context, work int64) {
	if j.search == nil {
		p, given := j.state()
		j.options.Start, j.options.Lags = given.Start, given.Lags
		j.search = search.New(p, j.options)
	}
	j.lastTurn = j.search.Run(ctx, work)
	j.spent += j.lastTurn
}

func (j *job) done() bool { return j.search != nil && j.search.Done() }

// gather returns a plan with what some jobs have found in their last turn, or nil if that is nothing.
func (p *pass) gather(jobs []*job) (found vrp.Plan) {
	changed := false
	for _, j := range jobs {
		if j.part == nil && j.done() {
			plan, _ := j.search.Best()
			p.found = append(p.found, plan)
		}
		if j.gathered == j.search.Improvements {
			continue
		}
		j.gathered = j.search.Improvements
		plan, worth := j.search.Best()
		if worth > j.worth {
			continue
		}
		j.worth, found, changed = worth, plan, true
		if j.part != nil {
			j.part.Set(plan)
		}
	}
	if changed && p.division != nil {
		return p.division.Join()
	}
	return found
}

func (p *pass) plans() []vrp.Plan {
	if p.division != nil {
		return []vrp.Plan{p.division.Join()}
	}
	return p.found
}
