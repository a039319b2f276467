// Package insertion orders stops that have several places, by branch and bound over the orders of some of them
// (Coutinho, Nascimento, Pessoa and Subramanian 2016).
//
// Where no detour is cheaper than the direct way, leaving stops out never raises a route's cost. So the cheapest way
// through some stops in order bounds every route that serves them in that order. A node's children put one more stop
// into each gap. The tree is small where a few stops force a route that passes near the rest.
package insertion

import (
	"cmp"
	"context"
	"math"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/layered"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
)

// Problem has one or more stops.
type Problem struct {
	// Costs have no detour that is cheaper than the direct way.
	Costs     *cost.Matrix
	Symmetric bool
	// End may be layered.Open.
	Start, End int
	Stops      [][]int32
	Before     []precedence.Rule
	// Stride, if above 1, divides the difference between any two routes' costs.
	Stride cost.Cost
	// Gap is the share of the best route's cost by which the last pass may fall short of it.
	Gap float64
	// MostWork, if not 0, bounds the work of all runs together.
	MostWork int64
	// Listed, if not nil, asks for evidence. It lists the stops, with each place as a group.
	Listed *evidence.Proof[int32]
}

// Record is the best route and bound of all methods.
type Record interface {
	// Best has a route's cost, which never rises.
	Best() (length, bound cost.Cost)
	Offer(route []subset.Visit, length cost.Cost)
	// Raise is given a bound that is true for all routes, and its evidence if that was asked for.
	Raise(bound cost.Cost, proof *evidence.Proof[int32])
}

// Search is for one goroutine. It goes in depth-first passes, each of which shows that no route costs less than a
// higher target (Korf 1985).
type Search struct {
	Problem
	*lanes
	record     Record
	transcript *transcript
	// precedes is nil if there are no rules. ruled lists the stops that are in one.
	precedes [][]bool
	ruled    []int32
	// reversible is true if every route costs the same backwards.
	reversible bool

	// path has a node with each count of stops. The first depth of them lead to the one in hand.
	path  []node
	depth int
	// target is that of the pass in hand, and limit the same in lanes, rounded up. proven is that of the last pass.
	target, proven cost.Cost
	limit          int
	// rise is how far the target last rose, and lastWork the work of the pass before that.
	rise                   cost.Cost
	spent, began, lastWork int64
	credit                 int64

	// Scratch.
	scores  []float32
	limits  []uint16
	windows [][2]int
	ways    []kernel.Way
	order   []int32
	layers  [][]int32
	chooser layered.Chooser
}

// New returns nil if ctx ends.
func New(ctx context.Context, p Problem, record Record) *Search {
	n := len(p.Stops)
	s := &Search{Problem: p, lanes: layOut(p.Stops), record: record, path: make([]node, n), windows: make([][2]int, n)}
	s.Stride = max(s.Stride, 1)
	length, _ := record.Best()
	fromStart, toEnd := s.fill(ctx, &p, length)
	if ctx.Err() != nil {
		return nil
	}
	s.path[0].there, s.path[0].back = [][]uint16{fromStart}, [][]uint16{toEnd}
	s.scores, s.limits = make([]float32, len(s.depths)*block), make([]uint16, len(s.depths)*block)
	s.ways = make([]kernel.Way, s.depths[0])
	if p.Listed != nil {
		s.transcript = &transcript{listed: p.Listed, most: 4 * threshold.Of(ctx).MostEvidence}
	}
	s.reversible = p.Symmetric && p.Start == p.End && len(p.Before) == 0
	if len(p.Before) > 0 {
		rules := precedence.New(n, p.Before)
		s.precedes = rules.Closure()
		for stop := range int32(n) {
			if len(rules.Earlier[stop])+len(rules.Later[stop]) > 0 {
				s.ruled = append(s.ruled, stop)
			}
		}
	}
	return s
}

// Run searches for about some work, in nanoseconds that are counted and never timed, or until the gap is closed or
// the evidence has no more room.
func (s *Search) Run(ctx context.Context, work int64) {
	const pollEvery = 200e3
	for end := min(s.spent+work, cmp.Or(s.MostWork, math.MaxInt64)); s.spent < end && ctx.Err() == nil; {
		length, bound := s.record.Best()
		goal := length - cost.Cost(s.Gap*float64(length))/s.Stride*s.Stride
		if max(bound, s.proven) >= goal || s.transcript.full() {
			return
		}
		if s.depth == 0 {
			s.begin(goal)
		} else if goal < s.target {
			s.aim(goal)
		}
		for pause := min(end, s.spent+pollEvery); s.depth > 0 && s.spent < pause; {
			s.step()
		}
		if s.depth == 0 {
			s.proven = s.target
			s.record.Raise(s.proven, s.transcript.finish(s.proven))
		}
	}
}

// Share is told of another method's work. It does several times as much while it has the better bound in sight, and
// otherwise a little.
func (s *Search) Share(ctx context.Context, work int64) {
	const leading, trailing = 6, 8
	if _, bound := s.record.Best(); s.target >= bound {
		s.credit += work * leading
	} else {
		s.credit += work / trailing
	}
	before := s.spent
	s.Run(ctx, s.credit)
	s.credit -= s.spent - before
}

// begin starts a pass that should take a few times the work of the last, on the way to a goal above that one's target.
func (s *Search) begin(goal cost.Cost) {
	const fewestPasses, growth, negligible = 24, 8, 100e3
	work := s.spent - s.began + negligible
	rise := float64(goal) / fewestPasses
	if s.rise > 0 {
		grown := math.Log(max(float64(work)/float64(s.lastWork), 1.01))
		rise = min(rise, float64(s.rise)*min(2, math.Log(growth)/grown))
	}
	left := goal - s.proven
	passes := max(1, math.Round(float64(left)/max(rise, float64(s.Stride))))
	short := min(cost.Cost(float64(left)*(1-1/passes)), left-1)
	s.aim(goal - short/s.Stride*s.Stride)
	s.rise, s.began, s.lastWork = s.target-s.proven, s.spent, work
	s.depth = 1
	s.branch(&s.path[0])
}

func (s *Search) aim(target cost.Cost) {
	s.target, s.limit = target, int((target+s.unit-1)/s.unit)
	for lane := range s.limits {
		s.limits[lane] = uint16(s.limit)
	}
}

// found takes an order of all the stops.
func (s *Search) found(order, places []int32, length cost.Cost) {
	if length == cost.None {
		return
	}
	route := make([]subset.Visit, len(order))
	for i, stop := range order {
		route[i] = subset.Visit{Stop: stop, Place: places[i]}
	}
	s.record.Offer(route, length)
	s.aim(min(s.target, length))
}
