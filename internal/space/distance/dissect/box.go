package dissect

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// corner is a cell's x and y.
type corner [2]int32

// box is the cells from low up to, but not including, high.
type box struct{ low, high corner }

func (g *Ground) whole() box { return box{high: corner{int32(g.Open.Width), int32(g.Open.Height)}} }

func (b box) side(axis int) int { return int(b.high[axis] - b.low[axis]) }
func (b box) area() int         { return b.side(0) * b.side(1) }

// cut is the line of cells whose coordinate on an axis is at.
type cut struct {
	axis int
	at   int32
}

func (b box) parts(c cut) (halves [2]box, line box) {
	halves, line = [2]box{b, b}, b
	halves[0].high[c.axis], halves[1].low[c.axis] = c.at, c.at+1
	line.low[c.axis], line.high[c.axis] = c.at, c.at+1
	return halves, line
}

// lines returns the bitmap whose rows are the lines that cut an axis.
func (g *Ground) lines(axis int) *bitmap.Bitmap {
	if axis == 0 {
		return g.Columns
	}
	return g.Open
}

// openOn counts the open cells of a line, for as far as it runs along a box.
func (g *Ground) openOn(b box, c cut) (count int) {
	lines, last := g.lines(c.axis), int(b.high[1-c.axis])-1
	for i := int(b.low[1-c.axis]); i <= last; i += 64 {
		count += bits.OnesCount64(lines.Span(i, int(c.at), last))
	}
	return count
}

// bestCut needs a box with a side of three or more. It takes the line with the fewest open cells for how evenly it
// parts the box, and so finds the walls between rooms.
func (g *Ground) bestCut(b box) cut {
	const leastSearched = 12
	long := 0
	if b.side(1) > b.side(0) {
		long = 1
	}
	best := cut{long, b.low[long] + int32(b.side(long)/2)}
	if b.side(long) < leastSearched {
		return best
	}
	least := 4 * float32(g.openOn(b, best)+1)
	for axis := range 2 {
		side := b.side(axis)
		for before := side / 4; before < side-side/4 && 3*side > b.side(long); before++ {
			c, share := cut{axis, b.low[axis] + int32(before)}, (float32(before)+0.5)/float32(side)
			if score := float32(g.openOn(b, c)+1) / (share * (1 - share)); score < least {
				best, least = c, score
			}
		}
	}
	return best
}

// around appends the open cells outside a box that are next to an open one inside it. A cell that is around a half
// of a box is around the box too, or on the line that cuts it.
func (g *Ground) around(cells []bitmap.Spot, b box) []bitmap.Spot {
	cells = g.beside(cells, b, cut{1, b.low[1] - 1}, b.low[1])
	cells = g.beside(cells, b, cut{0, b.low[0] - 1}, b.low[0])
	cells = g.beside(cells, b, cut{0, b.high[0]}, b.high[0]-1)
	return g.beside(cells, b, cut{1, b.high[1]}, b.high[1]-1)
}

// beside is around for one side, given the box's own line next to it. The corners go with the rows.
func (g *Ground) beside(cells []bitmap.Spot, b box, outer cut, inner int32) []bitmap.Spot {
	const chunk = 62
	lines, first, last := g.lines(outer.axis), int(b.low[1-outer.axis]), int(b.high[1-outer.axis])-1
	from, to, step := first, last, bitmap.Spot(1)
	if outer.axis == 0 {
		step = g.Open.Down()
	} else if g.Diagonals {
		from, to = max(first-1, 0), last+1
	}
	for i := from; i <= to; i += chunk {
		// Bit 0 of inside is the cell before i.
		inside := lines.Span(i-1, int(inner), last) &^ (1<<max(0, first+1-i) - 1)
		near := inside >> 1
		if g.Diagonals {
			near |= inside | inside>>2
		}
		spot := g.Open.Spot(i, int(outer.at))
		if outer.axis == 0 {
			spot = g.Open.Spot(int(outer.at), i)
		}
		for word := near & lines.Span(i, int(outer.at), min(to, i+chunk-1)); word != 0; word &= word - 1 {
			cells = append(cells, spot+step*bitmap.Spot(bits.TrailingZeros64(word)))
		}
	}
	return cells
}

// within appends the open cells of a box.
func (g *Ground) within(cells []bitmap.Spot, b box) []bitmap.Spot {
	for y := int(b.low[1]); y < int(b.high[1]); y++ {
		for x := int(b.low[0]); x < int(b.high[0]); x += 64 {
			for word := g.Open.Span(x, y, int(b.high[0])-1); word != 0; word &= word - 1 {
				cells = append(cells, g.Open.Spot(x+bits.TrailingZeros64(word), y))
			}
		}
	}
	return cells
}

// partition sorts terminals, in place, into those in each half and those on the line.
func partition(terminals []terminal, c cut) (halves [2][]terminal, on []terminal) {
	below, above := 0, len(terminals)
	for i := 0; i < above; {
		switch at := terminals[i].corner[c.axis]; {
		case at < c.at:
			terminals[i], terminals[below] = terminals[below], terminals[i]
			below++
			i++
		case at > c.at:
			above--
			terminals[i], terminals[above] = terminals[above], terminals[i]
		default:
			i++
		}
	}
	return [2][]terminal{terminals[:below], terminals[above:]}, terminals[below:above]
}
