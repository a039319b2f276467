package plan

import (
	"context"
	"errors"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space"
)

// Draft is a legal order with a place for each of its stops, and a bound that is true for all routes.
type Draft[Place comparable] struct {
	Stops  []int32
	Places []Place
	Bound  cost.Cost
}

// fromDraft offers the task's draft: with the best places for its order, where the ground can choose them.
func (s search[Place]) fromDraft(ctx context.Context) error {
	given, err := s.Draft(ctx)
	if err != nil {
		return err
	}
	d := s.draftOf(given.Stops, func(i int) Place { return given.Places[i] })
	walk, err := s.Ground.Walk(ctx, d.places, s.threads)
	if err != nil {
		return err
	}
	s.best.offer(walk.Cost, given.Bound, func() draft[Place] { return d })
	if _, layered := s.Ground.(space.Layered[Place]); !layered || s.closed() {
		return nil
	}
	placed, length, err := s.bestPlaces(ctx, given.Stops)
	if err == nil {
		s.best.offer(length, given.Bound, func() draft[Place] { return placed })
	}
	return err
}

// afterDraft is inAnyOrder for a task with a draft, which stands if the stops have too many places for any more.
func (s search[Place]) afterDraft(ctx context.Context) error {
	if err := s.fromDraft(ctx); err != nil || s.closed() {
		return err
	}
	err := s.inAnyOrder(ctx)
	if _, large := errors.AsType[*TooLargeError](err); large {
		return nil
	}
	return err
}
