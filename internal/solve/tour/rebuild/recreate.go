package rebuild

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
)

// placeAt is the place of an index of the draft, which may be -1 for the start or the length for the end.
func (s *Search) placeAt(index int) int32 {
	if index < 0 {
		return int32(s.Start)
	} else if index == len(s.route) {
		return int32(s.End)
	}
	return s.route[index].Place
}

// price is the draft's exact cost. It is cost.None if a leg has no path, or ctx ends while costs are searched for.
func (s *Search) price(ctx context.Context) (total cost.Cost) {
	for i := 0; i <= len(s.route); i++ {
		from, to := s.placeAt(i-1), s.placeAt(i)
		if s.matrix != nil || to == subset.Open {
			total = cost.Plus(total, s.between(from, to))
			continue
		}
		total = cost.Plus(total, s.costs.Between(int(from), int(to)))
		s.work += 100
		if ctx.Err() != nil {
			return cost.None
		}
	}
	return total
}

// recreate puts the removed stops back in random order, and reports whether each found a position.
func (s *Search) recreate(ctx context.Context) bool {
	s.route = slices.DeleteFunc(s.route, func(v Visit) bool { return s.position[v.Stop] == out })
	s.number(0)
	s.legs = s.legs[:0]
	for i := 0; i <= len(s.route); i++ {
		s.legs = append(s.legs, s.between(s.placeAt(i-1), s.placeAt(i)))
		if s.legs[i] == cost.None {
			return false
		}
	}
	s.random.Shuffle(len(s.removed), func(i, j int) { s.removed[i], s.removed[j] = s.removed[j], s.removed[i] })
	for i, stop := range s.removed {
		if !s.insert(stop) || i%16 == 15 && ctx.Err() != nil {
			return false
		}
	}
	return true
}

// window returns the first and the last index at which a removed stop may go.
func (s *Search) window(stop int32) (first, last int) {
	first, last = 0, len(s.route)
	s.eachPresent(stop, s.Rules.Earlier, func(position int) { first = max(first, position+1) })
	s.eachPresent(stop, s.Rules.Later, func(position int) { last = min(last, position) })
	return first, last
}

// eachPresent visits the positions of a stop's neighbours under the rules, looking through those that are out.
func (s *Search) eachPresent(stop int32, neighbours [][]int32, visit func(position int)) {
	s.stamp++
	for s.stack = append(s.stack[:0], neighbours[stop]...); len(s.stack) > 0; s.work += 5 {
		other := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		if s.position[other] != out {
			visit(int(s.position[other]))
		} else if s.seen[other] != s.stamp {
			s.seen[other] = s.stamp
			s.stack = append(s.stack, neighbours[other]...)
		}
	}
}

// insert puts a stop where it adds least. Now and then it overlooks a position, for variety.
func (s *Search) insert(stop int32) bool {
	const overlookOneIn = 32
	first, last := s.window(stop)
	least, at, chosen := cost.Limit, -1, int32(0)
	for _, place := range s.Stops[stop] {
		for i, from := first, s.placeAt(first-1); i <= last; i++ {
			to, enough := s.placeAt(i), least+s.legs[i]
			// Unsigned sums cannot wrap, and one that includes None is never below enough.
			if both := uint64(s.between(from, place)) + uint64(s.between(place, to)); both < uint64(max(enough, 0)) &&
				(at < 0 || s.random.Uint32()%overlookOneIn != 0) {
				least = cost.Cost(both) - s.legs[i]
				at = i
				chosen = place
			}
			from = to
		}
	}
	s.work += int64(100 + len(s.route) + 4*len(s.Stops[stop])*(last-first+1))
	if at < 0 {
		return false
	}
	s.legs[at] = s.between(chosen, s.placeAt(at))
	s.legs = slices.Insert(s.legs, at, s.between(s.placeAt(at-1), chosen))
	s.route = slices.Insert(s.route, at, Visit{Stop: stop, Place: chosen})
	s.number(at)
	return true
}

// choosePlaces gives the draft's order its best places, and returns its cost.
func (s *Search) choosePlaces(length cost.Cost) cost.Cost {
	if s.pairs == 0 {
		return length
	}
	s.work += int64(3*s.pairs + 10*len(s.route))
	s.layers = s.layers[:0]
	for _, v := range s.route {
		s.layers = append(s.layers, s.Stops[v.Stop])
	}
	places, length := s.chooser.Choose(s.matrix, s.Start, s.End, s.layers)
	for i, place := range places {
		s.route[i].Place = place
	}
	return length
}
