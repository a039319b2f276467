// Package grouping shares whole orders among round trips so that the walking is short. It knows only
// costs between numbered places, which need not be symmetric, and nothing of aisles.
//
// The search is ruin and recreate under simulated annealing, after Christiaens and Vanden Berghe
// (2020). It departs from them in that what moves is an order, with all its stops, that a stop has
// a choice of places, and that orders may go back by regret (Ropke and Pisinger 2006).
package grouping

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Problem is the orders to share out.
type Problem struct {
	Costs *Costs
	// Spots lists, for each spot, the places from which it can be served: at least one.
	Spots [][]int32
	// Orders lists each order's distinct spots: at least one.
	Orders [][]int32
	// Capacity is the most orders in a trip.
	Capacity int
}

// Trip leads from place 0 through its stops and back. It has one stop for each spot of its orders.
type Trip struct {
	Orders []int32
	Stops  []Stop
}

// Stop is a spot and the place from which it is served.
type Stop struct{ Spot, Place int32 }

// The temperatures at an annealing's two ends, as shares of the mean cost of a leg.
const hottest, coldest = 1.0, 0.07

// Improve anneals for a number of steps from some trips that hold each order once. It returns
// the best trips that it met, or false if none beat those given. Unless ctx ends first, the
// outcome depends on the arguments alone.
func Improve(ctx context.Context, p *Problem, trips []Trip, steps int, random *rand.Rand) ([]Trip, bool) {
	s := newSearch(p, trips, random)
	legs, first := 0, s.cost
	for _, t := range trips {
		legs += len(t.Stops) + 1
	}
	temperature, cooling := hottest*float64(s.cost)/float64(legs), math.Pow(coldest/hottest, 1/float64(steps))
	for ; steps > 0 && ctx.Err() == nil; steps-- {
		s.step(int64(temperature * random.ExpFloat64()))
		temperature *= cooling
	}
	if s.bestCost == first {
		return nil, false
	}
	var best []Trip
	for i := range s.best {
		if r := &s.best[i]; len(r.orders) > 0 {
			best = append(best, r.trip())
		}
	}
	return best, true
}

// search is one annealing. Its routes keep their indexes, and some may be empty.
type search struct {
	*Problem
	random  *rand.Rand
	routes  []route
	routeOf []int32 // by order
	cost    int64

	// best differs from routes only at the indexes in strayed.
	best     []route
	bestCost int64
	strayed  []int32

	// The step under way has changed the routes in touched, whose old states are in saved.
	touched []int32
	saved   []route
	// loose lists the orders that are in no route, and open the routes that they may join.
	loose, open []int32
	scratch     route
	regret      []int64 // by order
}

func newSearch(p *Problem, trips []Trip, random *rand.Rand) *search {
	s := &search{Problem: p, random: random, routeOf: make([]int32, len(p.Orders)), regret: make([]int64, len(p.Orders))}
	s.routes, s.best = make([]route, len(trips)), make([]route, len(trips))
	for i, t := range trips {
		s.routes[i] = newRoute(p, t)
		s.best[i].set(&s.routes[i])
		s.cost += s.routes[i].cost
		s.claim(int32(i))
	}
	s.bestCost = s.cost
	return s
}

func (s *search) claim(index int32) {
	for _, order := range s.routes[index].orders {
		s.routeOf[order] = index
	}
}

// step takes some orders out and puts them back, and keeps the outcome unless the cost rose by more than slack.
func (s *search) step(slack int64) {
	s.touched, s.loose = s.touched[:0], s.loose[:0]
	s.ruin()
	if !s.recreate(slack) {
		s.undo()
		return
	}
	for i, index := range s.touched {
		if r := &s.routes[index]; r.cost != s.saved[i].cost {
			r.polish(s.Problem)
		}
		if !slices.Contains(s.strayed, index) {
			s.strayed = append(s.strayed, index)
		}
		s.claim(index)
	}
	s.cost += s.rise()
	if s.cost < s.bestCost {
		for _, index := range s.strayed {
			s.best[index].set(&s.routes[index])
		}
		s.bestCost, s.strayed = s.cost, s.strayed[:0]
	}
}

// touch must come before any change to a route.
func (s *search) touch(index int32) *route {
	if !slices.Contains(s.touched, index) {
		if len(s.saved) == len(s.touched) {
			s.saved = append(s.saved, route{})
		}
		s.saved[len(s.touched)].set(&s.routes[index])
		s.touched = append(s.touched, index)
	}
	return &s.routes[index]
}

// rise is what the step under way has added to the cost.
func (s *search) rise() (rise int64) {
	for i, index := range s.touched {
		rise += s.routes[index].cost - s.saved[i].cost
	}
	return rise
}

func (s *search) undo() {
	for i, index := range s.touched {
		s.routes[index], s.saved[i] = s.saved[i], s.routes[index]
	}
}
