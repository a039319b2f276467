package problemspec

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

const everyField = `{"map": "m.yaml", "start": [1, 2], "end": [3, 4], "return": true, "ordered": true, "any_order": true,
	"stops": [[5, 6], {"name": 7, "at": [7, 8], "within": 1}, {"name": "c", "any_of": [[9, 9]]}], "before": [["c", 7]],
	"moves": 8, "corners": "cut", "diagonal_cost": 1.5, "costs": {"é": 3, "=": 0.5}, "fewest_turns": true, "skip_unreachable": true,
	"radius": 0.2, "unknown": "free", "keepout": "k.yaml", "snap": 0.3, "vehicles": [{"name": "cart", "count": 2, "start": [1, 0], "end": [0, 1], "return": false, "capacity": 1}],
	"capacity": [4, 5], "range": 0, "max_cost": 9, "window": ["14:30", null], "speed": 2, "fixed_cost": 3,
	"depots": [[2, 0], {"name": "dock", "at": [0, 2], "service": "0:05"}], "objective": "longest",
	"shipments": [{"from": 7, "to": "c", "load": 2}], "walls": "1", "free": "0",
	"blocked": [[2, 2]], "speed_mask": "s.yaml", "wall_cost": 4, "wall_distance": 1.5, "wall_layers": ["a", "b"],
	"any_start": false, "heading": 90, "end_heading": -45, "size": 2, "any_angle": true, "turn_cost": 3, "keys": true,
	"links": [{"from": [0, 0], "to": [1, 1], "cost": 2, "one_way": true}], "doors": [{"key": "c", "cells": [[1, 1]]}],
	"cover": 3, "cover_share": 0.9, "cover_area": ["hall"]}`

