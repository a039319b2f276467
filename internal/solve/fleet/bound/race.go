package bound

import (
	"iter"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// runner is a method's goal while it shares the work with another.
type runner struct {
	goal
	yield    func(struct{}) bool
	bound    cost.Cost
	turnLeft int64
	stopped  bool
}

func (r *runner) Spend(work int64) bool {
	r.turnLeft -= work
	if r.turnLeft < 0 && !r.stopped {
		r.stopped = !r.yield(struct{}{})
	}
	return !r.stopped && r.goal.Spend(work)
}

func (r *runner) Raise(bound cost.Cost) {
	r.bound = max(r.bound, bound)
	r.goal.Raise(bound)
}

// race runs two methods in turns, as coroutines. The second gets half of the work while its bound is the higher, and
// little otherwise, or if the first tracks all shipments: its bound then comes late, but is far better.
func race(m *model, first, second func(*model)) {
	const turn, laggard = 4e6, 16
	var runners [2]*runner
	var models [2]*model
	var resume [2]func() (struct{}, bool)
	for i, method := range []func(*model){first, second} {
		own := *m
		models[i], runners[i] = &own, &runner{goal: m.prover}
		own.prover = &prover{goal: runners[i], lattice: m.lattice}
		next, stop := iter.Pull(func(yield func(struct{}) bool) {
			runners[i].yield = yield
			method(&own)
		})
		defer stop()
		resume[i] = next
	}
	for running := true; running && m.Spend(0); {
		runners[0].turnLeft += turn
		if runners[1].bound >= runners[0].bound && !models[0].tracksAll {
			runners[1].turnLeft += turn
		} else {
			runners[1].turnLeft += turn / laggard
		}
		_, firstRuns := resume[0]()
		_, secondRuns := resume[1]()
		running = firstRuns || secondRuns
	}
}
