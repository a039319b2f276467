package mapfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
)

// rosYAML returns a usual header, with some text replaced.
func rosYAML(replacements ...string) string {
	const usual = "image: m.img\nresolution: 0.5\norigin: [-1, 2.0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
	return strings.NewReplacer(replacements...).Replace(usual)
}

func TestThresholdsAndWarnings(t *testing.T) {
	pixels := withImage("P2 8 1 255  0 89 90 100 101 205 206 255")
	for _, c := range []struct{ header, want, warning string }{
		{rosYAML(), "##????..", ""},
		{
			rosYAML("0.196", "0.25"), "##???...",
			"free_thresh 0.25 turns the grey that usually means unknown into floor (cells: 1)",
		},
		{rosYAML("negate: 0", "negate: 2"), ".????###", ""},
		{rosYAML("negate: 0", "negate: True"), ".????###", ""},
		{rosYAML("0.65", "1", "0.196", "0"), "#??????.", ""},
		{rosYAML() + "mode: Scale", "##......", "in scale mode"},
		{rosYAML("negate: 0", "negate: 1") + "mode: 'raw'", "...#????", ""},
		{rosYAML("0.196", "0.9"), "#.......", "above occupied_thresh"},
		{rosYAML("0.65", "65"), "??????..", "only ever from 0 to 1"},
		{rosYAML("0]", "0.1]"), "##????..", "costmap ignores it"},
		{rosYAML("0]", "-nan]"), "##????..", `yaw is "-nan", and is taken as 0`},
		{rosYAML("0]", ".NaN]"), "##????..", "is taken as 0"},
		{rosYAML("negate: 0\n", ""), "##????..", "negate is missing, and is taken as the usual 0"},
		{rosYAML("free_thresh", "free_threshold"), "##????..", "is missing, and is taken as the usual 0.196"},
		{rosYAML(" 0.65", ""), "##????..", "occupied_thresh is missing, and is taken as the usual 0.65"},
		{rosYAML("m.img", "/home/robot/maps/m.img"), "##????..", "m.img beside this file is used"},
		{rosYAML("m.img", `C:\maps\m.img`), "##????..", "m.img beside this file is used"},
	} {
		m := parse(t, "standard input", c.header, pixels)
		warnings := strings.Join(m.Warnings, "\n")
		if drawn(m) != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s\ngot %s, %q; want %s, %q", c.header, drawn(m), warnings, c.want, c.warning)
		}
	}
}

func TestLoadFindsTheImageBesideTheHeader(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{"m.yaml": rosYAML(), "m.img": "P2 1 2 255 0 255"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(folder, "m.yaml")
	m, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if cell, _ := m.Grid.Locate(grid.Point{X: -0.9, Y: 2.1}); m.Format != ROS || cell != (grid.Cell{Y: 1}) ||
		!m.Grid.Free(cell) {
		t.Errorf("the origin is at %v of %s", cell, drawn(m))
	}
	refused(t, path, rosYAML(), Options{}, "no other file can be read here")
}

func TestBadHeaders(t *testing.T) {
	for header, want := range map[string]string{
		"- a":                             "a ROS map is one YAML mapping",
		"poses: []":                       "a list of poses, not a map",
		rosYAML("m.img", "n.img"):         "line 1: image: file does not exist",
		rosYAML("resolution: 0.5\n", ""):  "m.yaml: resolution is missing",
		rosYAML("m.img", "/a/n.img"):      "nor can n.img be read beside this file",
		rosYAML("negate: 0", "negate: ?"): "line 4",
		rosYAML("0.5", "0,5"):             `line 2: resolution should be a number, not "0,5"`,
		rosYAML("0.5", "0"):               "line 2: resolution should be a cell's side",
		rosYAML("0.5", "1e300"):           "the resolution must be",
		rosYAML(", 0]", "]"):              "line 3: origin should be three numbers",
		rosYAML("2.0", "nan"):             "line 3: origin[1] should be a number",
		rosYAML() + "mode: binary":        "line 7: mode should be trinary, scale or raw",
		rosYAML() + "resolution: 1":       "line 7: resolution is given twice",
	} {
		refused(t, "m.yaml", header, withImage("P2 1 1 1 1"), want)
	}
	refused(t, "m.yaml", rosYAML(), withImage(rosYAML()), "m.yaml: image: m.img: this is not a PGM")
}

func TestAScaledGreyThatRoundsTo100IsAWall(t *testing.T) {
	m := parse(t, "m.yaml", rosYAML("0.65", "1", "0.196", "0")+"mode: scale", withImage("P2 4 1 255  0 1 2 255"))
	if drawn(m) != "##.." {
		t.Errorf("got %s", drawn(m))
	}
}

func TestMisplacedFilesGetTheRightAdvice(t *testing.T) {
	refused(t, "site.zip", "PK\x03\x04", Options{}, "only as its INPUT")
	absent := Options{ReadFile: Beside(t.TempDir() + "/m.yaml")}
	for _, image := range []string{`"C:\Users\me\map.pgm"`, `"maps\new.pgm"`} {
		refused(t, "m.yaml", "resolution: 1\norigin: [0, 0, 0]\nimage: "+image, absent, "use single quotes")
	}
}
