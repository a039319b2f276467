package stopfile

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// brief writes each stop as line:name=x,y, then ~within and @degrees if it has them.
func brief(l List) string {
	var stops []string
	for i, stop := range l.Stops {
		text := fmt.Sprintf("%d:%s=%v", l.Lines[i], stop.Name, stop.At)
		if stop.Within != 0 {
			text += fmt.Sprint("~", stop.Within)
		}
		if q := l.Orientations[i]; q != (pose.Orientation{}) {
			text += fmt.Sprintf("@%.0f", 360/math.Pi*math.Atan2(q.Z, q.W))
		}
		stops = append(stops, text)
	}
	return strings.Join(stops, " ")
}

const stamped = "{header: {frame_id: map}, pose: {position: {x: 1, y: 2, z: 0}, orientation: {z: 2, w: 2}}}"

var forms = map[string]string{
	"Y;Name;X (m);within;note\n2;a;1,5;;n\n4;;3;0,5;":     "2:a=1.5,2 3:=3,4~0.5",
	"id,pos_x,pos_y,yaw\n7,1,2,3.14159\n8,3,4,":           "2:7=1,2@180 3:8=3,4",
	"x,y,Yaw (deg)\n1,2,90":                               "2:=1,2@90",
	"Monday\n\n1,2\n3,4":                                  "3:=1,2 4:=3,4",
	"waypoints_x: [3, 4, 5]\nwaypoints_y: [6, 7, 8]":      "1:=3,6 1:=4,7 1:=5,8",
	"goalX: [3, 4]\ngoalY: [6, 7]\ngoalYaw: [0, 1.5708]":  "1:=3,6@0 1:=4,7@90",
	`{"path": {"xs": [1, 2, 3, 4], "ys": [5, 6, 7, 8]}}`:  "1:=1,5 1:=2,6 1:=3,7 1:=4,8",
	"area_x: [0, 9]\narea_y: [0, 9]\nwaypoints: [[1, 2]]": "3:=1,2",
	"box: [1, 2]\nboy: [3, 4]":                            "1:box=1,2 2:boy=3,4",
	"a: [3, 3, 0]\ngoals: [5, 4, 0]":                      "1:a=3,3@0 2:goals=5,4@0",
	"id,geometry\na,POINT(1 2)\nb,POINT (3.5 -4)":         "2:a=1,2 3:b=3.5,-4",
	"1,5;2,5":      "1:=1.5,2.5",
	"a 1 2\n7 3 4": "1:a=1,2 2:7=3,4",
	"[[1, 2],\r\n {\"name\": \"a\",\r\n \"at\": [3, 4]},\r\n[5, 6]]":                                  "1:=1,2 2:a=3,4 4:=5,6",
	`{"map": "m", "stops": [{"at": [1, 2], "within": 3}]}`:                                            "1:=1,2~3",
	"waypoints:\n  w10:\n    pose:\n      - 1\n      - 2\n      - 0\n  w2:\n    pose: [3, 4, 0]":      "2:w10=1,2 7:w2=3,4",
	"waypoints:\n  w0: {name: a, pose: [1, 2, 0], orientation: [0, 0, 0, 1]}":                         "2:a=1,2@180",
	"mode: inorder\nposes:\n  - pose:\n      position: {x: 1, y: 2}\n      orientation: {x: 0, w: 0}": "3:=1,2",
	"poses:\n- {name: a, x: 1, y: 2, yaw: 1.5708, within: 1}\n- [3, 4]":                               "2:a=1,2~1@90 3:=3,4",
	"{poses: [" + stamped + "]}":                                                                          "1:=1,2@90",
	"poses: {header: {frame_id: map}, goals: [" + stamped + "]}":                                          "1:=1,2@90",
	`{"poses": [{"position": {"x": 1, "y": 2}}]}`:                                                         "1:=1,2",
	"header:\n  frame_id: map\npoint:\n  x: 1\n  y: 2\n---\npose:\n  pose:\n    position: {x: 3, y: 4}\n": "1:=1,2 7:=3,4",
}

