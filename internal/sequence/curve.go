package sequence

import (
	"math/bits"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/minheap"
	"github.com/gridtour/gridtour/internal/precedence"
)

// alongCurve needs no distances: it takes the stops along a space-filling curve (Platzman and
// Bartholdi 1989), as far as the rules allow. Every stop's cell must reach every other's.
func (t *Task) alongCurve() (d draft) {
	extent := 1
	for _, cells := range t.Stops {
		extent = max(extent, cells[0].X, cells[0].Y)
	}
	rules, waiting := precedence.New(len(t.Stops), t.Before), make([]int, len(t.Stops))
	var ready minheap.Heap
	release := func(stop int32) { ready.Push(hilbert(t.Stops[stop][0], bits.Len(uint(extent))), stop) }
	for stop, earlier := range rules.Earlier {
		if waiting[stop] = len(earlier); len(earlier) == 0 {
			release(int32(stop))
		}
	}
	for len(ready) > 0 {
		stop := ready.Pop().Value
		d.stops, d.cells = append(d.stops, stop), append(d.cells, t.Stops[stop][0])
		for _, later := range rules.Later[stop] {
			if waiting[later]--; waiting[later] == 0 {
				release(later)
			}
		}
	}
	return d
}

// hilbert is a cell's index on the Hilbert curve that fills a square with a side of 2^order.
func hilbert(c grid.Cell, order int) (index int64) {
	for bit := order - 1; bit >= 0; bit-- {
		right, lower := c.X>>bit&1, c.Y>>bit&1
		if index = 4*index + int64(3*right^lower); lower == 0 {
			c.X, c.Y = c.Y^-right, c.X^-right
		}
	}
	return index
}
