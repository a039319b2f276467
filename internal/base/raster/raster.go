// Package raster is the storage behind grid.Grid. The public type converts to
// [Raster] for free, which lets readers and searches work on whole words without
// exporting the layout.
package raster

import (
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// Limits on a map's size. They keep every spot inside 31 bits.
const (
	MaxSide  = 1 << 20
	MaxCells = 1 << 29
)

// Kind numbers a terrain other than plain floor and plain wall, which are both kind 0.
type Kind uint8

// Frame places a map in the world. The zero value means that positions are cells.
type Frame struct {
	Resolution       float64
	OriginX, OriginY float64
	Yaw              float64
	YDown            bool
}

// Raster is a map's cells. It must not change once it is shared.
type Raster struct {
	open    *bitmap.Bitmap
	kinds   []Kind // by spot; nil while every cell is kind 0
	symbols []rune // by kind
	frame   Frame
	floors  []Floor
}

// CheckSize refuses sizes that no raster may have.
func CheckSize(width, height int) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("a map of %dx%d has no cells", width, height)
	case width > MaxSide || height > MaxSide || int64(width)*int64(height) > MaxCells:
		return fmt.Errorf("a map of %dx%d is too large: the limits are %d cells a side and %d in all",
			width, height, MaxSide, MaxCells)
	}
	return nil
}

// New returns a raster of walls, of a size that passed CheckSize.
func New(width, height int) *Raster {
	return &Raster{open: bitmap.New(width, height), symbols: []rune{0}}
}

// Open has a bit set for each cell that can be stood on.
func (r *Raster) Open() *bitmap.Bitmap { return r.open }

// Kinds gives each spot's kind, or nil if all are 0.
func (r *Raster) Kinds() []Kind { return r.kinds }

// Symbols gives each kind's character. The entry for kind 0 means nothing.
func (r *Raster) Symbols() []rune { return r.symbols }

// Frame is the map's place in the world.
func (r *Raster) Frame() Frame { return r.frame }

// SetFrame places the map in the world.
func (r *Raster) SetFrame(frame Frame) { r.frame = frame }

// KindOf returns a character's kind, numbering it if it is new.
func (r *Raster) KindOf(symbol rune) (Kind, error) {
	for kind := 1; kind < len(r.symbols); kind++ {
		if r.symbols[kind] == symbol {
			return Kind(kind), nil
		}
	}
	if len(r.symbols) > 255 {
		return 0, fmt.Errorf("%q is one terrain too many: a map may have 255 besides floor and wall", symbol)
	}
	if r.kinds == nil {
		r.kinds = make([]Kind, r.open.Spots())
	}
	r.symbols = append(r.symbols, symbol)
	return Kind(len(r.symbols) - 1), nil
}

// Paint gives a spot the terrain that a character stands for.
func (r *Raster) Paint(spot bitmap.Spot, symbol rune) error {
	kind, err := r.KindOf(symbol)
	if err == nil {
		r.kinds[spot] = kind
	}
	return err
}

// WithOpen returns a raster that shares r's terrain and frame but opens other cells.
func (r *Raster) WithOpen(open *bitmap.Bitmap) *Raster {
	changed := *r
	changed.open = open
	return &changed
}

// WithOwnTerrain returns a raster that shares r's open cells and frame, and can be painted.
func (r *Raster) WithOwnTerrain() *Raster {
	changed := *r
	changed.kinds, changed.symbols = slices.Clone(r.kinds), slices.Clone(r.symbols)
	return &changed
}
