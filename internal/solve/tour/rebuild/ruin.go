package rebuild

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/layered"
)

// draft is the route being changed.
type draft struct {
	route []Visit
	// position is each stop's index in route, or out. A junction is always out.
	position []int32
	removed  []int32
	// legs[i] is the cost of coming to index i of the route, or after it to the end.
	legs []cost.Cost
	// Scratch.
	near    []cost.Arc
	seen    []uint64
	stamp   uint64
	stack   []int32
	layers  [][]int32
	chooser layered.Chooser
}

const out = -1

func (s *Search) begin(route []Visit) {
	s.route = append(s.route[:0], route...)
	s.removed = s.removed[:0]
	s.number(0)
	s.work += int64(300 + 12*len(route))
}

// number sets the positions from an index on.
func (s *Search) number(first int) {
	for i := first; i < len(s.route); i++ {
		s.position[s.route[i].Stop] = int32(i)
	}
}

// remove marks the stop at an index as out. It stays in the route until recreate.
func (s *Search) remove(index int) {
	if stop := s.route[index].Stop; s.position[stop] != out {
		s.position[stop] = out
		s.removed = append(s.removed, stop)
	}
}

// removeAround removes a string of stops that includes an index.
func (s *Search) removeAround(index, count int) {
	first := max(0, min(index-s.random.IntN(count), len(s.route)-count))
	for i := first; i < min(first+count, len(s.route)); i++ {
		s.remove(i)
	}
}

// neighbours lists the indexes of the visits nearest to a place.
func (s *Search) neighbours(place int32) []cost.Arc {
	s.near = slices.Grow(s.near[:0], cost.NearCount)[:0:cost.NearCount]
	limit := cost.None
	for i, v := range s.route {
		if c := s.costs.Floor(int(place), int(v.Place), limit); c < limit {
			s.near = cost.KeepCheapest(s.near, cost.Arc{To: int32(i), Cost: c})
			if len(s.near) == cap(s.near) {
				limit = s.near[len(s.near)-1].Cost
			}
		}
	}
	s.work += int64(200 + 4*len(s.route))
	return s.near
}

func (s *Search) ruin() {
	// With choices of place, the route may have to move to another part of the map all at once.
	mostRemoved := 12
	if s.pairs > 0 {
		mostRemoved = 30
	}
	n, seed := len(s.route), s.random.IntN(len(s.route))
	places := s.Stops[s.route[seed].Stop]
	near := s.neighbours(places[s.random.IntN(len(places))])
	someNeighbour := func() int {
		if len(near) == 0 {
			return seed
		}
		return int(near[s.random.IntN(len(near))].To)
	}
	count := 1 + s.random.IntN(min(n, mostRemoved))
	switch percent := s.random.IntN(100); {
	case percent < 30:
		s.rearrange(seed, someNeighbour())
	case percent < 45:
		s.removeAround(seed, min(n, 2*count))
	case percent < 60:
		// Stops that share a rule often have to move together.
		stop := s.route[seed].Stop
		s.removeAround(seed, 1+count/2)
		for _, others := range [2][]int32{s.Rules.Earlier[stop], s.Rules.Later[stop]} {
			for _, other := range others[:min(len(others), 3)] {
				if s.position[other] != out {
					s.removeAround(int(s.position[other]), 1+count/3)
				}
			}
		}
		s.remove(s.random.IntN(n))
	default:
		s.removeAround(seed, 1+s.random.IntN(count))
		for range 1 + s.random.IntN(3) {
			s.removeAround(someNeighbour(), 1+s.random.IntN(1+count/2))
		}
	}
}

// rearrange brings two visits side by side by reversing or moving a stretch, which no few removals could do.
func (s *Search) rearrange(a, b int) {
	first, last := min(a, b), max(a, b)
	if first == last {
		first, last = 0, last+s.random.IntN(len(s.route)-last)
	} else if s.random.IntN(2) == 0 {
		first++
	} else {
		last--
	}
	if s.random.IntN(3) == 0 && first > 0 {
		last += s.random.IntN(len(s.route) - last)
		split := max(first, b)
		slices.Reverse(s.route[first:min(split, last+1)])
		slices.Reverse(s.route[min(split, last+1) : last+1])
	}
	slices.Reverse(s.route[first : last+1])
	s.number(first)
	s.evictRuleBreakers()
	s.removeAround(first, 1+s.random.IntN(4))
	s.removeAround(last, 1+s.random.IntN(4))
}

// evictRuleBreakers removes stops until the rest keep the rules, also those that run through removed stops.
func (s *Search) evictRuleBreakers() {
	// Going forwards it removes the later stop of each broken rule, and going backwards the earlier.
	blockers, forwards := s.Rules.Earlier, s.random.IntN(2) == 0
	if !forwards {
		blockers = s.Rules.Later
	}
	// reach is how far along, in that direction, a stop or its farthest blocker is.
	s.stack = slices.Grow(s.stack[:0], len(s.position))
	reach := s.stack[:len(s.position)]
	for i := range s.ruledStops {
		if !forwards {
			i = len(s.ruledStops) - 1 - i
		}
		stop := s.ruledStops[i]
		own := s.position[stop]
		if !forwards {
			own = -own
		}
		reach[stop] = own
		if s.Rules.IsJunction(stop) {
			own, reach[stop] = math.MaxInt32, math.MinInt32
		}
		for _, blocker := range blockers[stop] {
			reach[stop] = max(reach[stop], reach[blocker])
		}
		if reach[stop] > own {
			s.remove(int(s.position[stop]))
		}
	}
}
