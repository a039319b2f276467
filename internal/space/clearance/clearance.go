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
	// Size, if above 1, is the side in cells of a square that must be clear. Its position is its top left cell.
	Size int
}

// Obstacle says why a cell cannot be used.
type Obstacle int

// The obstacles. A cell with several has the first.
const (
	None Obstacle = iota
	Wall
	// Blocked is a wall for one problem alone.
	Blocked
	KeptOut
	Unknown
	// TooNear is within the radius of a wall or a keep-out zone.
	TooNear
	// TooTight is a clear cell at which a square of the size does not fit.
	TooTight
	// Obstacles counts them, with None.
	Obstacles
)

// Layers is a map and what the settings leave of it.
type Layers struct {
	Map *grid.Grid
	// Usable has the map's terrain and frame, and is free only where the settings allow.
	Usable *grid.Grid
	// Pyramid is that of the usable cells, built when it is first needed.
	Pyramid func() bitmap.Pyramid
	// roomy is what would be usable at size 1.
	roomy    *bitmap.Bitmap
	keptOut  *bitmap.Bitmap
	blocked  []grid.Cell // in reading order
	settings Settings
}

// Apply takes time linear in the cells.
func Apply(g *grid.Grid, s Settings) *Layers {
	l := &Layers{Map: g, Usable: g, roomy: (*raster.Raster)(g).Open(), settings: s}
	l.Pyramid = sync.OnceValue(l.newPyramid)
	if s == (Settings{}) {
		return l
	}
	r := (*raster.Raster)(g)
	usable, unknown := r.Open().Clone(), unknownCells(r)
	if s.KeepOut != nil {
		l.keptOut = sample(g, s.KeepOut)
	}
	for i, word := range grownOnFloors(r, l.solid(unknown), s.Radius/g.CellSize()).Words {
		if s.UnknownFree {
			usable.Words[i] |= unknown.Words[i]
		}
		usable.Words[i] &^= word
	}
	l.fit(usable)
	return l
}

// fit sets the usable cells from those that are clear.
func (l *Layers) fit(roomy *bitmap.Bitmap) {
	l.roomy = roomy
	l.Usable = (*grid.Grid)((*raster.Raster)(l.Map).WithOpen(squares(roomy, l.settings.Size)))
}

func (l *Layers) newPyramid() bitmap.Pyramid {
	return bitmap.NewPyramid((*raster.Raster)(l.Usable).Open())
}

// Floor returns the cells that are floor before any radius or keep-out zone.
func (l *Layers) Floor() *bitmap.Bitmap {
	r := (*raster.Raster)(l.Map)
	floor := r.Open().Clone()
	if l.settings.UnknownFree {
		for i, word := range unknownCells(r).Words {
			floor.Words[i] |= word
		}
	}
	for _, c := range l.blocked {
		floor.Clear(floor.Spot(c.X, c.Y))
	}
	return floor
}

// Solid returns the cells that a robot keeps its distance from: walls, blocked cells and keep-out zones.
func (l *Layers) Solid() *bitmap.Bitmap { return l.solid(unknownCells((*raster.Raster)(l.Map))) }

func (l *Layers) solid(unknown *bitmap.Bitmap) *bitmap.Bitmap {
	solid := walls((*raster.Raster)(l.Map).Open(), unknown)
	if l.keptOut != nil {
		for i, word := range l.keptOut.Words {
			solid.Words[i] |= word
		}
	}
	for _, c := range l.blocked {
		solid.Set(solid.Spot(c.X, c.Y))
	}
	return solid
}

// Block returns the layers with some more cells of the map as walls. It copies one bit for each cell.
func (l *Layers) Block(cells []grid.Cell) *Layers {
	next := *l
	next.blocked, next.Pyramid = slices.Concat(l.blocked, cells), sync.OnceValue(next.newPyramid)
	slices.SortFunc(next.blocked, ReadingOrder)
	usable := l.roomy.Clone()
	clearDiscs((*raster.Raster)(l.Map), usable, cells, l.settings.Radius/l.Map.CellSize())
	next.fit(usable)
	return &next
}

func (l *Layers) isBlocked(c grid.Cell) bool {
	_, found := slices.BinarySearchFunc(l.blocked, c, ReadingOrder)
	return found
}

// At tells what stands in the way at a cell of the map.
func (l *Layers) At(c grid.Cell) Obstacle {
	switch {
	case l.Usable.Free(c):
		return None
	case l.Map.At(c) == grid.Wall:
		return Wall
	case l.isBlocked(c):
		return Blocked
	case l.keptOut != nil && l.keptOut.Has(l.keptOut.Spot(c.X, c.Y)):
		return KeptOut
	case l.Map.At(c) == grid.Unknown && !l.settings.UnknownFree:
		return Unknown
	case l.roomy.Has(l.roomy.Spot(c.X, c.Y)):
		return TooTight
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

// Sample is a mask's terrain at the centre of a map's cell, and floor off the mask.
func Sample(g, mask *grid.Grid, c grid.Cell) grid.Terrain {
	inside := c.X < mask.Width()
	if (*raster.Raster)(g).Frame() != (*raster.Raster)(mask).Frame() || g.Height() != mask.Height() {
		c, inside = mask.Locate(g.Centre(c))
	}
	if !inside {
		return grid.Floor
	}
	return mask.At(c)
}

// sample marks the cells whose centres lie on the mask's walls.
func sample(g, mask *grid.Grid) *bitmap.Bitmap {
	marked := bitmap.New(g.Width(), g.Height())
	for y := range g.Height() {
		for x := range g.Width() {
			if Sample(g, mask, grid.Cell{X: x, Y: y}) == grid.Wall {
				marked.Set(marked.Spot(x, y))
			}
		}
	}
	return marked
}
