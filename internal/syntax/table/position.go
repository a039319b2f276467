package table

import (
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// PositionHeadings are what the flags --x-column, --y-column and --position-column give. Each may be empty.
type PositionHeadings struct{ X, Y, Both string }

func axis(letter, heading string) Column {
	words := Names{"pos", "position", "coord", "coordinate", "loc", "location", "map", "world", "goal", "point",
		"waypoint", "wp", "translation", "pose", "pose position", "pose pose position", "field pose position",
		"field pose pose position", "centre", "center", "cell", "grid"}
	names := slices.Concat(Names{letter}, words.Join(letter), Names{letter}.Join(words...), Names{"t" + letter},
		Names{letter, "pos " + letter, "position " + letter}.Join("m", "metres", "meters", "cells", "px", "mm", "cm"))
	return Called(names...).NamedBy("--"+letter+"-column", heading)
}

func bothAxes() Column {
	return Called("position", "coordinates", "coordinate", "coords", "coord", "xy", "xyz", "pos", "pose",
		"point", "points", "points specified", "geometry", "geom", "the geom", "wkt")
}

// Layouts are the ways to give a position, each after some other columns: as x and y, or as one column with both.
func (h PositionHeadings) Layouts(others ...Column) (layouts []Layout) {
	if h.Both == "" {
		layouts = append(layouts, append(slices.Clone(others), axis("x", h.X), axis("y", h.Y)))
	}
	if h.Both != "" || h.X+h.Y == "" {
		layouts = append(layouts, append(slices.Clone(others), bothAxes().NamedBy("--position-column", h.Both)))
	}
	return layouts
}

// HasPosition reports whether the header has the usual headings of a position.
func (t *Table) HasPosition() bool {
	return slices.ContainsFunc(PositionHeadings{}.Layouts(), func(l Layout) bool { return l.absent(t.Header) < 0 })
}

// Position is the columns that hold x and y. Y is -1 if X holds both.
type Position struct{ X, Y int }

// FindPosition takes the columns of the first of the layouts that the header has.
func (t *Table) FindPosition(h PositionHeadings) (Position, error) {
	layouts := h.Layouts()
	first := slices.IndexFunc(layouts, func(l Layout) bool { return l.absent(t.Header) < 0 })
	columns, err := t.Need(layouts[max(first, 0)])
	if err != nil {
		return Position{}, err
	}
	columns = append(columns, -1)
	return Position{columns[0], columns[1]}, nil
}

// Point reads a row's position. third is 0 unless one cell holds three numbers, as in "(66.0, 61.0, 1.0)".
func (t *Table) Point(row Row, p Position) (x, y, third float64, err error) {
	parts := []string{row.Text(p.X), row.Text(p.Y)}
	if p.Y < 0 {
		parts = unpack(parts[0])
	}
	if len(parts) != 2 && len(parts) != 3 || p.Y < 0 && strings.ContainsAny(strings.Join(parts, ""), "()[]") {
		return 0, 0, 0, textio.Errorf(t.Name, row.Line, "the position under %s should be x, y or x, y, z, not %s",
			t.Header.Quote([]int{p.X}), row.Quote([]int{p.X}))
	}
	var values [3]float64
	for i := 0; i < len(parts) && err == nil; i++ {
		values[i], err = t.Number(Row{row.Line, parts}, i, "xyz"[i:i+1])
	}
	return values[0], values[1], values[2], err
}

// unpack also takes the well-known text of a point, as spatial databases export it: POINT(1 2) or POINT Z (1 2 3).
func unpack(cell string) []string {
	if kind, rest, found := strings.Cut(cell, "("); found && (fold(kind) == "point" || fold(kind) == "pointz") {
		cell = rest
	}
	cell = strings.Trim(cell, "()[] ")
	for _, separator := range [...]string{";", ", ", ","} {
		if strings.Contains(cell, separator) {
			return strings.SplitN(cell, separator, 4)
		}
	}
	return strings.Fields(cell)
}

// CheckUnits refuses columns whose headings name another unit than the map's, which is metres or cells.
func (t *Table) CheckUnits(inMetres bool, columns ...int) error {
	own, others := "cells", []string{"m", "metres", "meters", "mm", "cm", "km", "in", "ft", "feet", "inches"}
	if inMetres {
		own = "metres"
		others = append(others[3:], "px", "pixel", "pixels", "cell", "cells")
	}
	for _, column := range columns {
		heading := t.Header.Text(column)
		bare, unit := remark(heading)
		switch folded := fold(bare); {
		case unit != "":
		case strings.HasPrefix(folded, "cell"):
			unit = "cells"
		case strings.IndexAny(folded, "xy") == 0 && slices.Contains(others, folded[1:]):
			unit = folded[1:]
		case folded != lastWord(bare):
			unit = lastWord(bare)
		}
		if slices.Contains(others, unit) {
			return textio.Errorf(t.Name, t.Header.Line,
				"the column %s is in %s; convert it to the map's units, which are %s",
				textio.Excerpt(heading), unit, own)
		}
	}
	return nil
}
