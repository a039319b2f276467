package grouping

import (
	"cmp"
	"math"
	"slices"
)

const (
	// mostInvited is the most routes with room, besides the ruined, that loose orders may join.
	mostInvited = 2
	// One step in splitOdds starts a new route, which by price alone would never be chosen.
	splitOdds = 50
	// regretShare is how often the loose orders go by regret, and not at random.
	regretShare = 0.6
)

// recreate puts each loose order where it costs least. It gives up, and returns false, once the cost has risen
// by more than slack.
func (s *search) recreate(slack int64) bool {
	s.invite()
	s.lineUp()
	rise := s.rise()
	for i, order := range s.loose {
		var index int32
		if i == 0 && s.random.IntN(splitOdds) == 0 {
			index = s.openEmpty()
		} else {
			index = s.cheapestRoute(order)
		}
		r := s.touch(index)
		before := r.cost
		r.add(s.Problem, order)
		rise += r.cost - before
		if rise > slack {
			return false
		}
	}
	return true
}

func (s *search) invite() {
	s.open = append(s.open[:0], s.touched...)
	index := s.random.IntN(len(s.routes))
	for left := len(s.routes); left > 0 && len(s.open) < len(s.touched)+mostInvited; left-- {
		if load := len(s.routes[index].orders); load < s.Capacity && load > 0 && !slices.Contains(s.touched, int32(index)) {
			s.open = append(s.open, int32(index))
		}
		index++
		if index == len(s.routes) {
			index = 0
		}
	}
}

// lineUp decides which loose orders choose first: often those that lose most if their best route fills up.
func (s *search) lineUp() {
	s.random.Shuffle(len(s.loose), func(i, j int) { s.loose[i], s.loose[j] = s.loose[j], s.loose[i] })
	if len(s.open) < 2 || s.random.Float64() >= regretShare {
		return
	}
	for _, order := range s.loose {
		best, second := int64(math.MaxInt64), int64(math.MaxInt64)
		for _, index := range s.open {
			if price := s.routes[index].price(s.Problem, order, second, &s.scratch); price < second {
				best, second = min(best, price), max(best, price)
			}
		}
		s.regret[order] = second - best
	}
	slices.SortStableFunc(s.loose, func(a, b int32) int { return cmp.Compare(s.regret[b], s.regret[a]) })
}

// cheapestRoute always finds one, since the ruined routes have room for all that left them. Ties go to a random route.
func (s *search) cheapestRoute(order int32) (best int32) {
	least, first := int64(math.MaxInt64), s.random.IntN(len(s.open))
	for _, part := range [2][]int32{s.open[first:], s.open[:first]} {
		for _, index := range part {
			if r := &s.routes[index]; len(r.orders) < s.Capacity && least > 0 {
				if price := r.price(s.Problem, order, least, &s.scratch); price < least {
					best, least = index, price
				}
			}
		}
	}
	return best
}

// openEmpty returns an empty route that is open.
func (s *search) openEmpty() int32 {
	index := int32(slices.IndexFunc(s.routes, func(r route) bool { return len(r.orders) == 0 }))
	if index < 0 {
		index, s.routes, s.best = int32(len(s.routes)), append(s.routes, newRoute(s.Problem, Trip{})), append(s.best, route{})
	}
	if !slices.Contains(s.open, index) {
		s.open = append(s.open, index)
	}
	return index
}
