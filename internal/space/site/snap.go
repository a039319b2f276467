package site

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// snap moves what is blocked: first the start, then the end, and then the stops to where a route between those can go.
func (l *Layout) snap(ctx context.Context) (err error) {
	if len(l.Start.Cells) == 0 {
		l.Start, err = l.nearestStart(ctx, l.Request.Snap)
	}
	if err == nil && l.Request.End != nil && len(l.End.Cells) == 0 {
		l.End, err = l.nearestEnd(ctx, l.Request.Snap)
	}
	for stop := 0; err == nil && stop < len(l.Stops); stop++ {
		if len(l.Stops[stop].Cells) == 0 {
			l.Stops[stop], err = l.nearestForStop(ctx, stop, l.Request.Snap)
		}
	}
	return err
}

func anywhere(grid.Cell) bool { return true }

func (l *Layout) nearestForStop(ctx context.Context, stop int, within float64) (Location, error) {
	suits := anywhere
	if len(l.Start.Cells) > 0 {
		b, err := l.ownBounds(ctx)
		if err != nil {
			return Location{}, err
		}
		suits = b.has
	}
	return l.nearest(ctx, l.Layers().Pyramid(), l.Request.Stops[stop].Positions(), within, suits), ctx.Err()
}

// nearest returns the cells that suit and are nearest to any of some positions, in plain sight of it.
func (l *Layout) nearest(
	ctx context.Context, among bitmap.Pyramid, positions []grid.Point, within float64, suits func(grid.Cell) bool,
) (best Location) {
	for _, position := range positions {
		cells, distance := l.Layers().Nearest(ctx, among, position, within, suits)
		if len(cells) > 0 && (len(best.Cells) == 0 || distance*clearance.Slack < best.Distance) {
			best, within = Location{Distance: distance}, distance
		}
		for _, cell := range cells {
			if i, listed := slices.BinarySearchFunc(best.Cells, cell, clearance.ReadingOrder); !listed {
				best.Cells = slices.Insert(best.Cells, i, cell)
				best.From = slices.Insert(best.From, i, position)
			}
		}
	}
	return best
}

// nearestStart prefers a cell from which the end can be reached, and then one that serves more stops.
func (l *Layout) nearestStart(ctx context.Context, within float64) (Location, error) {
	endWorth := 0
	if l.Request.End != nil {
		endWorth = len(l.Stops) + 1
	}
	return l.mostUseful(ctx, l.Request.Start, within, anywhere, endWorth+len(l.Stops), func(start grid.Cell) (int, error) {
		b, err := l.boundsFrom(ctx, start, l.End.Cells)
		if err != nil {
			return 0, err
		}
		use := l.servedWithin(ctx, b)
		if l.Request.End != nil && l.serves(ctx, b, l.End.Cells, &Target{At: *l.Request.End}) {
			use += endWorth
		}
		return use, nil
	})
}

// nearestEnd takes only a cell that the start reaches, and prefers one that more stops reach.
func (l *Layout) nearestEnd(ctx context.Context, within float64) (Location, error) {
	if len(l.Start.Cells) == 0 {
		return l.nearest(ctx, l.Layers().Pyramid(), []grid.Point{*l.Request.End}, within, anywhere), ctx.Err()
	}
	open, err := l.boundsFrom(ctx, l.Start.Cells[0], nil)
	if err != nil {
		return Location{}, err
	}
	return l.mostUseful(ctx, *l.Request.End, within, open.has, l.servedWithin(ctx, open),
		func(end grid.Cell) (int, error) {
			b, err := l.boundsFrom(ctx, l.Start.Cells[0], []grid.Cell{end})
			if err != nil {
				return 0, err
			}
			return l.servedWithin(ctx, b), nil
		})
}

func (l *Layout) servedWithin(ctx context.Context, b *bounds) (count int) {
	for stop := range l.Stops {
		if l.serves(ctx, b, l.Stops[stop].Cells, &l.Request.Stops[stop]) {
			count++
		}
	}
	return count
}

// serves reports whether a target has one of its cells within some bounds or, with none, could be snapped there.
func (l *Layout) serves(ctx context.Context, b *bounds, cells []grid.Cell, t *Target) bool {
	if len(cells) == 0 && l.Request.Snap > 0 && ctx.Err() == nil {
		cells = l.nearest(ctx, l.Layers().Pyramid(), t.Positions(), l.Request.Snap, b.has).Cells
	}
	return slices.ContainsFunc(cells, b.has)
}

// mostUseful looks at the areas in sight of a position, nearest first, until one has the full use.
// It returns the nearest cells of the first area that has the most.
func (l *Layout) mostUseful(
	ctx context.Context, at grid.Point, within float64, suits func(grid.Cell) bool,
	full int, useOf func(grid.Cell) (int, error),
) (best Location, _ error) {
	const mostAreas = 64
	left := l.Layers().Pyramid()
	for areas, most := 0, -1; areas < mostAreas && most < full; areas++ {
		found := l.nearest(ctx, left, []grid.Point{at}, within, suits)
		if len(found.Cells) == 0 {
			break
		}
		area, err := l.strongArea(ctx, found.Cells[0])
		if err != nil {
			return Location{}, err
		}
		use, err := useOf(found.Cells[0])
		if err != nil {
			return Location{}, err
		}
		if use > most {
			found.Cells = slices.DeleteFunc(found.Cells, func(c grid.Cell) bool { return !area.has(c) })
			found.From = found.From[:len(found.Cells)]
			best, most = found, use
		}
		if most < full {
			left = bitmap.NewPyramid(without(left[0], area))
		}
	}
	return best, ctx.Err()
}

func without(cells *bitmap.Bitmap, area *bounds) *bitmap.Bitmap {
	rest := cells.Clone()
	for i := range rest.Words {
		rest.Words[i] &^= area.fromStart.Cells.Words[i] & area.toEnd.Cells.Words[i]
	}
	return rest
}

// BreakTies leaves each snapped position with one cell: the start its first, and each stop the one that is
// cheapest to come to from there.
func (l *Layout) BreakTies(ctx context.Context, threads int) error {
	keep := func(at *Location, i int) { at.Cells, at.From = at.Cells[i:i+1], at.From[i:i+1] }
	if l.Start.From != nil {
		keep(&l.Start, 0)
	}
	var tied []*Location
	var cells []grid.Cell
	for i := range l.Stops {
		if at := &l.Stops[i]; len(at.From) > 1 {
			tied = append(tied, at)
			cells = append(cells, at.Cells...)
		}
	}
	costs := make([]cost.Cost, len(cells))
	if len(tied) > 0 && len(l.Start.Cells) > 0 {
		m, err := l.Engine().Rows(ctx, l.Start.Cells, cells, threads)
		if err != nil {
			return err
		}
		costs = m.Row(0)
	}
	for _, at := range tied {
		own := costs[:len(at.Cells)]
		costs = costs[len(own):]
		keep(at, slices.Index(own, slices.Min(own)))
	}
	return nil
}
