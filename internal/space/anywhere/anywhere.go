// Package anywhere adds to a ground one place that is no distance from any other. A route that starts there
// starts wherever is best.
package anywhere

import (
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space"
)

// Ground is Inner and the place Everywhere, which must be none of Inner's. That place can only be a start, and comes
// first in any list that has it.
type Ground[Place comparable] struct {
	Inner      space.Ground[Place]
	Everywhere Place
}

// Traits implements [space.Ground].
func (g Ground[Place]) Traits() space.Traits {
	return space.Traits{Symmetric: g.Inner.Traits().Symmetric, Stride: 1}
}

// Matrix implements [space.Ground].
func (g Ground[Place]) Matrix(ctx context.Context, places []Place, threads int) (*cost.Matrix, error) {
	if places[0] != g.Everywhere {
		return g.Inner.Matrix(ctx, places, threads)
	}
	inner, err := g.Inner.Matrix(ctx, places[1:], threads)
	if err != nil {
		return nil, err
	}
	m := cost.NewMatrix(len(places), len(places))
	for a := range inner.Rows {
		copy(m.Row(a + 1)[1:], inner.Row(a))
	}
	return m, nil
}

// Walk implements [space.Ground]. Its path begins at the second place.
func (g Ground[Place]) Walk(ctx context.Context, places []Place, threads int) (space.Walk[Place], error) {
	walk, err := g.Inner.Walk(ctx, places[1:], threads)
	if gap, failed := errors.AsType[*space.NoLegError](err); failed {
		err = &space.NoLegError{Index: gap.Index + 1}
	}
	walk.Arrivals = slices.Insert(walk.Arrivals, 0, 0)
	return walk, err
}

// WalkWork implements [space.Ground].
func (g Ground[Place]) WalkWork(legs int, length cost.Cost) int64 {
	return g.Inner.WalkWork(legs, length)
}

// Sketch implements [space.Ground].
func (g Ground[Place]) Sketch(p Place) (x, y int) {
	if p == g.Everywhere {
		return 0, 0
	}
	return g.Inner.Sketch(p)
}
