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
	// A key is a lap and then a place on it. Odd laps run backwards, and a stop that is behind waits for the next.
	order := bits.Len(uint(extent))
	var ready minheap.Heap
	release := func(stop int32, now int64) {
		lap, index := now>>(2*order), hilbert(t.Stops[stop][0], order)
		key := func(lap int64) int64 { return lap<<(2*order) | index ^ lap%2*(1<<(2*order)-1) }
		if key(lap) < now {
			lap++
		}
		ready.Push(key(lap), stop)
	}
	for stop, earlier := range rules.Earlier {
		if waiting[stop] = len(earlier); len(earlier) == 0 {
			release(int32(stop), 0)
		}
	}
	for len(ready) > 0 {
		next := ready.Pop()
		d.stops, d.cells = append(d.stops, next.Value), append(d.cells, t.Stops[next.Value][0])
		for _, later := range rules.Later[next.Value] {
			if waiting[later]--; waiting[later] == 0 {
				release(later, next.Key)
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
