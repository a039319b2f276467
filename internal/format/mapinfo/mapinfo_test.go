package mapinfo

import (
	"encoding/json"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/mapfile"
)

func TestDescribeATextMap(t *testing.T) {
	m, err := mapfile.FromRows([]string{"S~#", "##*"}, mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"format":"text","width":3,"height":2,"units":"cells","extent":[[0,0],[2,1]],"moves":4,"free":3,"occupied":3,"unknown":0,` +
		`"terrains":{"~":1},"usable":3,"areas":2,"largest_area":2,"start":[0,0],"stops":1}`
	if got, _ := json.Marshal(Describe(m, gridtour.Problem{})); string(got) != want {
		t.Errorf("got %s", got)
	}
	if info := Describe(m, gridtour.Problem{Rules: grid.Rules{Moves: 8, Corners: grid.Squeeze}}); info.Areas != 1 {
		t.Errorf("squeezing leaves %d areas", info.Areas)
	}
}

func TestCountsAreAsReadAndUsableFollowsTheProblem(t *testing.T) {
	m, err := mapfile.Parse("m.pgm", []byte("P2 6 1 255  0 254 254 205 254 254"), mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m.Grid, _ = m.Grid.WithFrame(grid.Frame{Resolution: 0.5})
	for _, c := range []struct {
		problem       gridtour.Problem
		usable, areas int
	}{
		{gridtour.Problem{}, 4, 2}, {gridtour.Problem{Radius: 0.5}, 3, 2}, {gridtour.Problem{UnknownFree: true}, 5, 1},
		{gridtour.Problem{Radius: 9}, 0, 0},
	} {
		info := Describe(m, c.problem)
		if info.Units != "metres" || info.Free != 4 || info.Occupied != 1 || info.Unknown != 1 || info.Usable != c.usable ||
			info.Areas != c.areas {
			t.Errorf("%+v: got %+v", c.problem, info)
		}
	}
}
