// Package clearance works out which cells of a map a robot may use, given its radius,
// keep-out zones, and what it makes of unknown cells.
package clearance

import (
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// Settings are a problem's rules on where one may stand. The zero value changes nothing.
type Settings struct {
	// Radius is in the map's units.
	Radius float64
	// KeepOut is a mask whose walls are sampled by position. It has a frame if and only if the map has.
	KeepOut     *grid.Grid
	UnknownFree bool
}

// Obstacle says why a cell cannot be used.
type Obstacle int

// The obstacles. A cell with several has the first.
const (
	None Obstacle = iota
	Wall
	KeptOut
	Unknown
	// TooNear is within the radius of a wall or a keep-out zone.
	TooNear
)

// Layers is a map and what the settings leave of it.
type Layers struct {
	Map *grid.Grid
	// Usable has the map's terrain and frame, and is free only where the settings allow.
	Usable *grid.Grid
	// Pyramid is that of the usable cells, built when it is first needed.
	Pyramid     func() bitmap.Pyramid
	keptOut     *bitmap.Bitmap
	unknownFree bool
}

// Apply takes time linear in the cells.
func Apply(g *grid.Grid, s Settings) *Layers {
	l := &Layers{Map: g, Usable: g, unknownFree: s.UnknownFree}
	l.Pyramid = sync.OnceValue(func() bitmap.Pyramid { return bitmap.NewPyramid((*raster.Raster)(l.Usable).Open()) })
	if s == (Settings{}) {
		return l
	}
	r := (*raster.Raster)(g)
	usable, unknown := r.Open().Clone(), unknownCells(r)
	solid := walls(r.Open(), unknown)
	if s.KeepOut != nil {
		l.keptOut = sample(g, s.KeepOut)
		for i, word := range l.keptOut.Words {
			solid.Words[i] |= word
		}
	}
	for i, word := range grown(solid, s.Radius/g.CellSize()).Words {
		if s.UnknownFree {
			usable.Words[i] |= unknown.Words[i]
		}
		usable.Words[i] &^= word
	}
	l.Usable = (*grid.Grid)(r.WithOpen(usable))
	return l
}

// At tells what stands in the way at a cell of the map.
func (l *Layers) At(c grid.Cell) Obstacle {
	switch {
	case l.Usable.Free(c):
		return None
	case l.Map.At(c) == grid.Wall:
		return Wall
	case l.keptOut != nil && l.keptOut.Has(l.keptOut.Spot(c.X, c.Y)):
		return KeptOut
	case l.Map.At(c) == grid.Unknown && !l.unknownFree:
		return Unknown
	}
	return TooNear
}

func unknownCells(r *raster.Raster) *bitmap.Bitmap {
	unknown := r.Open().Blank()
	kind := slices.Index(r.Symbols(), rune(grid.Unknown))
	if kind < 0 {
		return unknown
	}
	for i, open := range r.Open().Words {
		if open == ^uint64(0) {
			continue
		}
		var word uint64
		for bit, k := range r.Kinds()[64*i:][:64] {
			if int(k) == kind {
				word |= 1 << bit
			}
		}
		unknown.Words[i] = word
	}
	return unknown
}

// walls returns the cells that are neither open nor unknown. The border is no wall.
func walls(open, unknown *bitmap.Bitmap) *bitmap.Bitmap {
	solid := open.Blank()
	for y := range open.Height {
		for x := 0; x < open.Width; x += 64 {
			spot := open.Spot(x, y)
			solid.Merge(spot, ^(open.Window(spot)|unknown.Window(spot))&(^uint64(0)>>max(0, x+64-open.Width)))
		}
	}
	return solid
}

// Overlaps reports whether the extents of a map and a mask share any area. Grids in cells always do.
func Overlaps(g, mask *grid.Grid) bool {
	_, placed := g.Frame()
	_, maskPlaced := mask.Frame()
	low, high := g.Extent()
	maskLow, maskHigh := mask.Extent()
	return !placed || !maskPlaced || low.X < maskHigh.X && maskLow.X < high.X && low.Y < maskHigh.Y && maskLow.Y < high.Y
}

// sample marks the cells whose centres lie on the mask's walls.
func sample(g, mask *grid.Grid) *bitmap.Bitmap {
	marked := bitmap.New(g.Width(), g.Height())
	mapFrame, _ := g.Frame()
	maskFrame, _ := mask.Frame()
	aligned := mapFrame == maskFrame && g.Height() == mask.Height()
	for y := range g.Height() {
		for x := range g.Width() {
			cell, inside := grid.Cell{X: x, Y: y}, x < mask.Width()
			if !aligned {
				cell, inside = mask.Locate(g.Centre(cell))
			}
			if inside && !mask.Free(cell) && mask.At(cell) == grid.Wall {
				marked.Set(marked.Spot(x, y))
			}
		}
	}
	return marked
}
