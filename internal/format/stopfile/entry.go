package stopfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/yamldoc"
)

// maxFields bounds the different keys of a file's entries.
const maxFields = 128

func wrapsPosition(key string) bool {
	return slices.Contains([]string{"pose", "position", "point", "pos", "location", "coordinates", "coords",
		"translation", "transform", "target_pose", "nodeposition"}, strings.ToLower(key))
}

func wrapsOrientation(key string) bool {
	return slices.Contains([]string{"orientation", "rotation", "quaternion", "quat"}, strings.ToLower(key))
}

// isPosePair holds for [[x, y, z], [x, y, z, w]].
func isPosePair(n yamldoc.Node) bool {
	isList := func(n yamldoc.Node, length int) bool { return n.Kind == yamldoc.List && len(n.Items) == length }
	return isList(n, 2) && isList(n.Items[0], 3) && isList(n.Items[1], 4)
}

func (r *poseReader) row() *table.Row { return &r.table.Rows[len(r.table.Rows)-1] }

func (r *poseReader) has(heading string) bool {
	column, known := r.columns[heading]
	return known && r.row().Text(column) != ""
}

// set puts a value in the current row. A collection counts as a value that is no number.
func (r *poseReader) set(heading string, n yamldoc.Node) {
	if r.has(heading) {
		r.Fail(n, "%.40s is given twice", heading)
	}
	column, known := r.columns[heading]
	if !known && len(r.columns) == maxFields {
		r.Fail(n, "the stops have too many different fields: the limit is %d", maxFields)
		return
	} else if !known {
		column = len(r.columns)
		r.columns[heading] = column
		r.table.Header.Cells = append(r.table.Header.Cells, heading)
	}
	row := r.row()
	row.Cells = append(row.Cells, make([]string, max(0, column+1-len(row.Cells)))...)
	row.Cells[column] = n.Text
	if len(n.Items) > 0 {
		row.Cells[column] = "[...]"
	}
}

func (r *poseReader) setEach(values []yamldoc.Node, headings ...string) {
	for i, value := range values {
		r.Number(value)
		r.set(headings[i], value)
	}
}

// beginRow reports whether reading may go on.
func (r *poseReader) beginRow(n yamldoc.Node) bool {
	if len(r.table.Rows) == gridtour.MaxStops {
		r.Fail(n, tooManyStops, gridtour.MaxStops)
	}
	if r.Err() != nil {
		return false
	}
	r.table.Rows = append(r.table.Rows, table.Row{Line: int(n.Line)})
	return true
}

func (r *poseReader) addRow(n yamldoc.Node) {
	if !r.beginRow(n) {
		return
	}
	nameHeading := "name"
	if n.Key == "" && n.Kind == yamldoc.Mapping && len(n.Items) == 1 && !r.isStop(n) && r.isStop(n.Items[0]) {
		// In "- dock: [1, 2]" the key is a name, unless every entry has the same.
		n, nameHeading = n.Items[0], "key"
	}
	switch n.Kind {
	case yamldoc.Mapping:
		r.addFields(n)
	case yamldoc.List:
		r.addNumbers(n)
	default:
		r.Expected(n, "a pose, such as [x, y] or {x: 1, y: 2, yaw: 0}")
	}
	if n.Key != "" && !r.has("name") && !r.has(nameHeading) {
		r.set(nameHeading, yamldoc.Node{Text: n.Key})
	}
}

// addNumbers reads an entry that is a list. Named entries of three are x, y and yaw by custom; others have none.
func (r *poseReader) addNumbers(n yamldoc.Node) {
	values := n.Items
	if len(values) > 2 && values[0].Kind == yamldoc.Scalar && !table.IsNumber(values[0].Text) && n.Key == "" {
		r.set("name", values[0])
		values = values[1:]
	}
	if isPosePair(n) {
		values = slices.Concat(values[0].Items, values[1].Items)
	}
	switch count := len(values); {
	case count == 2, count == 3 && (n.Key != "" || r.has("name")):
		r.setEach(values, "x", "y", "yaw")
	case count == 7:
		r.setEach(values, "x", "y", "z", "qx", "qy", "qz", "qw")
	case count < 2:
		r.Expected(n, "a position, [x, y]")
	default:
		r.Fail(n, "the %d numbers could be %s; name them, as in {x: 1, y: 2, yaw: 0}", count, likelyHeaders(count))
	}
}

