package clearance

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// Slack lets a distance that is typed to lie on a boundary count as within it, however the division into cells rounds.
const Slack = 1 + 1e-9

// HalfWidth is how far sideways a disc reaches, dy rows from its centre, or -1 if it misses that row.
func HalfWidth(radius float64, dy int) int {
	radius = min(radius, 2*raster.MaxSide) * Slack
	room := radius*radius - float64(dy)*float64(dy)
	if room < 0 {
		return -1
	}
	return int(math.Sqrt(room))
}

// Within lists, in reading order, the usable cells whose centres are within a distance of a cell's centre,
// in the map's units. It gives up and returns false past most cells. A wide disc passes over empty blocks.
func (l *Layers) Within(centre grid.Cell, distance float64, most int) (cells []grid.Cell, ok bool) {
	const block = 64
	radius, open := distance/l.Map.CellSize(), (*raster.Raster)(l.Usable).Open()
	rows := HalfWidth(radius, 0)
	leftmost, rightmost := l.columns(centre.X)
	chord := func(y int) (first, last int) {
		half := HalfWidth(radius, y-centre.Y)
		return max(leftmost, centre.X-half), min(rightmost, centre.X+half)
	}
	var room [4]int
	lefts := room[:0] // of the blocks to look at in this band of rows
	for top, bottom := max(0, centre.Y-rows), min(open.Height-1, centre.Y+rows); top <= bottom; top = top/block*block +
		block {
		lowest := min(bottom, top/block*block+block-1)
		first, last := chord(max(top, min(centre.Y, lowest)))
		lefts = lefts[:0]
		for column := first / block; column <= last/block; column++ {
			if rows < block || l.hasBlock(column, top/block) {
				lefts = append(lefts, column*block)
			}
		}
		for y := top; y <= lowest && len(lefts) > 0; y++ {
			first, last := chord(y)
			for _, left := range lefts {
				x := max(left, first)
				for word := open.Span(x, y, min(last, left+block-1)); word != 0; word &= word - 1 {
					cells = append(cells, grid.Cell{X: x + bits.TrailingZeros64(word), Y: y})
				}
			}
			if len(cells) > most {
				return nil, false
			}
		}
	}
	return cells, true
}

func (l *Layers) hasBlock(x, y int) bool {
	blocks := l.Pyramid().Blocks()
	return blocks.Has(blocks.Spot(x, y))
}

// clearDiscs clears the cells within a radius of some others, disc by disc unless that is more work than all at once.
func clearDiscs(r *raster.Raster, cells *bitmap.Bitmap, centres []grid.Cell, radius float64) {
	rows := HalfWidth(radius, 0)
	if float64(len(centres))*4*float64(rows)*float64(rows) > float64(cells.Spots()) || rows > 0 && r.Floors() != nil {
		marked := cells.Blank()
		for _, c := range centres {
			marked.Set(marked.Spot(c.X, c.Y))
		}
		for i, word := range grownOnFloors(r, marked, radius).Words {
			cells.Words[i] &^= word
		}
		return
	}
	for _, c := range centres {
		for y := max(0, c.Y-rows); y <= min(cells.Height-1, c.Y+rows); y++ {
			half := HalfWidth(radius, y-c.Y)
			for x := max(0, c.X-half); x <= min(cells.Width-1, c.X+half); x++ {
				cells.Clear(cells.Spot(x, y))
			}
		}
	}
}

// Grown returns the cells within a radius of a set one. It is an exact distance transform cut
// off at the radius (Meijster, Roerdink and Hesselink 2000): one pass down and one up each
// track the nearest set cell in every column, and spread its disc's chord along the row.
func Grown(solid *bitmap.Bitmap, radius float64) *bitmap.Bitmap {
	rows := min(HalfWidth(radius, 0), solid.Height)
	if HalfWidth(radius, 0) == 0 {
		return solid
	}
	// chords holds, by rows away, the half width plus one.
	chords := make([]int32, rows+2)
	for dy := range rows + 1 {
		chords[dy] = int32(HalfWidth(radius, dy) + 1)
	}
	result, reach := solid.Blank(), make([]int32, solid.Width)
	for _, upwards := range [2]bool{false, true} {
		away := slices.Repeat([]int32{int32(rows + 1)}, solid.Width)
		for i := range solid.Height {
			y := i
			if upwards {
				y = solid.Height - 1 - i
			}
			for x := 0; x < solid.Width; x += 64 {
				for word := solid.Span(x, y, solid.Width-1); word != 0; word &= word - 1 {
					away[x+bits.TrailingZeros64(word)] = 0
				}
			}
			var left int32
			for x, dy := range away {
				left = max(left-1, chords[dy])
				reach[x], away[x] = left, min(dy+1, int32(rows+1))
			}
			var word uint64
			for x := solid.Width - 1; x >= 0; x-- {
				left = max(left-1, reach[x])
				word = word<<1 | uint64(uint32(-left)>>31)
				if x%64 == 0 {
					result.Merge(result.Spot(x, y), word)
					word = 0
				}
			}
		}
	}
	return result
}