func spec(t *testing.T, text string) Spec {
	t.Helper()
	s, err := Parse("p.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryFieldIsReadAndLaidOver(t *testing.T) {
	want := Spec{MapName: "m.yaml", Masks: [...]Mask{{Name: "k.yaml"}, {Name: "s.yaml"}}, AnyOrder: true, Given: (1<<len(Names) - 1) &^ (Rows | Floors), Keys: true, Problem: gridtour.Problem{
		Start: grid.Point{X: 1, Y: 2}, End: &grid.Point{X: 3, Y: 4}, Return: true, Ordered: true,
		Before: [][2]string{{"c", "7"}},
		Stops: []gridtour.Stop{
			{At: grid.Point{X: 5, Y: 6}}, {Name: "7", At: grid.Point{X: 7, Y: 8}, Within: 1},
			{Name: "c", AnyOf: []grid.Point{{X: 9, Y: 9}}},
		},
		Rules: grid.Rules{
			Moves: 8, Corners: grid.Cut, DiagonalCost: 1.5,
			Costs: map[grid.Terrain]int{'é': 3}, Prices: map[grid.Terrain]float64{'=': 0.5},
		},
		Blocked: []grid.Point{{X: 2, Y: 2}}, WallCost: 4, WallDistance: 1.5,
		Heading: new(90.0), EndHeading: new(-45.0), Size: 2, AnyAngle: true, TurnCost: 3,
		Links:       []gridtour.Link{{To: grid.Point{X: 1, Y: 1}, Cost: 2, OneWay: true}},
		Doors:       []gridtour.Door{{Key: "c", Cells: []grid.Point{{X: 1, Y: 1}}}},
		FewestTurns: true, SkipUnreachable: true, Radius: 0.2, UnknownFree: true, Snap: 0.3,
		Limits: gridtour.Limits{
			Capacity: gridtour.Load{4, 5}, Range: new(0.0), MaxCost: new(9.0), Speed: 2, FixedCost: new(3.0),
			Window: &gridtour.Window{Opens: 52200, Closes: math.Inf(1)},
		},
		Vehicles: []gridtour.Vehicle{{
			Name: "cart", Count: 2, Start: &grid.Point{X: 1}, End: &grid.Point{Y: 1}, Return: new(false),
			Limits: gridtour.Limits{Capacity: gridtour.Load{1}},
		}},
		Depots:    []gridtour.Depot{{At: grid.Point{X: 2}}, {Name: "dock", At: grid.Point{Y: 2}, Service: 300}},
		Shipments: []gridtour.Shipment{{From: "7", To: "c", Load: gridtour.Load{2}}}, Objective: gridtour.Longest,
	}, Walls: "1", Free: "0", WallLayers: []string{"a", "b"}, Clock: true, Sweep: Sweep{Width: 3, Share: 0.9, Rooms: []string{"hall"}}}
	got, none := spec(t, everyField), Spec{}
	for _, s := range []Spec{got, got.Over(none), none.Over(got)} {
		if !reflect.DeepEqual(s, want) {
			t.Errorf("got %+v", s)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`{"retrun": true}`:             `retrun: unknown field; did you mean "return"?`,
		`{"colour": 1}`:                "the fields are map, rows",
		`{"map": "m", "rows": []}`:     "not both",
		`{"vehicles": 0}`:              "vehicles: 0 is not a count",
		`{"vehicles": [{"rang": 1}]}`:  `vehicles[0].rang: unknown field; did you mean "range"?`,
		`{"speed": 0}`:                 "not a speed",
		`{"window": [0, "25"]}`:        `window[1]: "25" is not a time`,
		`{"depots": [{"name": "a"}]}`:  "a depot needs at",
		`{"shipments": [{"to": "a"}]}`: "a shipment needs",
		`{"moves": 0}`:                 "0 is not 4 or 8",
		`{"costs": {"ab": 1}}`:         "not one character",
		`{"unknown": "open"}`:          "not blocked or free",
		`{"stops": [{"name": "a"}]}`:   "stops[0]: a stop needs either at or any_of",
		`{"stops": [{"any_of": []}]}`:  "stops[0].any_of: the list is empty",
		`{"before": [["a", true]]}`:    "before[0][1]: expected a name",
	} {
		if _, err := Parse("p.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", text, err, want)
		}
	}
}

func TestCostsAreLaidOverOneByOne(t *testing.T) {
	base, top := spec(t, `{"costs": {"a": 1, "b": 2}}`), spec(t, `{"costs": {"b": 3}}`)
	if got := fmt.Sprint(top.Over(base).Rules.Costs, base.Rules.Costs); got != "map[97:1 98:3] map[97:1 98:2]" {
		t.Errorf("got %s", got)
	}
}

func TestFieldsReplaceWhatTheMapDraws(t *testing.T) {
	m, err := mapfile.FromRows([]string{"S12E"}, mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`{}`:                                   "0,0 3,0 2 [[1 2]]",
		`{"return": true, "any_order": true}`:  "0,0 <nil> 2 []",
		`{"start": [1, 0], "stops": [[0, 0]]}`: "1,0 3,0 1 []",
	} {
		s := spec(t, text)
		if p, err := s.On(m); fmt.Sprint(p.Start, p.End, len(p.Stops), p.Before) != want || err != nil {
			t.Errorf("%s: got %+v, %v", text, p, err)
		}
	}
}

func TestLooks(t *testing.T) {
	for text, want := range map[string]bool{
		"\uFEFF \n{\"a": true, "\xFF\xFE{\x00}\x00": true, "{..S": false, "S.*": false, "": false,
	} {
		if Looks([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everyField))
	f.Add([]byte(`{"rows": ["S\u002e*"], "end": null}`))
	m, _ := mapfile.FromRows([]string{"S12E"}, mapfile.Options{})
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse("p.json", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "p.json") {
				t.Errorf("the error %q does not name the file", err)
			}
			return
		}
		if text, _ := textio.Decode("p.json", data); !json.Valid(text) {
			t.Error("invalid JSON is accepted")
		}
		if p, err := s.On(m); err == nil {
			_ = p.Validate() // any verdict will do, but not a panic
		}
	})
}
