package render

import (
	"image"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// The sizes of a map on the page, in pixels.
const (
	largestCell = 72
	usualWidth  = 1140
	usualHeight = 860
	longestSide = 1600
)

// view places cells on the page. A tile of block by block cells is drawn as zoom by zoom
// pixels. One of the two is 1, so cells never straddle pixels.
type view struct {
	// window is the cells that are shown.
	window      image.Rectangle
	block, zoom int
	corner      image.Point
}

func newView(window image.Rectangle) view {
	side := max(window.Dx(), window.Dy())
	zoom := min(largestCell, usualWidth/window.Dx(), usualHeight/window.Dy())
	if zoom < 6 {
		// Rounding down would waste too much of the page.
		zoom = max(1, min(zoom+1, longestSide/side))
	}
	return view{window: window, block: (side + longestSide - 1) / longestSide, zoom: zoom}
}

// scale is the side of a cell in pixels.
func (v view) scale() float64 { return float64(v.zoom) / float64(v.block) }

// tiles is the number of tiles across and down.
func (v view) tiles() image.Point {
	return v.window.Size().Add(image.Pt(v.block-1, v.block-1)).Div(v.block)
}

func (v view) tileOf(c grid.Cell) image.Point { return image.Point(c).Sub(v.window.Min).Div(v.block) }

func (v view) cellsOf(tile image.Point) image.Rectangle {
	first := v.window.Min.Add(tile.Mul(v.block))
	return image.Rectangle{Min: first, Max: first.Add(image.Pt(v.block, v.block))}.Intersect(v.window)
}

func (v view) box() box {
	low, size := point{float64(v.corner.X), float64(v.corner.Y)}, v.tiles().Mul(v.zoom)
	return box{low, low.plus(point{float64(size.X), float64(size.Y)})}
}

func (v view) centre(c grid.Cell) point {
	inside := point{float64(c.X-v.window.Min.X) + 0.5, float64(c.Y-v.window.Min.Y) + 0.5}
	return point{float64(v.corner.X), float64(v.corner.Y)}.plus(inside.times(v.scale()))
}

// window leaves out the unknown cells that pad an occupancy map, but none that the problem or a path uses.
func window(g *grid.Grid, positions []grid.Point, paths ...[]grid.Cell) image.Rectangle {
	r, whole := (*raster.Raster)(g), image.Rect(0, 0, g.Width(), g.Height())
	unknown := unknownKind(r)
	if unknown < 0 {
		return whole
	}
	var used image.Rectangle
	include := func(c grid.Cell) { used = used.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1)) }
	for y := range g.Height() {
		row := r.Kinds()[r.Open().Spot(0, y):][:g.Width()]
		first := slices.IndexFunc(row, func(k raster.Kind) bool { return int(k) != unknown })
		if first < 0 {
			continue
		}
		last := len(row) - 1
		for int(row[last]) == unknown {
			last--
		}
		include(grid.Cell{X: first, Y: y})
		include(grid.Cell{X: last, Y: y})
	}
	for _, position := range positions {
		if cell, inside := g.Locate(position); inside {
			include(cell)
		}
	}
	for _, path := range paths {
		for _, cell := range path {
			include(cell)
		}
	}
	used = used.Inset(-2 - max(used.Dx(), used.Dy())/25).Intersect(whole)
	if used.Empty() {
		return whole
	}
	return used
}

// unknownKind is -1 for a map with no unknown cells.
func unknownKind(r *raster.Raster) int { return slices.Index(r.Symbols(), rune(grid.Unknown)) }
