package stopfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// rowReader turns a table's rows into stops, and keeps the first fault. A column is -1 where the table has none.
type rowReader struct {
	*table.Table
	list                List
	err                 error
	position            table.Position
	name, within, frame int
	sight, nearest      int
	facing              facingColumns
	demands             demandColumns
}

// readRows takes a function that gives a name as the file's kind spells it.
func readRows(t *table.Table, given Columns, spell func(row table.Row, column int) string) (List, error) {
	r := &rowReader{Table: t, list: List{file: t.Name, Clock: given.Clock}}
	t.Reserve(given.Name, given.Within, given.Yaw)
	r.position, r.err = t.FindPosition(given.Position)
	r.within = r.find(table.Called("within", "within m").NamedBy("--within-column", given.Within))
	r.sight, r.nearest = r.find(table.Called("sight")), r.find(table.Called("nearest"))
	r.frame = r.find(table.Called("frame id", "header frame id", "field header frame id"))
	r.findQuaternion(given)
	r.findYaw(given)
	r.findDemands(given)
	depot := r.takePlanColumns()
	r.name = r.find(table.Called("name", "stop name", "label", "stop", "id", "stop id").
		NamedBy("--name-column", given.Name))
	floorName, floorIndex := r.floorColumn("name"), r.floorColumn("index")
	floor := floorIndex
	if floor < 0 {
		floor = r.floorColumn("", "no")
	}
	if floors := t.TakeFloors(); floor >= 0 || floorName >= 0 {
		r.list.OneMapWarnings = floors
	} else {
		r.list.Warnings = append(r.list.Warnings, floors...)
	}
	if r.name < 0 {
		r.findLooseName()
	}
	r.warnOfUnread()
	for i := 0; i < len(t.Rows) && r.err == nil; i++ {
		if t.Rows[i].Text(depot) != "" {
			continue
		}
		stop := r.readStop(t.Rows[i])
		if t.Rows[i].Text(r.name) != "" {
			stop.Name = spell(t.Rows[i], r.name)
		}
		level := problemspec.Level{Text: t.Rows[i].Text(floor), Counted: floorName >= 0 || floorIndex >= 0}
		if t.Rows[i].Text(floorName) != "" {
			level.Name = strings.TrimSpace(spell(t.Rows[i], floorName))
		}
		if level.Text != "" || level.Name != "" {
			r.list.Levels.Set(problemspec.Slot{Field: problemspec.Stops, Item: len(r.list.Stops)}, level)
		}
		r.list.add(t.Rows[i].Line, stop, r.readFacing(t.Rows[i]))
	}
	r.list.checkUnits = func(inMetres bool) error { return t.CheckUnits(inMetres, r.position.X, r.position.Y, r.within) }
	return r.list, r.err
}

// floorColumn is the first that is headed like "floor" with one of some endings, or -1.
func (r *rowReader) floorColumn(endings ...string) int {
	if found := r.Candidates(table.Called(table.Names{"floor", "level", "storey"}.Join(endings...)...)); found != nil {
		return found[0]
	}
	return -1
}

func (r *rowReader) find(c table.Column) int {
	column, err := r.Find(c)
	r.err = cmp.Or(r.err, err)
	return column
}

// number gives a default for an empty cell.
func (r *rowReader) number(row table.Row, column int, what string, absent float64) float64 {
	if row.Text(column) == "" {
		return absent
	}
	value, err := r.Number(row, column, what)
	r.err = cmp.Or(r.err, err)
	return value
}

// truth takes an empty cell as false.
func (r *rowReader) truth(row table.Row, column int, what string) bool {
	switch text := row.Text(column); strings.ToLower(text) {
	case "true", "yes", "y", "1", "x":
		return true
	case "false", "no", "n", "0", "":
	default:
		r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, row.Line, "%s is %s; write yes or no", what, textio.Excerpt(text)))
	}
	return false
}

// findLooseName takes the first column that is headed like a name, and tells all the stops apart.
func (r *rowReader) findLooseName() {
	loose := table.Called("name").OrEndingIn("id", "name", "label", "labels", "code", "key", "no", "nr", "number",
		"ref", "waypoint", "wp", "goal", "location", "station", "place", "point", "tag")
	candidates := r.Candidates(loose)
	if i := slices.IndexFunc(candidates, r.tellsApart); i >= 0 {
		r.name = r.Take(candidates[i])
	}
}

func (r *rowReader) tellsApart(column int) bool {
	seen := map[string]bool{}
	for i, row := range r.Rows {
		name := cmp.Or(row.Text(column), strconv.Itoa(i+1))
		if seen[name] {
			return false
		}
		seen[name] = true
	}
	return true
}

func (r *rowReader) isOwnCSV() bool {
	return slices.Contains(r.Header.Cells, "step") && slices.Contains(r.Header.Cells, "skipped")
}

// takePlanColumns sets aside what gridtour's own CSV tells of a fleet's plan. It returns the column that marks
// the calls at depots, which are no stops.
func (r *rowReader) takePlanColumns() (depot int) {
	if !r.isOwnCSV() {
		return -1
	}
	for column, heading := range r.Header.Cells {
		if heading == "vehicle" || heading == "time" || strings.HasPrefix(heading, "aboard") {
			r.Take(column)
		}
	}
	return r.find(table.Called("depot"))
}

// warnOfUnread passes over remarks, the columns of gridtour's own CSV, and those that hold only zeros.
func (r *rowReader) warnOfUnread() {
	idle := table.Names{"note", "notes", "comment", "comments", "remark", "remarks", "description", "covariance"}
	if r.isOwnCSV() {
		idle = append(idle, "order", "step", "cost", "skipped")
	}
	remarks := table.Called(idle...)
	hasValue := make([]bool, len(r.Header.Cells))
	for _, row := range r.Rows {
		for column := range min(len(row.Cells), len(hasValue)) {
			hasValue[column] = hasValue[column] || strings.Trim(row.Text(column), "0.,-") != ""
		}
	}
	unread := slices.DeleteFunc(r.Unread(), func(column int) bool {
		return !hasValue[column] || remarks.Matches(r.Header.Cells[column])
	})
	if len(unread) == 0 {
		return
	}
	first := slices.IndexFunc(r.Rows, func(row table.Row) bool { return row.Text(unread[0]) != "" })
	r.list.warn(cmp.Or(r.Header.Line, r.Rows[first].Line),
		"ignored: %s; --name-column, --yaw-column, --within-column or --load-column can put one to use, "+
			"and times are headed service, opens or closes", r.Header.Quote(unread))
}

func (r *rowReader) readStop(row table.Row) (stop gridtour.Stop) {
	if !isMapFrame(row.Text(r.frame)) {
		r.err = textio.Errorf(r.Name, row.Line, wrongFrame, textio.Excerpt(row.Text(r.frame)))
		return stop
	}
	var third float64
	stop.At.X, stop.At.Y, third, r.err = r.Point(row, r.position)
	if third != 0 {
		r.list.warn(row.Line, thirdIsHeight)
	}
	stop.Within = r.number(row, r.within, "within", 0)
	stop.Sight, stop.Nearest = r.truth(row, r.sight, "sight"), r.truth(row, r.nearest, "nearest")
	r.readDemands(row, &stop)
	return stop
}
