package mapfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/valetudo"
)

type room struct {
	name   string
	pixels []valetudo.Run
}

// Rooms returns the cells of a Valetudo map's rooms with some names, for [gridtour.Cover.Cells].
// The error is a [gridtour.InputError].
func (m *Map) Rooms(names ...string) (cells []grid.Cell, _ error) {
	var known []string
	for _, r := range m.rooms {
		known = append(known, textio.Excerpt(r.name))
		if slices.Contains(names, r.name) {
			eachCell(r.pixels, (*raster.Raster)(m.Grid).Open(), func(x, y int) { cells = append(cells, grid.Cell{X: x, Y: y}) })
		}
	}
	refuse := func(format string, values ...any) error {
		return &gridtour.InputError{Field: "cover_area", Cause: fmt.Sprintf(format, values...)}
	}
	for _, name := range names {
		if known == nil {
			return nil, refuse("%s is not a polygon, and the map has no rooms", textio.Excerpt(name))
		} else if !slices.ContainsFunc(m.rooms, func(r room) bool { return r.name == name }) {
			return nil, refuse("no room is named %s; the rooms are %s", textio.Excerpt(name), strings.Join(known, ", "))
		}
	}
	if len(names) > 0 && cells == nil {
		return nil, refuse("the room %s has no floor outside the no-go areas", textio.Excerpt(names[0]))
	}
	return cells, nil
}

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
