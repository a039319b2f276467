package routefile

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func solved(t testing.TB, problem gridtour.Problem) gridtour.Result {
	t.Helper()
	result, err := gridtour.Solve(t.Context(), problem, gridtour.Options{})
	if err != nil || !result.HasRoute() {
		t.Fatal(err, result.Reason)
	}
	return result
}

// hall has one stop in reach and one behind a wall.
func hall() gridtour.Problem {
	return gridtour.Problem{Grid: oracle.Draw("...#."), SkipUnreachable: true, Stops: []gridtour.Stop{
		{Name: "=a", At: grid.Point{X: 2}}, {Name: "b", At: grid.Point{X: 4}},
	}}
}

func written(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func contains(t *testing.T, write func(io.Writer) error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := written(t, write); !strings.Contains(text, part) {
			t.Errorf("%s\nlacks %q", text, part)
		}
	}
}

func TestRouteFormats(t *testing.T) {
	problem := hall()
	result := solved(t, problem)
	contains(t, func(w io.Writer) error { return CSV(w, problem, result, nil) },
		"order,name,x,y,step,cost,skipped\n1,'=a,2,0,2,2,\n,b,4,0,,,")
	contains(t, func(w io.Writer) error { return Summary(w, problem, result, 0, 0) },
		"optimal: cost 2, proven shortest", "1 stop, 2 steps", "1 stop skipped")
	inMetres := func(w io.Writer) error { return Summary(w, problem, result, 1.5, 0) }
	contains(t, inMetres, "optimal: cost 3 m,", "2,0  3\n")
	back, err := ParseResult("r.json", []byte(written(t, func(w io.Writer) error { return JSON(w, result) })), nil)
	if err := errors.Join(err, gridtour.Check(problem, back)); err != nil || back.Cost != 2 {
		t.Errorf("read back %+v, %v", back, err)
	}
}

func TestMatrixFormats(t *testing.T) {
	problem := hall()
	problem.SkipUnreachable = false
	m, err := gridtour.NewPlanner(problem.Grid).Matrix(t.Context(), problem, gridtour.Options{})
	if err != nil {
		t.Fatal(err)
	}
	contains(t, func(w io.Writer) error { return MatrixJSON(w, m, 2) }, "[0,2,null],\n[2,0,null],\n[null,null,0]")
	contains(t, func(w io.Writer) error { return MatrixCSV(w, m) }, "'=a,2,0,unreachable\n")
	contains(t, func(w io.Writer) error { return MatrixText(w, m) }, "unreachable")
	whole := &WholeMatrix{Matrix: m}
	_, err = whole.FitTSPLIB()
	if _, ok := errors.AsType[*NoPathError](err); !ok {
		t.Error("a pair with no path is given a number")
	}
	whole.NoPath = 99
	if warnings, err := whole.FitTSPLIB(); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	contains(t, whole.TSPLIB, "TYPE: TSP\n", "DIMENSION: 3\n", "0 2 99\n2 0 99\n99 99 0\nEOF\n")
	contains(t, whole.VROOM, `"scale":1,`, "\"durations\":[\n[0,2,99],")
}

func TestBadResults(t *testing.T) {
	for text, want := range map[string]string{
		`{}`: "it has no status", `{"path": [[0.5, 0]]}`: "path[0][0]: expected a whole number",
		`{"visits": [{}]}`: "visits[0]: the field stop is missing",
	} {
		if _, err := ParseResult("r.json", []byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", text, err, want)
		}
	}
}

func FuzzParseResult(f *testing.F) {
	problem := hall()
	f.Add([]byte(written(f, func(w io.Writer) error { return JSON(w, solved(f, problem)) })))
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := ParseResult("r.json", data, nil)
		if err == nil && gridtour.Check(problem, result) == nil && result.Cost < 1.99 {
			t.Errorf("a route of cost %v passes the check", result.Cost)
		}
	})
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Rounded(-0.0001, 3), "0"}, {Rounded(100, 3), "100"}, {Percent(1e-9), "0.01%"}, {Count(2, "stop"), "2 stops"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q; want %q", c[0], c[1])
		}
	}
}
