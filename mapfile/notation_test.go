package mapfile

import (
	"errors"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

func TestOtherNotations(t *testing.T) {
	for _, c := range []struct{ name, content, walls, free, want, warning string }{
		{"m.txt", "010\n000\n", "1", "0", ".#./...", ""},
		{"m.txt", "3 2\n010\n000\n0 0\n", "1", "0", ".#./...", ""},
		{"m.txt", "0 1\n1 0\n0 0\n", "1", "0", ".#/#./..", "spaces are taken to separate"},
		{"m.txt", "2 2\n0 1 \n0 0\n", "1", "0", ".#/..", "spaces are taken to separate"},
		{"m.txt", "0 1 0\n", "1", "0", ".#.", "spaces are taken to separate"},
		{"m.txt", "S.#\r\r\n..*\r\r\n", "", "", "..#/...", ""},
		{"m.txt", "S.#\r\n..*\r\n\x1A", "", "", "..#/...", ""},
		{"m.csv", "S,,#\r\r\n,,*\x1A", "", "", "..#/...", ""},
		{"m.txt", "0 1\n0 0\n", "1", "0 ", "..#/...", ""},
		{"m.txt", "S #\n. *\n", "", "", "..#/...", "every second column is blank"},
		{"m.txt", "S #\n. *\n", "", ".", ".#/..", "spaces are taken to separate"},
		{"m.txt", "+-+\n|S \n+-+\n", "+-|", "", "###/#../###", ""},
		{"m.txt", "   \n #.\n\n", " .", "#", "###/#.#", ""},
		{"m.txt", "█░S\n>E█", "█E", "░>", "#../.##", ""},
		{"m", "a,b\nb,a", ",", "ab", ".#./.#.", ""},
		{"m.csv", "0,1,0\n0,0,0\n", "1", "0", ".#./...", ""},
		{"m.csv", "0.000e+00,1.000e+00\n1.0,0E+00\n", "1", "0", ".#/#.", ""},
		{"m.csv", ".,,S\n█, . ,\n", ".█", "", "#../##.", ""},
		{"m.csv", "|,|,|\n|,S,|\n|,|,|\n", "|", "", "###/#.#/###", ""},
	} {
		m := parse(t, c.name, c.content, Options{Walls: c.walls, Free: c.free})
		warnings := strings.Join(m.Warnings, "\n")
		if drawn(m) != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q: got %s, %q; want %s, %q", c.content, drawn(m), warnings, c.want, c.warning)
		}
		if m.End != nil || m.CheckCosts(nil) != nil {
			t.Errorf("%q: a declared character kept its meaning", c.content)
		}
	}
}

func TestBadNotations(t *testing.T) {
	for _, options := range []Options{{Walls: "1é", Free: "é"}, {Walls: "1", Free: "01"}, {Walls: "\t"}} {
		_, err := FromRows([]string{"."}, options)
		if _, ok := errors.AsType[*gridtour.InputError](err); !ok {
			t.Errorf("%+v: got %v", options, err)
		}
	}
	if parse(t, "m.txt", "S~", Options{Free: "~"}).CheckCosts(map[grid.Terrain]int{'~': 2}) == nil {
		t.Error("plain floor took a price under another spelling")
	}
	binary := Options{Walls: "1", Free: "0"}
	for _, value := range []string{"0.5", "10", "1.", "1.0e+01", "#DIV/0!"} {
		refused(t, "m.csv", value+",1,0\n0,0,0", binary, "is not one character")
	}
	refused(t, "m.csv", ",0,1,2\n0,0,1,0\n1,0,0,0", binary, "the columns' numbers")
	_, err := FromRows([]string{"0"}, Options{Walls: "100,-1"})
	if err == nil || !strings.Contains(err.Error(), "Each character of a list stands alone") {
		t.Errorf("a list of numbers gave %v", err)
	}
	refused(t, "m.txt", "0 1 0\n0 1 0\n0 0 0", Options{Walls: "1"}, "--walls 1 --free 0")
	refused(t, "m.csv", "0,1\n0,1", Options{}, "--walls 1 --free 0, or --walls 0 --free 1")
}
