package cli

import (
	"os"
	"strings"
	"testing"
)

func TestStopFilesAndNav2Output(t *testing.T) {
	const header = "image: hall.pgm\nresolution: 1\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"hall.pgm": "P2 4 1 255 254 254 254 0", "hall.yaml": header + "origin: [0, 0, 0]",
		"far.yaml": header + "origin: [9, 9, 0]",
		"good.csv": "name,x,y,yaw\na,2.2,0.3,0", "outside.csv": "x,y\n1,0\n\n9,0", "wall.csv": "x,y\n1,0\n3,0",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"hall.yaml --stop b=1,0 --stops good.csv --ordered --format csv", 0, "1,a,2.5,0.5,2,2,,0\n2,b,"},
		{"hall.yaml --start 2.5,0 --stops good.csv --format nav2-waypoints", 0, "pose: [2.2, 0.3, 0.0]"},
		{"hall.yaml --stops - --format nav2-goal", 0, "position: {x: 1.5, y: 0.25, z: 0.0}"},
		{"hall.yaml --stops good.csv --keepout far.yaml", 0, "far.yaml does not overlap the map"},
		{"hall.yaml --stops outside.csv", 2, `outside.csv, line 4: stop "2": 9,0 is outside the map`},
		{"hall.yaml --stops good.csv --stop 9,0", 2, `--stop: stop "2"`},
		{"hall.yaml --stops wall.csv", 3, `wall.csv, line 3: stop "2" at 3,0 is on a wall`},
		{"hall.yaml --stops good.csv -o good.csv", 2, "would replace an input file"},
		{"hall.yaml --stops good.csv --x-column y --y-column x --format csv", 2, "0.3,2.2 is outside"},
		{"hall.yaml --stops good.csv --yaw-unit turns", 2, "give rad or deg"},
		{"hall.yaml --stop 1,0 --x-column a", 2, "give --stops"},
		{"hall.yaml --stops=", 2, "the file's name is empty"},
		{"hall.pgm --stop 1,0 -o route.yaml", 2, "this map is in cells"},
	} {
		var output strings.Builder
		code := Run(strings.Fields("solve --start 0,0 "+c.args), strings.NewReader("1.5,0.25"), &output, &output)
		if code != c.code || !strings.Contains(output.String(), c.want) {
			t.Errorf("%s: exit %d with\n%s\nwant %d with %q", c.args, code, &output, c.code, c.want)
		}
	}
}
