package stopfile

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/routefile"
	"github.com/gridtour/gridtour/internal/textio"
	"github.com/gridtour/gridtour/internal/yamldoc"
)

// poseReader gathers the stops of a YAML file.
type poseReader struct {
	*yamldoc.File
	name string
	list List
	// ignored lists the keys that have had their warning.
	ignored []string
}

func readPoses(name string, text []byte) (List, error) {
	r := &poseReader{File: yamldoc.Parse(name, text), name: name}
	for _, document := range r.Documents {
		r.readDocument(document)
	}
	return r.list, r.Err()
}

// readDocument takes the panel's waypoints, a list of poses under any of its usual keys, or one pose as "ros2 topic echo" prints it.
func (r *poseReader) readDocument(n yamldoc.Node) {
	listed := n.Kind == yamldoc.List
	for _, key := range [...]string{"waypoints", "path", "poses", "goals"} {
		if field := r.Field(n, key); field.Kind != yamldoc.Null {
			r.checkFrame(n)
			n, listed = field, true
		}
	}
	switch {
	case listed && n.Kind == yamldoc.Scalar:
		r.Expected(n, "a list of poses")
	case listed:
		for _, item := range n.Items {
			r.readStop(item)
		}
	case r.has(n, "pose") || r.has(n, "position") || r.has(n, "point"):
		r.readStop(n)
	default:
		r.Fail(n, "expected waypoints, as RViz's Nav2 panel saves them, or a list called poses")
	}
}

func (r *poseReader) has(n yamldoc.Node, key string) bool {
	return r.Field(n, key).Kind != yamldoc.Null
}

// checkFrame refuses a message whose positions are not in the map frame.
func (r *poseReader) checkFrame(n yamldoc.Node) {
	frame := r.Field(r.Field(n, "header"), "frame_id")
	if !isMapFrame(frame.Text) {
		r.Fail(frame, wrongFrame, textio.Excerpt(frame.Text))
	}
}

func (r *poseReader) readStop(n yamldoc.Node) {
	if len(r.list.Stops) == gridtour.MaxStops {
		r.Fail(n, "the file has too many stops: the limit is %d", gridtour.MaxStops)
	}
	if r.Err() != nil {
		return
	}
	r.checkFrame(n)
	r.warnOfOtherKeys(n)
	stop, line := gridtour.Stop{Name: n.Key}, int(n.Line)
	if r.has(n, "name") {
		stop.Name = r.Text(r.Field(n, "name"))
	}
	if r.has(n, "within") {
		stop.Within = r.Number(r.Field(n, "within"))
	}
	// A stamped pose, and one with a covariance, each wrap the pose proper.
	for r.Field(n, "pose").Kind == yamldoc.Mapping && !r.has(r.Field(n, "pose"), "x") {
		n = r.Field(n, "pose")
	}
	stop.At = r.readPosition(n)
	r.list.add(line, stop, r.readOrientation(n))
}

func (r *poseReader) warnOfOtherKeys(n yamldoc.Node) {
	const mostTold = 5
	known := []string{"", "name", "within", "header", "pose", "position", "point", "orientation", "x", "y", "z", "yaw", "theta"}
	for _, item := range n.Items {
		if !slices.Contains(known, item.Key) && !slices.Contains(r.ignored, item.Key) && len(r.ignored) < mostTold {
			r.ignored = append(r.ignored, item.Key)
			r.list.warn(r.name, int(item.Line), "the field %s is ignored", textio.Excerpt(item.Key))
		}
	}
}

func (r *poseReader) readPosition(n yamldoc.Node) grid.Point {
	if n.Kind == yamldoc.List {
		// A third number here could be a height or a yaw.
		xy := r.Numbers(n, 2, 2, "[x, y], or a pose")
		return grid.Point{X: xy[0], Y: xy[1]}
	}
	for _, key := range [...]string{"pose", "position", "point"} {
		if r.has(n, key) {
			n = r.Field(n, key)
		}
	}
	if n.Kind == yamldoc.Mapping {
		return grid.Point{X: r.Number(r.Field(n, "x")), Y: r.Number(r.Field(n, "y"))}
	}
	xyz := r.Numbers(n, 2, 3, "a position, [x, y, z]")
	return grid.Point{X: xyz[0], Y: xyz[1]}
}

// readOrientation takes a quaternion, or a yaw. A list is w, x, y, z, so it is taken only beside the panel's own form of position.
func (r *poseReader) readOrientation(pose yamldoc.Node) (q routefile.Orientation) {
	switch n := r.Field(pose, "orientation"); {
	case n.Kind == yamldoc.Null:
		for _, key := range [...]string{"yaw", "theta"} {
			if r.has(pose, key) {
				return r.list.inRadians(r.name, int(pose.Line), r.Number(r.Field(pose, key)))
			}
		}
	case n.Kind == yamldoc.Mapping:
		parts := map[string]*float64{"x": &q.X, "y": &q.Y, "z": &q.Z, "w": &q.W}
		for _, item := range n.Items {
			if part := parts[item.Key]; part != nil {
				*part = r.Number(item)
				delete(parts, item.Key)
			} else {
				r.Fail(item, "an orientation has x, y, z and w once each, and no further %s", textio.Excerpt(item.Key))
			}
		}
	case r.Field(pose, "pose").Kind == yamldoc.List:
		wxyz := r.Numbers(n, 4, 4, "four numbers, [w, x, y, z]")
		q = routefile.Orientation{W: wxyz[0], X: wxyz[1], Y: wxyz[2], Z: wxyz[3]}
	default:
		r.Expected(n, "a mapping that names x, y, z and w")
	}
	return unit(q)
}

// unit leaves a quaternion as it is written if that is zero, or near enough to length 1 for Nav2.
func unit(q routefile.Orientation) routefile.Orientation {
	const tolerance = 1e-5
	length := math.Hypot(math.Hypot(q.X, q.Y), math.Hypot(q.Z, q.W))
	if length == 0 || math.Abs(length-1) < tolerance {
		return q
	}
	return routefile.Orientation{X: q.X / length, Y: q.Y / length, Z: q.Z / length, W: q.W / length}
}
