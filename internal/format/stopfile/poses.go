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
	given   Columns
	// position is the columns of a position. The key of the first marks a mapping as a stop.
	position table.Layout
}

func readPoses(name string, text []byte, given Columns) (List, error) {
	r := &poseReader{
		File: yamldoc.Parse(name, text), notes: List{file: name}, table: table.Table{Name: name},
		columns: map[string]int{}, given: given, position: given.Position.Layouts()[0],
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
// Among named stops, such a key over a single pose is one more name.
func (r *poseReader) usualList(n yamldoc.Node) int {
	for _, key := range [...]string{"waypoints", "path", "poses", "goals", "stops"} {
		field := r.Field(n, key)
		isOtherStop := func(item yamldoc.Node) bool { return item.Key != key && r.isStop(item) }
		isName := r.isStop(field) && !r.holdsStops(field) && slices.ContainsFunc(n.Items, isOtherStop)
		if field.Kind != yamldoc.Null && !isName {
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
			return r.position[0].Matches(item.Key)
		}
		return wrapsPosition(item.Key) && r.isStop(item)
	})
}

func (r *poseReader) holdsStops(n yamldoc.Node) bool {
	leadsToStop := func(item yamldoc.Node) bool { return r.isStop(item) || r.holdsStops(item) }
	return slices.ContainsFunc(n.Items, leadsToStop) || r.findArrays(n) != nil
}

// readList goes down through the keys above the entries.
func (r *poseReader) readList(n yamldoc.Node) {
	if n.Kind == yamldoc.Scalar {
		r.Expected(n, "a list of poses")
	}
	inner := r.innerList(n)
	switch pairs := r.findArrays(n); {
	case pairs == nil:
	case inner < 0 || !r.holdsStops(n.Items[inner]):
		r.readArrays(n, pairs)
		return
	case inner != r.usualList(n):
		r.Fail(n, "the stops could be in %s and %s, or under %s; put those that are meant under waypoints",
			textio.Excerpt(pairs[0].x.Key), textio.Excerpt(pairs[0].y.Key), textio.Excerpt(n.Items[inner].Key))
	}
	for i, item := range n.Items {
		switch {
		case i == inner:
			r.readList(item)
		case isFrame(item):
			r.checkFrame(item)
		case inner >= 0:
			r.notes.warnOfField(int(item.Line), item.Key)
		default:
			r.addRow(item)
		}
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

func isFrame(n yamldoc.Node) bool {
	return n.Key == "header" || n.Key == "frame_id" || n.Key == "frame" && n.Kind == yamldoc.Scalar
}

// checkFrame takes a frame's name, or a message's header.
func (r *poseReader) checkFrame(frame yamldoc.Node) {
	if frame.Key == "header" {
		frame = r.Field(frame, "frame_id")
	}
	if !isMapFrame(frame.Text) {
		r.Fail(frame, wrongFrame, textio.Excerpt(frame.Text))
	}
}
