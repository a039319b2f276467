package gridtour

import (
	"cmp"
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/site"
)

// Cover asks for a route that sweeps a floor. It must bring a path cell's centre within half the width of the centre
// of every floor cell for which that is possible from the start. The floor is as read, before [Problem.Radius].
type Cover struct {
	// Width is the tool's, in the map's units.
	Width float64
	// Share of those cells is enough. Zero means all.
	Share float64
	// Area, if not empty, is a polygon. Only the cells whose centres are in it or on its edge count.
	Area []grid.Point
	// Cells, if not empty, are the only ones that count, such as a room's.
	Cells []grid.Cell
}

func (c *Cover) tool() site.Tool { return site.Tool{Width: c.Width, Area: c.Area, Cells: c.Cells} }

func (c *Cover) share() float64 { return cmp.Or(c.Share, 1) }

// The limits on covering. The widest tool is in cells.
const widestTool, mostCoverCells, mostCoverCorners = 512, 1 << 24, 500

func (c *Cover) validate(g *grid.Grid) error {
	const farthest = 1e12
	switch {
	case c == nil:
		return nil
	case !(c.Width > 0):
		return inputError("cover", "%v is not a width above 0", c.Width)
	case c.Width > widestTool*g.CellSize():
		return inputError("cover", "%v is too wide: the limit is %v, which is %d cells",
			c.Width, site.Tidy(widestTool*g.CellSize()), widestTool)
	case g.Width()*g.Height() > mostCoverCells:
		return inputError("cover", "the map has %d cells, and the limit is %d", g.Width()*g.Height(), mostCoverCells)
	case !(c.Share >= 0 && c.Share <= 1):
		return inputError("cover_share", "%v is not above 0 and at most 1", c.Share)
	case len(c.Area) > 0 && len(c.Area) < 3 || len(c.Area) > mostCoverCorners:
		return inputError("cover_area", "a polygon has from 3 to %d corners, not %d", mostCoverCorners, len(c.Area))
	case len(c.Area) > mostCoverCells/g.Height():
		return inputError("cover_area", "on a map of %d rows a polygon may have %d corners, not %d",
			g.Height(), mostCoverCells/g.Height(), len(c.Area))
	}
	for i, p := range c.Area {
		if !(math.Abs(p.X) <= farthest && math.Abs(p.Y) <= farthest) {
			return itemError("cover_area", i, "%v is too far from the map", p)
		}
	}
	for _, cell := range c.Cells {
		if !g.Contains(cell) {
			return inputError("cover_area", "cell %v is outside the map", cell)
		}
	}
	if len(c.Area) > 0 && c.tool().Inside(g).Count() == 0 {
		low, high := g.Extent()
		return inputError("cover_area", "it holds the centre of no cell; the map reaches from %v to %v", low, high)
	}
	return nil
}
