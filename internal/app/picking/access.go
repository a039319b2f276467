package picking

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// access is the columns of a bins table that say from where a bin is picked. Each is -1 if there is none.
type access struct {
	side int
	at   table.Position
	// up is the way that y goes towards the top of the map.
	up float64
	// named says that the user has named the column of sides.
	named bool
}

func findAccess(t *table.Table, heading string, up float64) (a access, err error) {
	a = access{up: up, named: heading != ""}
	words := table.Names{"access", "pick", "picking", "approach", "stand", "access point", "pick point", "aisle"}
	axis := func(letter string) table.Column {
		return table.Called(slices.Concat(words.Join(letter), table.Names{letter}.Join(words...))...)
	}
	if a.at.X, err = t.Find(axis("x")); err != nil {
		return a, err
	} else if a.at.Y, err = t.Find(axis("y")); err != nil {
		return a, err
	}
	// One coordinate alone, such as an aisle's x, is left for the warning on unread columns.
	if a.at.X < 0 || a.at.Y < 0 {
		t.Release(a.at.X, a.at.Y)
		a.at = table.Position{X: -1, Y: -1}
	}
	sides := table.Called("picked from", "pick from", "pick side", "access side", "access", "facing", "faces", "face",
		"pick face", "side").NamedBy("--side-column", heading)
	if a.named {
		a.side, err = t.Find(sides)
		return a, err
	}
	// Many a column called side has A and B, or odd and even.
	a.side = -1
	for _, column := range t.Candidates(sides) {
		if slices.ContainsFunc(t.Rows, func(row table.Row) bool { return a.isSure(row.Text(column)) }) {
			a.side = t.Take(column)
			break
		}
	}
	return a, nil
}

// isSure holds for text that can only be a side. The letters alone may be those of aisles, or of even and odd.
func (a access) isSure(text string) bool {
	sides, known := a.parseSides(text)
	return known && sides != nil && !strings.EqualFold(text, "e")
}

// parseSides returns directions in the map's units, or nil for any side.
func (a access) parseSides(text string) (sides []grid.Point, known bool) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(nameKey(text)), func(r rune) bool {
		return strings.ContainsRune(" ,;/|&", r)
	}) {
		switch word {
		case "any", "all", "both", "either":
			return nil, true
		case "and", "or":
		case "left", "west", "w", "-x", "←", "<":
			sides = append(sides, grid.Point{X: -1})
		case "right", "east", "e", "+x", "→", ">":
			sides = append(sides, grid.Point{X: 1})
		case "up", "top", "above", "north", "n", "↑", "^":
			sides = append(sides, grid.Point{Y: a.up})
		case "down", "bottom", "below", "south", "s", "↓", "v":
			sides = append(sides, grid.Point{Y: -a.up})
		case "+y":
			sides = append(sides, grid.Point{Y: 1})
		case "-y":
			sides = append(sides, grid.Point{Y: -1})
		default:
			return nil, false
		}
	}
	return sides, true
}

func (a access) read(t *table.Table, row table.Row, b *bin, unit float64) error {
	sides, known := a.parseSides(row.Text(a.side))
	if !known {
		return textio.Errorf(t.Name, row.Line, "%s is %s, which is no side; write north, east, south or west "+
			"as the map is drawn, or nothing for any", t.Header.Quote([]int{a.side}), row.Quote([]int{a.side}))
	}
	for _, side := range sides {
		if !slices.Contains(b.sides, side) {
			b.sides = append(b.sides, side)
		}
	}
	if row.Text(a.at.X)+row.Text(a.at.Y) == "" {
		return nil
	}
	const mostPoints = 16
	at, err := pointOf(t, row, a.at, unit)
	if err != nil {
		return fmt.Errorf("%w, under %s", err, t.Header.Quote([]int{a.at.X, a.at.Y}))
	} else if slices.Contains(b.access, at) {
		return nil
	} else if len(b.access) == mostPoints {
		return textio.Errorf(t.Name, row.Line, "bin %s is picked from too many places: the limit is %d",
			textio.Excerpt(b.name), mostPoints)
	}
	b.access = append(b.access, at)
	return nil
}

// warnings tell of sides that may be meant otherwise, and of columns that are not read.
func (a access) warnings(t *table.Table) (warnings []string) {
	warn := func(format string, args ...any) {
		warnings = append(warnings, textio.Errorf(t.Name, t.Header.Line, format, args...).Error())
	}
	if a.side >= 0 && !a.named && table.Called("side").Matches(t.Header.Text(a.side)) &&
		slices.ContainsFunc(t.Rows, func(row table.Row) bool { return strings.EqualFold(row.Text(a.side), "left") }) {
		warn("left is read as picked from the left of the map, not as on the left of an aisle; "+
			"to confirm that, give %s", t.Spelling.Of("--side-column"))
	}
	bearing := table.Called(slices.Concat(table.Names{"within", "access", "facing", "yaw", "theta", "orientation",
		"picked from", "pick from"}, table.Names{"access", "pick", "approach"}.Join("x", "y", "point", "position"))...).
		OrEndingIn("side", "face")
	columns := slices.DeleteFunc(t.Unread(), func(column int) bool { return !bearing.Matches(t.Header.Cells[column]) })
	if len(columns) > 0 {
		warn("ignored: %s; to say from where a bin is picked, give a column of north, east, south and west, "+
			"or the columns access_x and access_y", t.Header.Quote(columns))
	}
	return warnings
}

// facing is the sides that a bin's access points lie on, if it has any, and else those given. Its map has y upwards.
func (b *bin) facing() (sides []grid.Point) {
	for _, at := range b.access {
		best, most := grid.Point{}, 0.0
		for _, side := range floorplan.Sides {
			if lead := (at.X-b.at.X)*side.Direction.X + (at.Y-b.at.Y)*side.Direction.Y; lead > most {
				best, most = side.Direction, lead
			}
		}
		if most > 0 {
			sides = append(sides, best)
		}
	}
	if b.access == nil {
		return b.sides
	}
	return sides
}
