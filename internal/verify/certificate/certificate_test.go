package certificate

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// corners is a round trip of cost 8 through the corners of a square.
func corners() *Problem {
	p := &Problem{Map: oracle.Draw("...", "...", "..."), Cases: []Case{{Ends: make([]grid.Cell, 2)}}}
	for _, at := range []grid.Point{{X: 2}, {X: 2, Y: 2}, {Y: 2}} {
		p.Stops = append(p.Stops, Stop{At: []grid.Point{at}})
	}
	return p
}

const (
	head   = "gridtour-certificate 1;units 1 1 100;case 0 0 0 0;"
	groups = head + "group 0 2 0;group 1 2 2;group 2 0 2;"
	loop   = groups + "loop;"
	leaf   = "bound 0 1 1 1 1;"
	// directed has nodes 0, 1 2, 3 4, 5 6 and 7.
	directed = groups + "directed;"
	arcs     = "bound 0 1 1 1 1 1 1 1 1;"
)

func check(p *Problem, bound float64, lines string) error {
	return Check(context.Background(), p, bound, strings.NewReader(strings.ReplaceAll(lines, ";", "\n")))
}

// sound proves 8 where stop 0 precedes stop 1.
var sound = []string{
	groups + "sets;end",
	groups + "insert 2;end",
	groups + "insert 1 0;insert 3 1 0;insert 2;insert 2;end",
	loop + leaf + "end",
	"\ufeff" + strings.ReplaceAll(loop+leaf, ";", " \r\n\r\n") + "end\r\n",
	loop + "potentials 5 5 5 5;bound 1 4 4 4 4;end",
	groups + "path;bound 0 1 1 1 1 1;end",
	loop + "fix 0 1 1 1 1;empty;end",
	loop + "edge 0 2;edge 0 2;" + leaf + "empty;edge 2 0;empty;" + leaf + "end",
	loop + "set 0 1;subtour 0;crossings 0;crossings 0;" + leaf + "empty;crossings 0;empty;" + leaf + "end",
	loop + "set 1;subtour 0;bound 0 1 9 1 1 0 -8;end",
	loop + "set 1;set 2;dominoes 0 0 1;" + leaf + "end",
	directed + "set 0 6;set 1;stretch 0 0 1;" + arcs + "end",
	directed + "set 7 5;set 4;stretch 7 0 1;" + arcs + "end",
}

func ruled() *Problem {
	p := corners()
	p.Before = [][2]int32{{0, 1}}
	return p
}

func TestSoundEvidenceProvesTheOptimumAndNoMore(t *testing.T) {
	for _, lines := range sound {
		if err := check(ruled(), 8, lines); err != nil {
			t.Errorf("%v for %s", err, lines)
		}
		if _, refused := errors.AsType[*Refusal](check(ruled(), 8.000001, lines)); !refused {
			t.Errorf("more than the optimum is proven by %s", lines)
		}
	}
}

