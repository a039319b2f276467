package site

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// Request is a problem's positions, each of which is on the map.
type Request struct {
	Start grid.Point
	// AnyStart takes, in place of Start, a cell of some stop in the area from which a route does best.
	AnyStart bool
	// End is nil if the route returns, or ends at its last stop.
	End    *grid.Point
	Return bool
	Stops  []Target
	// Snap is how far a blocked position may be moved.
	Snap float64
	// Locks is nil if there are no doors.
	Locks *Locks
	// Reach, if not nil, stands in for the engine's.
	Reach Reach
}

// Reach finds the cells that can be reached from a cell or, backward, that can reach it.
type Reach func(ctx context.Context, from grid.Cell, backward bool) (distance.Area, error)

// Target is where a stop can be served: within a distance of At, or else from any of AnyOf.
type Target struct {
	At     grid.Point
	Within float64
	AnyOf  []grid.Point
	// Sight keeps only the cells that see At. Nearest falls back on the nearest cells that the route can go to.
	Sight, Nearest bool
	// Optional is true if a route may do without it. It then counts for less where the start or the end is snapped.
	Optional bool
}

// Positions returns AnyOf, or At alone.
func (t *Target) Positions() []grid.Point {
	if len(t.AnyOf) > 0 {
		return t.AnyOf
	}
	return []grid.Point{t.At}
}

// Location is the usable cells of a start, an end or a stop, in reading order. It has none if it is blocked.
type Location struct {
	Cells []grid.Cell
	// From, if not nil, says that the cells were snapped to: it has the given position for each, which is Distance away.
	From     []grid.Point
	Distance float64
}

// Layout is a request in cells. It is for one goroutine.
type Layout struct {
	*Site
	Request Request
	// The cells of Start reach each other, as do those of End. There are several where a snap is tied.
	Start, End Location
	Stops      []Location
	// bounds and loosened are found when they are first needed.
	bounds   *bounds
	loosened []loosened
	// keysSettled is true once a key counts only where it lies.
	keysSettled bool
	// transparent is the cells that do not block sight, once that is needed.
	transparent *bitmap.Bitmap
	// looked counts the cells that searches for the nearest have looked at, and hinted those that were for hints.
	looked, hinted int
}

// MostCells bounds the cells of all stops together.
const MostCells = 1 << 23

// TooManyCellsError says that, with the given one, the stops have more than [MostCells].
type TooManyCellsError struct{ Stop int }

func (e *TooManyCellsError) Error() string {
	return fmt.Sprintf("with stop %d the stops have more than %d cells", e.Stop, MostCells)
}

