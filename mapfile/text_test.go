package mapfile

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawn writes a grid's rows with / between them, and ? for unknown.
func drawn(m *Map) string {
	return strings.NewReplacer("\n", "/", "\uFFFD", "?").Replace(strings.TrimSuffix(oracle.Rows(m.Grid), "\n"))
}

// withImage has one file to read, m.img.
func withImage(content string) Options {
	return Options{ReadFile: func(asked string) ([]byte, error) {
		if asked != "m.img" {
			return nil, os.ErrNotExist
		}
		return []byte(content), nil
	}}
}

func parse(t *testing.T, name, content string, options Options) *Map {
	t.Helper()
	m, err := Parse(name, []byte(content), options)
	if err != nil {
		t.Fatalf("%.80q: %v", content, err)
	}
	return m
}

func refused(t *testing.T, name, content string, options Options, want string) {
	t.Helper()
	_, err := Parse(name, []byte(content), options)
	if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("%.80q: got %v; want %q", content, err, want)
	}
}

const movingAIHeader = "type octile\nheight 2\nwidth 3\nmap\n"

func TestDrawnMaps(t *testing.T) {
	wide := strings.Repeat(".#", 20) + "é" + strings.Repeat("#.", 20)
	for _, c := range []struct {
		name, content string
		format        Format
		want          string
	}{
		{"m.txt", "\r\nS.x \r\n>X*\t\r\n\r\n", Text, "..#/>#."},
		{"m.txt", "3 2\no.x\n..*\n0 0\n", Text, "..#/..."},
		{"m.txt", "S,*", Text, ".,."},
		{"m.txt", wide, Text, wide},
		{"m.map", movingAIHeader + ".@s\nTGw\n", MovingAI, ".#S/#G#"},
		{"m.csv", "S,#,\n,,\n\" \", ~ ,\"#\"\n\n", CSV, ".#./.../.~#"},
		{"m.csv", ",,\n,#,\n,,\n", CSV, ".../.#./..."},
		{"m.csv", "sep=;\r\nS;,\r\n#;\r\n", CSV, ".,/#."},
		{"m.txt", "S\t#\r\n\t*\r\n", CSV, ".#/.."},
		{"standard input", "S;#\n;*\n", CSV, ".#/.."},
	} {
		if m := parse(t, c.name, c.content, Options{}); drawn(m) != c.want || m.Format != c.format || m.Warnings != nil {
			t.Errorf("%q: got %s %s, %v; want %s %s", c.content, m.Format, drawn(m), m.Warnings, c.format, c.want)
		}
	}
}

func TestMarks(t *testing.T) {
	for name, content := range map[string]string{"m.txt": "*7S\n2E*", "m.csv": "*,7,S\n2,E,*"} {
		m := parse(t, name, content, Options{})
		const want = "2,0 1,1 [*1 0,0 7 1,0 2 0,1 *2 2,1] [[2 7]]"
		var stops []string
		for _, stop := range m.Stops {
			stops = append(stops, stop.Name, stop.At.String())
		}
		if got := fmt.Sprint(m.Start, m.End, stops, m.Before); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestFloorPlansWarnOfWhatTheyAssume(t *testing.T) {
	for content, want := range map[string]string{
		"Ground floor;\nS;#\n;*": "begin on line 2", "S,#\n*": "line 2: the row has 1 fields",
	} {
		m := parse(t, "m.csv", content, Options{})
		if drawn(m) != ".#/.." || len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], want) {
			t.Errorf("%q: got %s, %v", content, drawn(m), m.Warnings)
		}
	}
}

func TestBadDrawnMaps(t *testing.T) {
	for _, c := range [][3]string{
		{"m.txt", " \n", "the map is empty"},
		{"m.txt", strings.Repeat("\n", 3<<20), "too many lines"},
		{"m.txt", "S..\n.\n..*", "line 2: the row has 1 cells"},
		{"m.txt", "S.\n.o", "line 2, column 2: 'o' is a second start"},
		{"m.txt", "1S1", "stop 1 is drawn twice"},
		{"m.txt", "4 4\nS.\n.*", "does not match"},
		{"m.map", movingAIHeader + "...\n", "there are only 1"},
		{"m.map", movingAIHeader + "...\n.?.", "line 6, column 2"},
		{"m.map", "type octile\nheight 2000000000\nwidth 2000000000\nmap\n", "too large"},
		{"m.map", "type octile-corner\n", "not supported"},
		{"m.csv", "S,##\n,", `line 1, column 2: "##" is not one character`},
		{"m.csv", "S..*\n....", "line 1, column 1"},
		{"m.csv", "S,\n\n,*", "line 2: an empty line"},
		{"m.csv", "Ground floor,\n,\nS,*", "line 2: an empty row below a title"},
		{"m.xlsx", "PK\x03\x04", "save the sheet as CSV"},
	} {
		refused(t, c[0], c[1], Options{}, c[2])
	}
}

func TestMaxCellsHoldsForEveryFormat(t *testing.T) {
	const pgm = "P5 3 2 255 ......"
	for name, content := range map[string]string{
		"m.txt": "...\n...", "m.map": movingAIHeader + "...\n...", "m.csv": ",,\n,,", "m.pgm": pgm, "m.yaml": rosYAML(),
		"m.png": encodePNG(t, greys(3, 2)), "m.bmp": encodeBMP(t, greys(3, 2)),
		"m.tmx": tmx("", `"4"`, `"2"`), "m.json": vacuumMap(".../..."),
	} {
		options := withImage(pgm)
		options.MaxCells = 6
		parse(t, name, content, options)
		options.MaxCells = 5
		_, err := Parse(name, []byte(content), options)
		if _, ok := errors.AsType[*TooLargeError](err); !ok {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCostsMustPriceStrangersAndNoWalls(t *testing.T) {
	m, err := FromRows([]string{"S~* "}, Options{})
	if err != nil || m.Grid.Width() != 4 {
		t.Fatal(m, err)
	}
	var accepted []bool
	for _, costs := range []map[grid.Terrain]int{nil, {'~': 2}, {'~': 2, 'x': 2}} {
		_, err := m.Problem(costs)
		accepted = append(accepted, err == nil)
	}
	if !slices.Equal(accepted, []bool{false, true, false}) {
		t.Errorf("got %v", accepted)
	}
}
