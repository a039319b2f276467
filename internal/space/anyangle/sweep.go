package anyangle

import (
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// slope is so far across for so far down, both counted away from the point that looks.
type slope struct{ across, down int }

func (a slope) below(b slope) bool { return a.across*b.down < b.across*a.down }

// beam is the lines between two slopes that get through a count of rows.
type beam struct {
	rows      int
	low, high slope
}

// sweep appends an edge to each corner that a line from a point grazes, inside the quadrant with the given signs.
//
// It drops a beam that has narrowed to one line. That line either passes between two cells that meet at a corner, or
// has grazed a corner, from which it goes on as another edge.
func (s *searcher) sweep(edges []edge, from Point, signX, signY int) []edge {
	open, grazed := s.open, s.falling
	if signX == signY {
		grazed = s.rising
	}
	// Distances are in half cells, and the first cell of the quadrant begins inset behind the point.
	inset := int(from.X & 1)
	first := open.Spot((int(from.X)+min(signX, 0))>>1, (int(from.Y)+min(signY, 0))>>1)
	beams := s.beams[:0]
	pass := func(b beam) {
		if !b.low.below(b.high) {
			return
		}
		beams = append(beams, b)
		depth := 2*b.rows - inset
		near := max(1, (b.low.across*depth+(inset+2)*b.low.down-1)/(2*b.low.down))
		far := (b.high.across*depth + inset*b.high.down) / (2 * b.high.down)
		left, right := (int(from.X)+2*near-inset)/2, (int(from.X)+2*far-inset)/2
		if signX < 0 {
			left, right = (int(from.X)-2*far+inset)/2, (int(from.X)-2*near+inset)/2
		}
		for y := (int(from.Y) + signY*depth) / 2; left <= right; left += 64 {
			for word := grazed.Span(left, y, right); word != 0; word &= word - 1 {
				edges = append(edges, s.edgeTo(from, left+bits.TrailingZeros64(word), y))
			}
		}
	}
	pass(beam{1, slope{0, 1}, slope{2*(1+open.Run(first, signX, open.Width)) - inset, 2 - inset}})
	for len(beams) > 0 {
		b := beams[len(beams)-1]
		beams = beams[:len(beams)-1]
		depth, row := 2*b.rows-inset, first+bitmap.Spot(signY*b.rows)*open.Down()
		column := (b.low.across*depth + inset*b.low.down) / (2 * b.low.down)
		for ; (slope{2*column - inset, depth}).below(b.high); column++ {
			at := row + bitmap.Spot(signX*column)
			if !open.Has(at) {
				continue
			}
			next := beam{b.rows + 1, b.low, b.high}
			if low := (slope{2*column - inset, depth}); b.low.below(low) {
				next.low = low
			}
			column += 1 + open.Run(at, signX, open.Width)
			if high := (slope{2*column - inset, depth + 2}); high.below(b.high) {
				next.high = high
			}
			pass(next)
		}
	}
	s.beams = beams
	return edges
}

// follow appends an edge to the first corner along a grid line from a corner, if the line gets there.
func (s *searcher) follow(edges []edge, from Point, dx, dy int) []edge {
	open, x, y := s.open, int(from.X/2), int(from.Y/2)
	step, beside := bitmap.Spot(dx)+bitmap.Spot(dy)*open.Down(), open.Down()
	if dx == 0 {
		beside = 1
	}
	at := open.Spot(x+min(dx, 0), y+min(dy, 0))
	one, other := open.Has(at), open.Has(at-beside)
	for {
		x, y, at = x+dx, y+dy, at+step
		switch changed, otherChanged := open.Has(at) != one, open.Has(at-beside) != other; {
		case changed && !otherChanged && other, otherChanged && !changed && one:
			return append(edges, s.edgeTo(from, x, y))
		case changed || otherChanged:
			return edges
		}
	}
}

// fan returns the edges out of a side, which are valid until the next call.
func (s *searcher) fan(of side) []edge {
	f := &s.fans[of]
	if f.state.Load() == ready {
		return f.edges
	}
	c, bend := s.corners[of/2], of.bend()
	signX, signY := int(bend)*int(c.wallX), -int(bend)*int(c.wallY)
	edges := s.follow(s.found[:0], c.Point, signX, 0)
	edges = s.follow(s.sweep(edges, c.Point, signX, signY), c.Point, 0, signY)
	slices.SortFunc(edges, func(a, b edge) int {
		if a.steepness*bend < b.steepness*bend {
			return -1
		} else if a.steepness != b.steepness {
			return 1
		}
		return int(a.to - b.to)
	})
	s.found = edges
	if s.kept.Add(int64(len(edges))) <= mostKept && f.state.CompareAndSwap(unknown, claimed) {
		const block = 1 << 12
		if len(edges) > len(s.spare) {
			s.spare = make([]edge, max(block, len(edges)))
		}
		f.edges, s.spare = s.spare[:len(edges)], s.spare[len(edges):]
		copy(f.edges, edges)
		f.state.Store(ready)
	}
	return edges
}
