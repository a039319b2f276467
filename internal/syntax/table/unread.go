package table

import (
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

// TakeFloors takes the unread columns that say which floor or map a row is on, and warns of each with several values.
func (t *Table) TakeFloors() (warnings []string) {
	floor := Called(Names{"floor", "level", "storey", "story", "building", "map", "site", "warehouse"}.
		Join("", "id", "no", "nr", "number", "name", "code", "level", "index")...)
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
