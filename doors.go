package gridtour

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
)

// solveLocked is solve for a problem with doors.
func (f *footing[Place]) solveLocked(
	clock *plan.Clock, searches []*search, tasks []*plan.Task[Place], options Options,
) (Result, error) {
	locked := make([]*plan.LockedTask[Place], len(tasks))
	for i, s := range searches {
		locked[i] = &plan.LockedTask[Place]{Task: tasks[i], Locked: f.locked, Keys: make([]cost.Keys, len(s.kept))}
		for _, stop := range s.kept {
			locked[i].Penalties = append(locked[i].Penalties, f.penalty(&s.Stops[stop], cost.None))
		}
		for _, skip := range s.skipped {
			locked[i].Forfeit += f.penalty(&s.Stops[skip.Stop], 0)
		}
		for bit, key := range s.locks.Keys {
			if k, kept := slices.BinarySearch(s.kept, key.Stop); kept {
				locked[i].Keys[k] = 1 << bit
			}
		}
	}
	draw := func(route plan.LockedRoute[Place], err error) (Result, error) {
		if err != nil {
			return Result{}, err
		}
		return f.lockedResult(*searches[route.Task], route)
	}
	steering := plan.LockedOptions[Place]{Gap: options.Gap, Threads: options.Threads, Seed: options.Seed}
	if options.Progress != nil {
		steering.Progress = func(worth, bound, penalties cost.Cost,
			route func(context.Context) (plan.LockedRoute[Place], error)) {
			progress := f.progress(worth, bound)
			progress.Cost = f.tariff.Scale.Length(worth - penalties)
			progress.draw = func(ctx context.Context) (Result, error) { return draw(route(ctx)) }
			options.Progress(progress)
		}
	}
	return draw(plan.SolveLocked(clock, locked, steering))
}

func (f *footing[Place]) penalty(s *Stop, otherwise cost.Cost) cost.Cost {
	if s.Penalty == nil {
		return otherwise
	}
	return f.tariff.Whole(*s.Penalty)
}

// lockedResult has, if the problem has penalties, the fields that a fleet's result would.
func (f *footing[Place]) lockedResult(s search, route plan.LockedRoute[Place]) (Result, error) {
	s.skipped = slices.Clone(s.skipped)
	for k, stop := range s.kept {
		if s.Stops[stop].Penalty != nil && !slices.Contains(route.Stops, int32(k)) {
			s.skipped = append(s.skipped, s.leftOut(stop))
		}
	}
	slices.SortFunc(s.skipped, func(a, b Skip) int { return a.Stop - b.Stop })
	r, err := f.result(&s, route.Route)
	if err != nil || s.roster == nil {
		return r, err
	}
	progress := f.progress(route.Worth, route.Bound)
	r.Objective, r.LowerBound, r.Gap, r.Finish = &progress.Objective, progress.LowerBound, progress.Gap, r.Cost
	if r.Status = Feasible; route.Worth == route.Bound {
		r.Status = Optimal
	}
	for i := range r.Visits {
		r.Visits[i].Time, r.Visits[i].Load = r.Visits[i].Cost, &Load{0}
	}
	return r, nil
}

// leftOut is for a stop with a penalty.
func (p *Problem) leftOut(stop int) Skip {
	name := p.stopName(stop)
	return Skip{stop, name, fmt.Sprintf("stop %q is left out, for a penalty of %v", name, *p.Stops[stop].Penalty)}
}
