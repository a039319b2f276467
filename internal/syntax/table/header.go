package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Layout is the columns that a header must have.
type Layout []Column

// findHeader takes the first layout that some row has, and the separator that gives the earliest such row.
func (t Text) findHeader(layouts []Layout) (header Row, separator byte) {
	for _, layout := range layouts {
		isHeader := func(row Row) bool { return row.Width() > 1 && layout.absent(row) < 0 }
		for _, candidate := range []byte(t.separators) {
			if candidate == ' ' && t.Separator(MaxColumns) != ' ' {
				break
			}
			rows := t.sample(candidate, MaxColumns)
			if i := slices.IndexFunc(rows, isHeader); i >= 0 && (header.Cells == nil || rows[i].Line < header.Line) {
				header, separator = rows[i], candidate
			}
		}
		if header.Cells != nil {
			break
		}
	}
	return header, separator
}

// absent returns the index of the first column that a row lacks, or -1.
func (l Layout) absent(header Row) int {
	return slices.IndexFunc(l, func(c Column) bool { return c.among(header.Cells) == nil })
}

// Candidates lists the columns that fit best, among those not yet taken.
func (t *Table) Candidates(c Column) []int {
	headings := slices.Clone(t.Header.Cells)
	for _, column := range t.taken {
		if !c.given {
			headings[column] = ""
		}
	}
	return c.among(headings)
}

// Take marks a column as read, and returns it.
func (t *Table) Take(column int) int {
	t.taken = append(t.taken, column)
	return column
}

// Reserve keeps the headings that flags give, where not empty, from being found by their usual meaning.
func (t *Table) Reserve(headings ...string) {
	for _, heading := range headings {
		t.taken = append(t.taken, Called(heading).among(t.Header.Cells)...)
	}
}

// Find takes a column, or returns -1 if there is none. It fails if several fit, or if a flag names one that is absent.
func (t *Table) Find(c Column) (int, error) {
	switch found := t.Candidates(c); {
	case len(found) == 1:
		return t.Take(found[0]), nil
	case len(found) == 0 && c.given:
		return -1, t.Missing(Layout{c})
	case len(found) == 0:
		return -1, nil
	case fold(t.Header.Text(found[0])) == fold(t.Header.Text(found[1])):
		return -1, textio.Errorf(t.Name, t.Header.Line, "columns %d and %d are both called %s; rename one",
			found[0]+1, found[1]+1, textio.Excerpt(t.Header.Text(found[0])))
	default:
		return -1, textio.Errorf(t.Name, t.Header.Line, "the %s could be in any of the columns %s; %s",
			c.name, t.Header.Quote(found), t.remedy(c))
	}
}

// Need takes each of some columns, or fails as [Table.Find] or [Table.Missing] does.
func (t *Table) Need(layout Layout) ([]int, error) {
	indexes := make([]int, len(layout))
	for i, c := range layout {
		var err error
		if indexes[i], err = t.Find(c); err != nil {
			return nil, err
		} else if indexes[i] < 0 {
			return nil, t.Missing(layout[i:])
		}
	}
	return indexes, nil
}

// Missing is the error that names a column of the layout that the table lacks, and shows those that it has.
func (t *Table) Missing(layout Layout) error {
	header := t.Header
	if !t.HasHeader() {
		if len(t.Rows) == 0 {
			return textio.Errorf(t.Name, 0, "the table is empty")
		}
		byWidth := func(a, b Row) int { return a.Width() - b.Width() }
		header = slices.MaxFunc(t.Rows[:min(len(t.Rows), sampleRows)], byWidth)
	}
	all := make([]int, header.Width())
	for i := range all {
		all[i] = i
	}
	c := layout[max(0, layout.absent(header))]
	return textio.Errorf(t.Name, header.Line, "no column is called %s; this row has %s; %s",
		textio.Excerpt(c.name), header.Quote(all), t.remedy(c))
}

func (t *Table) remedy(c Column) string {
	if c.flag == "" {
		return "rename the one that is meant"
	}
	return fmt.Sprintf("name the one that is meant with %s", t.Spelling.Of(c.flag))
}

// Quote lists some of a row's cells, for a message.
func (r Row) Quote(columns []int) string {
	const mostShown = 20
	var cells []string
	for _, column := range columns[:min(len(columns), mostShown)] {
		cells = append(cells, textio.Excerpt(r.Text(column)))
	}
	if len(columns) > mostShown {
		cells = append(cells, fmt.Sprintf("and %d more", len(columns)-mostShown))
	}
	return strings.Join(cells, ", ")
}
