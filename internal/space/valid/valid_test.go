package valid

import (
	"testing"

	"github.com/gridtour/gridtour/grid"
)

func TestFaultsKnowTheirPlace(t *testing.T) {
	g, err := grid.New(2, 2, func(grid.Cell) grid.Terrain { return grid.Floor })
	if err != nil {
		t.Fatal(err)
	}
	stops := []Stop{{Name: "2"}, {AnyOf: []grid.Point{{}, {X: 2}}}}
	p := Problem{Grid: g, Stops: len(stops), Stop: func(i int) Stop { return stops[i] }}
	_, repeated := p.Names()
	for _, c := range []struct {
		fault      *Fault
		field, top string
		index      int
	}{
		{p.Fields(), "stops[1].any_of", "stops", 1},
		{repeated, "stops[1].name", "stops", 1},
		{Faultf("", "unknown").InItem("before", 0), "before[0]", "before", 0},
		{Position("bin", g, grid.Point{X: 0.5}), "bin", "bin", -1},
		{rules(grid.Rules{Moves: 5}), "moves", "moves", -1},
		{Options(2, 0), "gap", "gap", -1},
	} {
		if top, index := c.fault.Place(); c.fault.Field != c.field || top != c.top || index != c.index {
			t.Errorf("got %+v; want %s", c.fault, c.field)
		}
	}
	p.Stops = 1
	if fault := p.Fields(); fault != nil {
		t.Errorf("fields that lack only a start: %+v", fault)
	}
}
