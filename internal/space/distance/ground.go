package distance

import (
	"context"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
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
func (e *Engine) TableWork(ctx context.Context, cells int) (matrix, lazy int64) {
	const perCorner, perPair, perSpotNear = 5, 25, 200
	spots := int64(e.open.Spots())
	each := spots * perSpotSettled
	if e.uniform() {
		each = int64(e.cornerCount()) * perCorner
	}
	matrix, lazy = int64(cells)*(each+int64(cells)*perPair), spots*perSpotNear+landmarkCount*each
	if !e.uniform() {
		if dissected, fits := e.dissection().Work(ctx, cells, cells); fits {
			matrix = min(matrix, dissected)
		}
	}
	return matrix, lazy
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
	const perSpotSearched, leastPasses = 70, 2
	spots := float64(e.open.Spots())
	// A few very cheap cells do not make a path long, and a few very dear ones do not make it short.
	usualPrice := max(float64(e.prices.Cheapest), min(e.prices.Sum/spots, 100/float64(e.prices.Quantum)))
	meanLeg := float64(length) / (float64(e.straight) * usualPrice) / float64(max(legs, 1))
	searched := max(leastPasses*spots, float64(legs)*min(spots, meanLeg*meanLeg))
	return int64(legs)*e.legWork() + int64(searched*perSpotSearched)
}

// straightest is an engine whose walks have the fewest turns.
type straightest struct{ *Engine }

// Walk first finds any cheapest paths, so as to have those if ctx ends.
func (s straightest) Walk(ctx context.Context, cells []grid.Cell, threads int) (Walk, error) {
	rough, err := s.Engine.Walk(ctx, cells, threads)
	if err != nil {
		return Walk{}, err
	}
	w, err := s.walkWithFewestTurns(ctx, cells)
	if polled.Ended(err) {
		rough.Rough = true
		return rough, nil
	} else if err != nil {
		return Walk{}, err
	}
	return w, space.Meter(ctx, max(0, len(w.Path)-len(rough.Path)))
}

func (s straightest) WalkWork(legs int, length cost.Cost) int64 {
	return s.Engine.WalkWork(legs, length) + s.searchedWalkWork(legs, length)
}
