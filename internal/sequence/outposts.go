package sequence

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/precedence"
)

// outposts is few enough stops for their regions to be refined in a moment.
const outposts = 10

// boundByOutposts bounds the route by the best one through a few stops that lie far apart.
// Where regions overlap, free moves within clumps join up across the map, and this is much the better bound.
func (r *regionSearch) boundByOutposts(ctx context.Context) cost.Cost {
	const gap, share, leastPromise = 0.02, 0.4, 1.1
	kept := r.farApart()
	few := *r.Task
	few.Stops, few.Before = nil, precedence.New(len(r.Stops), r.Before).Among(kept)
	for _, stop := range kept {
		few.Stops = append(few.Stops, r.Stops[stop])
	}
	var order []int32
	for _, stop := range r.best.stops {
		if i := slices.Index(kept, int(stop)); i >= 0 {
			order = append(order, int32(i))
		}
	}
	ctx, cancel := withShare(ctx, share)
	defer cancel()
	first, err := few.place(ctx, order)
	if err != nil || float64(first.cost) < leastPromise*float64(r.best.bound) {
		return 0
	}
	search := &regionSearch{Task: &few, options: Options{Gap: gap, Threads: r.options.Threads, Seed: r.options.Seed}, best: first, placed: map[string]bool{}}
	search.refine(ctx, few.narrowed(ctx).Stops)
	return search.best.bound
}

// farApart picks the outposts one at a time, each the stop whose nearest cell is farthest from the start and from those before it.
func (r *regionSearch) farApart() (kept []int) {
	gaps := slices.Repeat([]int{math.MaxInt}, len(r.Stops))
	for from := r.Start; len(kept) < outposts; from = central(r.Stops[kept[len(kept)-1]]) {
		for stop, cells := range r.Stops {
			for _, cell := range cells {
				gaps[stop] = min(gaps[stop], squaredGap(cell, from))
			}
		}
		farthest := slices.Index(gaps, slices.Max(gaps))
		kept, gaps[farthest] = append(kept, farthest), -1
	}
	return kept
}

func squaredGap(a, b grid.Cell) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }
