package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space"
)

// Ground is all that an [Engine] offers to planning.
type Ground interface {
	space.Ground[grid.Cell]
	space.OnDemand[grid.Cell]
	space.Pocketed[grid.Cell]
	space.Regional[grid.Cell]
}

// Walk is a path over cells.
type Walk = space.Walk[grid.Cell]

// Ground returns the engine itself or, for the fewest turns, one whose walks take the cheapest
// paths that change direction least often.
func (e *Engine) Ground(fewestTurns bool) Ground {
	if fewestTurns {
		return straightest{e}
	}
	return e
}

// Traits implements [space.Ground].
func (e *Engine) Traits() space.Traits {
	return space.Traits{Symmetric: e.Symmetric(), Stride: e.Stride()}
}

// Sketch implements [space.Ground].
func (e *Engine) Sketch(c grid.Cell) (x, y int) { return c.X, c.Y }

// TableWork implements [space.OnDemand]. It depends only on the map and the count.
func (e *Engine) TableWork(cells int) (matrix, lazy int64) {
	const perCorner, perSpot, perPair, perSpotNear = 5, 12, 25, 200
	spots := int64(e.open.Spots())
	each := spots * perSpot
	if e.uniform() {
		each = int64(e.cornerCount()) * perCorner
	}
	return int64(cells) * (each + int64(cells)*perPair), spots*perSpotNear + landmarkCount*each
}

// WalkWork implements [space.Ground].
func (e *Engine) WalkWork(legs int, length cost.Cost) int64 {
	const perSpot = 10
	if !e.uniform() {
		return e.searchedWalkWork(legs, length)
	}
	return int64(legs)*e.legWork() + int64(e.open.Spots())*perSpot
}

func (e *Engine) legWork() int64 {
	if e.diagonals {
		return 30e3
	}
	return 10e3
}

// searchedWalkWork is for legs that each take a search over cells.
func (e *Engine) searchedWalkWork(legs int, length cost.Cost) int64 {
	const perSpotSearched, leastPasses = 100, 3
	spots := float64(e.open.Spots())
	meanLeg := float64(length) / float64(e.straight*slices.Min(e.prices)) / float64(max(legs, 1))
	searched := max(leastPasses*spots, float64(legs)*min(spots, 3*meanLeg*meanLeg))
	return int64(legs)*e.legWork() + int64(searched*perSpotSearched)
}

// straightest is an engine whose walks have the fewest turns.
type straightest struct{ *Engine }

func (s straightest) Walk(ctx context.Context, cells []grid.Cell, _ int) (Walk, error) {
	return s.walkWithFewestTurns(ctx, cells)
}

func (s straightest) WalkWork(legs int, length cost.Cost) int64 {
	return s.searchedWalkWork(legs, length)
}
