package floorplan

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridtour/gridtour/grid"
)

// Side is one of a cell's four, as the map is drawn.
type Side struct {
	Arrow, Compass string
	// Direction has y upwards.
	Direction grid.Point
}

// Sides lists them all.
var Sides = [...]Side{
	{"←", "west", grid.Point{X: -1}}, {"→", "east", grid.Point{X: 1}},
	{"↑", "north", grid.Point{Y: 1}}, {"↓", "south", grid.Point{Y: -1}},
}

// Of is the cell on this side of another.
func (s Side) Of(c grid.Cell) grid.Cell {
	return grid.Cell{X: c.X + int(s.Direction.X), Y: c.Y - int(s.Direction.Y)}
}

const separators, arrows = ";,\r\n", "←→↑↓"

// Labelled is a bin that a plan's cell names. With no sides, it is picked from any.
type Labelled struct {
	Name  string
	Sides []Side
}

// ParseLabel reads the text of a cell, such as "A-01; A-02 →".
func ParseLabel(text string) (bins []Labelled) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		name := strings.TrimFunc(part, func(r rune) bool {
			return unicode.IsSpace(r) || strings.ContainsRune(arrows+"\uFE0F", r)
		})
		sides := slices.DeleteFunc(slices.Clone(Sides[:]), func(s Side) bool { return !strings.Contains(part, s.Arrow) })
		if name != "" {
			bins = append(bins, Labelled{name, sides})
		}
	}
	return bins
}

// CanLabel holds for a name that a cell can hold.
func CanLabel(name string) bool {
	return !strings.ContainsAny(name, separators+arrows) && name == strings.TrimSpace(name) &&
		strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
