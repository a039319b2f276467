package sequence

import (
	"cmp"
	"context"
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
}

const (
	mostClumps     = 1500
	partsPerSplit  = 3
	firstRouteGap  = 0.02
	placingsSpared = 2 // searches over the whole map for which time is kept
)

// amongRegions needs every stop's cell to reach every other's. Some cheapest route uses only the needed cells.
func (t *Task) amongRegions(ctx context.Context, needed [][]grid.Cell, options Options) (draft, error) {
	r := &regionSearch{Task: t, options: options}
	clumped := partsPerSplit*len(t.Stops) <= mostClumps
	centres := *t
	centres.Stops = make([][]grid.Cell, len(t.Stops))
	for stop, cells := range t.Stops {
		centres.Stops[stop] = []grid.Cell{central(cells)}
	}
	rough, spared := options, 2*placingsSpared*t.Engine.WalkWork(len(t.Stops), true)
	if rough.Progress = nil; clumped {
		rough.Gap, spared = max(options.Gap, firstRouteGap), secondsLeft(ctx)
	}
	early, cancel := sparing(ctx, spared)
	defer cancel()
	first, err := centres.amongCells(early, rough, false)
	if err != nil {
		return first, err
	}
	r.best, r.best.bound = first, 0
	r.consider(ctx, first.stops, 0)
	if clumped {
		r.refine(ctx, needed)
		return r.best, nil
	}
	// Any route becomes one through the centres by a detour at each stop.
	for stop := 0; stop < len(t.Stops) && first.bound > 0; stop++ {
		if first.bound -= min(first.bound, t.Engine.Detour(ctx, centres.Stops[stop][0], t.Stops[stop])); ctx.Err() != nil {
			first.bound = 0
		}
	}
	r.best.bound = first.bound
	return r.best, nil
}

// consider takes a true bound, and an order if its best cells make the best route so far.
func (r *regionSearch) consider(ctx context.Context, stops []int32, bound cost.Cost) {
	bound = max(bound, r.best.bound)
	if placed, err := r.place(ctx, stops); err == nil && placed.cost < r.best.cost {
		r.best = placed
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
	ordering, cancel := sparing(ctx, placingsSpared*r.Engine.WalkWork(len(r.Stops), true))
	defer cancel()
	c := newClumps(r.Task, needed)
	for tightest := 1.0; r.gap() > r.options.Gap; {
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
