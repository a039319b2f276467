package cover

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// tree is a way between some roots and every cell, by Dijkstra's method. Without turns the ways are cheapest.
// With them each costs what it says, but for a turn at its root, and is nearly cheapest.
type tree struct {
	*Floor
	// homeward says that the ways lead to the roots, not from them.
	homeward, withTurns bool
	// By spot: the cost of the way, and the direction in which the tree grew there.
	costs []cost.Cost
	grew  []direction
}

// grow stops at the first spot that is wanted, and returns its cost. With none, or if ctx ends, it returns 0.
func (t *tree) grow(ctx context.Context, roots []grid.Cell, wanted func(bitmap.Spot) bool) cost.Cost {
	t.costs = slices.Repeat([]cost.Cost{cost.None}, len(t.exits))
	t.grew = make([]direction, len(t.exits))
	var queue minheap.Heap
	for _, root := range roots {
		t.costs[t.spot(root)], t.grew[t.spot(root)] = 0, noDirection
		queue.Push(0, int32(t.spot(root)))
	}
	for count := 0; len(queue) > 0 && (count%1024 != 0 || ctx.Err() == nil); count++ {
		next := queue.Pop()
		spot := bitmap.Spot(next.Value)
		if cost.Cost(next.Key) > t.costs[spot] {
			continue
		} else if wanted != nil && wanted(spot) {
			return t.costs[spot]
		}
		at := t.cell(spot)
		for exits := t.exits[spot]; exits != 0; exits &= exits - 1 {
			d := direction(bits.TrailingZeros8(exits) & 7)
			if to, c := spot+t.offsets[d], t.costs[spot]+t.branch(at, t.grew[spot], d); c < t.costs[to] {
				t.costs[to], t.grew[to] = c, d
				queue.Push(int64(c), int32(to))
			}
		}
	}
	return 0
}

func (t *tree) branch(at grid.Cell, before, d direction) cost.Cost {
	from, to := at, moved(at, d, 1)
	if t.homeward {
		from, to = to, from
	}
	if t.withTurns && before != noDirection {
		return t.stepCost(from, to) + t.turns[before][d]
	}
	return t.stepCost(from, to)
}

func (t *tree) cost(c grid.Cell) cost.Cost { return t.costs[t.spot(c)] }

// way lists the cells from one to its root.
func (t *tree) way(c grid.Cell) []grid.Cell {
	way := []grid.Cell{c}
	for d := t.grew[t.spot(c)]; d != noDirection; d = t.grew[t.spot(c)] {
		c = moved(c, d^4, 1)
		way = append(way, c)
	}
	return way
}

// costToFirst is at most the cost between some roots and the nearest spot that is wanted.
func (f *Floor) costToFirst(
	ctx context.Context, roots []grid.Cell, homeward bool, wanted func(bitmap.Spot) bool,
) cost.Cost {
	if slices.ContainsFunc(roots, func(root grid.Cell) bool { return wanted(f.spot(root)) }) {
		return 0
	}
	return (&tree{Floor: f, homeward: homeward}).grow(ctx, roots, wanted)
}
