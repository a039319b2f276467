package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/keyed"
	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/space"
)

// MostKeyedWithPenalties is the most stops of a [LockedTask] in which any has a penalty.
const MostKeyedWithPenalties = keyed.MostInSets

// The errors of a search among doors that ends by itself with no route.
var (
	ErrLockedOut = keyed.ErrNoRoute
	ErrUndecided = keyed.ErrUndecided
)

// LockedTask is a task in which serving stops opens doors. It has one start, and no more than one end. Its places
// need have no way to each other.
type LockedTask[Place comparable] struct {
	*Task[Place]
	Locked space.Locked[Place]
	// Keys has what each stop gives, and Penalties what it costs to leave it out, or cost.None if that is not allowed.
	Keys      []cost.Keys
	Penalties []cost.Cost
	// Forfeit is the penalties of stops that are out of reach, and so not in the task.
	Forfeit cost.Cost
}

// LockedOptions steer the search among doors.
type LockedOptions[Place comparable] struct {
	Gap     float64
	Threads int
	Seed    uint64
	// Progress is as in [Options]. The worth includes the penalties.
	Progress func(worth, bound, penalties cost.Cost, draw func(context.Context) (LockedRoute[Place], error))
}

// LockedRoute is a route whose Bound speaks of its Worth: its cost and its penalties.
type LockedRoute[Place comparable] struct {
	Route[Place]
	Worth cost.Cost
}

// SolveLocked is [Solve] among doors. With no route, the error may also be [ErrLockedOut] or [ErrUndecided].
func SolveLocked[Place comparable](
	clock *Clock, tasks []*LockedTask[Place], options LockedOptions[Place],
) (LockedRoute[Place], error) {
	ctx, reserve := clock.sparing(func(length cost.Cost) int64 {
		return tasks[0].Ground.WalkWork(len(tasks[0].Stops), length)
	})
	defer reserve.release()
	best := newIncumbent(func(worth, bound cost.Cost, build func() draft[Place]) {
		if d := build(); options.Progress != nil {
			options.Progress(worth, bound, tasks[d.task].penalties(d), func(ctx context.Context) (LockedRoute[Place], error) {
				return tasks[d.task].draw(ctx, d, worth, bound, 1)
			})
		}
	})
	bounds, undecided := make([]cost.Cost, len(tasks)), error(nil)
	for i, t := range tasks {
		share, cancel := shareOf(ctx, len(tasks)-i)
		patience, found, stop := polled.Until(share, clock.Overtime())
		err := t.search(patience, i, options, func(worth, bound cost.Cost, build func() draft[Place]) {
			found()
			bounds[i] = max(bounds[i], bound)
			best.offer(worth, slices.Min(bounds), build)
		})
		stop()
		cancel()
		switch {
		case errors.Is(err, ErrLockedOut):
			bounds[i] = cost.Limit
			best.raise(slices.Min(bounds))
		case polled.Ended(err):
			undecided = clock.reason(err)
		case errors.Is(err, ErrUndecided):
			undecided = err
		case err != nil:
			return LockedRoute[Place]{}, err
		}
	}
	if best.build == nil {
		return LockedRoute[Place]{}, cmp.Or(undecided, ErrLockedOut)
	}
	drawing, cancel := clock.Finishing()
	defer cancel()
	d := best.build()
	return tasks[d.task].draw(drawing, d, best.length, best.bound, max(options.Threads, 1))
}

func (t *LockedTask[Place]) search(
	ctx context.Context, index int, options LockedOptions[Place],
	offer func(worth, bound cost.Cost, build func() draft[Place]),
) error {
	s := searchesOf([]*Task[Place]{t.Task}, Options[Place]{Threads: options.Threads})[0]
	s.task = index
	p, places := s.number(ctx, t.Stops)
	if len(places) > mostInMatrix {
		return &TooLargeError{Places: len(places), Most: mostInMatrix}
	}
	table, err := t.Locked.Keyed(ctx, places, s.threads)
	if err != nil {
		return err
	}
	hear := func(worth, bound cost.Cost, visits func() []tour.Visit) {
		offer(worth+t.Forfeit, bound+t.Forfeit, func() draft[Place] {
			route := visits()
			return s.draftOf(stopsOf(route), func(i int) Place { return places[route[i].Place] })
		})
	}
	problem := keyed.Problem{Problem: p, Places: len(places), Table: table, Keys: t.Keys, Penalties: t.Penalties}
	route, err := keyed.Solve(ctx, problem,
		tour.Options{Gap: options.Gap, Threads: s.threads, Seed: options.Seed, Progress: hear})
	if err == nil {
		hear(route.Cost, route.Bound, func() []tour.Visit { return route.Visits })
	}
	return err
}

// penalties is cost.None if a draft leaves out a stop that it may not.
func (t *LockedTask[Place]) penalties(d draft[Place]) cost.Cost {
	total, owed := t.Forfeit, slices.Clone(t.Penalties)
	for _, stop := range d.stops {
		owed[stop] = 0
	}
	for _, penalty := range owed {
		total = cost.Plus(total, penalty)
	}
	return total
}

// draw walks a draft with the keys that it has at each leg, and audits it against what was claimed.
func (t *LockedTask[Place]) draw(
	ctx context.Context, d draft[Place], worth, bound cost.Cost, threads int,
) (LockedRoute[Place], error) {
	served, held := Task[Place]{}, []cost.Keys{0}
	kept, renumbered := make([]int, len(d.stops)), draft[Place]{places: d.places}
	for i, stop := range d.stops {
		kept[i], held = int(stop), append(held, held[i]|t.Keys[stop])
		served.Stops, renumbered.stops = append(served.Stops, t.Stops[stop]), append(renumbered.stops, int32(i))
	}
	served.Before = precedence.New(len(t.Stops), t.Before).Among(kept)
	if err := served.audit(renumbered); err != nil {
		return LockedRoute[Place]{}, err
	}
	walk, err := t.Locked.WalkHolding(ctx, d.places, held[:len(d.places)-1], threads)
	if err != nil {
		return LockedRoute[Place]{}, err
	}
	if drawn := cost.Plus(walk.Cost, t.penalties(d)); drawn != worth {
		return LockedRoute[Place]{}, cost.Contradiction("a route that was priced at %d is worth %d when drawn", worth, drawn)
	}
	route := Route[Place]{Walk: walk, Task: d.task, Stops: d.stops, Bound: bound}
	return LockedRoute[Place]{route, worth}, cost.CheckBound(bound, worth)
}
