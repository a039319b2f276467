package distance

import (
	"context"
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// work estimates effort in about nanoseconds. It is counted, never timed, so that choices repeat.
type work int64

const perNodeBuilt = 100

const unlimited work = math.MaxInt64 - 1

// Matrix returns the costs among cells, from row to column.
func (e *Engine) Matrix(ctx context.Context, cells []grid.Cell, threads int) (*cost.Matrix, error) {
	if !e.uniform() {
		return e.Rows(ctx, cells, cells, threads)
	}
	m := cost.NewMatrix(len(cells), len(cells))
	switch {
	case len(cells) < 2:
		return m, nil
	case e.fitsBoard(len(cells)):
		s := e.borrow()
		defer s.release()
		s.boardMatrix(m, cells)
		return m, nil
	}
	race := e.racePairs(ctx, len(cells), len(cells)*(len(cells)-1)/2)
	defer race.release()
	if len(cells) <= mostRemembered && e.matrices.Add(1) > 1 && race.rememberedMatrix(ctx, m, cells) {
		return m, ctx.Err()
	}
	for a := range cells {
		for b := range a {
			c, ahead := race.pair(cells[a], cells[b])
			if !ahead {
				return m, e.sweepMatrix(ctx, m, cells, cells, true, threads)
			}
			m.Set(a, b, c)
			m.Set(b, a, c)
		}
	}
	return m, ctx.Err()
}

// Rows returns the costs from each of some cells to each of others.
func (e *Engine) Rows(ctx context.Context, from, to []grid.Cell, threads int) (*cost.Matrix, error) {
	m := cost.NewMatrix(len(from), len(to))
	if !e.uniform() {
		return m, e.cellRows(ctx, m, singletons(from), singletons(to), false, threads)
	}
	return m, e.sweepMatrix(ctx, m, from, to, false, threads)
}

// Chain returns the cost of visiting a few cells in order, or None.
func (e *Engine) Chain(ctx context.Context, cells []grid.Cell, threads int) (cost.Cost, error) {
	race := e.racePairs(ctx, len(cells), len(cells)-1)
	defer race.release()
	var total cost.Cost
	for i := 1; i < len(cells) && total != cost.None; i++ {
		leg, ahead := race.pair(cells[i-1], cells[i])
		if !ahead {
			m, err := e.Rows(ctx, cells[i-1:len(cells)-1], cells[i:], threads)
			for k := range m.Rows {
				total = cost.Plus(total, m.Between(k, k))
			}
			return total, err
		}
		total = cost.Plus(total, leg)
	}
	return total, ctx.Err()
}

// pairRace answers pairs one by one for as long as that looks cheaper than sweeps would be.
type pairRace struct {
	*searcher
	ctx          context.Context
	sweepWork    work
	headStart    work
	spent        work
	pairs, asked int
}

func (e *Engine) racePairs(ctx context.Context, sources, pairs int) pairRace {
	race := pairRace{searcher: e.borrow(), ctx: ctx, pairs: pairs, headStart: work(threshold.Of(ctx).PairHeadStart)}
	if e.uniform() {
		race.sweepWork = e.sweepWork(sources)
	}
	return race
}

func (e *Engine) sweepWork(sources int) work {
	const perWordIndexed, perNodeSwept, perAnchor = 30, 60, 1000
	nodes, batches := work(e.cornerCount()), work(sources+kernel.SweepLanes-1)/kernel.SweepLanes
	total := batches*nodes*perNodeSwept + work(sources)*perAnchor
	if e.graph.Load() == nil {
		total += work(len(e.open.Words))*perWordIndexed + nodes*perNodeBuilt
	}
	return total
}

// pair returns a distance, or false once the pairs have used more than their share of what sweeps would cost.
func (r *pairRace) pair(from, to grid.Cell) (cost.Cost, bool) {
	if !r.uniform() {
		return r.distance(r.ctx, from, to), true
	}
	r.asked++
	budget := min(r.sweepWork, r.sweepWork/work(r.pairs)*work(r.asked)+r.headStart) - r.spent
	c, done := r.uniformPair(r.ctx, from, to, r.diagonals, budget)
	r.spent += done
	return c, done <= budget
}

func (s *searcher) uniformPair(ctx context.Context, from, to grid.Cell, byCorners bool, budget work) (cost.Cost, work) {
	if !byCorners {
		return s.flood.pair(ctx, from, to, budget)
	}
	s.astar.anchorAt(s.Engine, from, to)
	return s.cornerPair(ctx, &s.astar.ends[0], &s.astar.ends[1], budget)
}

// cornerPair builds the graph once searches without it have done as much work as that takes.
func (s *searcher) cornerPair(ctx context.Context, from, to *anchor, budget work) (cost.Cost, work) {
	if s.graph.Load() == nil && s.scanned.Load() > 2*perNodeBuilt*int64(s.cornerCount()) {
		_, _ = s.builtGraph(ctx, 1) // if ctx has ended, the search sees that too
	}
	c, done := s.astar.pair(ctx, s.Engine, from, to, budget)
	if s.astar.graph == nil {
		s.scanned.Add(int64(min(done, 1<<40)))
	}
	return c, done
}

// distance answers one pair by the best method for the rules, and leaves its path ready to trace.
func (s *searcher) distance(ctx context.Context, from, to grid.Cell) cost.Cost {
	if !s.uniform() {
		return s.plain.pair(ctx, s.spot(from), s.spot(to))
	}
	c, _ := s.uniformPair(ctx, from, to, s.byCorners(), unlimited)
	return c
}
