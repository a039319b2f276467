package site

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/outline"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// Tool is what covers a floor, and which part of it.
type Tool struct {
	// Width is in the map's units.
	Width float64
	// Area, a polygon, and Cells each limit the floor, unless they are empty.
	Area  []grid.Point
	Cells []grid.Cell
}

// Reach is half the width, in cells.
func (t Tool) Reach(g *grid.Grid) float64 { return t.Width / 2 / g.CellSize() }

// Inside returns the cells of a map that are in the tool's part of it.
func (t Tool) Inside(g *grid.Grid) *bitmap.Bitmap {
	canvas := outline.Canvas{Bitmap: bitmap.New(g.Width(), g.Height())}
	corners := make([]outline.Point, len(t.Area))
	for i, p := range t.Area {
		x, y := g.Coordinates(p)
		corners[i] = outline.Point{X: x + 0.5, Y: y + 0.5}
	}
	canvas.Centres(corners)
	for y := 0; len(corners) == 0 && y < g.Height(); y++ {
		canvas.Run(y, 0, g.Width()-1)
	}
	if len(t.Cells) == 0 {
		return canvas.Bitmap
	}
	listed := canvas.Blank()
	for _, c := range t.Cells {
		listed.Set(listed.Spot(c.X, c.Y))
	}
	return both(listed, canvas.Bitmap)
}

// Targets returns the floor that is wanted, and the part of it that a tool can cover from the area of a usable cell.
func (s *Site) Targets(t Tool, start grid.Cell) (wanted, targets *bitmap.Bitmap) {
	wanted = both(s.Layers().Floor(), t.Inside(s.Map))
	return wanted, both(wanted.Clone(), clearance.Grown(s.Engine().Joined(start).Cells, t.Reach(s.Map)))
}

// both clears the bits of one bitmap that another lacks, and returns the first.
func both(cells, other *bitmap.Bitmap) *bitmap.Bitmap {
	for i, word := range other.Words {
		cells.Words[i] &= word
	}
	return cells
}
