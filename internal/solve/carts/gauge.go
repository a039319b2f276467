package carts

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
)

// gauge quickly gives a cost that no trip for some orders is below. The orders are given by the union of their marks.
type gauge struct {
	marks [][]uint64
	least func(marks []uint64) (_ cost.Cost, work int64)
}

func (g *gauge) of(orders []int32) (cost.Cost, int64) {
	marks := make([]uint64, len(g.marks[0]))
	for _, order := range orders {
		unite(marks, marks, g.marks[order])
	}
	return g.least(marks)
}

func unite(union, a, b []uint64) {
	for i := range union {
		union[i] = a[i] | b[i]
	}
}

// Sampler bounds a trip by the cheapest one through as many far-apart stops as some work allows. The zero value works.
type Sampler struct {
	small  subset.Small
	plans  [subset.SmallStops + 1]*subset.Plan
	stops  [][]int32
	places []int32
	apart  []cost.Cost
}

// Least takes one or more stops, and returns the work done too. The costs must be such that leaving a stop out of a
// trip never makes it dearer.
func (s *Sampler) Least(m *cost.Matrix, stops [][]int32, allowed int64) (cost.Cost, int64) {
	s.stops, s.places, s.apart = s.stops[:0], s.places[:0], s.apart[:0]
	apart := func(a, b int32) cost.Cost { return m.Between(int(a), int(b)) + m.Between(int(b), int(a)) }
	// Vector lanes hold the cost of a trip if they hold that of going back to place 0 between its stops.
	for _, stop := range stops {
		s.apart = append(s.apart, apart(0, stop[0]))
	}
	lanes := slices.Max(s.apart) < math.MaxUint16/subset.SmallStops
	// With lanes, each choice of places is tried in turn. Without, the places are part of the state.
	var places, choices, byChoices, byPlaces int64 = 0, 1, math.MaxInt64, 0
	for len(s.stops) < min(len(stops), subset.SmallStops) {
		next, count := slices.Index(s.apart, slices.Max(s.apart)), int64(len(s.stops)+1)
		places, choices = places+int64(len(stops[next])), min(choices*int64(len(stops[next])), 1<<30)
		ifChoices, ifPlaces := int64(math.MaxInt64), (places*places/2+8*places)<<count
		if lanes {
			ifChoices = choices * ((2+count/2)<<count + 20*count)
		}
		if min(ifChoices, ifPlaces) > allowed && count > 1 {
			break
		}
		s.stops, s.places = append(s.stops, stops[next]), append(s.places, 0)
		byChoices, byPlaces = ifChoices, ifPlaces
		for i, stop := range stops {
			s.apart[i] = min(s.apart[i], apart(stops[next][0], stop[0]))
		}
		s.apart[next] = -1
	}
	work := min(byChoices, byPlaces) + int64(200+6*len(stops)*len(s.stops))
	if byChoices <= byPlaces || lanes && choices == 1 {
		return s.tryChoices(m, 0), work
	}
	count := len(s.stops)
	if s.plans[count] == nil {
		s.plans[count] = subset.NewPlan(make([]uint64, count), 1<<count)
	}
	_, length := s.plans[count].Solve(context.Background(), m, 0, 0, s.stops)
	return length, work
}

// tryChoices tries all places for the stops from one on. A cost too great for a lane counts as the most that fits.
func (s *Sampler) tryChoices(m *cost.Matrix, stop int) cost.Cost {
	if stop == len(s.stops) {
		length, _ := s.small.Cost(m, 0, 0, s.places)
		return length
	}
	least := cost.None
	for _, place := range s.stops[stop] {
		s.places[stop] = place
		least = min(least, s.tryChoices(m, stop+1))
	}
	return least
}

// sampleGauge works on any floor, and is exact for trips that are small enough.
func sampleGauge(w *Wave, allowed int64) *gauge {
	g := &gauge{}
	for _, spots := range w.Needs {
		marks := make([]uint64, (len(w.Spots)+63)/64)
		for _, spot := range spots {
			marks[spot/64] |= 1 << (spot % 64)
		}
		g.marks = append(g.marks, marks)
	}
	var sampler Sampler
	var stops [][]int32
	g.least = func(marks []uint64) (cost.Cost, int64) {
		stops = stops[:0]
		for i, word := range marks {
			for ; word != 0; word &= word - 1 {
				stops = append(stops, w.Spots[64*i+bits.TrailingZeros64(word)])
			}
		}
		return sampler.Least(w.Costs, stops, allowed)
	}
	return g
}
