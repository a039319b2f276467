// Package cost is the vocabulary that distances and ordering share: whole-number
// costs between numbered places.
package cost

import (
	"context"
	"math"
)

// Cost is a length in whole units. Callers rule out overflow once, at input: the
// cost of any route stays under [Limit].
type Cost int64

const (
	// None marks a pair with no path. It compares above every cost and must never be added.
	None Cost = math.MaxInt64
	// Limit is above every route's cost, with room to add a few such costs.
	Limit Cost = 1 << 60
)

// Plus adds two costs, either of which may be [None].
func Plus(a, b Cost) Cost {
	if a == None || b == None {
		return None
	}
	return a + b
}

// RoundUp lifts a lower bound to the next cost that a route can have, given one route's cost and a
// stride that divides the difference between any two. A bound above that route stays as it is.
func RoundUp(bound, length, stride Cost) Cost { return bound + max(length-bound, 0)%stride }

// Arc is a way to a place and its cost.
type Arc struct {
	To   int32
	Cost Cost
}

// Table gives the costs between places numbered from 0, stored or computed on demand.
type Table interface {
	// Len is the number of places.
	Len() int
	// Between is the exact cost from a to b, or None.
	Between(a, b int) Cost
	// Floor is cheap and never above Between. It may stop improving once it reaches enough.
	Floor(a, b int, enough Cost) Cost
	// Near lists a few of the cheapest ways out of a, cheapest first. No other way out is cheaper than the first.
	Near(a int) []Arc
	// Spanning lists pairs of some distinct places that, where costs are symmetric, include a
	// minimum spanning forest of those places alone.
	Spanning(places []int32) [][2]int32
	// Fork returns the same table for use by another goroutine.
	Fork() Table
}

// Tolled is a [Table] of shortest paths that can span places which charge tolls, without trying every pair.
type Tolled interface {
	// SpanningWithTolls lists pairs of indexes into some distinct places. They include a minimum spanning forest,
	// where a pair weighs its cost times scale plus the tolls of both. It returns false if it cannot vouch for that,
	// as when costs are not symmetric or ctx ends.
	SpanningWithTolls(ctx context.Context, places []int32, tolls []int64, scale int64) ([][2]int32, bool)
}
