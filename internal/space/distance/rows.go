package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/space/distance/dissect"
)

// perSpotSettled is the work of plain search.
const perSpotSettled = 20

func (e *Engine) newDissection() *dissect.Ground {
	return &dissect.Ground{
		Open: e.open, Columns: e.open.Transposed(), Exits: e.exitsAt, Offsets: e.offsets, Lengths: e.lengths,
		Diagonals: e.diagonals, Prices: e.prices.BySpot,
		Cheapest: e.straight * cost.Cost(e.prices.Cheapest), Dearest: e.DearestStep(),
	}
}

// cellRows is SetRows for any ground. Dissection takes the whole map however close together the cells lie,
// so a search from the first set gets a chance to show that one from each would be quicker.
func (e *Engine) cellRows(
	ctx context.Context, m *cost.Matrix, from, to [][]grid.Cell, backward bool, threads int,
) error {
	limits := threshold.Of(ctx)
	if len(from) < max(limits.FewestDissected, 1) {
		return e.plainRows(ctx, m, from, to, backward, threads)
	}
	work, fits := e.dissection().Work(ctx, len(from), len(to))
	if fits && !e.settlesWithin(ctx, from[0], to, backward, work/int64(len(from))/perSpotSettled*limits.SearchShare) {
		if filled, err := e.dissectRows(ctx, m, from, to, backward, threads); filled || err != nil {
			return err
		}
	}
	return e.plainRows(ctx, m, from, to, backward, threads)
}

// settlesWithin reports whether plain search gets from one set to some others within a count of spots.
func (e *Engine) settlesWithin(
	ctx context.Context, from []grid.Cell, to [][]grid.Cell, backward bool, most int64,
) bool {
	targets := slices.Concat(to...)
	if len(from) == 0 || int64(len(targets)) > most {
		return false
	}
	s := e.borrow()
	defer s.release()
	s.plain.beginAt(ctx, from, backward)
	return s.plain.settleWithin(targets, most)
}

// dissectRows returns false if there is too little memory.
func (e *Engine) dissectRows(
	ctx context.Context, m *cost.Matrix, from, to [][]grid.Cell, backward bool, threads int,
) (bool, error) {
	if !backward {
		return e.dissection().Fill(ctx, m, e.spots(from), e.spots(to), threads)
	}
	turned := cost.NewMatrix(len(to), len(from))
	filled, err := e.dissection().Fill(ctx, turned, e.spots(to), e.spots(from), threads)
	for row := range turned.Rows {
		for column, c := range turned.Row(row) {
			m.Set(column, row, c)
		}
	}
	return filled, err
}

func (e *Engine) spots(sets [][]grid.Cell) [][]bitmap.Spot {
	spots := make([][]bitmap.Spot, len(sets))
	for i, set := range sets {
		spots[i] = make([]bitmap.Spot, len(set))
		for k, cell := range set {
			spots[i][k] = e.spot(cell)
		}
	}
	return spots
}

// plainRows is SetRows by plain search.
func (e *Engine) plainRows(
	ctx context.Context, m *cost.Matrix, from, to [][]grid.Cell, backward bool, threads int,
) error {
	targets := slices.Concat(to...)
	return parallel.Each(ctx, workers(threads, e.plainBytes()), len(from), func(_, row int) {
		s := e.borrow()
		defer s.release()
		s.plain.beginAt(ctx, from[row], backward)
		s.plain.settleAll(targets)
		for column, set := range to {
			least := cost.None
			for _, cell := range set {
				least = min(least, s.plain.costAt(e.spot(cell)))
			}
			m.Set(row, column, least)
		}
	})
}
