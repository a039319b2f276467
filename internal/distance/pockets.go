package distance

import (
	"context"
	"math/bits"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/bitmap"
)

// PocketsWork estimates the seconds that Pockets takes.
func (e *Engine) PocketsWork() float64 { return 15e-9 * float64(e.open.Spots()) }

// Pockets finds the groups of two or more cells that a single cut cell shuts off from the
// first cell, as the near end of a bridge does. Loops from a cut cell can be walked in any
// order, so some shortest route from the first cell serves every pocket in one run.
// The groups hold indexes of cells, and none holds the index end. Steps must be legal both ways.
//
// The search is Hopcroft and Tarjan's (1973). It returns nil if ctx ends.
func (e *Engine) Pockets(ctx context.Context, cells []grid.Cell, end int) (pockets [][]int32) {
	type frame struct {
		spot   bitmap.Spot
		low    int32 // the earliest entry that the subtree has a step to
		listed int32 // the length of order on entry
		exits  uint8 // steps not yet tried
	}
	wanted, indexAt := e.open.Blank(), make(map[bitmap.Spot]int32, len(cells))
	for i, cell := range cells {
		wanted.Set(e.spot(cell))
		indexAt[e.spot(cell)] = int32(i)
	}
	entries := make([]int32, e.open.Spots())
	order := make([]int32, 0, len(cells))
	var stack []frame
	var clock int32
	endAt := int32(-1)
	enter := func(spot bitmap.Spot) {
		clock++
		entries[spot], stack = clock, append(stack, frame{spot, clock, int32(len(order)), e.exitsAt(spot, false)})
		if wanted.Has(spot) {
			if int(indexAt[spot]) == end {
				endAt = int32(len(order))
			}
			order = append(order, indexAt[spot])
		}
	}
	for enter(e.spot(cells[0])); ; {
		top := &stack[len(stack)-1]
		if top.exits != 0 {
			next := top.spot + e.offsets[bits.TrailingZeros8(top.exits)]
			if top.exits &= top.exits - 1; entries[next] != 0 {
				top.low = min(top.low, entries[next])
			} else if enter(next); clock%4096 == 0 && ctx.Err() != nil {
				return nil
			}
			continue
		}
		if stack = stack[:len(stack)-1]; len(stack) == 0 {
			return pockets
		}
		parent, pocket := &stack[len(stack)-1], order[top.listed:]
		parent.low = min(parent.low, top.low)
		if top.low < entries[parent.spot] || len(pocket) < 2 || endAt >= top.listed {
			continue
		}
		if last := len(pockets) - 1; last < 0 || len(pockets[last]) != len(pocket) || pockets[last][0] != pocket[0] {
			pockets = append(pockets, pocket)
		}
	}
}
