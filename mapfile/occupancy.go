//go:build !rowsonly

package mapfile

import (
	"math"
	"math/bits"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// shade is a pixel's grey, from 0 to 255, plus seeThrough unless it is opaque.
type shade uint16

const (
	seeThrough shade = 1 << 8
	shades           = 1 << 9
)

// widen is the ratio of a sample of 16 bits to one of 8. Nav2 divides by it, and drops the remainder.
const widen = 257

// luma is the grey of a colour with 16 bits a channel, by Rec. 601.
func luma(r, g, b uint32) shade { return shade((299*r + 587*g + 114*b) / 1000 / widen) }

// mode is how a ROS map's greys are meant.
type mode string

const (
	trinary mode = "trinary"
	scale   mode = "scale"
	raw     mode = "raw"
)

// thresholds turn shades into cells, as Nav2's map server does from Jazzy 1.3.7 on.
type thresholds struct {
	mode           mode
	negate         bool
	free, occupied float32
}

// The values that Nav2's map saver writes.
const usualFree, usualOccupied = 0.196, 0.65

// A cell's value is from 0 to lethal, or else unseen.
const lethal, unseen = 100, -1

func (t thresholds) value(s shade) int {
	grey := s &^ seeThrough
	occupancy := float32(grey) / 255
	if !t.negate {
		occupancy = 1 - occupancy
	}
	switch {
	case t.mode == raw && grey <= lethal:
		return int(grey)
	case t.mode == raw, s >= seeThrough:
		return unseen
	case occupancy <= t.free:
		return 0
	case occupancy >= t.occupied:
		return lethal
	case t.mode == scale:
		return int(math.RoundToEven(float64(lethal * (occupancy - t.free) / (t.occupied - t.free))))
	}
	return unseen
}

func (t thresholds) terrain(s shade) grid.Terrain {
	switch t.value(s) {
	case unseen:
		return grid.Unknown
	case lethal:
		return grid.Wall
	}
	return grid.Floor
}

// Mapping tools draw unseen cells in greys from dimmestUnseen to brightestUnseen.
const dimmestUnseen, brightestUnseen shade = 200, 205

// paint fills a raster from a picture of its size, and counts the cells in an unseen grey that became floor.
func (t thresholds) paint(r *raster.Raster, p picture) (freed int, err error) {
	// Each shade has a bit in one lane at most, so that a run of pixels sorts into three masks at once.
	const lane = 21
	const floorBit, unknownBit, freedBit, laneMask = 1, 1 << lane, 1 << (2 * lane), 1<<lane - 1
	var lookup [shades]uint64
	for s := range shade(shades) {
		switch terrain := t.terrain(s); {
		case terrain == grid.Unknown:
			lookup[s] = unknownBit
		case terrain == grid.Floor && s >= dimmestUnseen && s <= brightestUnseen:
			lookup[s] = freedBit
		case terrain == grid.Floor:
			lookup[s] = floorBit
		}
	}
	open, row, unknownKind := r.Open(), make([]shade, p.width), raster.Kind(0)
	for y := range p.height {
		if err := p.readRow(y, row); err != nil {
			return 0, err
		}
		for x := 0; x < p.width; x += lane {
			var masks uint64
			for i := min(x+lane, len(row)) - 1; i >= x; i-- {
				masks = masks<<1 | lookup[row[i]%shades]
			}
			spot, unknown := open.Spot(x, y), masks>>lane&laneMask
			open.Merge(spot, masks&laneMask|masks>>(2*lane))
			freed += bits.OnesCount64(masks >> (2 * lane))
			if unknown != 0 && unknownKind == 0 {
				unknownKind, _ = r.KindOf(rune(grid.Unknown)) // the first kind always fits
			}
			for kinds := r.Kinds(); unknown != 0; unknown &= unknown - 1 {
				kinds[int(spot)+bits.TrailingZeros64(unknown)] = unknownKind
			}
		}
	}
	return freed, nil
}
