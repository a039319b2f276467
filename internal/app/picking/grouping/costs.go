package grouping

import "math"

// Costs holds the cost between each two places, scaled to whole numbers so that sums are exact.
// They only steer the search, so the rounding does no harm.
type Costs struct {
	places int
	// into is the transpose of outOf, so that pricing a place reads two rows.
	outOf, into []int32
}

// NewCosts asks for each cost once or twice. They must be those of shortest paths, all finite.
func NewCosts(places int, between func(from, to int) float64) *Costs {
	// No cost is above that of going by way of place 0.
	const dearestBits = 28
	var out, back float64
	for place := range places {
		out, back = max(out, between(0, place)), max(back, between(place, 0))
	}
	_, bits := math.Frexp(out + back)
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
