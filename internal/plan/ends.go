package plan

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// withEnds returns the search with one of the pairs of a start and an end, which are numbered from 0.
func (s search[Place]) withEnds(pair int) search[Place] {
	start := &s.Starts[pair%len(s.Starts)]
	s.start, s.end = *start, nil
	if s.Return {
		s.end = start
	} else if len(s.Ends) > 0 {
		s.end = &s.Ends[pair/len(s.Starts)]
	}
	return s
}

// tryEnds searches with each pair of a start and an end in turn, and passes over those that cannot win.
// One pair's route, with a leg added at either end, is a route for another, so its bound less those
// legs is true for the other. The task's bound is the least over the pairs.
func (s search[Place]) tryEnds(ctx context.Context) error {
	pairs := len(s.Starts) * max(1, len(s.Ends))
	if pairs == 1 {
		return s.withEnds(0).run(ctx)
	}
	places := slices.Concat(s.Starts, s.Ends)
	m, err := s.Ground.Matrix(ctx, places, s.threads)
	if err != nil {
		return err
	}
	leg := func(from, to Place) cost.Cost { return m.Between(slices.Index(places, from), slices.Index(places, to)) }
	bounds := make([]cost.Cost, pairs)
	for pair := range bounds {
		if s.best.closes(bounds[pair], s.gap) {
			continue
		}
		one := s.withEnds(pair)
		one.best = newIncumbent(func(length, bound cost.Cost, build func() draft[Place]) {
			for k := range bounds {
				other := s.withEnds(k)
				added := leg(one.start, other.start)
				if one.end != nil {
					added = cost.Plus(added, leg(*other.end, *one.end))
				}
				bounds[k] = max(bounds[k], bound-min(bound, added))
			}
			s.best.offer(length, slices.Min(bounds), build)
		})
		err := one.run(ctx)
		if one.best.bound > one.best.length {
			return cost.CheckBound(one.best.bound, one.best.length)
		}
		if err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}
