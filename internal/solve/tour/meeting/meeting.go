// Package meeting proves routes under before-rules by dynamic programming over the sets of stops served, from both ends
// (Mingozzi, Bianco and Ricciardelli 1997; Righini and Salani 2006).
//
// Multipliers on the cuts of the rules say how far each path takes a route above their bound. That excess adds up, so
// a route below some target is two paths that each have about half, at most, of the excess allowed.
// Floats only propose the multipliers. Any would do, and all sums are in integers.
package meeting

import (
	"context"
	"math"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// MostStops is the most that a [Problem] may have.
const MostStops = 62

// Problem has one or more stops, each at one place. Its vertices are the start, each stop in turn, and the end.
type Problem struct {
	Rules precedence.Graph
	// Leg is the cost between two vertices, or cost.None. It is not asked for a way to the start or from the end.
	Leg func(from, to int) cost.Cost
	// Direct promises that no detour through a stop is cheaper than the direct way.
	Direct bool
	// Stride, at least 1, divides the difference between any two routes' costs.
	Stride cost.Cost
}

// Search is for one goroutine.
type Search struct {
	Problem
	prices
	end        int
	everything set
	// ahead is, by direction and vertex, those that every route comes to after it.
	ahead [2][]set
	// waiting has the same sets for the other direction: those that each vertex waits for.
	waiting [2]family
	// Spent counts the work so far, in about nanoseconds.
	Spent int64
	// proven is the last pass's target, rise how far that was above the one before, and the works those of both.
	proven, rise   cost.Cost
	work, lastWork int64
	// forwardShare is the forward paths' part of the excess. It moves until both directions have as many labels.
	forwardShare float64
}

// New takes a route's cost, and multipliers for the nodes and the cuts of the directed graph, whose cuts every route
// must meet. It returns nil if they are of no use.
func New(p Problem, length cost.Cost, byNode, byCut []float64, rows []*cuts.Cut) *Search {
	s := &Search{Problem: p, end: p.Rules.Stops + 1, forwardShare: 0.5}
	s.everything, s.ahead = 2<<s.end-1, [2][]set{make([]set, s.end+1), make([]set, s.end+1)}
	precedes := p.Rules.Closure()
	for first := range s.end {
		for second := 1; second <= s.end; second++ {
			if first == 0 || second == s.end || precedes[first-1][second-1] {
				s.ahead[forward][first] |= 1 << second
				s.ahead[backward][second] |= 1 << first
			}
		}
	}
	for direction := range s.waiting {
		for vertex, awaited := range s.ahead[1-direction] {
			s.waiting[direction].add(vertex, awaited)
		}
	}
	if !s.setPrices(byNode, byCut, rows, length) {
		return nil
	}
	s.proven = min(length, cost.Cost(max(s.base, 0)>>s.shift))
	return s
}

// Forecast is the work of a pass that reaches a goal, going by the last two. Paths share out the excess as a partition
// does a number, so the logarithm of their count grows with its square root (Hardy and Ramanujan 1918).
func (s *Search) Forecast(goal cost.Cost) float64 {
	root := func(target cost.Cost) float64 { return math.Sqrt(float64(max(int64(target)-s.base>>s.shift, 0))) }
	lastStep := root(s.proven) - root(s.proven-max(s.rise, 1))
	if lastStep == 0 {
		return float64(s.work)
	}
	return float64(s.work) * math.Pow(s.growth(), (root(goal)-root(s.proven))/lastStep)
}

func (s *Search) growth() float64 { return max(float64(s.work)/float64(max(s.lastWork, 1)), 1.01) }

// Pass takes a few times the work of the last one, on the way to a goal that is no higher than the cost given to New.
// It returns a bound and, if it finds one, an order of the stops that costs just that.
// It returns false if ctx ends or there is too little room.
func (s *Search) Pass(ctx context.Context, goal cost.Cost) (bound cost.Cost, order []int32, finished bool) {
	const firstShare, growth, negligible = 200, 3, 1e6
	rise := float64(goal) / firstShare
	if s.lastWork > 0 {
		rise = float64(s.rise) * min(1.5, math.Log(growth)/math.Log(s.growth()))
	}
	left := max(goal-s.proven, 0)
	passes := math.Round(float64(left) / max(rise, float64(s.Stride)))
	// So near the goal, a pass on the way would only put off the proof.
	if passes <= 2 {
		passes = 1
	}
	target, began := goal-cost.Cost(float64(left)*(1-1/passes))/s.Stride*s.Stride, s.Spent
	if bound, order, finished = s.below(ctx, target); finished {
		s.proven, s.rise = bound, bound-s.proven
		s.work, s.lastWork = s.Spent-began+negligible, s.work
	}
	return bound, order, finished
}
