package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// arrows is what a map's one-way cells forbid, whichever cells are open.
type arrows struct {
	// against has, for each straight direction, the cells whose arrows point the other way.
	against [4]*bitmap.Bitmap
	// barred has, for each spot, the directions in which no step may leave it, and above them those from which none
	// may come.
	barred []uint16
}

// sidesOf lists the straight directions that make up each direction.
var sidesOf = [8][2]direction{
	{east, east}, {south, south}, {west, west}, {north, north}, {east, south}, {west, south}, {west, north}, {east, north},
}

// newArrows returns nil for a map with no one-way terrain.
func newArrows(r *raster.Raster, offsets *[8]bitmap.Spot) *arrows {
	var forbids [256]uint16 // by kind
	var opposed [256]direction
	for kind, symbol := range r.Symbols() {
		x, y := grid.Terrain(symbol).Arrow()
		opposed[kind] = toward(-x, -y)
		for d, delta := range deltas {
			if delta.x*x+delta.y*y < 0 {
				forbids[kind] |= 1 << d
			}
		}
	}
	if slices.Max(forbids[:]) == 0 {
		return nil
	}
	a := &arrows{barred: make([]uint16, r.Open().Spots())}
	for d := range a.against {
		a.against[d] = r.Open().Blank()
	}
	for i, kind := range r.Kinds() {
		if forbids[kind] == 0 {
			continue
		}
		spot := bitmap.Spot(i)
		a.against[opposed[kind]].Set(spot)
		for rest := uint8(forbids[kind]); rest != 0; rest &= rest - 1 {
			d := lowest(rest) & 7
			leaving, coming := uint16(1)<<d, uint16(1)<<(8+d.opposite())
			a.barred[spot] |= leaving | coming
			a.barred[spot-offsets[d]] |= leaving
			a.barred[spot+offsets[d]] |= coming
		}
	}
	return a
}

// include reports whether they forbid all that some others do. Either may be nil.
func (a *arrows) include(others *arrows) bool {
	if a == others || others == nil {
		return true
	}
	for d, cells := range others.against {
		if a == nil || !cells.Within(a.against[d]) {
			return false
		}
	}
	return true
}

// passable returns, of the 64 cells from a spot on, those that a step with some heading may leave or enter.
func (e *Engine) passable(s bitmap.Spot, heading direction) uint64 {
	sides := &sidesOf[heading&7]
	return e.open.Window(s) &^ (e.arrows.against[sides[0]].Window(s) | e.arrows.against[sides[1]].Window(s))
}

// followArrows finds the cells that a spot reaches or, backward, that reach it, a word at a time.
// It returns only some of them if ctx ends.
func (e *Engine) followArrows(ctx context.Context, from bitmap.Spot, backward bool) *bitmap.Bitmap {
	type seed struct {
		word bitmap.Spot // its first spot
		bits uint64
	}
	var reverse direction
	if backward {
		reverse = east.opposite()
	}
	directions := direction(4)
	if e.diagonals {
		directions = 8
	}
	seen, stack := e.open.Blank(), []seed{{from &^ 63, 1 << (from & 63)}}
	for count := 1; len(stack) > 0 && (count%pollPeriod != 0 || ctx.Err() == nil); count++ {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		eastward, westward := e.passable(top.word, east^reverse), e.passable(top.word, west^reverse)
		run := top.bits | bitmap.SpreadUp(top.bits&eastward, eastward) | bitmap.SpreadDown(top.bits&westward, westward)
		run &^= seen.Words[top.word>>6]
		seen.Words[top.word>>6] |= run
		for d := direction(0); d < directions && run != 0; d++ {
			// Bit 0 of the first row's first word is the border, and its neighbour above and to the left is no spot.
			skipped := max(0, -top.word-e.offsets[d])
			here := top.word + skipped
			there := here + e.offsets[d]
			steps := run >> skipped & e.passable(here, d^reverse) & e.passable(there, d^reverse) &^ seen.Window(there)
			if d.diagonal() {
				steps &= e.roomFor(here, d)
			}
			if low := steps << (there & 63); low != 0 {
				stack = append(stack, seed{there &^ 63, low})
			}
			if high := steps >> 1 >> (63 - there&63); high != 0 {
				stack = append(stack, seed{there&^63 + 64, high})
			}
		}
	}
	return seen
}

// roomFor returns, of the 64 cells from a spot on, those whose side cells allow a diagonal step.
func (e *Engine) roomFor(s bitmap.Spot, d direction) uint64 {
	first, second := e.open.Window(s+e.offsets[sidesOf[d][0]]), e.open.Window(s+e.offsets[sidesOf[d][1]])
	return [3]uint64{^uint64(0), first | second, first & second}[e.sidesNeeded]
}
