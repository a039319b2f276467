package routefile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/format/pose"
)

// CheckNav2 returns a [gridtour.InputError] for a map whose positions mean nothing to Nav2.
func CheckNav2(g *grid.Grid) error {
	if frame, placed := g.Frame(); frame.YDown {
		return &gridtour.InputError{
			Field: "output",
			Cause: "Nav2 needs y upwards, but a Valetudo map has it downwards; choose the format " + ValetudoFormat,
		}
	} else if !placed {
		return &gridtour.InputError{
			Field: "output",
			Cause: "Nav2 needs positions in metres, but this map is in cells; give a ROS map's YAML file, " +
				"or choose another format",
		}
	}
	return nil
}

// checkRobot also refuses a fleet's result: a file is for one robot, as [fleetview.Alone] gives it.
func checkRobot(g *grid.Grid, result *gridtour.Result) error {
	if result.Routes != nil {
		return &gridtour.InputError{Field: "vehicle", Cause: "a Nav2 file holds one vehicle's route; say which"}
	}
	return CheckNav2(g)
}

// Nav2Waypoints writes a route's visits, and its end if it has one, as the file that RViz's Nav2
// panel loads. orientations is by stop, and may be short or nil. It fails as [CheckNav2] does.
func Nav2Waypoints(
	w io.Writer, problem gridtour.Problem, result gridtour.Result, orientations []pose.Orientation,
) error {
	if err := checkRobot(problem.Grid, &result); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	poses := withFloorChanges(problem.Grid, onlyRoute(&result), goals(problem, result, orientations))
	fmt.Fprint(out, "waypoints:")
	if len(poses) == 0 {
		fmt.Fprint(out, " {}")
	}
	names := floorNames(problem.Grid)
	for i, p := range poses {
		fmt.Fprintf(out, "\n  waypoint%d:", i)
		if p.name != "" {
			// Each of Go's escapes is one of YAML's too.
			fmt.Fprintf(out, "\n    name: %s", strconv.Quote(p.name))
		}
		if problem.Grid.Floors() != nil {
			fmt.Fprintf(out, "\n    floor: %d", p.floor)
		}
		if names != nil {
			fmt.Fprintf(out, "\n    floor_name: %s", strconv.Quote(names[p.floor]))
		}
		fmt.Fprintf(out, "\n    pose: [%s, %s, 0.0]\n    orientation: [%s, %s, %s, %s]",
			float(p.at.X), float(p.at.Y), float(p.facing.W), float(p.facing.X), float(p.facing.Y), float(p.facing.Z))
	}
	fmt.Fprintln(out)
	return out.Flush()
}

// Nav2Goal writes the same poses as [Nav2Waypoints], as the goal of the action FollowWaypoints. It holds none
// of the user's text.
func Nav2Goal(w io.Writer, problem gridtour.Problem, result gridtour.Result, orientations []pose.Orientation) error {
	if err := cmp.Or(checkRobot(problem.Grid, &result), checkOneFloor(problem.Grid, &result)); err != nil {
		return err
	}
	return writeStamped(w, "{poses: [", goals(problem, result, orientations))
}

// Nav2Path writes a nav_msgs/Path with a pose for each cell walked or, for straight lines, each waypoint.
// Where several stops share a step, the last gives the pose.
func Nav2Path(w io.Writer, problem gridtour.Problem, result gridtour.Result, orientations []pose.Orientation) error {
	if err := cmp.Or(checkRobot(problem.Grid, &result), checkOneFloor(problem.Grid, &result)); err != nil {
		return err
	}
	route := onlyRoute(&result)
	poses := make([]stance, fleetview.Points(route))
	for step := range poses {
		poses[step] = poseAt(problem.Grid, route, step, nil)
	}
	if len(poses) > 0 {
		poses[0].facing = cmp.Or(facing(problem.Heading), poses[0].facing)
	}
	for _, goal := range goals(problem, result, orientations) {
		poses[goal.step] = goal
	}
	return writeStamped(w, "{header: {frame_id: map}, poses: [", poses)
}

func writeStamped(w io.Writer, opening string, poses []stance) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, opening)
	for i, p := range poses {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		fmt.Fprintf(out, "\n  {header: {frame_id: map}, pose: {position: {x: %s, y: %s, z: 0.0}, orientation: {x: %s, "+
			"y: %s, z: %s, w: %s}}}",
			float(p.at.X), float(p.at.Y), float(p.facing.X), float(p.facing.Y), float(p.facing.Z), float(p.facing.W))
	}
	fmt.Fprintln(out, "]}")
	return out.Flush()
}

// float writes a number with a point and no exponent, since ROS takes no other for a float.
func float(value float64) string {
	if value == 0 {
		return "0.0"
	}
	text := decimal(value)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
