// Package grid describes a map: its cells, how one may move between them, and where
// they lie in the world. A [Grid] never changes once built, so any number of
// goroutines may share it.
package grid

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// Terrain is what a cell holds, named by the character that draws it in a text map.
// Any character not listed here is floor that [Rules.Costs] can price.
type Terrain rune

// The terrains with a meaning of their own. A step may neither enter nor leave a
// one-way cell with any component against its arrow.
const (
	Floor       Terrain = '.'
	Wall        Terrain = '#'
	OneWayLeft  Terrain = '<'
	OneWayRight Terrain = '>'
	OneWayUp    Terrain = '^'
	OneWayDown  Terrain = 'v'
	// Unknown is a cell that an occupancy map has not seen. No character draws it.
	Unknown Terrain = -1
)

// Slowed is the terrain of a speed mask that takes a percentage, from 1 to 99, off the speed.
// For any other it is [Floor].
func Slowed(percent int) Terrain {
	if percent < 1 || percent > 99 {
		return Floor
	}
	return Unknown - Terrain(percent)
}

// Slowdown is the percentage given to [Slowed], and 0 for any other terrain.
func (t Terrain) Slowdown() int {
	if t >= Unknown || t < Unknown-99 {
		return 0
	}
	return int(Unknown - t)
}

// Arrow is the direction of a one-way terrain, and (0, 0) for any other.
func (t Terrain) Arrow() (dx, dy int) {
	switch t {
	case OneWayLeft:
		return -1, 0
	case OneWayRight:
		return 1, 0
	case OneWayUp:
		return 0, -1
	case OneWayDown:
		return 0, 1
	}
	return 0, 0
}

// Grid is a rectangle of cells. Build one with [New], or read one with package mapfile.
type Grid raster.Raster

// New builds a grid by asking for each cell's terrain. A grid has at most 2^20 cells
// a side, 2^29 in all, and 255 terrains besides floor and wall.
func New(width, height int, terrain func(Cell) Terrain) (*Grid, error) {
	if err := raster.CheckSize(width, height); err != nil {
		return nil, err
	}
	r := raster.New(width, height)
	for y := range height {
		for x := range width {
			if err := paint(r, r.Open().Spot(x, y), terrain(Cell{x, y})); err != nil {
				return nil, err
			}
		}
	}
	return (*Grid)(r), nil
}

// With returns a grid in which some cells have other terrains. It copies one bit for each cell, and a byte more
// unless all that changes is plain floor and wall. Terrains that it removes still count towards the limit of 255.
func (g *Grid) With(changes map[Cell]Terrain) (*Grid, error) {
	r, repainted := g.raster().WithOpen(g.raster().Open().Clone()), false
	for _, c := range slices.SortedFunc(maps.Keys(changes), func(a, b Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }) {
		if !g.Contains(c) {
			return nil, fmt.Errorf("cell %v is outside the map of %dx%d", c, g.Width(), g.Height())
		}
		if !repainted && (!changes[c].plain() || !g.At(c).plain()) {
			r, repainted = r.WithOwnTerrain(), true
		}
		spot := r.Open().Spot(c.X, c.Y)
		r.Open().Clear(spot)
		if repainted && r.Kinds() != nil {
			r.Kinds()[spot] = 0
		}
		if err := paint(r, spot, changes[c]); err != nil {
			return nil, err
		}
	}
	return (*Grid)(r), nil
}

func (t Terrain) plain() bool { return t == Floor || t == Wall }

// paint gives a plain wall another terrain.
func paint(r *raster.Raster, spot bitmap.Spot, t Terrain) error {
	if t != Wall && t != Unknown {
		r.Open().Set(spot)
	}
	if t.plain() {
		return nil
	}
	return r.Paint(spot, rune(t))
}

func (g *Grid) raster() *raster.Raster { return (*raster.Raster)(g) }

// Width is the number of columns.
func (g *Grid) Width() int { return g.raster().Open().Width }

// Height is the number of rows.
func (g *Grid) Height() int { return g.raster().Open().Height }

// Contains reports whether a cell is on the map.
func (g *Grid) Contains(c Cell) bool {
	return c.X >= 0 && c.Y >= 0 && c.X < g.Width() && c.Y < g.Height()
}

// Free reports whether a cell is on the map and can be stood on.
func (g *Grid) Free(c Cell) bool {
	open := g.raster().Open()
	return g.Contains(c) && open.Has(open.Spot(c.X, c.Y))
}

// At is a cell's terrain. Everything off the map is [Wall].
func (g *Grid) At(c Cell) Terrain {
	if r := g.raster(); r.Kinds() != nil && g.Contains(c) {
		if kind := r.Kinds()[r.Open().Spot(c.X, c.Y)]; kind != 0 {
			return Terrain(r.Symbols()[kind])
		}
	}
	if g.Free(c) {
		return Floor
	}
	return Wall
}
