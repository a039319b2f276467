package site

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// inSight keeps the cells that have a straight line to a centre, on the map as it was read.
func (l *Layout) inSight(ctx context.Context, centre grid.Cell, cells []grid.Cell) []grid.Cell {
	const pollPeriod = 1024
	if l.transparent == nil {
		asRead := clearance.Apply(l.Map, clearance.Settings{UnknownFree: l.Clearance.UnknownFree})
		l.transparent = (*raster.Raster)(asRead.Usable).Open()
	}
	kept := cells[:0]
	for i, c := range cells {
		if i%pollPeriod == 0 && ctx.Err() != nil {
			break
		}
		if l.transparent.Sees(centre.X, centre.Y, c.X, c.Y) {
			kept = append(kept, c)
		}
	}
	return kept
}

// approach gives a stop that the route cannot go to the cells nearest it that the route can, through walls or not.
func (l *Layout) approach(ctx context.Context, stop int) error {
	if len(l.Start.Cells) == 0 {
		return nil
	}
	b, err := l.ownBounds(ctx)
	if err != nil || slices.ContainsFunc(l.Stops[stop].Cells, b.has) {
		return err
	}
	if b.pyramid == nil {
		b.pyramid = bitmap.NewPyramid(b.cells())
	}
	positions := l.Request.Stops[stop].Positions()
	near := nearestOf(positions, float64(2*raster.MaxSide)*l.Map.CellSize(),
		func(at grid.Point, within float64) ([]grid.Cell, float64) {
			return l.Layers().NearestThroughWalls(ctx, b.pyramid, at, within)
		})
	if len(near.Cells) > 0 {
		l.Stops[stop] = near
	}
	return ctx.Err()
}

// freeStarts returns one cell in each area from which a route that begins at a stop does best: it reaches the end,
// and then serves the most stops. With no usable stop, it returns one empty location.
func (l *Layout) freeStarts(ctx context.Context) ([]Location, error) {
	best, most := []Location{{}}, -1
	seen := bitmap.New(l.Map.Width(), l.Map.Height())
	for stop, at := range l.Stops {
		if len(at.Cells) == 0 && l.Request.Snap > 0 {
			at = l.nearest(ctx, l.Layers().Pyramid(), l.Request.Stops[stop].Positions(), l.Request.Snap, anywhere)
		}
		for _, cell := range at.Cells {
			if seen.Has(seen.Spot(cell.X, cell.Y)) {
				continue
			}
			area, err := strongArea(ctx, l.reach, cell)
			if err != nil {
				return nil, err
			}
			for i, word := range area.cells().Words {
				seen.Words[i] |= word
			}
			use, err := l.useOfStart(ctx, cell)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			if use > most {
				best, most = nil, use
			}
			if use == most {
				best = append(best, Location{Cells: []grid.Cell{cell}})
			}
		}
	}
	return best, ctx.Err()
}
