package carts

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Costs holds the cost between each two places, scaled to whole numbers so that sums are exact.
// They only steer the search, so the rounding does no harm.
type Costs struct {
	places int
	// into is the transpose of outOf, so that pricing a place reads two rows.
	outOf, into []int32
}

// NewCosts takes the finite costs among some of a matrix's places, which it numbers in turn.
func NewCosts(m *cost.Matrix, among []int32) *Costs {
	const dearestBits, tile = 28, 32
	var dearest cost.Cost
	for _, from := range among {
		row := m.Row(int(from))
		for _, to := range among {
			dearest = max(dearest, row[to])
		}
	}
	spare, places := dearestBits-bits.Len64(uint64(dearest)), len(among)
	up, down := uint(max(spare, 0)), uint(max(-spare, 0))
	c := &Costs{places, make([]int32, places*places), make([]int32, places*places)}
	for from, place := range among {
		row, outOf := m.Row(int(place)), c.outOf[from*places:][:places]
		for to, other := range among {
			outOf[to] = int32(row[other] << up >> down)
		}
	}
	// Of two groupings that walk as far, this favours the one with fewer trips.
	for to := 1; to < places; to++ {
		c.outOf[to]++
	}
	for first := 0; first < places; first += tile {
		for to := range places {
			for from := first; from < min(first+tile, places); from++ {
				c.into[to*places+from] = c.outOf[from*places+to]
			}
		}
	}
	return c
}

func (c *Costs) between(from, to int32) int32 { return c.outOf[int(from)*c.places+int(to)] }

// rows returns the costs into a place and out of it, by the other place.
func (c *Costs) rows(place int32) (into, outOf []int32) {
	return c.into[int(place)*c.places:][:c.places], c.outOf[int(place)*c.places:][:c.places]
}
