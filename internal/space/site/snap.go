package site

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// snapped moves what is blocked: first the start, then the end, and then the stops to where a route between
// those can go. It returns a layout for each pair of areas in which the start and the end do equally well.
func (l *Layout) snapped(ctx context.Context) (layouts []*Layout, err error) {
	starts := []Location{l.Start}
	if l.Request.AnyStart {
		starts, err = l.freeStarts(ctx)
	} else if len(l.Start.Cells) == 0 && l.Request.Snap > 0 {
		starts, err = l.nearestStarts(ctx, l.Request.Snap)
	}
	if err != nil {
		return nil, err
	}
	for _, start := range starts {
		ends := []Location{l.End}
		if l.Request.End != nil && len(l.End.Cells) == 0 && l.Request.Snap > 0 {
			if ends, err = l.between(start, l.End).nearestEnds(ctx, l.Request.Snap); err != nil {
				return nil, err
			}
		}
		for _, end := range ends {
			one := l.between(start, end)
			if err := one.snapStops(ctx); err != nil {
				return nil, err
			}
			layouts = append(layouts, one)
		}
	}
	return layouts, nil
}

func (l *Layout) between(start, end Location) *Layout {
	return &Layout{Site: l.Site, Request: l.Request, Start: start, End: end, Stops: l.Stops}
}

func (l *Layout) snapStops(ctx context.Context) (err error) {
	given := l.Stops
	l.Stops = slices.Clone(given)
	for stop := 0; err == nil && stop < len(given); stop++ {
		err = l.move(ctx, stop, given[stop])
	}
	if err == nil && l.hasMovableKey(given) && len(l.Start.Cells) > 0 {
		err = l.settleKeys(ctx, given)
	}
	return err
}

// move puts a stop where it was given or, if it needs to and may, within the layout's bounds.
func (l *Layout) move(ctx context.Context, stop int, given Location) (err error) {
	l.Stops[stop] = given
	if len(given.Cells) == 0 && l.Request.Snap > 0 {
		l.Stops[stop], err = l.nearestForStop(ctx, stop, l.Request.Snap)
	}
	if err == nil && l.Request.Stops[stop].Nearest {
		err = l.approach(ctx, stop)
	}
	return err
}

func anywhere(grid.Cell) bool { return true }

func (l *Layout) nearestForStop(ctx context.Context, stop int, within float64) (Location, error) {
	positions := l.Request.Stops[stop].Positions()
	if len(l.Start.Cells) == 0 {
		return l.nearest(ctx, l.Layers().Pyramid(), positions, within, anywhere), ctx.Err()
	}
	b, err := l.ownBounds(ctx)
	if err != nil {
		return Location{}, err
	}
	return l.nearestWithin(ctx, b, positions, within), ctx.Err()
}

func (l *Layout) nearestWithin(ctx context.Context, b *bounds, positions []grid.Point, within float64) Location {
	const wordsPerLook = 16
	if b.pyramid == nil && b.missed > len(b.toEnd.Cells.Words)/wordsPerLook {
		b.pyramid = bitmap.NewPyramid(b.cells())
	}
	if b.pyramid != nil {
		return l.nearest(ctx, b.pyramid, positions, within, anywhere)
	}
	return l.nearest(ctx, l.Layers().Pyramid(), positions, within, func(c grid.Cell) bool {
		if !b.has(c) {
			b.missed++
		}
		return b.has(c)
	})
}

// nearest returns the cells that suit and are nearest to any of some positions, in plain sight of it.
func (l *Layout) nearest(
	ctx context.Context, among bitmap.Pyramid, positions []grid.Point, within float64, suits func(grid.Cell) bool,
) Location {
	counted := func(c grid.Cell) bool {
		l.looked++
		return suits(c)
	}
	return nearestOf(positions, within, func(at grid.Point, within float64) ([]grid.Cell, float64) {
		return l.Layers().Nearest(ctx, among, at, within, counted)
	})
}

