package routefile

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

type nav2Writer func(io.Writer, gridtour.Problem, gridtour.Result, []pose.Orientation) error

func nav2(t *testing.T, write nav2Writer, problem gridtour.Problem, orientations ...pose.Orientation) string {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file, problem, solved(t, problem), orientations); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// corner goes right and then up. Its second stop is on the wall, and is served from beside it.
func corner(yaw float64) gridtour.Problem {
	g, _ := oracle.Draw("#.", "#.", "..").WithFrame(grid.Frame{Resolution: 1, Yaw: yaw})
	return gridtour.Problem{Grid: g, Start: grid.Point{X: 0.1, Y: 0.2}, Ordered: true, Return: true,
		Stops: []gridtour.Stop{
			{Name: "a: $(b)\n", At: grid.Point{X: 1.00001, Y: 0.00001}}, {At: grid.Point{X: 0.5, Y: 2.5}, Within: 1},
		}}
}

func TestWaypoints(t *testing.T) {
	const want = `waypoints:
  waypoint0:
    name: "a: $(b)\n"
    pose: [1.00001, 0.00001, 0.0]
    orientation: [0.6, 0.0, 0.0, -0.8]
  waypoint1:
    name: "2"
    pose: [1.5, 2.5, 0.0]
    orientation: [0.0, 0.0, 0.0, 1.0]
  waypoint2:
    pose: [0.1, 0.2, 0.0]
    orientation: [0.0, 0.0, 0.0, 1.0]
`
	if got := nav2(t, Nav2Waypoints, corner(0), pose.Orientation{Z: -0.8, W: 0.6}); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := nav2(t, Nav2Waypoints, gridtour.Problem{Grid: corner(0).Grid}); got != "waypoints: {}\n" {
		t.Errorf("with no stops, got %q", got)
	}
}

type stampedPose struct {
	Header struct {
		Frame string `yaml:"frame_id"`
	}
	Pose struct {
		Position    struct{ X, Y, Z float64 }
		Orientation pose.Orientation
	}
}

func stampedPoses(t *testing.T, text string) []stampedPose {
	t.Helper()
	var message struct{ Poses []stampedPose }
	if err := yaml.Unmarshal([]byte(text), &message); err != nil || strings.ContainsAny(text, "$`\"'\\!") {
		t.Fatalf("%s\nis not plain YAML: %v", text, err)
	}
	return message.Poses
}

func TestGoalAndPath(t *testing.T) {
	goal, path := stampedPoses(t, nav2(t, Nav2Goal, corner(0))), stampedPoses(t, nav2(t, Nav2Path, corner(0)))
	if len(goal) != 3 || len(path) != 7 || goal[0] != path[1] || goal[1] != path[3] || goal[2] != path[6] {
		t.Fatalf("got the goal %v and the path %v", goal, path)
	}
	if p := path[4]; p.Header.Frame != "map" || p.Pose.Position.Y != 1.5 ||
		p.Pose.Orientation != (pose.Orientation{Z: -0.7071067812, W: 0.7071067812}) {
		t.Errorf("the way back down has %v", p)
	}
}

func TestHeadingsTurnWithTheMap(t *testing.T) {
	g := corner(math.Pi / 2).Grid
	problem := gridtour.Problem{
		Grid: g, Start: g.Centre(grid.Cell{Y: 2}), Stops: []gridtour.Stop{{At: g.Centre(grid.Cell{X: 1, Y: 2})}},
	}
	for _, p := range stampedPoses(t, nav2(t, Nav2Path, problem)) {
		if p.Pose.Orientation != (pose.Orientation{Z: 0.7071067812, W: 0.7071067812}) {
			t.Errorf("got %v", p)
		}
	}
}

func TestNav2RefusesAMapInCells(t *testing.T) {
	problem := gridtour.Problem{Grid: oracle.Draw(".")}
	for _, write := range []nav2Writer{Nav2Waypoints, Nav2Goal, Nav2Path} {
		var file bytes.Buffer
		if _, ok := errors.AsType[*gridtour.InputError](write(&file, problem, solved(t, problem), nil)); !ok ||
			file.Len() > 0 {
			t.Errorf("wrote %q", &file)
		}
	}
}
