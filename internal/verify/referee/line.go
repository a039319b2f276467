package referee

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// Half is a position in half cells, so that the corners of cells are even and their centres odd.
type Half struct{ X, Y int64 }

// Centre is that of a cell.
func Centre(c grid.Cell) Half { return Half{2*int64(c.X) + 1, 2*int64(c.Y) + 1} }

// Passable reports whether a straight line enters no blocked square, and passes between no two that meet at a corner.
// It tests, in whole numbers, each point at which the line meets a cell's edge, and one between every two of those.
func Passable(free func(grid.Cell) bool, a, b Half) bool {
	dx, dy := b.X-a.X, b.Y-a.Y
	whole := 2 * max(dx, -dx, 1) * max(dy, -dy, 1)
	shares := []int64{0, whole}
	for _, axis := range [2][2]int64{{a.X, dx}, {a.Y, dy}} {
		for moved, span := int64(1), max(axis[1], -axis[1]); moved < span; moved++ {
			if (axis[0]+moved)%2 == 0 {
				shares = append(shares, whole/span*moved)
			}
		}
	}
	slices.Sort(shares)
	for i, share := range shares {
		for _, at := range [2]int64{share, (share + shares[max(i-1, 0)]) / 2} {
			left, right := touched(a.X, dx*at, whole)
			top, bottom := touched(a.Y, dy*at, whole)
			falling := [2]bool{free(grid.Cell{X: left, Y: top}), free(grid.Cell{X: right, Y: bottom})}
			rising := [2]bool{free(grid.Cell{X: left, Y: bottom}), free(grid.Cell{X: right, Y: top})}
			if falling[0] == falling[1] && rising[0] == rising[1] && (!falling[0] || !rising[0]) {
				return false
			}
		}
	}
	return true
}

// touched is the first and the last column or row that touches the point from + moved / whole.
func touched(from, moved, whole int64) (first, last int) {
	below, rest := from+moved/whole, moved%whole
	if rest < 0 {
		below--
	}
	if rest == 0 && below%2 == 0 {
		return int(below>>1) - 1, int(below >> 1)
	}
	return int(below >> 1), int(below >> 1)
}

// Distance is in cells.
func (a Half) Distance(b Half) float64 { return math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)) / 2 }

// Turns reports whether a line changes direction at the second of three points.
func Turns(a, b, c Half) bool {
	inX, inY, outX, outY := b.X-a.X, b.Y-a.Y, c.X-b.X, c.Y-b.Y
	return inX*outY != inY*outX || inX*outX+inY*outY < 0
}
