package jsonapi

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/mapfile"
)

func drawn(t *testing.T, rows ...string) *mapfile.Map {
	t.Helper()
	m, err := mapfile.FromRows(rows, mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRequestsAndJobs(t *testing.T) {
	hall := NewMap("hall", drawn(t, "S.*", "..."), nil)
	masks := map[string]*mapfile.Map{"door": drawn(t, ".#.", "..."), "none": drawn(t, "...", "...")}
	findMask := func(_ problemspec.Field, name string) (problemspec.Mask, error) {
		return problemspec.Mask{Name: name, Map: masks[name]}, nil
	}
	named := Service{FindMask: findMask, FindMap: func(string, mapfile.Options) (*Map, error) { return hall, nil }}
	jobs := Service{FindMask: findMask, Floor: hall}
	jobs.Defaults.Return, jobs.Defaults.Given = true, problemspec.Return
	for _, c := range []struct {
		service    Service
		text, want string
	}{
		{Service{}, `{"rows": ["S.*"]}`, `"cost":2,`},
		{Service{}, `{"map": "hall"}`, "map: no maps are loaded"},
		{Service{}, `{"rows": ["S"], "keepout": "door"}`, "keepout: no maps are loaded"},
		{Service{MaxCells: 2}, `{"rows": ["S.*"]}`, "limit"},
		{named, `{"map": "hall", "keepout": "door"}`, `"cost":4,`},
		{named, `{"map": "hall", "keepout": "none"}`, "[the keep-out mask none blocks nothing"},
		{named, `{"map": "hall", "id": 1}`, "id: unknown field"},
		{jobs, `{"id": "a", "keepout": "door"}`, `"a" {"status":"optimal","cost":8,`},
		{jobs, `{"costs": {"~": 2}}`, "[in: costs: no open cell"},
		{jobs, `{"id": 7, "moves": 5}`, "7  in, line 3: moves: 5 is not"},
		{jobs, `{"rows": ["S"]}`, "a job cannot have a map"},
	} {
		var warnings []string
		request := Request{Name: "in", Line: 3, Warn: func(w string) { warnings = append(warnings, w) }}
		reply, err := c.service.Solve(t.Context(), request, []byte(c.text))
		if got := fmt.Sprintf("%s %s %v %v", reply.ID, reply.JSON, err, warnings); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s; want %s", c.text, got, c.want)
		}
	}
}

func TestTheCallerCanRefuse(t *testing.T) {
	refused := errors.New("refused")
	for _, request := range []Request{
		{Admit: func(*Map, gridtour.Problem) error { return refused }},
		{Review: func(gridtour.Result, error) error { return refused }},
	} {
		reply, err := new(Service).Solve(t.Context(), request, []byte(`{"rows": ["S*"]}`))
		if !errors.Is(err, refused) || reply.JSON != nil {
			t.Errorf("got %s, %v", reply.JSON, err)
		}
	}
}