// nearestOf keeps the nearest of what a search finds for each of some positions.
func nearestOf(
	positions []grid.Point, within float64, search func(at grid.Point, within float64) ([]grid.Cell, float64),
) (best Location) {
	for _, position := range positions {
		cells, distance := search(position, within)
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

// nearestStarts prefers a cell from which the end can be reached, and then one that serves more stops.
func (l *Layout) nearestStarts(ctx context.Context, within float64) ([]Location, error) {
	_, full := l.weights()
	if l.Request.End != nil {
		full += full + 1
	}
	// Two cells are alike as starts only if they reach each other before any door is open.
	reach := l.reach
	if l.Request.Locks != nil {
		reach = l.holding(0)
	}
	useOf := func(start grid.Cell) (int, error) { return l.useOfStart(ctx, start) }
	return l.mostUseful(ctx, reach, l.Request.Start, within, func(c grid.Cell) bool { return !l.locked(c) }, full, useOf)
}

// weights returns what a stop counts for unless it is optional, which is more than all those that are, and the sum.
func (l *Layout) weights() (required, all int) {
	optional := 0
	for i := range l.Request.Stops {
		if l.Request.Stops[i].Optional {
			optional++
		}
	}
	return optional + 1, optional + (optional+1)*(len(l.Stops)-optional)
}

// useOfStart counts the stops that can be served, and the end as more than all of them.
func (l *Layout) useOfStart(ctx context.Context, start grid.Cell) (int, error) {
	b, err := l.prospect(ctx, start, l.End.Cells)
	if err != nil {
		return 0, err
	}
	use := l.servedWithin(ctx, b)
	if l.Request.End != nil && l.serves(ctx, b, l.End.Cells, &Target{At: *l.Request.End}) {
		_, all := l.weights()
		use += all + 1
	}
	return use, nil
}

// nearestEnds takes only a cell that the start reaches, and prefers one that more stops reach.
func (l *Layout) nearestEnds(ctx context.Context, within float64) ([]Location, error) {
	if len(l.Start.Cells) == 0 {
		return []Location{l.nearest(ctx, l.Layers().Pyramid(), []grid.Point{*l.Request.End}, within, anywhere)}, ctx.Err()
	}
	open, err := l.prospect(ctx, l.Start.Cells[0], nil)
	if err != nil {
		return nil, err
	}
	useOf := func(end grid.Cell) (int, error) {
		b, err := l.prospect(ctx, l.Start.Cells[0], []grid.Cell{end})
		if err != nil {
			return 0, err
		}
		return l.servedWithin(ctx, b), nil
	}
	return l.mostUseful(ctx, l.reach, *l.Request.End, within, open.has, l.servedWithin(ctx, open), useOf)
}

func (l *Layout) servedWithin(ctx context.Context, b *bounds) (count int) {
	required, _ := l.weights()
	for stop := range l.Stops {
		switch t := &l.Request.Stops[stop]; {
		case !l.serves(ctx, b, l.Stops[stop].Cells, t):
		case t.Optional:
			count++
		default:
			count += required
		}
	}
	return count
}

// serves reports whether a target has one of its cells within some bounds or, with none, could be snapped there.
func (l *Layout) serves(ctx context.Context, b *bounds, cells []grid.Cell, t *Target) bool {
	if len(cells) == 0 && l.Request.Snap > 0 && ctx.Err() == nil {
		cells = l.nearestWithin(ctx, b, t.Positions(), l.Request.Snap).Cells
	}
	return t.Nearest || slices.ContainsFunc(cells, b.has)
}

// mostUseful looks at the areas in sight of a position, nearest first, until one has the full use. Of the nearest
// cells that have the most use, it returns those of each area. With none in sight, it returns one empty location.
func (l *Layout) mostUseful(
	ctx context.Context, reach Reach, at grid.Point, within float64, suits func(grid.Cell) bool,
	full int, useOf func(grid.Cell) (int, error),
) ([]Location, error) {
	best, left := []Location{{}}, l.Layers().Pyramid()
	for most := -1; most < full; {
		found := l.nearest(ctx, left, []grid.Point{at}, within, suits)
		if len(found.Cells) == 0 {
			break
		}
		var areas []*bounds
		for tied := found.Cells; len(tied) > 0; {
			area, err := strongArea(ctx, reach, tied[0])
			if err != nil {
				return nil, err
			}
			use, err := useOf(tied[0])
			if err != nil {
				return nil, err
			}
			cells := slices.DeleteFunc(slices.Clone(tied), func(c grid.Cell) bool { return !area.has(c) })
			here := Location{cells, found.From[:len(cells)], found.Distance}
			if use > most {
				best, most = []Location{here}, use
			} else if use == most && best[0].Distance == found.Distance {
				best = append(best, here)
			}
			tied = slices.DeleteFunc(tied, area.has)
			areas = append(areas, area)
		}
		if most < full {
			left = bitmap.NewPyramid(without(left[0], areas))
		}
	}
	return best, ctx.Err()
}

func without(cells *bitmap.Bitmap, areas []*bounds) *bitmap.Bitmap {
	rest := cells.Clone()
	for _, area := range areas {
		for i, word := range area.cells().Words {
			rest.Words[i] &^= word
		}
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
