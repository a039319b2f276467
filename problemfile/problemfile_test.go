package problemfile_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/mapfile"
	"github.com/gridtour/gridtour/problemfile"
)

func TestPathsAreRelativeToTheFile(t *testing.T) {
	const name, text = "jobs/p.json", `{"map": "../floor.txt", "keepout": "masks\\k.txt"}`
	files, folder := fstest.MapFS{
		name: {Data: []byte(text)}, "floor.txt": {Data: []byte("S.*\n...\n")},
		"jobs/masks/k.txt": {Data: []byte(".#.\n...\n")},
	}, t.TempDir()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	expectDetour := func(problem gridtour.Problem, warnings []string, err error) {
		t.Helper()
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		if result, err := gridtour.Solve(t.Context(), problem, gridtour.Options{}); err != nil || result.Cost != 4 {
			t.Errorf("got %+v, %v", result, err)
		}
	}
	expectDetour(problemfile.Load(filepath.Join(folder, name)))
	expectDetour(problemfile.Parse(name, []byte(text), files))
}

func TestErrorsNameTheFileAndKeepTheirType(t *testing.T) {
	for text, want := range map[string]string{
		`{"rows": ["S"], "retrun": true}`: `did you mean "return"?`,
		`{"rows": ["S"], "moves": 5}`:     "p.json: moves: 5 is not 4 or 8",
		`{"rows": [".*"]}`:                "p.json: start: there is no start",
		`{"rows": ["S?"]}`:                "p.json: rows, line 1, column 2",
		`{"map": "floor.txt"}`:            "p.json: map: floor.txt: there are no files",
		`{}`:                              "p.json: map: the problem has no map",
	} {
		_, _, err := problemfile.Parse("p.json", []byte(text), nil)
		_, inFile := errors.AsType[*mapfile.Error](err)
		_, inField := errors.AsType[*gridtour.InputError](err)
		if inFile == inField || !strings.HasPrefix(err.Error(), "p.json") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", text, err, want)
		}
	}
}

// An UnmarshalJSON on Problem would be promoted to such a struct, and lose its other fields.
func TestAProblemKeepsItsGoFormUnderEncodingJSON(t *testing.T) {
	type stored struct {
		gridtour.Problem
		Owner string
	}
	want := stored{gridtour.Problem{Rules: grid.Rules{Moves: 8}, Stops: []gridtour.Stop{{Name: "a"}}, Snap: 1}, "me"}
	text, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got stored
	if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
