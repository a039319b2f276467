package carts

import (
	"math"
	"slices"
)

const (
	// A step takes orders from up to mostRuined routes, and up to mostTaken from each.
	mostRuined, mostTaken = 3, 5
	// Where loads differ, more than mostTakenPacked seldom fit again.
	mostTakenPacked = 3
	// widestDraw is the most orders among which a near one is chosen, as a power of two.
	widestDraw = 5
	// swapShare is how often a later route gives up what would suit the first, and not what is near the last.
	swapShare = 0.7
)

// ruin takes orders out of a chain of routes, each of which passes near what the one before gave up.
func (s *search) ruin() {
	most := mostTaken
	if s.packing > 0 {
		most = mostTakenPacked
	}
	order := int32(s.random.Below(len(s.Needs)))
	around, clustered := s.surroundings(order), s.random.Below(2) == 0
	for left := 2 + s.random.Below(mostRuined-1); left > 0 && order >= 0; left-- {
		r := s.touch(s.routeOf[order])
		count := 1 + s.random.Below(min(len(r.orders), most))
		// Carts are mostly full, so a route can take in only as many as it gives up.
		if len(s.touched) > 1 && s.random.Chance(swapShare) {
			order = s.drawSuited(r, &s.routes[s.touched[0]])
			count = min(len(s.loose), len(r.orders), most)
			around = s.surroundings(order)
		}
		s.loose = append(s.loose, r.drop(s.Problem, slices.Index(r.orders, order)))
		for range count - 1 {
			index := s.random.Below(len(r.orders))
			if clustered {
				index = around.nearest(r.orders)
			}
			s.loose = append(s.loose, r.drop(s.Problem, index))
		}
		if left > 1 {
			order = s.drawNear(around)
		}
	}
}

// surroundings are the costs to and from one place.
type surroundings struct {
	*Problem
	into, outOf []int32
}

// surroundings are those of a random spot of an order.
func (s *search) surroundings(order int32) surroundings {
	spots := s.Needs[order]
	into, outOf := s.Costs.rows(s.Spots[spots[s.random.Below(len(spots))]][0])
	return surroundings{s.Problem, into, outOf}
}

// remoteness takes the cheaper direction: in a one-way aisle, what comes just before a place is near it too.
func (a *surroundings) remoteness(order int32) int32 {
	least := int32(math.MaxInt32)
	for _, spot := range a.Needs[order] {
		place := a.Spots[spot][0]
		least = min(least, a.into[place], a.outOf[place])
	}
	return least
}

func (a *surroundings) nearest(orders []int32) (index int) {
	least := int32(math.MaxInt32)
	for i, order := range orders {
		if r := a.remoteness(order); r < least {
			index, least = i, r
		}
	}
	return index
}

// drawNear returns the nearest of some random orders in untouched routes, or -1. A small draw
// is as good as a random choice, which suits orders that lie on the way to anywhere.
func (s *search) drawNear(around surroundings) int32 {
	best, least := int32(-1), int32(math.MaxInt32)
	for range 1 << s.random.Below(widestDraw+1) {
		order := int32(s.random.Below(len(s.Needs)))
		if r := around.remoteness(order); r < least && !slices.Contains(s.touched, s.routeOf[order]) {
			best, least = order, r
		}
	}
	return best
}

// drawSuited returns, of a few random orders of one route, that which another would serve most cheaply.
func (s *search) drawSuited(from, to *route) (best int32) {
	const draws = 3
	least := int64(math.MaxInt64)
	for range draws {
		order := from.orders[s.random.Below(len(from.orders))]
		if price := to.price(s.Problem, order, least, &s.scratch); price < least {
			best, least = order, price
		}
	}
	return best
}
