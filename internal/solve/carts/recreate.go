package carts

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/anneal"
)

const (
	// mostInvited is the most routes with room, besides the ruined, that loose orders may join.
	mostInvited = 2
	// One step in splitOdds starts a new route, which by price alone would never be chosen.
	splitOdds = 50
	// regretShare is how often the loose orders go by regret, and not at random or by load.
	regretShare = 0.6
)

// recreate puts each loose order where it costs least. It gives up, and returns false, once the cost has risen
// by more than slack.
func (s *search) recreate(slack int64) bool {
	s.invite()
	s.lineUp()
	rise := s.rise()
	for i, order := range s.loose {
		index := int32(-1)
		if i > 0 || s.random.Below(splitOdds) > 0 {
			index = s.cheapestRoute(order)
		}
		if index < 0 {
			index = s.openEmpty()
		}
		r := s.touch(index)
		before := r.cost
		r.add(s.Problem, order)
		rise += r.cost - before
		if rise > slack+int64(s.packing/2) {
			return false
		}
	}
	for i, index := range s.touched {
		rise -= s.reward(&s.routes[index]) - s.reward(&s.saved[i])
	}
	return rise <= slack
}

func (s *search) invite() {
	s.open = append(s.open[:0], s.touched...)
	index := s.random.Below(len(s.routes))
	for left := len(s.routes); left > 0 && len(s.open) < len(s.touched)+mostInvited; left-- {
		r, order := &s.routes[index], s.loose[left%len(s.loose)]
		if s.Loads[order].Fits(r.room) && len(r.orders) > 0 && !slices.Contains(s.touched, int32(index)) {
			s.open = append(s.open, int32(index))
		}
		index++
		if index == len(s.routes) {
			index = 0
		}
	}
}

// lineUps are at random and, unless all loads are alike, with the heaviest first.
func lineUps(o *Orders) []anneal.Order {
	shares := make([]float64, len(o.Loads))
	for order, load := range o.Loads {
		for i, amount := range load {
			shares[order] += float64(amount) / float64(o.Capacity[i])
		}
	}
	if slices.Min(shares) == slices.Max(shares) {
		return []anneal.Order{{Weight: 1}}
	}
	return []anneal.Order{{Weight: 1}, {Weight: 2, Keys: shares}}
}

// lineUp decides which loose orders choose first: often those that lose most if their best route fills up.
func (s *search) lineUp() {
	anneal.LineUp(s.loose, s.lineUps, s.random)
	if len(s.open) < 2 || !s.random.Chance(regretShare) {
		return
	}
	for _, order := range s.loose {
		best, second := int64(math.MaxInt64), int64(math.MaxInt64)
		for _, index := range s.open {
			if price := s.routes[index].price(s.Problem, order, second, &s.scratch); price < second {
				best, second = min(best, price), max(best, price)
			}
		}
		s.regret[order] = float64(second - best)
	}
	anneal.SortDown(s.loose, s.regret)
}

// cheapestRoute returns -1 if no open route has room. Ties go to a random route.
func (s *search) cheapestRoute(order int32) int32 {
	best := int32(-1)
	least, first := int64(math.MaxInt64), s.random.Below(len(s.open))
	for _, part := range [2][]int32{s.open[first:], s.open[:first]} {
		for _, index := range part {
			if r := &s.routes[index]; s.Loads[order].Fits(r.room) && least > 0 {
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
