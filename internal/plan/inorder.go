package plan

import (
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/layered"
	"github.com/gridtour/gridtour/internal/space"
)

// drawOnlyRoute is for a task that leaves no choice of order or place, so that its legs' costs are its bound.
func (s search[Place]) drawOnlyRoute(ctx context.Context) (Route[Place], error) {
	d := s.draftOf(s.only, func(i int) Place { return s.Stops[s.only[i]][0] })
	route, err := s.draw(ctx, d, cost.None, 0, s.threads)
	route.Bound = route.Cost
	s.witnessOrder(route.Cost, err)
	return route, s.asConflict(err)
}

// inOrder is exact, for a task that allows one order.
func (s search[Place]) inOrder(ctx context.Context) error {
	d, length, err := s.bestPlaces(ctx, s.only)
	s.witnessOrder(length, err)
	if err != nil {
		return s.asConflict(err)
	}
	s.best.offer(length, length, func() draft[Place] { return d })
	return nil
}

// fewOrders reports whether the ground can choose the places for every order in less time than a matrix takes.
func (s search[Place]) fewOrders(ctx context.Context, places int) bool {
	_, chooses := s.Ground.(space.Layered[Place])
	room := places / threshold.Of(ctx).PlacesPerLeg / len(s.Stops)
	for stops := 2; stops <= len(s.Stops) && room > 0; stops++ {
		room /= stops
	}
	return chooses && room > 0
}

// inEachOrder is exact. It offers nothing if there is no route.
func (s search[Place]) inEachOrder(ctx context.Context) error {
	rules, least := precedence.New(len(s.Stops), s.Before), cost.None
	var extend func(order []int32) error
	extend = func(order []int32) error {
		if _, broken := rules.Broken(order); broken {
			return nil
		} else if len(order) == len(s.Stops) {
			d, length, err := s.bestPlaces(ctx, order)
			if _, parted := errors.AsType[*space.NoLegError](err); parted {
				return ctx.Err()
			} else if err == nil {
				least = min(least, length)
				s.best.offer(length, 0, func() draft[Place] { return d })
			}
			return err
		}
		for stop := range int32(len(s.Stops)) {
			if slices.Contains(order, stop) {
				continue
			} else if err := extend(append(slices.Clip(order), stop)); err != nil {
				return err
			}
		}
		return nil
	}
	err := extend(nil)
	if err == nil && least != cost.None {
		s.best.raise(least)
	}
	return err
}

// asConflict turns a leg of the only order that has no path into the stops that are to blame.
func (s search[Place]) asConflict(err error) error {
	gap, failed := errors.AsType[*space.NoLegError](err)
	if !failed {
		return err
	}
	if gap.Index < 2 || gap.Index > len(s.only) {
		return cost.Contradiction("leg %d has no path, though every stop lies between the start and the end", gap.Index)
	}
	// The stops before the gap play a part for as long as they have a choice of places.
	first := gap.Index - 2
	for first > 0 && len(s.Stops[s.only[first]]) > 1 {
		first--
	}
	return &ConflictError{Stops: s.only[first:gap.Index]}
}

// bestPlaces chooses the places for a given order. It may fail with a [space.NoLegError].
func (s search[Place]) bestPlaces(ctx context.Context, stops []int32) (draft[Place], cost.Cost, error) {
	ground, chooses := s.Ground.(space.Layered[Place])
	if !chooses {
		return s.bestPlacesByMatrix(ctx, stops)
	}
	regions := [][]Place{{s.start}}
	for _, stop := range stops {
		regions = append(regions, s.Stops[stop])
	}
	if s.end != nil {
		regions = append(regions, []Place{*s.end})
	}
	places, length, err := ground.Choose(ctx, regions)
	return draft[Place]{s.task, stops, places}, length, err
}

func (s search[Place]) bestPlacesByMatrix(ctx context.Context, stops []int32) (draft[Place], cost.Cost, error) {
	p, places := s.number(ctx, s.Stops)
	if len(places) > mostInMatrix {
		return draft[Place]{}, cost.None, &TooLargeError{Places: len(places), Most: mostInMatrix}
	}
	m, err := s.Ground.Matrix(ctx, places, s.threads)
	if err != nil {
		return draft[Place]{}, cost.None, err
	}
	layers := make([][]int32, len(stops))
	for i, stop := range stops {
		layers[i] = p.Stops[stop]
	}
	var chooser layered.Chooser
	chosen, length := chooser.Choose(m, p.Start, p.End, layers)
	if length == cost.None {
		reached := sort.Search(len(layers), func(last int) bool {
			_, sofar := chooser.Choose(m, p.Start, layered.Open, layers[:last+1])
			return sofar == cost.None
		})
		return draft[Place]{}, cost.None, &space.NoLegError{Index: reached + 1}
	}
	return s.draftOf(stops, func(i int) Place { return places[chosen[i]] }), length, nil
}
