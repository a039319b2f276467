package clearance

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/bitmap"
	"github.com/gridtour/gridtour/internal/raster"
)

// Slack lets a distance that is typed to lie on a boundary count as within it, however the division into cells rounds.
const Slack = 1 + 1e-9

// halfWidth is how far sideways a disc reaches, dy rows from its centre, or -1 if it misses that row.
func halfWidth(radius float64, dy int) int {
	radius = min(radius, 2*raster.MaxSide) * Slack
	room := radius*radius - float64(dy)*float64(dy)
	if room < 0 {
		return -1
	}
	return int(math.Sqrt(room))
}

// Within lists, in reading order, the free cells whose centres are within a distance of a
// cell's centre, in the map's units. It gives up and returns false past most cells.
func Within(g *grid.Grid, centre grid.Cell, distance float64, most int) (cells []grid.Cell, ok bool) {
	radius, open := distance/g.CellSize(), (*raster.Raster)(g).Open()
	rows := halfWidth(radius, 0)
	for y := max(0, centre.Y-rows); y <= min(g.Height()-1, centre.Y+rows); y++ {
		half := halfWidth(radius, y-centre.Y)
		last := min(g.Width()-1, centre.X+half)
		for x := max(0, centre.X-half); x <= last; x += 64 {
			for word := open.Window(open.Spot(x, y)) & (^uint64(0) >> max(0, x+63-last)); word != 0; word &= word - 1 {
				cells = append(cells, grid.Cell{X: x + bits.TrailingZeros64(word), Y: y})
			}
		}
		if len(cells) > most {
			return nil, false
		}
	}
	return cells, true
}

// grown returns the cells within a radius of a set one. It is an exact distance transform cut
// off at the radius (Meijster, Roerdink and Hesselink 2000): one pass down and one up each
// track the nearest set cell in every column, and spread its disc's chord along the row.
func grown(solid *bitmap.Bitmap, radius float64) *bitmap.Bitmap {
	rows := min(halfWidth(radius, 0), solid.Height)
	if halfWidth(radius, 0) == 0 {
		return solid
	}
	// chords holds, by rows away, the half width plus one.
	chords := make([]int32, rows+2)
	for dy := range rows + 1 {
		chords[dy] = int32(halfWidth(radius, dy) + 1)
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
				for word := solid.Window(solid.Spot(x, y)) & (^uint64(0) >> max(0, x+64-solid.Width)); word != 0; word &= word - 1 {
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
				if word = word<<1 | uint64(uint32(-left)>>31); x%64 == 0 {
					result.Merge(result.Spot(x, y), word)
					word = 0
				}
			}
		}
	}
	return result
}

// Nearest returns the free cell whose centre is nearest a position on the map, and how far
// that is. Of equally near cells it takes the first in reading order. It returns false if no cell is free.
func Nearest(g *grid.Grid, p grid.Point) (nearest grid.Cell, distance float64, found bool) {
	at, _ := g.Locate(p)
	open, distance := (*raster.Raster)(g).Open(), math.Inf(1)
	consider := func(x, y int) {
		cell := grid.Cell{X: x, Y: y}
		centre := g.Centre(cell)
		d := math.Hypot(centre.X-p.X, centre.Y-p.Y)
		if d*Slack < distance || d <= distance*Slack && (y < nearest.Y || y == nearest.Y && x < nearest.X) {
			nearest, distance, found = cell, d, true
		}
	}
	for away := 0; away < g.Height() && float64(away-1)*g.CellSize() <= distance; away++ {
		for _, y := range [2]int{at.Y - away, at.Y + away} {
			if y < 0 || y >= g.Height() {
				continue
			}
			row := open.Words[(y+1)*open.Stride:][:open.Stride]
			// Cell x is bit x+1, so these masks part the cells left of at.X from the rest.
			home, leftOf := (at.X+1)/64, uint64(1)<<((at.X+1)%64)-1
			for i, mask := home, leftOf; i >= 0; i, mask = i-1, ^uint64(0) {
				if word := row[i] & mask; word != 0 {
					consider(64*i+bits.Len64(word)-2, y)
					break
				}
			}
			for i, mask := home, ^leftOf; i < len(row); i, mask = i+1, ^uint64(0) {
				if word := row[i] & mask; word != 0 {
					consider(64*i+bits.TrailingZeros64(word)-1, y)
					break
				}
			}
		}
	}
	return nearest, distance, found
}
