package mapfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/syntax/valetudo"
)

// deepest returns the centre of the largest square that a room has among some cells and, of several, the one nearest
// the middle of those. It takes time linear in the room's pixels, and memory for a row of the map.
func deepest(room []valetudo.Run, among *bitmap.Bitmap) (best grid.Cell, found bool) {
	room = slices.Clone(room)
	slices.SortFunc(room, func(a, b valetudo.Run) int { return int(cmp.Or(a.Y-b.Y, a.X-b.X)) })
	var middle grid.Point
	count := 0.0
	eachCell(room, among, func(x, y int) { middle.X, middle.Y, count = middle.X+float64(x), middle.Y+float64(y), count+1 })

	// A square ends at each cell, whose side is one more than the least of those to the left, above, and between.
	type square struct{ row, side int }
	rows := [2][]square{make([]square, among.Width+1), make([]square, among.Width+1)}
	sideAt := func(x, y int) int {
		if s := rows[y&1][x+1]; s.row == y {
			return s.side
		}
		return 0
	}
	mostDepth, leastOff := -1, 0.0
	eachCell(room, among, func(x, y int) {
		side := 1 + min(sideAt(x-1, y), sideAt(x, y-1), sideAt(x-1, y-1))
		rows[y&1][x+1] = square{y, side}
		if depth := (side - 1) / 2; depth >= mostDepth {
			centre := grid.Cell{X: x - depth, Y: y - depth}
			off := math.Hypot(float64(centre.X)-middle.X/count, float64(centre.Y)-middle.Y/count)
			if depth > mostDepth || off < leastOff {
				best, mostDepth, leastOff = centre, depth, off
			}
		}
	})
	return best, count > 0
}

func eachCell(room []valetudo.Run, among *bitmap.Bitmap, visit func(x, y int)) {
	for _, run := range room {
		for x, y := int(run.X), int(run.Y); x < int(run.X+run.Count); x++ {
			if among.Has(among.Spot(x, y)) {
				visit(x, y)
			}
		}
	}
}
