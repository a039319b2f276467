package sequence

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/distance"
	"github.com/gridtour/gridtour/internal/order"
)

// clumps is an ordering problem whose places are sets of cells. No two stops share one.
type clumps struct {
	problem order.Problem
	cells   [][]grid.Cell // by place
	sets    []*distance.Set
	costs   *cost.Matrix
	stale   []int32 // places whose costs are out of date
}

func newClumps(t *Task, stops [][]grid.Cell) *clumps {
	c := &clumps{costs: new(cost.Matrix)}
	c.problem = order.Problem{Symmetric: t.Engine.Symmetric(), Start: int(c.add([]grid.Cell{t.Start})), End: order.Open, Before: t.Before}
	if t.End != nil {
		c.problem.End = int(c.add([]grid.Cell{*t.End}))
	}
	for stop, cells := range stops {
		place := c.add(cells)
		c.problem.Stops = append(c.problem.Stops, []int32{place})
		if partsPerSplit*len(stops) <= mostSplitAtOnce {
			c.split(int32(stop), place)
		}
	}
	return c
}

func (c *clumps) add(cells []grid.Cell) int32 {
	place := int32(len(c.cells))
	c.cells, c.stale = append(c.cells, cells), append(c.stale, place)
	return place
}

// split parts one of a stop's clumps around a few cells that lie far apart, and reports whether it had more than one.
func (c *clumps) split(stop, place int32) bool {
	cells := c.cells[place]
	if len(cells) == 1 {
		return false
	}
	gaps, owners := make([]int, len(cells)), make([]int, len(cells))
	for i, cell := range cells {
		gaps[i] = squaredGap(cell, cells[0])
	}
	parts := make([][]grid.Cell, min(partsPerSplit, len(cells)))
	for part := range parts {
		pole := cells[slices.Index(gaps, slices.Max(gaps))]
		for i, cell := range cells {
			if gap := squaredGap(cell, pole); part == 0 || gap < gaps[i] {
				gaps[i], owners[i] = gap, part
			}
		}
	}
	for i, cell := range cells {
		parts[owners[i]] = append(parts[owners[i]], cell)
	}
	if c.cells[place] = parts[0]; !slices.Contains(c.stale, place) {
		c.stale = append(c.stale, place)
	}
	for _, part := range parts[1:] {
		c.problem.Stops[stop] = append(c.problem.Stops[stop], c.add(part))
	}
	return true
}

// measure brings the costs up to date.
func (c *clumps) measure(ctx context.Context, engine *distance.Engine, threads int) error {
	changed := make([][]grid.Cell, len(c.stale))
	for i, place := range c.stale {
		changed[i] = c.cells[place]
	}
	fresh, err := engine.Sets(ctx, changed, threads)
	if err != nil {
		return err
	}
	c.sets = append(c.sets, make([]*distance.Set, len(c.cells)-len(c.sets))...)
	for i, place := range c.stale {
		c.sets[place] = fresh[i]
	}
	from, err := engine.SetRows(ctx, fresh, c.sets, false, threads)
	to := from
	if err == nil && !engine.Symmetric() && len(changed) < len(c.cells) {
		to, err = engine.SetRows(ctx, fresh, c.sets, true, threads)
	}
	if err != nil {
		return err
	}
	costs := cost.NewMatrix(len(c.cells), len(c.cells))
	for place := range c.costs.Rows {
		copy(costs.Row(place), c.costs.Row(place))
	}
	for i, place := range c.stale {
		for other := range c.costs.Rows {
			costs.Set(other, int(place), to.Between(i, other))
		}
	}
	for i, place := range c.stale {
		copy(costs.Row(int(place)), from.Row(i))
	}
	c.costs, c.problem.Costs, c.stale = costs, costs, nil
	return nil
}
