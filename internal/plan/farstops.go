package plan

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
)

// boundByFarStops bounds the route by the best one through a few stops that lie far apart.
func (r *regionSearch[Place]) boundByFarStops(ctx context.Context, count int) (cost.Cost, error) {
	const gap, leastPromise, rounds, roundWork = 0.02, 1.1, 30, 1e8
	kept := r.farApart(count)
	task := *r.Task
	task.Stops, task.Before = nil, precedence.New(len(r.Stops), r.Before).Among(kept)
	for _, stop := range kept {
		task.Stops = append(task.Stops, r.Stops[stop])
	}
	var order []int32
	for _, stop := range r.best.build().stops {
		if i := slices.Index(kept, int(stop)); i >= 0 {
			order = append(order, int32(i))
		}
	}
	few := &regionSearch[Place]{search: r.search, regions: r.regions, placed: map[string]bool{}}
	few.Task, few.gap = &task, gap
	few.best = newIncumbent(func(cost.Cost, cost.Cost, func() draft[Place]) {})
	if r.record != nil {
		few.record = new(record[Place])
		defer func() {
			r.witness(evidence.Lift(few.record.proof, func(i int32) int32 { return int32(kept[i]) }, evidence.Alone))
		}()
	}
	few.consider(ctx, order, 0)
	if few.best.build == nil || float64(few.best.length) < leastPromise*float64(r.best.bound) {
		return 0, nil
	}
	if err := few.refine(ctx, ctx, few.neededPlaces(ctx), rounds, roundWork); err != nil {
		return 0, err
	}
	return few.best.bound, cost.CheckBound(few.best.bound, few.best.length)
}

// farApart picks stops one at a time, each the one whose nearest place is farthest from the start and from
// those before it.
func (r *regionSearch[Place]) farApart(count int) (kept []int) {
	gaps := slices.Repeat([]int{math.MaxInt}, len(r.Stops))
	for from := r.start; len(kept) < count; from = r.central(r.Stops[kept[len(kept)-1]]) {
		for stop, places := range r.Stops {
			for _, place := range places {
				gaps[stop] = min(gaps[stop], r.squaredGap(place, from))
			}
		}
		farthest := slices.Index(gaps, slices.Max(gaps))
		kept = append(kept, farthest)
		gaps[farthest] = -1
	}
	return kept
}
