package table

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Unread lists the columns that are not taken.
func (t *Table) Unread() (columns []int) {
	for column := range t.Header.Cells {
		if !slices.Contains(t.taken, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// ComparePositions warns if a table whose x and y are read also has a column of positions that says otherwise.
func (t *Table) ComparePositions(read Position) (warnings []string) {
	if read.Y < 0 {
		return nil
	}
	for _, column := range t.Candidates(bothAxes()) {
		for _, row := range t.Rows {
			x, y, _, err := t.Point(row, read)
			otherX, otherY, _, otherErr := t.Point(row, Position{column, -1})
			const rounding = 0.01
			if err == nil && otherErr == nil && math.Hypot(x-otherX, y-otherY) > rounding {
				warnings = append(warnings, textio.Errorf(t.Name, row.Line,
					"%s is %s, but x and y are %v and %v, and are used; to use it instead, give %s",
					t.Header.Quote([]int{column}), row.Quote([]int{column}), x, y, t.Spelling.Of("--position-column")).Error())
				break
			}
		}
	}
	return warnings
}

// TakeFloors takes the unread columns that say which floor or map a row is on, and warns of each with several values.
func (t *Table) TakeFloors() (warnings []string) {
	floor := Called(Names{"floor", "level", "storey", "story", "building", "map", "site",
		"warehouse", "wh", "whs", "whse"}.Join("", "id", "no", "nr", "number", "name", "code", "level", "index")...)
	for _, column := range t.Unread() {
		if !floor.Matches(t.Header.Cells[column]) {
			continue
		}
		t.Take(column)
		first := ""
		for _, row := range t.Rows {
			if value := row.Text(column); first == "" {
				first = value
			} else if value != "" && value != first {
				warnings = append(warnings, textio.Errorf(t.Name, row.Line,
					"%s is %s here and %s above, but every row is put on the one map; plan each floor on its own",
					t.Header.Quote([]int{column}), textio.Excerpt(value), textio.Excerpt(first)).Error())
				break
			}
		}
	}
	return warnings
}

// Release undoes [Table.Take].
func (t *Table) Release(columns ...int) {
	t.taken = slices.DeleteFunc(t.taken, func(column int) bool { return slices.Contains(columns, column) })
}

// Afresh returns the same rows with no column taken, for a second reader.
func (t *Table) Afresh() *Table {
	again := *t
	again.taken = nil
	return &again
}
