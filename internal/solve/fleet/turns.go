package fleet

import (
	"errors"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/bound"
	"github.com/gridtour/gridtour/internal/solve/fleet/exact"
)

// A turn's work grows with the work so far, from shortestTurn to longestTurn.
const shortestTurn, longestTurn, turnsSoFar = 300e3, 20e6, 16

// run shares the work between the search and the proof. It is the proof's vrp.Host.
type run struct {
	*incumbent
	*team
	// searched and proved are the leading goroutine's work on each, and pending the proof's since the last turn.
	searched, proved, pending int64
}

// solve runs the methods until the incumbent's context ends.
func solve(best *incumbent) error {
	r := &run{incumbent: best, team: newTeam(best)}
	defer r.Wait()
	r.search()
	// The first pass is short, and a first plan comes before all else.
	for len(r.pass.jobs) > 0 && r.ctx.Err() == nil {
		r.search()
	}
	if err := r.solveExactly(); err != nil {
		return err
	}
	if r.ctx.Err() == nil {
		if err := bound.Prove(r.ctx, r.auditor.Problem, r); err != nil {
			return err
		}
	}
	for r.ctx.Err() == nil {
		r.search()
	}
	return nil
}

func (r *run) turnWork() int64 {
	return min(max((r.searched+r.proved)/turnsSoFar, shortestTurn), longestTurn)
}

// search gives the search a turn on all threads.
func (r *run) search() {
	r.searched += max(r.Run(r.turnWork()), shortestTurn)
}

// Spend implements vrp.Host. The search gets as much of this goroutine as the proof does, and all the other threads.
func (r *run) Spend(work int64) bool {
	r.pending += work
	if r.pending >= r.turnWork() {
		r.proved, r.pending = r.proved+r.pending, 0
		for r.searched < r.proved && r.ctx.Err() == nil {
			r.search()
		}
		r.Start(r.turnWork())
	}
	return r.ctx.Err() == nil
}

// solveExactly ends the run if dynamic programming is quick enough.
func (r *run) solveExactly() error {
	plan, worth, err := exact.Solve(r.ctx, r.auditor.Problem, threshold.Of(r.ctx).MostExactWork)
	switch {
	case errors.Is(err, exact.ErrGaveUp):
	case err != nil:
		return err
	case worth == cost.None:
		r.Refute()
	default:
		r.Offer(plan)
		r.Raise(worth)
	}
	return nil
}
