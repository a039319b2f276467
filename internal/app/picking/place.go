package picking

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// units say how a map's positions are written.
type units struct {
	inMetres bool
	// up is the way that y goes towards the top of the map: 1 or -1.
	up float64
}

func unitsOf(g *grid.Grid) units {
	_, inMetres := g.Frame()
	return units{inMetres, math.Copysign(1, g.Centre(grid.Cell{}).Y-g.Centre(grid.Cell{Y: 1}).Y)}
}

// readLabels takes the bins that a plan names. A name in several cells is one bin, which is picked beside any.
func (bins *Bins) readLabels(file string, m *mapfile.Map) {
	bins.file = file
	up, warned := unitsOf(m.Grid).up, false
	for _, label := range m.Labels {
		for _, named := range floorplan.ParseLabel(label.Text) {
			b := bins.add(&bin{name: named.Name, at: m.Grid.Centre(label.Cell), file: file, line: label.Line})
			b.drawn = append(b.drawn, label.Cell)
			for _, side := range named.Sides {
				if direction := (grid.Point{X: side.Direction.X, Y: up * side.Direction.Y}); !slices.Contains(b.sides, direction) {
					b.sides = append(b.sides, direction)
				}
			}
			if !warned && len(named.Name) > 2 && !strings.ContainsFunc(named.Name, unicode.IsDigit) {
				warned = true
				bins.Warnings = append(bins.Warnings, textio.Errorf(file, label.Line,
					"%s is read as a bin, and its cell as a rack; if it is a remark on the floor, delete it",
					textio.Excerpt(named.Name)).Error())
			}
		}
	}
}

// placeOn checks that the bins are on a map, and settles from where each is picked.
func (bins *Bins) placeOn(g *grid.Grid) error {
	warned := false
	for _, b := range bins.all {
		for _, at := range append([]grid.Point{b.at}, b.access...) {
			if fault := valid.Position("bin", g, at); fault != nil {
				return textio.Errorf(b.file, b.line, "bin %s: %s", textio.Excerpt(b.name), fault.Cause)
			}
		}
		if b.drawn != nil && b.listed != nil && !warned && !b.isDrawnNear(g, b.listed.at) {
			warned = true
			bins.Warnings = append(bins.Warnings, textio.Errorf(b.listed.file, b.listed.line,
				"bin %s is at %v here, but the plan has it at %v; the plan is followed, for this bin and any other",
				textio.Excerpt(b.name), b.listed.at, b.at).Error())
		}
		if b.from = b.access; b.from == nil && (b.sides != nil || len(b.drawn) > 1) {
			b.from = b.beside(g)
		}
		if b.from != nil && len(b.from) == 0 {
			return textio.Errorf(b.file, b.line, "bin %s is picked from a side that is off the map", textio.Excerpt(b.name))
		}
	}
	return nil
}

func (b *bin) isDrawnNear(g *grid.Grid, at grid.Point) bool {
	return slices.ContainsFunc(b.drawn, func(c grid.Cell) bool {
		centre := g.Centre(c)
		return max(math.Abs(centre.X-at.X), math.Abs(centre.Y-at.Y)) < g.CellSize()
	})
}

// beside lists the free cells on a bin's sides, with its own if that is free. If none is free it keeps one, for the
// message and for a snap. It is never nil.
func (b *bin) beside(g *grid.Grid) []grid.Point {
	cells, sides := b.drawn, b.sides
	if cells == nil {
		own, _ := g.Locate(b.at)
		cells = []grid.Cell{own}
	}
	if sides == nil {
		for _, side := range floorplan.Sides {
			sides = append(sides, side.Direction)
		}
	}
	free, blocked, seen := []grid.Point{}, []grid.Point{}, map[grid.Cell]bool{}
	for _, own := range cells {
		centre := g.Centre(own)
		for _, side := range append([]grid.Point{{}}, sides...) {
			cell, onMap := g.Locate(grid.Point{X: centre.X + side.X*g.CellSize(), Y: centre.Y + side.Y*g.CellSize()})
			if onMap && !seen[cell] && g.At(cell) != grid.Wall {
				free, seen[cell] = append(free, g.Centre(cell)), true
			} else if onMap && cell != own && len(blocked) == 0 {
				blocked = append(blocked, g.Centre(cell))
			}
		}
	}
	if len(free) == 0 {
		return blocked
	}
	return free
}
