package stopfile

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/internal/syntax/table"
)

func TestWaysToGiveANameAndAHeading(t *testing.T) {
	for _, text := range []string{
		"id,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z,rot_w\na,1,2,0,0,0,0.70711,0.70711",
		"parcel_id,x,y,z,th\na,1,2,0,1.5708",
		"WaypointName;X;Y;Heading (°)\na;1;2;90",
		"name,x,y,angle_deg\na,1,2,90",
		"name,x,y,rot_z\na,1,2,1.5708",
		"name,x,y,qw,qz\na,1,2,3,3",
		"name,x,y,z,w\na,1,2,0.707,0.707",
		"name,pose.position.x,pose.position.y,pose.orientation.z,pose.orientation.w\na,1,2,1,1",
		"batch_id,label,coords,yaw\n0,a,\"(1, 2)\",1.5708",
		"a: [1, 2, 1.5708]",
		"a:\n  x: 1\n  y: 2\n  theta: 1.5708",
		"rooms:\n  a: [1, 2, 1.5708]",
		"node:\n  ros__parameters:\n    frame_id: map\n    spots:\n      a: {X: 1, Y: 2, yaw_deg: 90}",
		"- a: [1, 2, 1.5708]",
		"- [a, 1, 2, 1.5708]",
		"a: [1, 2, 0, 0, 0, 1, 1]",
		"a: [[1, 2, 0], [0, 0, 1, 1]]",
		"- {id: a, pose: {x: 1, y: 2, theta: 1.5708}}",
		"- {name: a, position: {x: 1, y: 2}, orientation: {z: 1}}",
		"- {name: a, position: [1, 2], orientation: {roll: 0, yaw: 1.5708}}",
		"- {name: a, translation: {x: 1, y: 2}, rotation: {z: 1, w: 1}}",
		`{"a": [1, 2, 1.5708]}`,
		`{"nodes": [{"nodeId": "a", "nodePosition": {"x": 1, "y": 2, "theta": 1.5708}}]}`,
		`{"name": ["a"], "x": [1], "y": [2], "theta": [1.5708]}`,
		"n:\n  ros__parameters:\n    wp_names: [a]\n    wp_x: [1]\n    wp_y: [2]\n    wp_yaw_deg: [90]",
		"name,x,y,yaw\na,1,2,90°",
		"name,x,y,\"yaw (in degrees, counter-clockwise)\"\na,1,2,90 °",
		"name,position,yaw [rad]\na,POINT(1 2),1.5708",
		"Stops,2024\n# origin,0,0\nname,x,y,yawDeg\na,1,2,90",
		`[{"name": "a", "x": 1, "y": 2, "yaw": 1.5708}]`,
		"{\n\t\"stops\": [\n\t\t{\"id\": \"a\", \"x\": 1, \"y\": 2, \"th\": 1.5708}]}",
	} {
		list, err := Parse("stops", []byte(text), Columns{})
		if !strings.HasSuffix(brief(list), ":a=1,2@90") || len(list.Stops) != 1 || list.Warnings != nil || err != nil {
			t.Errorf("%q: got %s, %q, %v", text, brief(list), list.Warnings, err)
		}
	}
}

func TestNothingIsDroppedWithoutAWord(t *testing.T) {
	for text, want := range map[string]string{
		"x,y,floor\n1,2,1\n1,2,1\n1,2,2":                     `line 4: "floor" is "2" here and "1" above`,
		"- {x: 1, y: 2, level: a}\n- {x: 1, y: 2, level: b}": `line 2: "level"`,
		"x,y,bearing,z,note,wait\n1,2,90,0,n,5":              `ignored: "bearing", "wait";`,
		"x,y,direction\n1,2,north":                           `ignored: "direction"`,
		"x,y,zone_id\n1,2,a\n3,4,a":                          `ignored: "zone_id"`,
		"x,y,heading\n1,2,90":                                "--yaw-unit deg",
		`{"stops": [[3, 3]], "return": true}`:                `line 1: the field "return" is ignored`,
		`{"start": [1, 1], "stops": [{"at": [3, 3]}]}`:       `the field "start" is ignored`,
		"x: [1, 2]\ny: [3, 4]\nspeed: 2":                     `line 3: the field "speed" is ignored`,
		"x: [1, 2]\ny: [3, 4]\nwait: [5, 6]":                 `ignored: "wait"`,
		"x,y,qz\n1,2,1":                                      "whose w is 1",
		"x,y,yaw,qz,qw\n1,2,1,0,1":                           "disagree",
		"x,y,qx,qw\n1,2,1,1":                                 "tips the robot 90 degrees",
		"a: {pose: [1, 2, 0], orientation: [0, 0, 1, 1]}":    "tips the robot 90 degrees",
		"a: {pose: [1, 2, 1.57]}":                            "read as a height",
		"home: [0, 0]\nwaypoints: [[1, 2]]":                  `line 1: the field "home" is ignored`,
	} {
		list, err := Parse("stops", []byte(text), Columns{})
		warnings := slices.Concat(list.Warnings, list.OneMapWarnings)
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("%q: got %q, %v; want %q", text, warnings, err, want)
		}
	}
}

func TestNamedColumns(t *testing.T) {
	position := table.PositionHeadings{X: "e", Y: "n"}
	for text, given := range map[string]Columns{
		"angle,e,n,x,r,dir\na,1,2,9,3,90": {
			Name: "angle", Position: position, Within: "r", Yaw: "dir", YawUnit: Degrees,
		},
		"name,at,within,s,c\na,1 2,3,1,1": {
			Position: table.PositionHeadings{Both: "at"}, Quaternion: [4]string{2: "s", 3: "c"},
		},
		"name: [a]\ne: [1]\nn: [2]\nwithin: [3]\nyaw: [90°]":  {Position: position},
		"poses:\n- {name: a, e: 1, n: 2, within: 3, yaw: 90}": {Position: position, YawUnit: Degrees},
	} {
		if list, err := Parse("stops", []byte(text), given); brief(list) != "2:a=1,2~3@90" {
			t.Errorf("%q: got %s, %v", text, brief(list), err)
		}
	}
	_, err := Parse("stops", []byte("x,y\n1,2"), Columns{Yaw: "dir"})
	if err == nil || !strings.Contains(err.Error(), `no column is called "dir"`) {
		t.Errorf("an absent column gave %v", err)
	}
}

func TestTheFlagOverrulesAHeadingWithAWarning(t *testing.T) {
	for _, heading := range []string{"yaw_rad", "yaw (Grad)"} {
		list, err := Parse("stops", []byte("x,y,"+heading+"\n1,2,90"), Columns{YawUnit: Degrees})
		if brief(list) != "2:=1,2@90" || len(list.Warnings) != 1 || !strings.Contains(list.Warnings[0], heading) {
			t.Errorf("%s: got %s, %q, %v", heading, brief(list), list.Warnings, err)
		}
	}
	_, err := Parse("stops", []byte("x,y,yaw_mrad\n1,2,900"), Columns{Yaw: "yaw_mrad"})
	if err == nil || !strings.Contains(err.Error(), `says "mrad"`) {
		t.Errorf("milliradians gave %v", err)
	}
}
