package picking

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/solve/carts/ladder"
)

// This file puts picks in the sequences of two rules of thumb (Hall 1993; for several blocks, after Roodbergen and
// de Koster 2001). Both go up the first aisle with a pick to the farthest block, and then come back block by block.

// shelf is an item's place, with aisles, blocks and depth counted away from the start's corner of the floor.
type shelf struct {
	item
	aisle, block, depth int
	// front and back are the depths of its segment's ends.
	front, back int
	way         ladder.Way
}

// segments are the shelves of one block, by aisle and then by depth.
type segments [][]shelf

// shelve returns the first aisle's shelves below the farthest block, by depth, and the others' blocks, farthest first.
func (f *floor) shelve(items []item) (onTheWay []shelf, blocks []segments) {
	a := f.aisles
	away := func(b bands, at int) int { return cmp.Or(cmp.Compare(b[0].first+b[len(b)-1].last, 2*at), 1) }
	across, along := away(a.columns, a.turn(f.start).X), away(a.crossings, a.turn(f.start).Y)
	shelves := make([]shelf, len(items))
	for i, it := range items {
		cells := f.spots[it.spot]
		cell := cells[max(0, slices.IndexFunc(cells, func(c grid.Cell) bool { _, _, in := a.segment(c); return in }))]
		aisle, block, _ := a.segment(cell)
		low, high, way := along*a.crossings[block].last, along*a.crossings[block+1].first, a.ways[aisle*a.blocks()+block]
		if along < 0 && way != ladder.Both {
			way = ladder.Up + ladder.Down - way
		}
		shelves[i] = shelf{it, across * aisle, along * block, along * a.turn(cell).Y, min(low, high), max(low, high), way}
	}
	slices.SortStableFunc(shelves, func(a, b shelf) int {
		return cmp.Or(b.block-a.block, a.aisle-b.aisle, a.depth-b.depth)
	})
	first, last := slices.MinFunc(shelves, func(a, b shelf) int { return a.aisle - b.aisle }).aisle, shelf{}
	for _, s := range shelves {
		if s.aisle == first && s.block != shelves[0].block && s.way != ladder.Down {
			onTheWay = append(onTheWay, s)
			continue
		}
		if blocks == nil || s.block != last.block {
			blocks = append(blocks, nil)
		}
		block := &blocks[len(blocks)-1]
		if *block == nil || s.aisle != last.aisle {
			*block = append(*block, nil)
		}
		(*block)[len(*block)-1], last = append((*block)[len(*block)-1], s), s
	}
	slices.SortStableFunc(onTheWay, func(a, b shelf) int { return a.depth - b.depth })
	return onTheWay, blocks
}

// sequence is items in walking order.
type sequence []item

// pass adds some shelves of one aisle in a direction, unless that aisle is one-way. It returns the direction taken.
func (q *sequence) pass(shelves []shelf, up bool) bool {
	for i := range shelves {
		if up = shelves[0].way == ladder.Up || up && shelves[0].way == ladder.Both; !up {
			i = len(shelves) - 1 - i
		}
		*q = append(*q, shelves[i].item)
	}
	return up
}

// sShape takes the aisles with picks in turn, up one and down the next.
func sShape(onTheWay []shelf, blocks []segments) (q sequence) {
	q.pass(onTheWay, true)
	for b, block := range blocks {
		up := b == 0
		for i := range block {
			if b%2 == 1 {
				i = len(block) - 1 - i
			}
			up = !q.pass(block[i], up)
		}
	}
	return q
}

// largestGap goes round each block, and enters the aisles between from either end as far as their largest gap.
func largestGap(onTheWay []shelf, blocks []segments) (q sequence) {
	q.pass(onTheWay, true)
	for b, block := range blocks {
		if b == 0 {
			q.pass(block[0], true)
			block = block[1:]
		}
		var fronts segments
		for i, shelves := range block {
			cut, widest := 0, shelves[0].depth-shelves[0].front
			for k, s := range shelves {
				next := s.back
				if k+1 < len(shelves) {
					next = shelves[k+1].depth
				}
				if next-s.depth > widest && i < len(block)-1 && s.way == ladder.Both {
					cut, widest = k+1, next-s.depth
				}
			}
			q.pass(shelves[cut:], false)
			fronts = append(fronts, shelves[:cut])
		}
		for _, shelves := range slices.Backward(fronts) {
			q.pass(shelves, true)
		}
	}
	return q
}
