package carts

import "math"

// Costs holds the cost between each two places, scaled to whole numbers so that sums are exact.
// They only steer the search, so the rounding does no harm.
type Costs struct {
	places int
	// into is the transpose of outOf, so that pricing a place reads two rows.
	outOf, into []int32
}

// NewCosts asks for each cost twice. All are finite, and none from a place to itself is above 0.
func NewCosts(places int, between func(from, to int) float64) *Costs {
	const dearestBits = 28
	var dearest float64
	for from := range places {
		for to := range places {
			dearest = max(dearest, between(from, to))
		}
	}
	_, bits := math.Frexp(dearest)
	scale := math.Ldexp(1, dearestBits-bits)
	c := &Costs{places, make([]int32, places*places), make([]int32, places*places)}
	for from := range places {
		for to := range places {
			cost := int32(between(from, to)*scale + 0.5)
			// Of two groupings that walk as far, this favours the one with fewer trips.
			if from == 0 && to != 0 {
				cost++
			}
			c.outOf[from*places+to], c.into[to*places+from] = cost, cost
		}
	}
	return c
}

func (c *Costs) between(from, to int32) int32 { return c.outOf[int(from)*c.places+int(to)] }

// rows returns the costs into a place and out of it, by the other place.
func (c *Costs) rows(place int32) (into, outOf []int32) {
	return c.into[int(place)*c.places:][:c.places], c.outOf[int(place)*c.places:][:c.places]
}
