package plan

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// alongCurve is the route of last resort, which needs no costs: it takes the stops along a space-filling curve
// (Platzman and Bartholdi 1989), as far as the rules allow. Every stop's place must reach every other's.
func (s search[Place]) alongCurve() draft[Place] {
	// A key is a lap and then a point on it. Odd laps run backwards, and a stop that is behind waits for the next.
	order, now := s.curveOrder(s.Stops), int64(0)
	var ready minheap.Heap
	release := func(stop int32) {
		x, y := s.Ground.Sketch(s.Stops[stop][0])
		lap, index := now>>(2*order), hilbert(x, y, order)
		key := func(lap int64) int64 { return lap<<(2*order) | index ^ lap%2*(1<<(2*order)-1) }
		if key(lap) < now {
			lap++
		}
		ready.Push(key(lap), stop)
	}
	next := func() (int32, bool) {
		if len(ready) == 0 {
			return 0, false
		}
		first := ready.Pop()
		now = first.Key
		return first.Value, true
	}
	rules := precedence.New(len(s.Stops), s.Before)
	stops := rules.StopsOf(rules.Walk(release, next))
	return s.draftOf(stops, func(i int) Place { return s.Stops[stops[i]][0] })
}

// curveOrder is that of a Hilbert curve that passes the first place of each stop.
func (s search[Place]) curveOrder(stops [][]Place) int {
	extent := 1
	for _, places := range stops {
		x, y := s.Ground.Sketch(places[0])
		extent = max(extent, x, y)
	}
	return bits.Len(uint(extent))
}

// numberingOrder lists many stops along the curve, so that near ones are near in the solver's memory too.
func (s search[Place]) numberingOrder(ctx context.Context, stops [][]Place) []int32 {
	listed := make([]int32, len(stops))
	for stop := range listed {
		listed[stop] = int32(stop)
	}
	if len(stops) < threshold.Of(ctx).FewestAlongCurve {
		return listed
	}
	order, keys := s.curveOrder(stops), make([]int64, len(stops))
	for stop, places := range stops {
		x, y := s.Ground.Sketch(places[0])
		keys[stop] = hilbert(x, y, order)
	}
	slices.SortFunc(listed, func(a, b int32) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a, b)) })
	return listed
}

// offerCurve sees to it that a search cut short just after its matrix is no worse than one cut short before.
func (s search[Place]) offerCurve(costs *cost.Matrix, places []Place) {
	numbers := make(map[Place]int, len(places))
	for number, place := range places {
		numbers[place] = number
	}
	curve := s.alongCurve()
	var length cost.Cost
	for i, place := range curve.places[1:] {
		to, numbered := numbers[place]
		if !numbered {
			return
		}
		length = cost.Plus(length, costs.Between(numbers[curve.places[i]], to))
	}
	s.best.offer(length, 0, func() draft[Place] { return curve })
}

// hilbert is a point's index on the Hilbert curve that fills a square with a side of 2^order.
func hilbert(x, y, order int) (index int64) {
	for bit := order - 1; bit >= 0; bit-- {
		right, lower := x>>bit&1, y>>bit&1
		index = 4*index + int64(3*right^lower)
		if lower == 0 {
			x, y = y^-right, x^-right
		}
	}
	return index
}
