package anyangle

import (
	"math/bits"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// corner is a point at which exactly one of four cells is blocked. The signs say where that cell lies.
type corner struct {
	Point
	wallX, wallY int8
}

// side is twice a corner's number, plus 0 or 1 for the quadrant in which a line passes it. On side 0 the sharpest bend
// runs along the blocked cell's vertical edge, and on side 1 along its horizontal one.
type side int32

// sideOf is for a line in a direction that grazes the corner.
func (g *graph) sideOf(number, dx, dy int32) side {
	if c := &g.corners[number]; dx*int32(c.wallX) <= 0 && dy*int32(c.wallY) >= 0 {
		return side(2 * number)
	}
	return side(2*number + 1)
}

// edge is a straight line to a corner.
type edge struct {
	length cost.Cost
	to     side
	// steepness runs from 0 for a horizontal line to 1 for a vertical one. Rounding keeps its order, but for ties.
	steepness float32
}

// bend is the sign by which steepness grows as a line bends less around a side.
func (s side) bend() float32 { return float32(s&1*2 - 1) }

// fan is the edges out of a side, from the sharpest bend on.
type fan struct {
	edges []edge
	state atomic.Uint32
}

// The states of a fan.
const (
	unknown = iota
	claimed
	ready
)

// mostKept bounds the edges that are remembered, to 512 MiB. Others are found anew for each search.
const mostKept = 1 << 25

// graph is a map's corners, numbered in reading order, and the fans that are known.
type graph struct {
	open *bitmap.Bitmap
	// falling has the corners whose blocked cell is at the top left or the bottom right, and rising the others.
	// A corner has the spot of the cell at its bottom right.
	falling, rising *bitmap.Bitmap
	// earlier counts the corners before each word.
	earlier []int32
	corners []corner
	fans    []fan
	kept    atomic.Int64
}

func newGraph(open *bitmap.Bitmap) *graph {
	g := &graph{open: open, falling: open.Blank(), rising: open.Blank(), earlier: make([]int32, len(open.Words))}
	count := 0
	for i := 2 * open.Stride; i < (open.Height+1)*open.Stride; i++ {
		at := bitmap.Spot(64 * i)
		topLeft, topRight := open.Window(at-open.Down()-1), open.Words[i-open.Stride]
		bottomLeft, bottomRight := open.Window(at-1), open.Words[i]
		g.falling.Words[i] = (topLeft ^ bottomRight) & topRight & bottomLeft
		g.rising.Words[i] = (topRight ^ bottomLeft) & topLeft & bottomRight
		g.earlier[i] = int32(count)
		count += bits.OnesCount64(g.falling.Words[i] | g.rising.Words[i])
	}
	g.corners, g.fans = make([]corner, 0, count), make([]fan, 2*count)
	for i := range open.Words {
		for word := g.falling.Words[i] | g.rising.Words[i]; word != 0; word &= word - 1 {
			at := bitmap.Spot(64*i + bits.TrailingZeros64(word))
			x, y := open.Cell(at)
			c := corner{Point{int32(2 * x), int32(2 * y)}, -1, -1}
			if !open.Has(at) || !open.Has(at-open.Down()) {
				c.wallX = 1
			}
			if !open.Has(at) || !open.Has(at-1) {
				c.wallY = 1
			}
			g.corners = append(g.corners, c)
		}
	}
	return g
}

// edgeTo is from a point to the corner at the top left of a cell.
func (g *graph) edgeTo(from Point, x, y int) edge {
	at := g.open.Spot(x, y)
	before := (g.falling.Words[at>>6] | g.rising.Words[at>>6]) & (1<<(at&63) - 1)
	dx, dy := int32(2*x)-from.X, int32(2*y)-from.Y
	across, down := float64(max(dx, -dx)), float64(max(dy, -dy))
	return edge{
		length: lengthOf(dx, dy), steepness: float32(down / (across + down)),
		to: g.sideOf(g.earlier[at>>6]+int32(bits.OnesCount64(before)), dx, dy),
	}
}
