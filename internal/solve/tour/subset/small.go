// Package subset orders a few stops exactly, by dynamic programming over the sets of
// stops served (Bellman 1962; Held and Karp 1962).
package subset

import (
	"math"
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/solve/layered"
)

// Open, as an end, lets the route stop at its last stop.
const Open = layered.Open

// SmallStops is the most stops that [Small] takes.
const SmallStops = kernel.SubsetLanes - 1

// Small solves problems with no rules and short routes in 16-bit vector lanes. It can be
// reused, and allocates only to grow.
type Small struct {
	table []kernel.SubsetRow
	costs [kernel.SubsetLanes]kernel.SubsetRow
	stops int
}

// Cost returns the least cost from start through one or more places to end. It returns false if that is 65535
// or more, or there is no route.
func (s *Small) Cost(m *cost.Matrix, start, end int, places []int32) (cost.Cost, bool) {
	s.stops = len(places)
	if len(s.table) < 1<<s.stops {
		s.table = make([]kernel.SubsetRow, 1<<s.stops)
	}
	narrow := func(to *kernel.SubsetRow, from int) {
		row := m.Row(from)
		for lane, place := range places {
			to[lane] = uint16(min(row[place], math.MaxUint16))
		}
		to[s.stops] = 0
		if end != Open {
			to[s.stops] = uint16(min(row[end], math.MaxUint16))
		}
	}
	narrow(&s.table[0], start)
	for i, place := range places {
		narrow(&s.costs[i], int(place))
	}
	kernel.FillSubsets(s.table[:1<<s.stops], &s.costs)
	total := s.table[1<<s.stops-1][s.stops]
	return cost.Cost(total), total < math.MaxUint16
}

// Order returns the indexes of the places in the order that Cost last priced.
func (s *Small) Order() []int {
	order := make([]int, s.stops)
	for set, next := uint(1)<<s.stops-1, s.stops; set != 0; set ^= 1 << next {
		for rest := set; ; rest &= rest - 1 {
			last := bits.TrailingZeros(rest)
			if int(s.table[set^1<<last][last])+int(s.costs[last][next]) == int(s.table[set][next]) {
				next = last
				break
			}
		}
		order[bits.OnesCount(set)-1] = next
	}
	return order
}