func TestEachRequirementIsEnforced(t *testing.T) {
	for lines, want := range map[string]string{
		"":                                      "line 1: this is no certificate",
		"gridtour-certificate 2":                "version 2",
		"{}":                                    "no certificate",
		"gridtour-certificate 1;units 0 1 1":    "a unit is 0",
		"gridtour-certificate 1;units 1 1 1.5":  `line 2: "1.5" is not a whole number`,
		"gridtour-certificate 1;units 1 1":      "takes 3 numbers",
		head[:len(head)-5] + ";sets;end":        "no such start",
		head[:len(head)-13] + "end":             "no case for the ends",
		head + "order;end":                      "more than one order",
		head + "group 0 2 0;sets;end":           notProven,
		head + "group 3 2 0;":                   "the stop is 3",
		head + "group 0 2 3;":                   "y is 3",
		head + "group 0 2 1;sets":               "cell 2,0, which is in none",
		groups + "group 0 1 1;":                 "not together",
		groups + "group 2 1 1;loop":             "several groups",
		groups + "sets;end;end":                 "goes on",
		groups + "sets;":                        `ends where "end"`,
		groups + "insert 1":                     notProven,
		groups + "insert 1 0;insert 1":          "already",
		groups + "insert 4":                     "the listed stop is 4",
		groups + "insert 2 1":                   "the gap is 1",
		groups + "insert 1 0;end":               `where "insert" should`,
		groups + "circle":                       "no method",
		head + "group 0 2 0;loop":               "count of nodes",
		loop + "potentials 0 9 0 0":             "cost of an edge",
		loop + "empty":                          notProven,
		loop + "edge 0 1;empty":                 notProven,
		loop + "edge 0 0":                       "twice",
		loop + "bound 0 1 1 1 0":                notProven,
		loop + "bound 61 1 1 1 1":               "shift is too large",
		loop + "bound 0 1 1 1 1 0 1":            "a cut is 0",
		loop + "set 0 1 2 3;subtour 0":          "size of a set",
		loop + "set;subtour 0":                  "size of a set",
		loop + "set 0 1;dominoes 0 0 0":         "a domino needs",
		loop + "set 0 1;set 2 3;dominoes 0 0 1": "a domino needs",
		loop + "set 0;set;dominoes 0 0 1":       "a domino needs",
		loop + "set 0;dominoes 0 0":             "only one half",
		loop + "set 0;dominoes 0;crossings 0":   "only a subtour",
		loop + "set 1;set 2;runs 0 1":           "no rule leads from set 1",
		loop + "set 0 1;runs 0":                 "neither the start",
		directed + "set 1;runs 0":               "whole stops",
		directed + "set 0;set 1;stretch 0 0 1":  "group 3, which is on neither side",
		directed + "set 0;set 2;stretch 0 0 1":  "faces the wrong way",
		directed + "set 4;set 1;stretch 4 0 1":  "lacks a stop",
		directed + "set 0;set 1;stretch 2 0 1":  "lacks a stop",

		loop + "set 0 1;subtour 0;bound 0 1 1 1 1 0 -1":                    "no upper limit",
		loop + "bound 0 9223372036854775807 9223372036854775807 0 0":       "64 bits",
		loop + strings.Repeat("edge 0 1;", deepest+1):                      "depth",
		loop + "set" + strings.Repeat(" 0", longestLine/2):                 "line 8: the line is too long",
		head + strings.Repeat("group 0 2 0;", mostGroups+1) + "sets;end\n": "count of groups",
	} {
		if refusal, ok := errors.AsType[*Refusal](check(ruled(), 8, lines)); !ok || !strings.Contains(refusal.Error(), want) {
			t.Errorf("%.200s gives %v, not %q", lines, refusal, want)
		}
	}
}

// Two stops lie on a ring, and only the route that takes gap 1 costs less than 10.
func TestAMirrorImageStandsInOnlyWhereRoutesCanBeReversed(t *testing.T) {
	const tree = "group 0 2 0;group 1 0 2;insert 1 0;insert 2;end"
	ring := func(top string, end grid.Cell, before ...[2]int32) *Problem {
		p := &Problem{Map: oracle.Draw(top, ".#.", "..."), Cases: []Case{{Ends: []grid.Cell{{}, end}}}, Before: before}
		p.Stops = []Stop{{At: []grid.Point{{X: 2}}}, {At: []grid.Point{{Y: 2}}}}
		return p
	}
	for name, err := range map[string]error{
		"one way":     check(ring(".>.", grid.Cell{}), 10, head+tree),
		"a rule":      check(ring("...", grid.Cell{}, [2]int32{0, 1}), 10, head+tree),
		"another end": check(ring("...", grid.Cell{Y: 2}), 10, head[:len(head)-2]+"2;"+tree),
	} {
		if err == nil || !strings.Contains(err.Error(), notProven) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOtherErrorsAreNoRefusals(t *testing.T) {
	if err := Check(t.Context(), corners(), 8, iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a broken file gives %v", err)
	}
	whole := oracle.StopAt(t.Context(), 1<<30)
	for polls, ctx := int64(0), whole; polls <= whole.Count(); polls, ctx = polls+1, oracle.StopAt(t.Context(), polls) {
		err := Check(ctx, corners(), 8, strings.NewReader(strings.ReplaceAll(sound[1], ";", "\n")))
		if (ctx == whole) != (err == nil) || err != nil && !errors.Is(err, context.Canceled) {
			t.Fatalf("stopped at poll %d: %v", polls, err)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, lines := range sound {
		f.Add(lines)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		if _, refused := errors.AsType[*Refusal](check(ruled(), 8.01, lines)); !refused {
			t.Fatal("a false bound was not refused")
		}
	})
}
