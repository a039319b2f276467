// Package dissect finds all costs between two lists of cells at once, on any ground.
//
// Shortest paths are a linear system in the (min, +) semiring, so Gaussian elimination solves them (Carré 1971).
// Nested dissection orders it (George 1973; Lipton, Rose and Tarjan 1979): a box is cut by a line of cells, each half
// is reduced to the costs among the cells around it, and then the line's cells are eliminated too. As in a multifrontal
// solver, all the work is in small dense matrices, which vectors get through quickly. Sources and targets are rows
// and columns that are never eliminated, so the last matrix is the answer.
//
// An open map of side n takes about 20 n³ steps and 6 n² entries, however its cells are priced. Walls make it less.
package dissect

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// Ground is a grid's steps.
type Ground struct {
	// Open has the cells that can be stood on, and Columns the same, transposed.
	Open, Columns *bitmap.Bitmap
	// Exits has a bit for each direction in which a step leaves a spot or, backward, from which one comes to it.
	Exits func(spot bitmap.Spot, backward bool) uint8
	// Offsets and Lengths are by direction, of which the last four are the diagonals.
	Offsets   [8]bitmap.Spot
	Lengths   [8]cost.Cost
	Diagonals bool
	// Prices is by spot. A step costs its length times the price of the spot that it enters. Nil means 1.
	Prices []uint32
	// Cheapest and Dearest bound the cost of a step. No path that repeats no cell costs cost.Limit.
	Cheapest, Dearest cost.Cost
}

// Fill sets each entry of a matrix to the least cost from any spot of a source to any spot of a target, or to
// cost.None. It returns false if that would take too much memory. The error is ctx's.
func (g *Ground) Fill(
	ctx context.Context, m *cost.Matrix, sources, targets [][]bitmap.Spot, threads int,
) (bool, error) {
	for _, bytes := range g.laneBytes(ctx) {
		p, fits := g.plan(ctx, len(sources), len(targets), bytes)
		if !fits {
			return false, nil
		}
		p.threads = threads
		fill := fillIn[uint64]
		switch bytes {
		case 2:
			fill = fillIn[uint16]
		case 4:
			fill = fillIn[uint32]
		}
		if fill(ctx, g, p, m, sources, targets) || ctx.Err() != nil {
			break
		}
	}
	return true, ctx.Err()
}

// laneBytes lists the widths of entry that are worth trying, narrowest first. The widest holds any cost.
func (g *Ground) laneBytes(ctx context.Context) []int {
	across := g.Dearest
	if !threshold.Of(ctx).NarrowestLanes {
		across = max(across, g.Cheapest*cost.Cost(g.Open.Width+g.Open.Height))
	}
	switch {
	case across < safeLimit[uint16]():
		return []int{2, 4, 8}
	case across < safeLimit[uint32]():
		return []int{4, 8}
	}
	return []int{8}
}

// safeLimit is a power of two below which no two entries add up to infinity.
func safeLimit[T kernel.Lane]() cost.Cost { return (cost.Cost(kernel.Infinite[T]()) + 1) / 2 }

// fillIn returns false if some cost may not have fitted the lane, or ctx ended.
func fillIn[T kernel.Lane](
	ctx context.Context, g *Ground, p plan, m *cost.Matrix, sources, targets [][]bitmap.Spot,
) bool {
	shared := &run{Ground: g, ctx: ctx, limits: &threshold.Of(ctx).Dissection, targets: len(targets), plan: p}
	w := newWorker[T](shared, p.entries)
	for first := 0; first < len(sources); first += p.rows {
		some := sources[first:min(len(sources), first+p.rows)]
		var whole front[T]
		w.top = 0
		w.reduce(&whole, g.whole(), g.terminals(some, targets), 0, p.threads)
		if shared.failed.Load() {
			return false
		}
		whole.copyTo(&cost.Matrix{Rows: len(some), Columns: m.Columns, Values: m.Values[first*m.Columns:]})
	}
	return true
}

// terminal is a spot of a target, or of a source. The targets are numbered first.
type terminal struct {
	corner
	number int32
}

func (g *Ground) terminals(sources, targets [][]bitmap.Spot) (all []terminal) {
	var number int32
	for _, sets := range [2][][]bitmap.Spot{targets, sources} {
		for _, set := range sets {
			for _, spot := range set {
				x, y := g.Open.Cell(spot)
				all = append(all, terminal{corner{int32(x), int32(y)}, number})
			}
			number++
		}
	}
	return all
}
