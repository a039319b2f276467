package table

import (
	"errors"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Filter passes the rows that have a value under a heading.
type Filter struct{ Heading, Value string }

// AppliesTo reports whether a table has the filter's column.
func (f Filter) AppliesTo(t *Table) bool { return Called(f.Heading).among(t.Header.Cells) != nil }

// Keep drops the rows that some filters do not pass. Filters with one heading are alternatives, and those whose column
// the table lacks pass all. Dropping every row is an error.
func (t *Table) Keep(filters []Filter) error {
	for _, f := range filters {
		if !f.AppliesTo(t) || len(t.Rows) == 0 {
			continue
		}
		column, first := Called(f.Heading).among(t.Header.Cells)[0], t.Rows[0]
		t.Rows = slices.DeleteFunc(t.Rows, func(row Row) bool {
			return !slices.ContainsFunc(filters, func(other Filter) bool {
				return other.Value == row.Text(column) && fold(other.Heading) == fold(f.Heading)
			})
		})
		if len(t.Rows) == 0 {
			return textio.Errorf(t.Name, 0, "no row is left with %s under %s; line %d has %s",
				textio.Excerpt(f.Value), textio.Excerpt(f.Heading), first.Line, first.Quote([]int{column}))
		}
	}
	return nil
}

// ParseFilter reads HEADING=VALUE.
func ParseFilter(text string) (Filter, error) {
	heading, value, found := strings.Cut(text, "=")
	if !found || fold(heading) == "" {
		return Filter{}, errors.New("give a heading and a value, as in WH=2")
	}
	return Filter{strings.TrimSpace(heading), strings.TrimSpace(value)}, nil
}
