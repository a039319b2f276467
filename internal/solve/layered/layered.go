// Package layered chooses each stop's place for a given order of stops: a shortest path through layers.
package layered

import "github.com/gridtour/gridtour/internal/base/cost"

// Open, as an end, lets the route stop at its last stop.
const Open = -1

// Chooser is scratch memory for one goroutine. The zero value works.
type Chooser struct {
	arrivals []arrival
	chosen   []int32
}

// arrival is a place, the least cost of coming there, and the index of the arrival before.
type arrival struct {
	cost          cost.Cost
	place, before int32
}

// Choose returns the cheapest place of each layer, valid until the next call, and the cost of going
// from start through them to end. That is cost.None if there is no way, and the places then mean nothing.
// The time is the sum of the products of consecutive layers' sizes.
func (c *Chooser) Choose(m *cost.Matrix, start, end int, layers [][]int32) ([]int32, cost.Cost) {
	c.arrivals = append(c.arrivals[:0], arrival{place: int32(start)})
	first, past := 0, 1
	arrive := func(place int32) arrival {
		best := arrival{cost: cost.None, place: place}
		for k := first; k < past; k++ {
			total := c.arrivals[k].cost
			if place != Open {
				total = cost.Plus(total, m.Between(int(c.arrivals[k].place), int(place)))
			}
			if total < best.cost {
				best.cost, best.before = total, int32(k)
			}
		}
		return best
	}
	for _, layer := range layers {
		for _, place := range layer {
			c.arrivals = append(c.arrivals, arrive(place))
		}
		first, past = past, len(c.arrivals)
	}
	last := arrive(int32(end))
	c.chosen = append(c.chosen[:0], make([]int32, len(layers))...)
	for i, at := len(layers)-1, last; i >= 0; i-- {
		at = c.arrivals[at.before]
		c.chosen[i] = at.place
	}
	return c.chosen, last.cost
}
