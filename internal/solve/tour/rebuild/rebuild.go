// Package rebuild shortens a route that has before-rules or choices of place, by ruin and
// recreate under simulated annealing (Christiaens and Vanden Berghe 2020; Smith and Imeson 2017).
// Each round takes some stops out and puts each back at its best place and position within
// the rules, so every route that it holds is legal.
package rebuild

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
)

// Visit is a stop and the place from which it is served.
type Visit = subset.Visit

// Problem has two or more stops. Its End may be subset.Open. Choices of place need a matrix.
type Problem struct {
	Start, End int
	Stops      [][]int32
	Rules      precedence.Graph
}

// Search is for one goroutine.
type Search struct {
	*Problem
	costs  cost.Table
	matrix *cost.Matrix // costs, if they are stored
	random *rand.Rand
	// ruledStops lists the junctions and the stops in some rule, in an order that keeps the rules.
	ruledStops []int32
	// pairs is about how many pairs of places choosePlaces looks at, or 0 if there are no choices.
	pairs int

	current, best      []Visit
	length, bestLength cost.Cost
	draft
	// Each cooling has more rounds than the last.
	round, rounds, coolings, futile int
	work                            int64
}

// New returns a search with no route; call Load or Repair next.
func New(p *Problem, costs cost.Table, seed uint64) *Search {
	const firstRoundsEach = 10
	n := len(p.Stops)
	s := &Search{
		Problem: p, costs: costs, random: rand.New(rand.NewPCG(seed, 2)), bestLength: cost.None, rounds: firstRoundsEach * n,
	}
	s.matrix, _ = costs.(*cost.Matrix)
	s.position = slices.Repeat([]int32{out}, len(p.Rules.Later))
	s.seen = make([]uint64, len(p.Rules.Later))
	sorted, _ := p.Rules.Sorted()
	s.ruledStops = slices.DeleteFunc(sorted, func(stop int32) bool {
		return len(p.Rules.Earlier[stop])+len(p.Rules.Later[stop]) == 0
	})
	if slices.ContainsFunc(p.Stops, func(places []int32) bool { return len(places) > 1 }) {
		for _, places := range p.Stops {
			s.pairs += len(places) * len(places)
		}
	}
	return s
}

// Best returns the best route so far, which is never changed, and its cost, or cost.None.
func (s *Search) Best() ([]Visit, cost.Cost) { return s.best, s.bestLength }

// Stalled reports whether several coolings in a row have found nothing better.
func (s *Search) Stalled() bool { return s.futile >= 8 }

// Load goes on from a legal route. With costs on demand it fails if ctx ends.
func (s *Search) Load(ctx context.Context, route []Visit) {
	s.route = append(s.route[:0], route...)
	s.acceptBelow(ctx, cost.None)
}

// Repair goes on from a route through all stops, once the stops that break a rule have been moved. It may fail.
func (s *Search) Repair(ctx context.Context, route []Visit) {
	if len(route) < len(s.Stops) {
		return
	}
	s.begin(route)
	s.evictRuleBreakers()
	if s.recreate(ctx) {
		s.acceptBelow(ctx, s.bestLength)
	}
}

func (s *Search) acceptBelow(ctx context.Context, limit cost.Cost) {
	if length := s.price(ctx); length < limit {
		s.accept(length)
	}
}

// accept makes the draft the current route.
func (s *Search) accept(length cost.Cost) {
	if length < s.bestLength {
		length = s.choosePlaces(length)
		s.best = slices.Clone(s.route)
		s.bestLength = length
		s.futile = 0
	}
	s.current, s.route, s.length = s.route, s.current, length
}

// Run searches for about the given work, in nanoseconds that are counted and never timed, and returns the work done.
func (s *Search) Run(ctx context.Context, work int64) int64 {
	const cheapChoice = 25 // pairs for each stop
	before := s.work
	for ; s.work < before+work && ctx.Err() == nil; s.round++ {
		if s.round >= s.rounds {
			s.reheat(ctx)
		}
		s.begin(s.current)
		s.ruin()
		if !s.recreate(ctx) {
			continue
		}
		length, leeway := s.price(ctx), cost.Cost(min(s.temperature()*s.random.ExpFloat64(), float64(s.length)))
		if length != cost.None && s.pairs <= cheapChoice*len(s.Stops) {
			length = s.choosePlaces(length)
		}
		if length <= s.length+leeway {
			s.accept(length)
		}
	}
	return s.work - before
}

// temperature falls through each cooling, and every other one starts hotter. A long route starts cooler, since
// it has fewer rounds for each stop to spare.
func (s *Search) temperature() float64 {
	const roomy, fall = 100, 30.0
	n := float64(len(s.Stops))
	hottest := float64(s.bestLength) / n * min(1, roomy/n)
	if s.coolings%2 == 1 && n <= roomy {
		hottest *= 3
	}
	return hottest * math.Pow(1/fall, float64(s.round)/float64(s.rounds))
}

// reheat begins a cooling, from the best route or, if that is short, mostly from a new one.
func (s *Search) reheat(ctx context.Context) {
	const mostRestarted, mostRoundsEach = 150, 1000
	s.round, s.rounds = 0, min(s.rounds+s.rounds/4, mostRoundsEach*len(s.Stops))
	s.coolings, s.futile = s.coolings+1, s.futile+1
	s.Load(ctx, s.best)
	if len(s.Stops) > mostRestarted || s.coolings%3 == 0 {
		return
	}
	s.begin(s.best)
	for i := range s.route {
		s.remove(i)
	}
	if s.recreate(ctx) {
		s.acceptBelow(ctx, cost.None)
	}
}

// between is the cost of a leg, whose end may be open. Where costs are on demand it is only their floor, which
// takes no search.
func (s *Search) between(from, to int32) cost.Cost {
	if to == subset.Open {
		return 0
	} else if s.matrix != nil {
		return s.matrix.Between(int(from), int(to))
	}
	s.work += 20
	return s.costs.Floor(int(from), int(to), cost.None)
}
