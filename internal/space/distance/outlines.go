package distance

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/space"
)

// Set is some cells, made ready for [Engine.SetRows]. It is never changed.
type Set struct {
	Cells []grid.Cell
	// The rest is set only where sweeps apply. A shortest path between two disjoint sets runs from rim to rim.
	rim   []anchor
	spots []bitmap.Spot // sorted
	// whole has the best link from the rim to each corner.
	whole     anchor
	low, high grid.Cell
	// sight is the most steps that a direct path can take at this end.
	sight int
}

// Sets prepares sets of cells, which may be empty.
func (e *Engine) Sets(ctx context.Context, cells [][]grid.Cell, threads int) ([]*Set, error) {
	sets := make([]*Set, len(cells))
	return sets, parallel.Each(ctx, threads, len(cells), func(_, i int) {
		sets[i] = (&Set{Cells: cells[i]})
		if e.uniform() && len(cells[i]) > 0 {
			e.outline(sets[i])
		}
	})
}

func (e *Engine) outline(s *Set) {
	s.low, s.high, s.whole.cell = s.Cells[0], s.Cells[0], s.Cells[0]
	for _, cell := range s.Cells {
		s.spots = append(s.spots, e.spot(cell))
		s.low, s.high = grid.Cell{X: min(s.low.X, cell.X), Y: min(s.low.Y, cell.Y)}, grid.Cell{
			X: max(s.high.X, cell.X), Y: max(s.high.Y, cell.Y),
		}
	}
	slices.Sort(s.spots)
	var links, scratch []cost.Arc
	for _, cell := range e.Entrances(s.Cells) {
		a := e.corners().anchor(cell, scratch)
		links = append(links, a.links...)
		scratch = a.links
		a.links = nil
		s.rim = append(s.rim, a)
		s.sight = max(s.sight, a.corridor, int(slices.Max(a.room[:])))
	}
	slices.SortFunc(links, func(a, b cost.Arc) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Cost, b.Cost)) })
	s.whole.links = slices.Clone(slices.CompactFunc(links, func(a, b cost.Arc) bool { return a.To == b.To }))
}

// gapTo is how many columns and rows lie between the set's box and another.
func (s *Set) gapTo(low, high grid.Cell) (dx, dy int) {
	return max(0, low.X-s.high.X, s.low.X-high.X), max(0, low.Y-s.high.Y, s.low.Y-high.Y)
}

// SetRows returns the least cost from any cell of each set in from to any cell of each
// set in to. Backward, it is the cost the other way, in the same layout.
func (e *Engine) SetRows(ctx context.Context, from, to []*Set, backward bool, threads int) (*cost.Matrix, error) {
	m := cost.NewMatrix(len(from), len(to))
	if !e.uniform() {
		return m, e.cellRows(ctx, m, cellsOf(from), cellsOf(to), backward, threads)
	}
	g, err := e.builtGraph(ctx, threads)
	if err != nil {
		return nil, err
	}
	return m, parallel.Each(ctx, workers(threads, 65*g.nodes()), (len(from)+kernel.SweepLanes-1)/kernel.SweepLanes,
		func(_, batch int) {
			s := e.borrow()
			defer s.release()
			first := batch * kernel.SweepLanes
			sources := from[first:min(len(from), first+kernel.SweepLanes)]
			lanes := make([]*anchor, len(sources))
			for lane, source := range sources {
				lanes[lane] = &source.whole
			}
			if g.clipped || !s.sweeps.settle(ctx, g, lanes) {
				clear(s.sweeps.stale)
				rest := &cost.Matrix{Rows: len(sources), Columns: len(to), Values: m.Values[first*len(to):]}
				_ = e.plainRows(ctx, rest, cellsOf(sources), cellsOf(to), false, 1) // it fails only if ctx ends, which Each reports
				return
			}
			for column := 0; column < len(to) && ctx.Err() == nil; column++ {
				costs := s.sweeps.through(&to[column].whole)
				for lane, source := range sources {
					m.Set(first+lane, column, e.corners().directBelow(source, to[column], costs[lane]))
				}
			}
		})
}

func cellsOf(sets []*Set) [][]grid.Cell {
	cells := make([][]grid.Cell, len(sets))
	for i, s := range sets {
		cells[i] = s.Cells
	}
	return cells
}

// directBelow lowers a cost between two sets to that of any path that touches no node.
func (c *corners) directBelow(from, to *Set, least cost.Cost) cost.Cost {
	dx, dy := from.gapTo(to.low, to.high)
	if max(dx, dy) > from.sight+to.sight {
		return least
	}
	shared := func(spot bitmap.Spot) bool { _, found := slices.BinarySearch(to.spots, spot); return found }
	if dx == 0 && dy == 0 && slices.ContainsFunc(from.spots, shared) {
		return 0
	}
	for i := range from.rim {
		if a := &from.rim[i]; c.span(to.gapTo(a.cell, a.cell)) < least {
			for k := range to.rim {
				if b := &to.rim[k]; c.spanBetween(a.cell, b.cell) < least {
					least = min(least, c.direct(a, b))
				}
			}
		}
	}
	return least
}

// regionTable implements [space.RegionTable].
type regionTable struct {
	*Engine
	sets  []*Set
	costs *cost.Matrix
}

// RegionTable implements [space.Regional].
func (e *Engine) RegionTable() space.RegionTable[grid.Cell] {
	return &regionTable{Engine: e, costs: new(cost.Matrix)}
}

func (t *regionTable) Update(
	ctx context.Context, regions [][]grid.Cell, changed []int32, threads int,
) (*cost.Matrix, error) {
	cells := make([][]grid.Cell, len(changed))
	for i, index := range changed {
		cells[i] = regions[index]
	}
	fresh, err := t.Sets(ctx, cells, threads)
	if err != nil {
		return nil, err
	}
	t.sets = append(t.sets, make([]*Set, len(regions)-len(t.sets))...)
	for i, index := range changed {
		t.sets[index] = fresh[i]
	}
	from, err := t.SetRows(ctx, fresh, t.sets, false, threads)
	to := from
	if err == nil && !t.Symmetric() && len(changed) < len(regions) {
		to, err = t.SetRows(ctx, fresh, t.sets, true, threads)
	}
	if err != nil {
		return nil, err
	}
	costs := cost.NewMatrix(len(regions), len(regions))
	for row := range t.costs.Rows {
		copy(costs.Row(row), t.costs.Row(row))
		for i, index := range changed {
			costs.Set(row, int(index), to.Between(i, row))
		}
	}
	for i, index := range changed {
		copy(costs.Row(int(index)), from.Row(i))
	}
	t.costs = costs
	return costs, nil
}
