package distance

import (
	"context"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// PocketsWork implements [space.Pocketed].
func (e *Engine) PocketsWork() int64 { return 15 * int64(e.open.Spots()) }

// Pockets implements [space.Pocketed] by Hopcroft and Tarjan's search for cut vertices (1973), in time linear
// in the cells.
func (e *Engine) Pockets(ctx context.Context, cells []grid.Cell, end int) (order []int32, groups [][2]int32) {
	type frame struct {
		spot   bitmap.Spot
		low    int32 // the earliest entry that the subtree has a step to
		listed int32 // the length of order on entry
		exits  uint8 // steps not yet tried
	}
	index := e.indexCells(cells)
	entries := make([]int32, e.open.Spots())
	var stack []frame
	var clock int32
	endAt := int32(-1)
	enter := func(spot bitmap.Spot) {
		clock++
		entries[spot], stack = clock, append(stack, frame{spot, clock, int32(len(order)), e.exitsAt(spot, false)})
		if index.marked.Has(spot) {
			if int(index.indexAt[spot]) == end {
				endAt = int32(len(order))
			}
			order = append(order, index.indexAt[spot])
		}
	}
	for enter(e.spot(cells[0])); ; {
		top := &stack[len(stack)-1]
		if top.exits != 0 {
			next := top.spot + e.offsets[lowest(top.exits)]
			top.exits &= top.exits - 1
			if entries[next] != 0 {
				top.low = min(top.low, entries[next])
				continue
			}
			enter(next)
			if clock%4096 == 0 && ctx.Err() != nil {
				return nil, nil
			}
			continue
		}
		stack = stack[:len(stack)-1]
		if len(stack) == 0 {
			return order, groups
		}
		parent, group := &stack[len(stack)-1], [2]int32{top.listed, int32(len(order))}
		parent.low = min(parent.low, top.low)
		if top.low >= entries[parent.spot] && group[1]-group[0] >= 2 && endAt < group[0] &&
			(groups == nil || groups[len(groups)-1] != group) {
			groups = append(groups, group)
		}
	}
}
