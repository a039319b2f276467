package tiled

import (
	"cmp"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// projection relates tiles to the screen, on which offsets and rotations are measured.
type projection struct {
	// across and down are the steps on the screen, in pixels, from one tile to the next.
	across, down grid.Point
	// unit is a tile's size in the pixels of objects' positions.
	unit      grid.Point
	isometric bool
}

func (m *Map) readProjection(root *element) {
	width, height := float64(m.whole(root, "tilewidth", 1, required)), float64(m.whole(root, "tileheight", 1, required))
	p := projection{across: grid.Point{X: width}, down: grid.Point{Y: height}, unit: grid.Point{X: width, Y: height}}
	switch orientation := cmp.Or(root.text("orientation"), "orthogonal"); orientation {
	case "orthogonal":
	case "isometric":
		p.across, p.down = grid.Point{X: width / 2, Y: height / 2}, grid.Point{X: -width / 2, Y: height / 2}
		p.unit.X, p.isometric = height, true
	case "oblique":
		p.down.X, p.across.Y = float64(m.whole(root, "skewx", -idBits, 0)), float64(m.whole(root, "skewy", -idBits, 0))
		if p.area() == 0 {
			m.fail(root, "skewx and skewy flatten the map to a line")
		}
	default:
		m.fail(root, "the orientation %s cannot be walked as a square grid; orthogonal, isometric and oblique can",
			textio.Excerpt(orientation))
	}
	m.projection = p
}

func (p *projection) area() float64 { return p.across.X*p.down.Y - p.down.X*p.across.Y }

func (p *projection) toScreen(tiles grid.Point) grid.Point {
	return grid.Point{X: tiles.X*p.across.X + tiles.Y*p.down.X, Y: tiles.X*p.across.Y + tiles.Y*p.down.Y}
}

func (p *projection) fromScreen(pixels grid.Point) grid.Point {
	return grid.Point{
		X: (pixels.X*p.down.Y - pixels.Y*p.down.X) / p.area(), Y: (pixels.Y*p.across.X - pixels.X*p.across.Y) / p.area(),
	}
}

// inTiles converts the pixels of an object.
func (p *projection) inTiles(pixels grid.Point) grid.Point {
	return grid.Point{X: pixels.X / p.unit.X, Y: pixels.Y / p.unit.Y}
}

func plus(a, b grid.Point) grid.Point { return grid.Point{X: a.X + b.X, Y: a.Y + b.Y} }
