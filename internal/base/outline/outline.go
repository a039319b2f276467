// Package outline turns polygons and lines into cells, so that no walk between the other cells crosses them.
// Cell (x, y) is the square from (x, y) to (x+1, y+1).
package outline

import (
	"errors"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// Point is a position in cells.
type Point struct{ X, Y float64 }

// graze is how far a polygon may reach into a cell and still miss it: editors leave such noise in coordinates.
const graze = 1e-3

// mostWork bounds the rows that edges cross plus the words that are painted, at a second or two.
const mostWork = 1 << 26

// ErrTooMuch says that the shapes, taken together, are past the limit.
var ErrTooMuch = errors.New("the shapes are too many and too large: the limit is 67,108,864 rows of up to 64 cells")

// Canvas sets the bits of a bitmap that shapes cover. What lies outside it is cut off.
type Canvas struct {
	*bitmap.Bitmap
	work      int
	crossings []float64
}

// Err is [ErrTooMuch] once the canvas has stopped painting.
func (c *Canvas) Err() error {
	if c.work > mostWork {
		return ErrTooMuch
	}
	return nil
}

// Run sets the cells of a row from column first to column last.
func (c *Canvas) Run(y, first, last int) {
	first, last = max(first, 0), min(last, c.Width-1)
	if y < 0 || y >= c.Height {
		return
	}
	for x := first; x <= last && c.spend(1); x += 64 {
		c.Merge(c.Spot(x, y), ^uint64(0)>>max(0, x+63-last))
	}
}

// Line sets each cell that holds a point of the segments between some points. Those cells are joined side to side,
// so not even a diagonal step passes between them.
func (c *Canvas) Line(points []Point) {
	for i := range points {
		c.segment(points[max(0, i-1)], points[i], 0)
	}
}

// Polygon sets each cell that a polygon overlaps, by the even-odd rule. One that it only touches stays as it is.
func (c *Canvas) Polygon(corners []Point) {
	for i, p := range corners {
		c.segment(corners[(i+1)%len(corners)], p, graze)
	}
	// A cell that no edge enters is inside if its centre is.
	c.fill(corners, 0, 0)
}

// Centres sets each cell whose centre is inside a polygon or on its edge, by the even-odd rule.
func (c *Canvas) Centres(corners []Point) {
	const shift, margin = 1e-10, 1e-6
	c.fill(corners, -shift, margin)
	c.fill(corners, shift, margin)
}

// fill sets the cells whose centres, once shifted down, are inside a polygon that has grown sideways by a margin.
func (c *Canvas) fill(corners []Point, shift, margin float64) {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, p := range corners {
		top, bottom = min(top, p.Y), max(bottom, p.Y)
	}
	for y := max(0, cell(top)); y <= min(c.Height-1, cell(bottom)) && c.spend(len(corners)); y++ {
		middle := float64(y) + 0.5 + shift
		c.crossings = c.crossings[:0]
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; (a.Y < middle) != (b.Y < middle) {
				c.crossings = append(c.crossings, crossing(a, b, middle))
			}
		}
		slices.Sort(c.crossings)
		for pair := range slices.Chunk(c.crossings, 2) {
			c.Run(y, cell(pair[0]+0.5-margin), cell(pair[1]-0.5+margin))
		}
	}
}

// segment sets the cells that a segment enters, once each cell has shrunk by a margin on all sides.
func (c *Canvas) segment(a, b Point, margin float64) {
	if a.Y > b.Y {
		a, b = b, a
	}
	for y := max(0, cell(a.Y+margin)); y <= min(c.Height-1, cell(b.Y-margin)) && c.spend(1); y++ {
		from, to := a.X, b.X
		if top := float64(y) + margin; top > a.Y && a.Y < b.Y {
			from = crossing(a, b, top)
		}
		if bottom := float64(y+1) - margin; bottom < b.Y && a.Y < b.Y {
			to = crossing(a, b, bottom)
		}
		c.Run(y, cell(min(from, to)+margin), cell(max(from, to)-margin))
	}
}

func (c *Canvas) spend(work int) bool {
	c.work = min(c.work+work, mostWork+1)
	return c.work <= mostWork
}

// crossing is the x at which the line through two points reaches y. It is exactly b's own at b.
func crossing(a, b Point, y float64) float64 { return b.X + (a.X-b.X)*((b.Y-y)/(b.Y-a.Y)) }

// cell rounds down, and keeps far coordinates within an int.
func cell(coordinate float64) int { return int(max(-1, min(math.Floor(coordinate), 1<<30))) }