func TestForms(t *testing.T) {
	for text, want := range forms {
		if list, err := Parse("stops", []byte(text), Columns{}); brief(list) != want || err != nil {
			t.Errorf("%q: got %s, %v; want %s", text, brief(list), err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"PK\x03\x04":                         "save the sheet as CSV",
		"x,y\n":                              "lists no stops",
		"name,x,y\na,3,0\nb,three,1":         `line 3: x is "three"`,
		"east,north\n1,2":                    `line 1: no column is called "x"; this row has "east", "north"`,
		"1,2,3":                              "line 1: the row has 3 fields, and no header",
		"1;2\n3,4\n5,6":                      "line 1",
		"name,x,y\na,1,2\nb,3,4\nTotal,4,6":  "line 4: the last row is the total",
		"[[1, 2],\n[3]]":                     "line 2: the value should be a position",
		"poses: 3":                           "poses should be a list of poses",
		"poses:\n- position: {x: 1}":         `no column is called "y"`,
		"poses:\n- [1, 2, 3]":                "line 2",
		"poses:\n- header: {frame_id: odom}": `line 2: the pose is in the frame "odom"`,
		"poses:\n- {x: 1, y: 2, orientation: [0, 0, 0, 1]}": "names x, y, z and w",
		"2.5,0.5,1.57":                                   "x,y,yaw or x,y,z or name,x,y",
		"a: {p: [1, 2]}\nb: {q: [3, 4]}":                 `any of "a", "b"`,
		"frame_id: odom\na: [1, 2, 0]":                   `the frame "odom"`,
		"a: [1, 2, 0, 1]":                                "x,y,z,yaw or x,y,qz,qw",
		"image: m.pgm\norigin: [0, 0, 0]":                "image should be a pose",
		"- {x: 1, y: 2, x: 3}":                           "x is given twice",
		"x: [1, 2, 3]\ny: [4, 5]":                        `line 2: "y" lists 2 values, but "x" lists 3`,
		"a_x: [1]\na_y: [2]\nb_x: [3]\nb_y: [4]":         `in "a_x" or in "b_x"`,
		"x: [1]\ny: [2]\nrocks: [[3, 4]]":                `or under "rocks"`,
		"home: [0, 0]\nshelf_x: [1, 2]\nshelf_y: [3, 4]": `"home" could be a named pose`,
		"frame_id: odom\nx: [1]\ny: [2]":                 `the frame "odom"`,
		"a,3,3\nb,4,4\nname,x,y\nc,5,4":                  "line 1: the row reads as data, but lies above the header on line 3",
		"a;(3.5, 3)\nname;position\nc;(5, 4)":            "line 1: the row reads as data",
		"x,y,yaw (Grad)\n1,2,3":                          `says "grad"`,
		"x,y,yaw (mrad)\n1,2,3":                          `says "mrad"`,
		"x,y,heading (cw)\n1,2,3":                        `says "cw"`,
		"x,y,yaw (0-360)\n1,2,3":                         "which is not known",
		"x,y,yaw\n1,2,pi/2":                              `line 2: yaw is "pi/2", which is not a number`,
		"x,y,yaw\n1,2,90°\n1,2,3":                        `line 3: yaw is "3", which could be radians`,
		"x,y,yaw_rad\n1,2,90°":                           "says radians",
		"dock: [3, 3, 0, 0, 0, 1.57]":                    "could be x,y,z,roll,pitch,yaw or",
		"name,position\na,CIRCLE(1 2)":                   `not "CIRCLE(1 2)"`,
		"name,shape\na,POINT(1 2)\nb,POINT(3 4)":         "--position-column",
		"POINT(1 2)\nPOINT(3 4)":                         "--position-column",
		"name,position\na,1":                             "should be x, y",
	} {
		if _, err := Parse("stops", []byte(text), Columns{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v; want %q", text, err, want)
		}
	}
}

func TestRoutesReadBack(t *testing.T) {
	names := []string{"=SUM(A1)", "'quoted", "a, \"b\"\nc", "# d: [e]", "$(f) `g`", "null", "창고", "poses: x"}
	g, _ := oracle.Draw(strings.Repeat(".", len(names))).WithFrame(grid.Frame{Resolution: 0.25})
	problem := gridtour.Problem{Grid: g, Ordered: true}
	for x, name := range names {
		problem.Stops = append(problem.Stops, gridtour.Stop{Name: name, At: g.Centre(grid.Cell{X: x})})
	}
	result, err := gridtour.Solve(t.Context(), problem, gridtour.Options{})
	if err != nil {
		t.Fatal(err)
	}
	type writer func(io.Writer, gridtour.Problem, gridtour.Result, []pose.Orientation) error
	facings := make([]pose.Orientation, len(names))
	for i := range facings {
		facings[i] = pose.Heading(float64(i - 3))
	}
	for _, write := range []writer{routefile.CSV, routefile.Nav2Waypoints} {
		var file bytes.Buffer
		if err := write(&file, problem, result, facings); err != nil {
			t.Fatal(err)
		}
		list, err := Parse("standard input", file.Bytes(), Columns{})
		for i, stop := range list.Stops {
			if math.Abs(math.Remainder(*stop.Heading*degree-facings[i].Yaw(), 2*math.Pi)) > 1e-7 {
				t.Errorf("stop %d has the heading %v", i, *stop.Heading)
			}
			list.Stops[i].Heading = nil
		}
		sameYaw := func(a, b pose.Orientation) bool { return math.Abs(a.Yaw()-b.Yaw()) < 1e-8 }
		if fmt.Sprint(list.Stops) != fmt.Sprint(problem.Stops) || list.Warnings != nil ||
			!slices.EqualFunc(list.Orientations, facings, sameYaw) {
			t.Errorf("%s\ngot %v, %v", &file, list, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range forms {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		list, err := Parse("stops", data, Columns{})
		if err != nil && !strings.HasPrefix(err.Error(), "stops") {
			t.Errorf("the error %q does not name the file", err)
		}
		for i, stop := range list.Stops {
			q := list.Orientations[i]
			length := math.Sqrt(q.X*q.X + q.Y*q.Y + q.Z*q.Z + q.W*q.W)
			if finite := 0*stop.At.X+0*stop.At.Y+0*stop.Within == 0; !finite || list.Lines[i] < 1 ||
				length != 0 && !(math.Abs(length-1) < 1e-4) {
				t.Errorf("line %d has %v, facing %v", list.Lines[i], stop, q)
			}
		}
	})
}

func TestAHeadingsUnitMustBeTheMaps(t *testing.T) {
	for unit, fits := range map[string][2]bool{
		"mm": {false, false}, "m": {false, true}, "px": {true, false}, "east": {true, true},
	} {
		list, err := Parse("stops.csv", []byte("x ("+unit+"),y\n1,2"), Columns{})
		if got := [2]bool{list.CheckUnits(false) == nil, list.CheckUnits(true) == nil}; err != nil || got != fits {
			t.Errorf("%s fits cells and metres: %v, error %v", unit, got, err)
		}
	}
}