// addFields flattens a mapping, through the wrappers that ROS messages put around a pose.
func (r *poseReader) addFields(n yamldoc.Node) {
	for _, item := range n.Items {
		switch {
		case item.Key == "header" || item.Key == "frame_id" || item.Key == "frame" && !table.IsNumber(item.Text):
			r.checkFrame(item)
		case item.Key == "name" && item.Kind != yamldoc.Null:
			r.Text(item)
			r.set("name", item)
		case item.Key == "theta" && r.Field(n, "yaw").Kind == yamldoc.Null:
			r.set("yaw", item)
		case wrapsPosition(item.Key) && item.Kind == yamldoc.Mapping:
			r.addFields(item)
		case wrapsPosition(item.Key) && item.Kind == yamldoc.List:
			r.addPosition(item, n)
		case wrapsOrientation(item.Key) && item.Kind == yamldoc.Mapping:
			r.addOrientation(item)
		case wrapsOrientation(item.Key) && item.Kind == yamldoc.List:
			r.addListedOrientation(item, n)
		case item.Key == "window" && item.Kind == yamldoc.List && len(item.Items) == 2:
			r.set("opens", item.Items[0])
			r.set("closes", item.Items[1])
		case item.Key == "load" && item.Kind == yamldoc.List:
			for kind, amount := range item.Items {
				r.set("load "+strconv.Itoa(kind+1), amount)
			}
		case item.Key == "vehicles" && item.Kind == yamldoc.List:
			var names []string
			for _, name := range item.Items {
				names = append(names, r.Text(name))
			}
			r.set("vehicles", yamldoc.Node{Text: strings.Join(names, ",")})
		default:
			r.set(item.Key, item)
		}
	}
}

func (r *poseReader) addPosition(n, holder yamldoc.Node) {
	if len(n.Items) != 3 {
		r.addNumbers(n)
		return
	}
	facing := slices.ContainsFunc(holder.Items, func(item yamldoc.Node) bool {
		return wrapsOrientation(item.Key) || item.Key == "yaw" || item.Key == "theta"
	})
	if !facing && r.Number(n.Items[2]) != 0 {
		r.notes.warn(int(n.Line), thirdIsHeight)
		n.Items = n.Items[:2]
	}
	r.setEach(n.Items, "x", "y", "z")
}

func (r *poseReader) addOrientation(n yamldoc.Node) {
	for _, item := range n.Items {
		switch key := strings.ToLower(item.Key); key {
		case "x", "y", "z", "w", "qx", "qy", "qz", "qw":
			r.setEach([]yamldoc.Node{item}, "q"+key[len(key)-1:])
		default:
			r.set(item.Key, item)
		}
	}
	if !r.has("qw") && (len(n.Items) == 0 || r.has("qx") || r.has("qy") || r.has("qz")) {
		r.set("qw", yamldoc.Node{Text: "1"})
	}
}

// addListedOrientation knows the order of the parts only beside the panel's own form of position.
func (r *poseReader) addListedOrientation(n, holder yamldoc.Node) {
	switch {
	case len(n.Items) != 4:
		r.Expected(n, "four numbers, or a mapping that names x, y, z and w")
	case r.Field(holder, "pose").Kind == yamldoc.List:
		r.setEach(n.Items, "qw", "qx", "qy", "qz")
	default:
		r.Fail(n, "the orientation could be [x, y, z, w] or [w, x, y, z]; write a mapping that names x, y, z and w")
	}
}
