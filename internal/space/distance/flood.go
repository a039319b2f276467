package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// floodSearch finds one four-move distance by Hadlock's detour numbers (1977), 64 cells
// at a time. A path is as long as the Manhattan distance plus two for each step away
// from the goal, so level k floods all that k such steps can reach.
type floodSearch struct {
	open  *bitmap.Bitmap
	words []floodWord
	// touched has the words with seen bits, and stacks those with waiting bits, by the level's parity.
	touched wordStack
	stacks  [2]wordStack
}

// wordStack has room for every word and one more, so that a push needs no branch.
type wordStack struct {
	items []int32
	count int
}

// pushIfFirst pushes a word whose bits were none and are to be some.
func (s *wordStack) pushIfFirst(i int32, before, added uint64) {
	s.items[s.count] = i
	s.count += int((added | -added) &^ (before | -before) >> 63)
}

type floodWord struct {
	seen    uint64
	odd     uint64 // seen at an odd level
	waiting [2]uint64
}

func (f *floodSearch) reset() {
	stacks := [3]*wordStack{&f.touched, &f.stacks[0], &f.stacks[1]}
	if f.words == nil {
		f.words = make([]floodWord, len(f.open.Words))
		// A fresh page faults twice if it is read before it is written. Of a large map, most are never needed.
		const mostWritten = 1 << 15
		if len(f.words) <= mostWritten {
			clear(f.words)
		}
		for _, s := range stacks {
			s.items = make([]int32, len(f.words)+1)
		}
	}
	for _, s := range stacks {
		for _, i := range s.items[:s.count] {
			f.words[i] = floodWord{}
		}
		s.count = 0
	}
}

func (f *floodSearch) offer(parity int, i int32, reached uint64) {
	word := &f.words[i]
	reached &= f.open.Words[i] &^ word.seen
	f.stacks[parity&1].pushIfFirst(i, word.waiting[parity&1], reached)
	word.waiting[parity&1] |= reached
}

// pair returns the distance and the work done. It gives up, with work above the budget,
// when that runs out or ctx ends.
func (f *floodSearch) pair(ctx context.Context, from, to grid.Cell, budget work) (cost.Cost, work) {
	const wordWork = 16
	f.reset()
	source, goal := f.open.Spot(from.X, from.Y), f.open.Spot(to.X, to.Y)
	stride := int32(f.open.Stride)
	goalWord, goalBit := int32(goal>>6), uint64(1)<<(goal&63)
	goalRow, goalColumn := goalWord/stride, goalWord%stride
	perStride := 1<<40/uint64(stride) + 1 // divides exactly, as a word's index times the stride is below 1<<40
	f.offer(0, int32(source>>6), 1<<(source&63))
	var done work
	for level := 0; f.stacks[level&1].count > 0; level++ {
		now, later := level&1, level&1^1
		for stack := &f.stacks[now]; stack.count > 0; {
			done += wordWork
			if done > budget || done%(wordWork<<14) == 0 && ctx.Err() != nil {
				return cost.None, budget + 1
			}
			stack.count--
			i := stack.items[stack.count]
			word := &f.words[i]
			open := f.open.Words[i] &^ word.seen
			run := word.waiting[now] & open
			word.waiting[now] = 0
			if run == 0 {
				continue
			}
			// left and right mask the cells on either side of the goal's column, and both include it.
			var left, right uint64
			row := int32(uint64(i) * perStride >> 40)
			switch column := i - row*stride; {
			case column < goalColumn:
				left, run = ^uint64(0), bitmap.SpreadUp(run, open)
			case column > goalColumn:
				right, run = ^uint64(0), bitmap.SpreadDown(run, open)
			default:
				left, right = goalBit|(goalBit-1), ^(goalBit - 1)
				run = bitmap.SpreadUp(run&left, open&left) | bitmap.SpreadDown(run&right, open&right)
			}
			f.touched.pushIfFirst(i, word.seen, run)
			word.seen |= run
			word.odd |= run & -uint64(now)
			if i == goalWord && run&goalBit != 0 {
				return cost.Cost(abs(to.X-from.X) + abs(to.Y-from.Y) + 2*level), done
			}
			up, down := later, later
			if row > goalRow {
				up = now
			} else if row < goalRow {
				down = now
			}
			f.offer(up, i-stride, run)
			f.offer(down, i+stride, run)
			f.offer(later, i, run&left>>1|run&right<<1)
			if run&1 != 0 {
				f.offer(now^int(left&1), i-1, 1<<63)
			}
			if run>>63 != 0 {
				f.offer(now^int(right>>63), i+1, 1)
			}
		}
	}
	return cost.None, done
}

// trace appends the cells of the path that pair found, less the first. Neighbours differ
// in distance by exactly one, so a level's parity is enough to tell which came first.
func (f *floodSearch) trace(path []grid.Cell, from, to grid.Cell) []grid.Cell {
	begin, d := len(path), east
	spot := f.open.Spot(to.X, to.Y)
	offsets := [4]bitmap.Spot{1, f.open.Down(), -1, -f.open.Down()}
	for cell := to; cell != from; cell, spot = stepped(cell, d, 1), spot+offsets[d] {
		path = append(path, cell)
		odd := f.words[spot>>6].odd >> (spot & 63) & 1
		for ; ; d = (d + 1) & 3 {
			previous := spot + offsets[d]
			word, want := &f.words[previous>>6], odd
			if (to.X-cell.X)*deltas[d].x+(to.Y-cell.Y)*deltas[d].y > 0 {
				want ^= 1
			}
			if word.seen>>(previous&63)&1 != 0 && word.odd>>(previous&63)&1 == want {
				break
			}
		}
	}
	slices.Reverse(path[begin:])
	return path
}
