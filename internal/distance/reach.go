package distance

import (
	"context"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/bitmap"
)

// Area is a set of cells.
type Area struct{ cells *bitmap.Bitmap }

// Has reports whether a cell of the map is in the area.
func (a Area) Has(c grid.Cell) bool { return a.cells.Has(a.cells.Spot(c.X, c.Y)) }

// Reach returns the cells that can be reached from a cell or, backward, that can reach it.
func (e *Engine) Reach(ctx context.Context, from grid.Cell, backward bool) (Area, error) {
	if !e.oneWay {
		area := e.lastArea.Load()
		if area == nil || !area.Has(e.spot(from)) {
			// Only a squeeze joins cells that four moves do not.
			area = e.open.Area(e.spot(from), e.diagonals && e.sidesNeeded == 0)
			e.lastArea.Store(area)
		}
		return Area{area}, nil
	}
	s := e.borrow()
	defer s.release()
	area := e.open.Blank()
	s.plain.begin(ctx, backward)
	s.plain.seed(e.spot(from), 0)
	for spot, _, ok := s.plain.next(); ok; spot, _, ok = s.plain.next() {
		area.Set(spot)
	}
	return Area{area}, ctx.Err()
}
