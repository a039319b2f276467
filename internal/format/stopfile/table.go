package stopfile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

func readTable(name string, text []byte, given Columns) (List, error) {
	return readTableFile(table.File{Name: name, Data: text}, given)
}

func readTableFile(file table.File, given Columns) (List, error) {
	layouts := given.Position.Layouts()
	t, err := file.Parse(layouts...)
	if err != nil {
		return List{}, err
	}
	if !t.HasHeader() {
		if i := slices.IndexFunc(t.Rows, holdsWellKnownPoint); i >= 0 && given.Position.Both == "" {
			return List{}, textio.Errorf(t.Name, t.Rows[i].Line, "a POINT is read only from a table with a header "+
				"such as name,position; head its column position, or name it with --position-column")
		}
		if given.namesAny() {
			return List{}, t.Missing(layouts[0])
		}
		if err := supplyHeader(t, layouts[0]); err != nil {
			return List{}, err
		}
	}
	if len(t.Rows) > gridtour.MaxStops {
		return List{}, textio.Errorf(t.Name, t.Rows[gridtour.MaxStops].Line, tooManyStops, gridtour.MaxStops)
	}
	list, err := readRows(t, given, func(row table.Row, column int) string { return textio.Restore(row.Text(column)) })
	if err != nil {
		return List{}, err
	}
	if i := slices.IndexFunc(t.Rows, func(row table.Row) bool { return strings.HasPrefix(row.Text(0), "# ") }); i >= 0 {
		list.warn(t.Rows[i].Line, "the row is read as a stop, though it begins with #; delete it if it is a comment")
	}
	if endsInTotal(list.Stops) {
		last := list.Lines[len(list.Lines)-1]
		return List{}, textio.Errorf(t.Name, last, "the last row is the total of the others, not a stop; delete it")
	}
	list.Sheet = t.Sheet
	return list, nil
}

func holdsWellKnownPoint(row table.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		return strings.HasPrefix(cell, "POINT(") || strings.HasPrefix(cell, "POINT (")
	})
}

func endsInTotal(stops []gridtour.Stop) bool {
	if len(stops) < 2 {
		return false
	}
	last, sum := stops[len(stops)-1], 0.0
	for _, stop := range stops[:len(stops)-1] {
		sum += stop.At.X
	}
	name := strings.ToLower(last.Name)
	saysSo := strings.Contains(name, "total") || strings.HasPrefix(name, "sum")
	return saysSo && math.Abs(last.At.X-sum) <= 1e-6*math.Abs(sum)
}

// supplyHeader takes a table with no header if its rows are x,y or name,x,y, and drops its titles.
func supplyHeader(t *table.Table, wanted table.Layout) error {
	hasNumber := func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool { return table.IsNumber(strings.TrimSpace(cell)) })
	}
	first := slices.IndexFunc(t.Rows, func(row table.Row) bool { return row.Width() > 1 || isNumeric(row) })
	if first < 0 || !hasNumber(t.Rows[first]) && !isNumeric(t.Rows[first]) {
		return t.Missing(wanted)
	}
	t.Rows, t.Header.Cells = t.Rows[first:], []string{"x", "y"}
	if row := t.Rows[0]; row.Width() == 3 && !table.IsNumber(row.Text(0)) {
		t.Header.Cells = []string{"name", "x", "y"}
	}
	for _, row := range t.Rows {
		if row.Width() > len(t.Header.Cells) {
			return textio.Errorf(t.Name, row.Line,
				"the row has %d fields, and no header says what they are; add a first row such as %s",
				row.Width(), likelyHeaders(row.Width()))
		}
	}
	return nil
}

func likelyHeaders(width int) string {
	switch width {
	case 3:
		return "x,y,yaw or x,y,z or name,x,y"
	case 4:
		return "name,x,y,yaw or x,y,z,yaw or x,y,qz,qw"
	case 5:
		return "name,x,y,z,yaw or x,y,z,qz,qw"
	case 6:
		return "x,y,z,roll,pitch,yaw or x,y,qx,qy,qz,qw"
	case 7:
		return "x,y,z,qx,qy,qz,qw or x,y,z,qw,qx,qy,qz"
	case 8:
		return "name,x,y,z,qx,qy,qz,qw or name,x,y,z,qw,qx,qy,qz"
	}
	return fmt.Sprintf("x,y and %d more fields", width-2)
}

// isNumeric holds for a first field that is more likely a broken position than a title.
func isNumeric(row table.Row) bool {
	return row.Text(0) != "" && strings.Trim(row.Text(0), "0123456789+-.,;:|/()[] \t") == ""
}
