package distance

import (
	"context"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// Area is a set of cells.
type Area struct{ Cells *bitmap.Bitmap }

// Has reports whether a cell of the map is in the area.
func (a Area) Has(c grid.Cell) bool { return a.Cells.Has(a.Cells.Spot(c.X, c.Y)) }

// Entrances implements [space.Regional]: the cells of a set that have a step into them from outside it.
func (e *Engine) Entrances(set []grid.Cell) (entrances []grid.Cell) {
	s := e.borrow()
	defer s.release()
	if s.marked == nil {
		s.marked = e.open.Blank()
	}
	for _, cell := range set {
		s.marked.Set(e.spot(cell))
	}
	for _, cell := range set {
		for spot, rest := e.spot(cell), e.exitsAt(e.spot(cell), true); rest != 0; rest &= rest - 1 {
			if !s.marked.Has(spot + e.offsets[lowest(rest)]) {
				entrances = append(entrances, cell)
				break
			}
		}
	}
	for _, cell := range set {
		s.marked.Clear(e.spot(cell))
	}
	return entrances
}

// Joined returns the cells that a cell would reach if no cell were one-way.
func (e *Engine) Joined(from grid.Cell) Area {
	area := e.lastArea.Load()
	if area == nil || !area.Has(e.spot(from)) {
		// Only a squeeze joins cells that four moves do not.
		area = e.open.Area(e.spot(from), e.diagonals && e.sidesNeeded == 0)
		e.lastArea.Store(area)
	}
	return Area{area}
}

// reach is a result of Reach.
type reach struct {
	Area
	from grid.Cell
}

// Reach returns the cells that can be reached from a cell or, backward, that can reach it.
func (e *Engine) Reach(ctx context.Context, from grid.Cell, backward bool) (Area, error) {
	if !e.OneWay() {
		return e.Joined(from), nil
	}
	// Cells that reach each other reach, and are reached from, the same cells.
	last, other := &e.lastReach[0], &e.lastReach[1]
	if backward {
		last, other = other, last
	}
	if known, opposite := last.Load(), other.Load(); known != nil && (known.from == from ||
		opposite != nil && opposite.from == known.from && known.Has(from) && opposite.Has(from)) {
		return known.Area, nil
	}
	area := e.followArrows(ctx, e.spot(from), backward)
	if ctx.Err() != nil {
		return Area{area}, ctx.Err()
	}
	last.Store(&reach{Area{area}, from})
	return Area{area}, nil
}
