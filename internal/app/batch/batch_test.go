package batch

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
	"github.com/gridtour/gridtour/mapfile"
)

func batchOn(t testing.TB, threads int, rows ...string) *Batch {
	t.Helper()
	floor, err := mapfile.FromRows(rows, mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &Batch{Floor: floor, Options: gridtour.Options{Threads: threads}, Resolve: filepath.Clean}
}

type reply struct {
	ID            json.RawMessage
	Status, Error string
	Cost          float64
	Path          []grid.Cell
}

func parseReplies(t testing.TB, text string) (replies []reply) {
	t.Helper()
	for line := range strings.Lines(text) {
		var r reply
		if err := json.Unmarshal([]byte(line), &r); err != nil || !strings.HasSuffix(line, "\n") {
			t.Fatalf("%q is not a whole line of JSON: %v", line, err)
		}
		replies = append(replies, r)
	}
	return replies
}

func repliesTo(t *testing.T, b *Batch, jobs string) []reply {
	t.Helper()
	var out strings.Builder
	if err := b.Run(t.Context(), "jobs", strings.NewReader(jobs), &out); err != nil {
		t.Fatal(err)
	}
	return parseReplies(t, out.String())
}

func TestResultsAreThoseOfSolveInOrder(t *testing.T) {
	oracle.Trials(t, 10, func(random *rand.Rand) {
		g := oracle.Map(random, 14, 10, oracle.Pick(random, "", "<>^v"))
		b := batchOn(t, 1+random.IntN(6), strings.Fields(oracle.Rows(g))...)
		b.NoPath = random.IntN(2) == 0
		var jobs strings.Builder
		var want []gridtour.Result
		for id := range 60 {
			cells := oracle.FreeCells(random, g, 1+random.IntN(7))
			problem := gridtour.Problem{
				Grid: g, Start: g.Centre(cells[0]), Return: id%2 == 0, Rules: grid.Rules{Moves: oracle.Pick(random, 4, 8)},
			}
			for _, cell := range cells[1:] {
				problem.Stops = append(problem.Stops, gridtour.Stop{At: g.Centre(cell)})
			}
			stops, _ := json.Marshal(cells[1:])
			fmt.Fprintf(&jobs, `{"id":%d,"start":[%v],"return":%v,"moves":%d,"stops":%s}`+"\n", id, cells[0], problem.Return,
				problem.Rules.Moves, stops)
			result, _ := gridtour.Solve(t.Context(), problem, gridtour.Options{})
			want = append(want, result)
		}
		got := repliesTo(t, b, jobs.String())
		if len(got) != len(want) {
			t.Fatalf("%d results for %d jobs", len(got), len(want))
		}
		for id, r := range got {
			if string(r.ID) != fmt.Sprint(id) || r.Status != string(want[id].Status) || r.Cost != want[id].Cost ||
				(r.Path != nil) != (want[id].HasRoute() && !b.NoPath) {
				t.Fatalf("job %d: got %+v, want %+v", id, r, want[id])
			}
		}
	})
}

func TestEachLineIsAnsweredAlone(t *testing.T) {
	cases := []struct{ job, id, status, says string }{
		{`nonsense`, `null`, "error", "not valid JSON"},
		{`{"id":"a\u0041","stops":[[2,0]]}`, `"a\u0041"`, "optimal", ""},
		{`{"id": 1.50e3 }`, `1.50e3`, "optimal", ""},
		{`{"id":123456789012345678901234567890}`, `123456789012345678901234567890`, "optimal", ""},
		{"{\"id\":\"caf\xe9\"}", `"café"`, "optimal", ""},
		{`{"stops":[[4,0]]}`, `null`, "infeasible", ""},
		{`{"id":"cut","stops":[[2,`, `"cut"`, "error", "not valid JSON"},
		{`{"id":12`, `null`, "error", "not valid JSON"},
		{`{"stop":[],"id":7}`, `7`, "error", `did you mean "stops"`},
		{`{"id":[1]}`, `null`, "error", "id: expected text in quotes or a number"},
		{`{"id":8,"map":"other.txt"}`, `8`, "error", "map: a job cannot have a map"},
		{`{"rows":["S*"],"id":9}`, `9`, "error", "rows: a job cannot have a map"},
		{`{"id":10,"stops":[[9,9]]}`, `10`, "error", "stops[0].at"},
		{`{"id":11,"keepout":"absent.yaml"}`, `11`, "error", "keepout: absent.yaml: cannot be read"},
		{`{"id":12,"keepout":"."}`, `12`, "error", "not a regular file"},
		{`[{"id":13}]`, `null`, "error", "on a line of its own"},
		{`{"id":"` + strings.Repeat("x", 2<<20) + `"}`, `null`, "error", "too long: the limit is 1 MiB"},
		{`{"id":-14}`, `-14`, "optimal", ""},
	}
	var jobs strings.Builder
	bad := 0
	for _, c := range cases {
		jobs.WriteString(c.job + "\r\n \r\n")
	}
	b := batchOn(t, 3, "S..#.")
	b.longestLine = 1 << 20
	replies := repliesTo(t, b, jobs.String())
	for i, c := range cases {
		r := replies[i]
		if string(r.ID) != c.id || r.Status != c.status || !strings.Contains(r.Error, c.says) {
			t.Errorf("%.40s: got id %s, %s, %q", c.job, r.ID, r.Status, r.Error)
		}
		if c.status == "error" {
			bad++
			if !strings.HasPrefix(r.Error, fmt.Sprintf("jobs, line %d: ", 2*i+1)) {
				t.Errorf("%q does not name line %d", r.Error, 2*i+1)
			}
		}
	}
	if want := (Tally{len(cases), bad, replies[0].Error}); b.Tally() != want {
		t.Errorf("the tally is %+v, want %+v", b.Tally(), want)
	}
}

func TestScenarios(t *testing.T) {
	for scenario, want := range map[string]string{
		"version 1\n0\tm.map\t4\t2\t0\t0\t3\t0\t5\n\n0 m.map 4 2 1 1 1 1 0": "1 optimal 5;2 optimal 0;",
		"0 m.map 4 2 0 0 3 1 4\n":                                    "1 optimal 4;",
		"0 m.map 0 0 3 1 4\n":                                        "1 optimal 4;",
		"Version 1.0\n0 m.map 0 0 3 1 4\n":                           "has 9 fields",
		"version 1\n0 m.map 2 4 0 0 1 1 2\n":                         "line 2: the row is for a map of 2x4 cells, and this map has 4x2",
		"version 1\n0 m.map 4 2 0 0 1.5 1 2\n":                       `goal x: "1.5" is not a whole number`,
		"version 1\n0 m.map 4 2 0 2 1 1 2\n":                         "the start 0,2 is outside",
		"version 1\n0 m.map 4 2 0 0 2 0 2\n":                         "1 infeasible",
		"version 1\n0 m 4 2 0 0 1 0 1\nversion 1\n0 m 4 2 0 0 0 1 1": "1 optimal 1;2 optimal 1;",
	} {
		var got strings.Builder
		for _, r := range repliesTo(t, batchOn(t, 2, "S.#.", "*..."), scenario) {
			fmt.Fprintf(&got, "%s %s %v;%s", r.ID, r.Status, r.Cost, r.Error)
		}
		if !strings.Contains(got.String(), want) {
			t.Errorf("%q: got %s, want %s", scenario, &got, want)
		}
	}
	err := batchOn(t, 1, "S").Run(t.Context(), "jobs", strings.NewReader("version 2\n"), &strings.Builder{})
	if err == nil || !strings.Contains(err.Error(), `line 1: scenarios of version "2"`) {
		t.Errorf("version 2 gives %v", err)
	}
}

func TestMasksAreLoadedOnceAndBounded(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mask.txt", []byte(".#.\n...\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	b := batchOn(t, 2, "S.*", "...")
	if r := repliesTo(t, b, `{"keepout":"mask.txt"}`+"\n{}"); r[0].Cost != 4 || r[1].Cost != 2 {
		t.Errorf("with the mask and without: %+v", r)
	}
	if err := os.Remove("mask.txt"); err != nil {
		t.Fatal(err)
	}
	if _, err := b.findMask(problemspec.KeepOut, "mask.txt"); err != nil {
		t.Errorf("the mask was read again: %v", err)
	}
	for i := range mostMasks {
		_, _ = b.findMask(problemspec.KeepOut, fmt.Sprint(i)) // a failure takes a place too
	}
	if _, err := b.findMask(problemspec.KeepOut, "mask.txt"); err == nil {
		t.Error("the oldest mask is kept past the limit")
	}
}

func FuzzRun(f *testing.F) {
	f.Add(`{"id":"a","stops":[{"at":[2,0],"within":1}],"return":true}` + "\n{broken\r\n")
	f.Add("version 1\n0 m.map 5 2 0 0 4 0 4\n0 m 0 0 1 1 1")
	f.Add("\xff\xfe{\x00}\x00\n\x00")
	f.Fuzz(func(t *testing.T, jobs string) {
		b := batchOn(t, 2, "S..#.", ".>...")
		b.Resolve = func(string) string { return "absent" }
		var out strings.Builder
		_ = b.Run(t.Context(), "jobs", strings.NewReader(jobs), &out) // any outcome must leave whole lines
		if replies := parseReplies(t, out.String()); len(replies) != b.Tally().Jobs {
			t.Errorf("%d lines for %d jobs", len(replies), b.Tally().Jobs)
		}
	})
}
