package sequence

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order"
)

// regionSearch orders stops that have too many cells for a matrix.
//
// A first route comes from one cell of each stop. Then each stop's cells are grouped into a
// few clumps, within which moving is free. The best route among clumps bounds the true one,
// and its order, with the best cells for it, is a true route. The clumps that it used are
// split, and so on until the two meet.
type regionSearch struct {
	*Task
	options Options
	best    draft
	placed  map[string]bool // the orders tried
}

const (
	mostClumps      = 2500
	mostSplitAtOnce = 150
	partsPerSplit   = 3
	firstRouteGap   = 0.03
	// placingWalks is how many walks' worth of time is kept for choosing an order's cells.
	placingWalks = 2
)

// amongRegions needs every stop's cell to reach every other's. Some cheapest route uses only the needed cells.
func (t *Task) amongRegions(ctx context.Context, needed [][]grid.Cell, options Options) (draft, error) {
	r := &regionSearch{Task: t, options: options, placed: map[string]bool{}}
	clumped := len(t.Stops) < mostClumps && t.Engine.MatrixWork(len(t.Stops)) < shareForMatrix*secondsLeft(ctx)
	centres := *t
	centres.Stops = make([][]grid.Cell, len(t.Stops))
	for stop, cells := range t.Stops {
		centres.Stops[stop] = []grid.Cell{central(cells)}
	}
	rough, detours, spared := options, cost.None, placingWalks*t.Engine.WalkWork(len(t.Stops), 0, true)
	if rough.Progress = nil; clumped {
		rough.Gap, spared = max(options.Gap, firstRouteGap), secondsLeft(ctx)
	}
	if !clumped || len(t.Stops) > mostSplitAtOnce {
		detours = r.detours(ctx, centres.Stops)
	}
	early, cancel := sparing(ctx, spared)
	defer cancel()
	first, err := centres.amongCells(early, rough, false)
	if err != nil {
		return first, err
	}
	r.best, r.best.bound = first, 0
	if r.consider(ctx, first.stops, first.bound-min(first.bound, detours)); clumped {
		r.refine(ctx, needed)
	}
	return r.best, nil
}

// detours is the most that it adds to any route to go by each stop's centre, or None if that takes too long to find.
func (r *regionSearch) detours(ctx context.Context, centres [][]grid.Cell) (total cost.Cost) {
	const share = 0.1
	ctx, cancel := withShare(ctx, share)
	defer cancel()
	for stop, cells := range r.Stops {
		if total = cost.Plus(total, r.Engine.Detour(ctx, centres[stop][0], cells)); ctx.Err() != nil || total > cost.Limit {
			return cost.None
		}
	}
	return total
}

// consider takes a true bound, and an order if its best cells make the best route so far.
func (r *regionSearch) consider(ctx context.Context, stops []int32, bound cost.Cost) {
	bound = max(bound, r.best.bound)
	if key := fmt.Sprint(stops); !r.placed[key] {
		r.placed[key] = true
		if placed, err := r.place(ctx, stops); err == nil && placed.cost < r.best.cost {
			r.best = placed
		}
	}
	if stride := r.Engine.Stride(); r.End != nil {
		bound += max(0, r.best.cost-bound) % stride
	}
	r.best.bound = bound
	best := r.best
	r.report(r.options, best.cost, best.bound, func() draft { return best })
}

func (r *regionSearch) gap() float64 {
	return float64(r.best.cost-r.best.bound) / float64(max(r.best.cost, 1))
}

func (r *regionSearch) refine(ctx context.Context, needed [][]grid.Cell) {
	ordering, cancel := sparing(ctx, placingWalks*r.Engine.WalkWork(len(r.Stops), 0, true))
	defer cancel()
	c := newClumps(r.Task, needed)
	for round, tightest := 0, 1.0; r.gap() > r.options.Gap; round++ {
		if round == 1 && len(r.Stops) > outposts {
			r.consider(ctx, r.best.stops, r.boundByOutposts(ordering))
		}
		if c.measure(ordering, r.Engine, r.options.Threads) != nil {
			return
		}
		// While the clumps are coarse, a proof among them is not worth its time.
		gap := min(tightest, r.gap()/4)
		route := order.Solve(ordering, c.problem, order.Options{Gap: gap, Threads: r.options.Threads, Seed: r.options.Seed})
		if route.Cost == cost.None {
			return
		}
		stops, split := make([]int32, len(route.Visits)), false
		for i, v := range route.Visits {
			stops[i], split = v.Stop, len(c.cells) < mostClumps && c.split(v.Stop, v.Place) || split
		}
		if r.consider(ctx, stops, route.Bound); !split && gap == 0 {
			return
		} else if !split {
			tightest = 0
		}
	}
}

// central returns the cell nearest the mean of some cells.
func central(cells []grid.Cell) grid.Cell {
	var mean grid.Point
	for _, cell := range cells {
		mean.X, mean.Y = mean.X+float64(cell.X)/float64(len(cells)), mean.Y+float64(cell.Y)/float64(len(cells))
	}
	away := func(cell grid.Cell) float64 {
		dx, dy := float64(cell.X)-mean.X, float64(cell.Y)-mean.Y
		return dx*dx + dy*dy
	}
	return slices.MinFunc(cells, func(a, b grid.Cell) int { return cmp.Compare(away(a), away(b)) })
}
