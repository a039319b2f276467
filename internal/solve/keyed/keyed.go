// Package keyed orders stops whose serving opens doors, so that a leg's cost depends on what has been served.
//
// A search over (place, stops done, keys held) goes layer by layer, and keeps ever more states of each until it has
// to drop none. The tour with every door open, under the rules on order that the doors force, gives another bound and
// an order to follow. It needs no sets of stops, so it also serves where those are too many.
package keyed

import (
	"context"
	"errors"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour"
)

// MostInSets is the most stops that the layered search can hold. Only that knows penalties.
const MostInSets = 64

// Problem is a tour's, whose Costs, Symmetric, Stride and Pockets are not used. Places may have no way to each other.
type Problem struct {
	tour.Problem
	Places int
	Table  cost.Keyed
	// Keys has what each stop gives.
	Keys []cost.Keys
	// Penalties has what it costs to leave each stop out, or cost.None if that is not allowed.
	Penalties []cost.Cost
}

// The errors of a search that ends by itself with no route.
var (
	ErrNoRoute   = errors.New("no order opens the doors in time")
	ErrUndecided = errors.New("there are too many orders to tell whether any opens the doors in time")
)

// solver holds the best route, whose Cost includes its penalties, and the best bound.
type solver struct {
	Problem
	options tour.Options
	legs    *legs
	best    tour.Route
}

// Solve works until the route is proven within the gap, its methods are used up, or ctx ends.
// With no route, the error is [ErrNoRoute], [ErrUndecided] or ctx's.
func Solve(ctx context.Context, p Problem, options tour.Options) (tour.Route, error) {
	s := &solver{Problem: p, options: options, legs: newLegs(&p), best: tour.Route{Cost: cost.None}}
	err := s.run(ctx)
	switch {
	case err != nil && ctx.Err() == nil:
		return tour.Route{}, err
	case s.best.Cost != cost.None:
		return s.best, cost.CheckBound(s.best.Bound, s.best.Cost)
	case s.best.Bound == cost.None:
		return tour.Route{}, ErrNoRoute
	case ctx.Err() != nil:
		return tour.Route{}, ctx.Err()
	}
	return tour.Route{}, ErrUndecided
}

func (s *solver) run(ctx context.Context) error {
	const growth, mostCandidates, workPerState = 16, 1 << 23, 20_000
	limits := threshold.Of(ctx)
	if len(s.Stops) > min(MostInSets, limits.MostKeyedInSets) && !s.hasPenalties() {
		return s.relax(ctx, 0)
	}
	search, widest := newLayers(s), max(1, mostCandidates/s.Places)
	for width := 1; !s.closed() && ctx.Err() == nil; width *= growth {
		search.run(ctx, min(width, widest))
		if width >= limits.FirstRelaxedWidth && !s.closed() && !s.hasPenalties() {
			work := int64(width) * workPerState
			if width >= widest {
				work = 0
			}
			if err := s.relax(ctx, work); err != nil {
				return err
			}
		}
		if width >= widest {
			break
		}
	}
	return nil
}

func (s *solver) hasPenalties() bool {
	for _, penalty := range s.Penalties {
		if penalty != cost.None {
			return true
		}
	}
	return false
}

func (s *solver) closed() bool {
	return s.best.Bound == cost.None ||
		s.best.Cost != cost.None && float64(s.best.Cost-s.best.Bound) <= s.options.Gap*float64(s.best.Cost)
}

// offer takes a route, unless its cost is cost.None, and a bound. A bound of cost.None says that there is no route.
func (s *solver) offer(route tour.Route) {
	if route.Cost >= s.best.Cost && route.Bound <= s.best.Bound {
		return
	}
	if route.Cost < s.best.Cost {
		s.best.Visits, s.best.Cost = route.Visits, route.Cost
	}
	s.best.Bound = max(s.best.Bound, route.Bound)
	if visits := s.best.Visits; s.options.Progress != nil && s.best.Cost != cost.None && s.best.Bound <= s.best.Cost {
		s.options.Progress(s.best.Cost, s.best.Bound, func() []tour.Visit { return visits })
	}
}

// rules are the problem's, with no junctions.
func (s *solver) rules() []precedence.Rule {
	if len(s.Before) == 0 {
		return nil
	}
	return precedence.New(len(s.Stops), s.Before).Flattened()
}
