package carts

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/anneal"
)

// Problem is orders, and the costs that steer the search for their trips.
type Problem struct {
	Orders
	Costs *Costs
	// gauge, if not nil, prices routes in place of their visits.
	gauge *gauge
}

// packingShare is the reward for a full cart, as a share of the mean cost of one.
const packingShare = 0.7

// Improve anneals for a number of steps from some trips that hold each order once. It returns
// the best trips that it met, or false if none beat those given. Unless ctx ends first, the
// outcome depends on the arguments alone.
//
// A step is a ruin and recreate after Christiaens and Vanden Berghe (2020). It departs from them in that what moves
// is an order, with all its stops, that a stop has a choice of places, and that orders may go back by regret (Ropke
// and Pisinger 2006).
func Improve(ctx context.Context, p *Problem, trips []Trip, steps int, random *anneal.Random) ([]Trip, bool) {
	const stepWork = 10e3
	s := newSearch(p, trips, random)
	legs, first := 0, s.cost
	for _, t := range trips {
		legs += len(t.Stops) + 1
	}
	// The temperatures are shares of the mean cost of a leg. Orders that differ in load are harder to exchange.
	hottest, coldest := 1.0, 0.07
	if s.packing > 0 {
		hottest, coldest = 1.5, 0.2
	}
	leg := float64(max(s.cost, 1)) / float64(legs)
	cooling := anneal.Cooling{Hot: hottest * leg, Cold: coldest * leg, Work: int64(steps) * stepWork}
	cooling.Run(ctx, cooling.Work, random, func(slack float64) int64 {
		s.step(int64(slack))
		return stepWork
	})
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
	random  *anneal.Random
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
	regret      []float64 // by order
	// A full route is taken to cost less by packing, and others by that times the square of their share of the
	// tightest limit. It draws the room together, until a cart can be saved.
	packing  float64
	tightest int
	lineUps  []anneal.Order
}

func newSearch(p *Problem, trips []Trip, random *anneal.Random) *search {
	s := &search{Problem: p, random: random, routeOf: make([]int32, len(p.Needs))}
	s.regret, s.lineUps = make([]float64, len(p.Needs)), lineUps(&p.Orders)
	s.routes, s.best = make([]route, len(trips)), make([]route, len(trips))
	for i, t := range trips {
		s.routes[i] = newRoute(p, t)
		s.best[i].set(&s.routes[i])
		s.cost += s.routes[i].cost
		s.claim(int32(i))
	}
	s.bestCost = s.cost
	if len(s.lineUps) > 1 {
		s.tightest, s.packing = p.tightest(), packingShare*float64(s.cost)/float64(len(trips))
	}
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

// reward is the part of packing that a route earns.
func (s *search) reward(r *route) int64 {
	share := 1 - float64(r.room[s.tightest])/float64(s.Capacity[s.tightest])
	return int64(s.packing * share * share)
}

func (s *search) undo() {
	for i, index := range s.touched {
		s.routes[index], s.saved[i] = s.saved[i], s.routes[index]
	}
}
