package stopfile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/routefile"
	"github.com/gridtour/gridtour/internal/table"
	"github.com/gridtour/gridtour/internal/textio"
)

// columns are indexes into a row, and -1 where the table has none.
type columns struct {
	name, x, y, within, yaw, frame int
	// yawUnit is in radians.
	yawUnit float64
}

func axis(letter string) table.Names {
	return table.Names{letter, "pos " + letter, letter + " pos", "position " + letter, letter + " position",
		letter + " coord", "coord " + letter, letter + " coordinate", letter + " m"}
}

func readTable(name string, text []byte) (list List, err error) {
	t, err := table.Parse(name, text, axis("x"), axis("y"))
	if err != nil {
		return list, err
	}
	find := namedColumns
	if !t.HasHeader() {
		find = bareColumns
	}
	c, err := find(t)
	if err != nil {
		return list, err
	}
	if len(t.Rows) > gridtour.MaxStops {
		return list, textio.Errorf(name, t.Rows[gridtour.MaxStops].Line, "the file has too many stops: the limit is %d", gridtour.MaxStops)
	}
	list.checkUnits = func(inMetres bool) error { return t.CheckUnits(inMetres, c.x, c.y, c.within) }
	if column, _ := t.Find(table.Names{"heading", "angle", "orientation", "qz", "qw", "orientation z"}); column >= 0 && c.yaw < 0 {
		list.warn(name, t.Header.Line, "the column %s is ignored; give a stop's heading as yaw, or as yaw (deg)", textio.Excerpt(t.Header.Text(column)))
	}
	for _, row := range t.Rows {
		if err := c.read(t, row, &list); err != nil {
			return list, err
		}
	}
	if endsInTotal(list.Stops) {
		return list, textio.Errorf(name, list.Lines[len(list.Lines)-1], "the last row is the total of the others, not a stop; delete it")
	}
	return list, nil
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
	return (strings.Contains(name, "total") || strings.HasPrefix(name, "sum")) && math.Abs(last.At.X-sum) <= 1e-6*math.Abs(sum)
}

func namedColumns(t *table.Table) (c columns, err error) {
	find := func(names table.Names) int {
		column, fault := t.Find(names)
		err = cmp.Or(err, fault)
		return column
	}
	c = columns{
		name: find(table.Names{"name", "stop name", "label", "stop", "id", "stop id"}), x: find(axis("x")), y: find(axis("y")),
		within: find(table.Names{"within"}), yaw: find(table.Names{"yaw", "yaw rad", "yaw deg", "theta"}), yawUnit: 1,
		frame: find(table.Names{"frame id", "header frame id"}),
	}
	if heading := strings.ToLower(t.Header.Text(c.yaw)); strings.Contains(heading, "deg") || strings.Contains(heading, "°") {
		c.yawUnit = math.Pi / 180
	}
	return c, err
}

// bareColumns takes a table with no header if its rows are x,y or name,x,y, and drops its titles.
func bareColumns(t *table.Table) (columns, error) {
	c := columns{name: -1, x: 0, y: 1, within: -1, yaw: -1, frame: -1}
	hasNumber := func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool { return table.IsNumber(strings.TrimSpace(cell)) })
	}
	first := slices.IndexFunc(t.Rows, func(row table.Row) bool { return row.Width() > 1 || isNumeric(row) })
	if first < 0 || !hasNumber(t.Rows[first]) && !isNumeric(t.Rows[first]) {
		_, err := t.Need(axis("x"), axis("y"))
		return c, err
	}
	t.Rows = t.Rows[first:]
	if row := t.Rows[0]; row.Width() == 3 && !table.IsNumber(row.Text(0)) {
		c.name, c.x, c.y = 0, 1, 2
	}
	for _, row := range t.Rows {
		if row.Width() > c.y+1 {
			return c, textio.Errorf(t.Name, row.Line, "the row has %d fields, and no header says which are x and y; add a first row such as name,x,y", row.Width())
		}
	}
	return c, nil
}

// isNumeric holds for a first field that is more likely a broken position than a title.
func isNumeric(row table.Row) bool {
	return row.Text(0) != "" && strings.Trim(row.Text(0), "0123456789+-.,;:|/()[] \t") == ""
}

func (c columns) read(t *table.Table, row table.Row, list *List) (err error) {
	if !isMapFrame(row.Text(c.frame)) {
		return textio.Errorf(t.Name, row.Line, wrongFrame, textio.Excerpt(row.Text(c.frame)))
	}
	if strings.HasPrefix(row.Text(0), "# ") {
		list.warn(t.Name, row.Line, "the row is read as a stop, though it begins with #; delete it if it is a comment")
	}
	var stop gridtour.Stop
	var facing routefile.Orientation
	number := func(column int, what string) float64 {
		value, fault := t.Number(row, column, what)
		err = cmp.Or(err, fault)
		return value
	}
	stop.Name, stop.At.X, stop.At.Y = row.Text(c.name), number(c.x, "x"), number(c.y, "y")
	if bare, marked := strings.CutPrefix(stop.Name, "'"); marked && routefile.Inert(bare) == stop.Name {
		stop.Name = bare
	}
	if row.Text(c.within) != "" {
		stop.Within = number(c.within, "within")
	}
	if row.Text(c.yaw) != "" {
		facing = list.inRadians(t.Name, row.Line, number(c.yaw, "yaw")*c.yawUnit)
	}
	list.add(row.Line, stop, facing)
	return err
}
