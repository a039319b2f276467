package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridtour/gridtour/internal/textio"
)

// Names are what one column may be called, the likeliest first. Only letters and digits count, in
// any case, and a heading may end in a remark in brackets: "Order No. (web)" matches "order_no".
type Names []string

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Remark cuts a heading before the brackets at its end, and returns what they hold: "x (m)" gives "x " and "m".
func Remark(heading string) (name, remark string) {
	heading = strings.TrimSpace(heading)
	if open := strings.LastIndexAny(heading, "(["); open > 0 && strings.ContainsAny(heading[len(heading)-1:], ")]") {
		return heading[:open], fold(heading[open:])
	}
	return heading, ""
}

// columns lists the cells that bear the likeliest of the names that the row has.
func (r Row) columns(names Names) (found []int) {
	const longestHeading = 200
	likeliest := 2 * len(names)
	for column, cell := range r.Cells {
		if cell == "" || len(cell) > longestHeading {
			continue
		}
		bare, _ := Remark(cell)
		for inexact, heading := range [2]string{fold(cell), fold(bare)} {
			i := slices.IndexFunc(names, func(name string) bool { return name == heading || fold(name) == heading })
			if rank := 2*i + inexact; i >= 0 && heading != "" && rank <= likeliest {
				if rank < likeliest {
					found, likeliest = nil, rank
				}
				found = append(found, column)
			}
		}
	}
	return found
}

// findHeader takes the separator that gives the earliest header.
func (t Text) findHeader(wanted []Names) (header Row, separator byte) {
	isHeader := func(row Row) bool {
		return !slices.ContainsFunc(wanted, func(names Names) bool { return row.columns(names) == nil })
	}
	for _, candidate := range []byte(t.separators) {
		if len(wanted) == 0 || candidate == ' ' && t.Separator(MaxColumns) != ' ' {
			break
		}
		rows := t.sample(candidate, MaxColumns)
		if i := slices.IndexFunc(rows, isHeader); i >= 0 && (header.Cells == nil || rows[i].Line < header.Line) {
			header, separator = rows[i], candidate
		}
	}
	if len(header.Cells) == 1 {
		separator = t.Separator(MaxColumns)
	}
	return header, separator
}

// Find returns the index of a column, or -1 if there is none. It fails if two columns have the same name.
func (t *Table) Find(names Names) (int, error) {
	switch found := t.Header.columns(names); len(found) {
	case 0:
		return -1, nil
	case 1:
		return found[0], nil
	default:
		return -1, textio.Errorf(t.Name, t.Header.Line, "columns %d and %d are both called %s; rename one",
			found[0]+1, found[1]+1, textio.Excerpt(t.Header.Text(found[0])))
	}
}

// Need returns the index of each of some columns, or an error that names one that is missing and shows those there are.
func (t *Table) Need(wanted ...Names) ([]int, error) {
	indexes := make([]int, len(wanted))
	for i, names := range wanted {
		var err error
		if indexes[i], err = t.Find(names); err != nil {
			return nil, err
		} else if indexes[i] < 0 {
			return nil, t.missing(wanted)
		}
	}
	return indexes, nil
}

func (t *Table) missing(wanted []Names) error {
	const mostShown = 20
	header := t.Header
	if !t.HasHeader() {
		if len(t.Rows) == 0 {
			return textio.Errorf(t.Name, 0, "the table is empty")
		}
		header = slices.MaxFunc(t.Rows[:min(len(t.Rows), sampleRows)], func(a, b Row) int { return a.Width() - b.Width() })
	}
	var headings []string
	for column := range min(header.Width(), mostShown) {
		headings = append(headings, textio.Excerpt(header.Text(column)))
	}
	absent := max(0, slices.IndexFunc(wanted, func(names Names) bool { return header.columns(names) == nil }))
	return textio.Errorf(t.Name, header.Line, "no column is called %s; this row has %s. Rename the one that is meant", textio.Excerpt(wanted[absent][0]), strings.Join(headings, ", "))
}

// CheckUnits refuses columns whose headings name another unit than the map's, which is metres or cells.
func (t *Table) CheckUnits(inMetres bool, columns ...int) error {
	own, others := "cells", []string{"m", "metres", "meters", "mm", "cm", "km", "in", "ft", "feet", "inches"}
	if inMetres {
		own, others = "metres", append(others[3:], "px", "pixel", "pixels", "cell", "cells")
	}
	for _, column := range columns {
		heading := t.Header.Text(column)
		_, unit := Remark(heading)
		if folded := fold(heading); folded == "xm" || folded == "ym" {
			unit = "m"
		}
		if slices.Contains(others, unit) {
			return textio.Errorf(t.Name, t.Header.Line, "the column %s is in %s; convert it to the map's units, which are %s", textio.Excerpt(heading), unit, own)
		}
	}
	return nil
}
