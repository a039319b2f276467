package stopfile

import (
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/yamldoc"
)

// poseReader finds the entries of a YAML or JSON file, and makes each a row of a table.
type poseReader struct {
	*yamldoc.File
	// notes holds only warnings.
	notes   List
	table   table.Table
	columns map[string]int
	// position is the first column of a position, whose key marks a mapping as a stop.
	position table.Column
}

func readPoses(name string, text []byte, given Columns) (List, error) {
	r := &poseReader{
		File: yamldoc.Parse(name, text), notes: List{file: name}, table: table.Table{Name: name},
		columns: map[string]int{}, position: given.Position.Layouts()[0][0],
	}
	for _, document := range r.Documents {
		if document.Kind == yamldoc.Mapping && r.usualList(document) < 0 && r.isStop(document) {
			r.addRow(document) // as "ros2 topic echo" prints it
		} else if r.usualList(document) >= 0 || r.holdsStops(document) || document.Kind == yamldoc.List {
			r.readList(document)
		} else {
			r.Fail(document, "expected waypoints or poses, such as dock: [x, y, yaw] or - {x: 1, y: 2, yaw: 0}")
		}
	}
	if r.Err() != nil || len(r.table.Rows) == 0 {
		return List{}, r.Err()
	}
	list, err := readRows(&r.table, given, func(row table.Row, column int) string { return row.Cells[column] })
	list.Warnings = append(r.notes.Warnings, list.Warnings...)
	return list, err
}

// usualList returns the index of the field that has a usual key for a list of poses, or -1.
func (r *poseReader) usualList(n yamldoc.Node) int {
	for _, key := range [...]string{"waypoints", "path", "poses", "goals", "stops"} {
		if r.Field(n, key).Kind != yamldoc.Null {
			return slices.IndexFunc(n.Items, func(item yamldoc.Node) bool { return item.Key == key })
		}
	}
	return -1
}

func (r *poseReader) isStop(n yamldoc.Node) bool {
	if n.Kind == yamldoc.List {
		return isPosePair(n) || len(n.Items) > 1 && table.IsNumber(n.Items[len(n.Items)-1].Text)
	}
	return slices.ContainsFunc(n.Items, func(item yamldoc.Node) bool {
		if item.Kind == yamldoc.Scalar {
			return r.position.Matches(item.Key)
		}
		return wrapsPosition(item.Key) && r.isStop(item)
	})
}

func (r *poseReader) holdsStops(n yamldoc.Node) bool {
	return slices.ContainsFunc(n.Items, func(item yamldoc.Node) bool { return r.isStop(item) || r.holdsStops(item) })
}

// readList goes down through the keys above the entries.
func (r *poseReader) readList(n yamldoc.Node) {
	if n.Kind == yamldoc.Scalar {
		r.Expected(n, "a list of poses")
	}
	inner := r.innerList(n)
	for i, item := range n.Items {
		switch {
		case i == inner:
			r.readList(item)
		case item.Key == "header":
			r.checkFrame(r.Field(item, "frame_id"))
		case item.Key == "frame_id" || item.Key == "frame" && item.Kind == yamldoc.Scalar:
			r.checkFrame(item)
		case inner >= 0:
			r.warnOfKey(item)
		default:
			r.addRow(item)
		}
	}
}

func (r *poseReader) warnOfKey(n yamldoc.Node) {
	const mostTold = 5
	if len(r.notes.Warnings) < mostTold {
		warning := textio.Errorf(r.table.Name, int(n.Line), "the field %s is ignored", textio.Excerpt(n.Key))
		r.notes.Warnings = append(r.notes.Warnings, warning.Error())
	}
}

// innerList returns the index of the one field that holds the stops, or -1 if the node's own items are the stops.
func (r *poseReader) innerList(n yamldoc.Node) int {
	const mostNamed = 10
	inner := r.usualList(n)
	if inner >= 0 || n.Kind != yamldoc.Mapping {
		return inner
	}
	var keys []string
	for i, item := range n.Items {
		if len(keys) < mostNamed && !r.isStop(item) && r.holdsStops(item) {
			inner, keys = i, append(keys, textio.Excerpt(item.Key))
		}
	}
	if len(keys) > 1 {
		r.Fail(n, "the stops could be under any of %s; call the list that is meant waypoints", strings.Join(keys, ", "))
	}
	return inner
}

func (r *poseReader) checkFrame(frame yamldoc.Node) {
	if !isMapFrame(frame.Text) {
		r.Fail(frame, wrongFrame, textio.Excerpt(frame.Text))
	}
}
