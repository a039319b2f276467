package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// searchesOf returns one search for each pair of a start and an end of each task.
func searchesOf[Place comparable](tasks []*Task[Place], options Options[Place]) (searches []search[Place]) {
	for i, t := range tasks {
		s := search[Place]{
			Task: t, task: i,
			gap: options.Gap, mostWork: options.MostWork, threads: max(options.Threads, 1), seed: options.Seed,
		}
		s.only, s.fixed = onlyOrder(len(t.Stops), t.Before)
		for pair := range len(t.Starts) * max(1, len(t.Ends)) {
			start := &t.Starts[pair%len(t.Starts)]
			s.start = *start
			if t.Return {
				s.end = start
			} else if len(t.Ends) > 0 {
				s.end = &t.Ends[pair/len(t.Starts)]
			}
			searches = append(searches, s)
		}
	}
	return searches
}

// runEach runs the searches in turn, and passes over those that cannot win. The bound is the least of theirs.
// Within a task, one pair of ends' route with a leg added at either end is a route for another pair,
// so its bound less those legs is true for the other.
func runEach[Place comparable](ctx context.Context, searches []search[Place], best *incumbent[Place]) error {
	if len(searches) == 1 {
		searches[0].best = best
		return searches[0].run(ctx)
	}
	bounds := make([]cost.Cost, len(searches))
	var conflicts []error
	for i, one := range searches {
		if best.closes(bounds[i], one.gap) {
			continue
		}
		added, err := one.legsTo(ctx, searches)
		if err != nil {
			return err
		}
		one.best = newIncumbent(func(length, bound cost.Cost, build func() draft[Place]) {
			for k := range bounds {
				bounds[k] = max(bounds[k], bound-min(bound, added[k]))
			}
			best.offer(length, slices.Min(bounds), build)
		})
		err = one.run(ctx)
		if one.best.bound > one.best.length {
			return cost.CheckBound(one.best.bound, one.best.length)
		}
		if _, proven := errors.AsType[*ConflictError](err); proven {
			conflicts = append(conflicts, err)
			if len(conflicts) == len(searches) {
				return conflicts[0]
			}
			bounds[i] = cost.Limit
			best.raise(slices.Min(bounds))
		} else if err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// legsTo returns what it adds to each search's routes to make them this one's, or cost.None for another task's,
// and for any that needs evidence of its own.
func (s search[Place]) legsTo(ctx context.Context, others []search[Place]) ([]cost.Cost, error) {
	places := slices.Concat(s.Starts, s.Ends)
	m, err := s.Ground.Matrix(ctx, places, s.threads)
	if err != nil {
		return nil, err
	}
	leg := func(from, to Place) cost.Cost { return m.Between(slices.Index(places, from), slices.Index(places, to)) }
	added := make([]cost.Cost, len(others))
	for k, other := range others {
		switch {
		case other.task != s.task || other.record != s.record:
			added[k] = cost.None
		case s.end == nil:
			added[k] = leg(s.start, other.start)
		default:
			added[k] = cost.Plus(leg(s.start, other.start), leg(*other.end, *s.end))
		}
	}
	return added, nil
}