// Lay finds a request's cells. There is more than one layout only where the snap of the start or the end is tied
// between cells that do not reach each other. It searches the map only if something has to be snapped.
// The error is a [TooManyCellsError] or ctx's.
func (s *Site) Lay(ctx context.Context, r Request) ([]*Layout, error) {
	l := &Layout{Site: s, Request: r, Stops: make([]Location, len(r.Stops))}
	singles, room := make([]grid.Cell, len(r.Stops)+2), MostCells
	settled := r.Snap == 0 && !r.AnyStart
	for stop := range r.Stops {
		if r.Stops[stop].Within > 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		cells, fits := l.usableCells(&r.Stops[stop], singles[stop:stop:stop+1], room)
		if !fits {
			return nil, &TooManyCellsError{stop}
		}
		if r.Stops[stop].Sight {
			centre, _ := l.Map.Locate(r.Stops[stop].At)
			if cells = slices.Clone(l.inSight(ctx, centre, cells)); ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		l.Stops[stop].Cells, settled = cells, settled && !r.Stops[stop].Nearest
		room -= len(cells)
	}
	ends := singles[len(r.Stops):]
	if !r.AnyStart {
		l.Start.Cells, _ = l.usableCells(&Target{At: r.Start}, ends[:0:1], 1)
		l.Start.Cells = slices.DeleteFunc(l.Start.Cells, l.locked)
	}
	if r.End != nil {
		l.End.Cells, _ = l.usableCells(&Target{At: *r.End}, ends[1:1], 1)
	}
	if settled {
		return []*Layout{l}, nil
	}
	return l.snapped(ctx)
}

// usableCells appends to an empty slice, and returns false if there are more than most.
func (l *Layout) usableCells(t *Target, cells []grid.Cell, most int) (_ []grid.Cell, fits bool) {
	layers := l.Layers()
	if t.Within > 0 {
		centre, _ := l.Map.Locate(t.At)
		return layers.Within(centre, t.Within, most)
	}
	for _, position := range t.Positions() {
		if cell, _ := l.Map.Locate(position); layers.Usable.Free(cell) {
			cells = append(cells, cell)
		}
	}
	slices.SortFunc(cells, clearance.ReadingOrder)
	cells = slices.Compact(cells)
	return cells, len(cells) <= most
}

// bounds are the cells where a route can go: those that the start reaches, and that reach the end.
type bounds struct {
	fromStart, toEnd distance.Area
	// pyramid, of those cells, is built once searches for the nearest have looked at enough others to pay for it.
	pyramid bitmap.Pyramid
	missed  int
}

func (b *bounds) has(c grid.Cell) bool { return b.fromStart.Has(c) && b.toEnd.Has(c) }

func (b *bounds) cells() *bitmap.Bitmap {
	both := b.fromStart.Cells.Clone()
	for i, word := range b.toEnd.Cells.Words {
		both.Words[i] &= word
	}
	return both
}

func (l *Layout) reach(ctx context.Context, from grid.Cell, backward bool) (distance.Area, error) {
	if l.Request.Reach != nil {
		return l.Request.Reach(ctx, from, backward)
	}
	return l.Reach(ctx, from, backward)
}

// boundsFrom takes an end that is blocked, or out of reach, as no bound.
func (l *Layout) boundsFrom(ctx context.Context, start grid.Cell, ends []grid.Cell) (*bounds, error) {
	forward := func(ctx context.Context, from grid.Cell) (distance.Area, error) { return l.reach(ctx, from, false) }
	if l.Request.Locks != nil {
		forward = func(ctx context.Context, from grid.Cell) (distance.Area, error) { return l.unlock(ctx, from, anywhere) }
	}
	fromStart, err := forward(ctx, start)
	if err != nil {
		return nil, err
	}
	b := &bounds{fromStart: fromStart, toEnd: fromStart}
	if l.Request.Return {
		b.toEnd, err = l.reach(ctx, start, true)
	} else if len(ends) > 0 && fromStart.Has(ends[0]) {
		b.toEnd, err = l.reach(ctx, ends[0], true)
	}
	if err == nil && l.Request.Locks != nil && l.OneWay() {
		// A key with no way on opens nothing.
		b.fromStart, err = l.unlock(ctx, start, b.toEnd.Has)
	}
	return b, err
}

// ownBounds needs a start that is not blocked.
func (l *Layout) ownBounds(ctx context.Context) (*bounds, error) {
	if l.bounds != nil {
		return l.bounds, nil
	}
	b, err := l.boundsFrom(ctx, l.Start.Cells[0], l.End.Cells)
	if err == nil {
		l.bounds = b
	}
	return b, err
}

// Reaches reports whether the start has a way to a cell. It needs an earlier call of [Layout.Servable].
func (l *Layout) Reaches(c grid.Cell) bool { return l.bounds.fromStart.Has(c) }

func (l *Layout) locked(c grid.Cell) bool { return l.Request.Locks.Of(c) != 0 }

// Apart returns a layout for each pair of a cell of the start and one of the end.
func (l *Layout) Apart() (layouts []*Layout) {
	only := func(at Location, i int) Location {
		if len(at.Cells) > 1 {
			at.Cells, at.From = at.Cells[i:i+1], at.From[i:i+1]
		}
		return at
	}
	for pair := range len(l.Start.Cells) * max(1, len(l.End.Cells)) {
		one := *l
		one.Start, one.End = only(l.Start, pair%len(l.Start.Cells)), only(l.End, pair/len(l.Start.Cells))
		layouts = append(layouts, &one)
	}
	return layouts
}

// Servable returns the cells of a stop that lie on some way from the start to the end.
// If there are none, it gives the reason. If the start is blocked, that of a stop can only be that it is too.
func (l *Layout) Servable(ctx context.Context, stop int) ([]grid.Cell, *Reason, error) {
	cells := l.Stops[stop].Cells
	if len(cells) > 0 && len(l.Start.Cells) > 0 {
		b, err := l.ownBounds(ctx)
		if err != nil {
			return nil, nil, err
		}
		outside := func(c grid.Cell) bool { return !b.has(c) }
		if slices.ContainsFunc(cells, outside) {
			cells = slices.DeleteFunc(slices.Clone(cells), outside)
		}
	}
	if len(cells) > 0 {
		return cells, nil, nil
	}
	reason, err := l.explainStop(ctx, stop)
	return nil, reason, err
}

// Parted reports whether one of some servable cells has no way to another.
func (l *Layout) Parted(ctx context.Context, stops [][]grid.Cell) (bool, error) {
	if len(stops) == 0 || l.Request.Return || !l.OneWay() {
		return false, nil
	}
	around, err := strongArea(ctx, l.reach, stops[0][0])
	if err != nil {
		return false, err
	}
	outside := func(c grid.Cell) bool { return !around.has(c) }
	return slices.ContainsFunc(stops, func(cells []grid.Cell) bool { return slices.ContainsFunc(cells, outside) }), nil
}

// strongArea is the cells that a cell both reaches and is reached from.
func strongArea(ctx context.Context, reach Reach, cell grid.Cell) (*bounds, error) {
	forward, err := reach(ctx, cell, false)
	if err != nil {
		return nil, err
	}
	backward, err := reach(ctx, cell, true)
	return &bounds{fromStart: forward, toEnd: backward}, err
}
