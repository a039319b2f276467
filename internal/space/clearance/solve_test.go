package clearance_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// room has cells of half a metre, and ? for unknown.
func room(rows ...string) *grid.Grid {
	g, _ := grid.New(len(rows[0]), len(rows), func(c grid.Cell) grid.Terrain {
		if rows[c.Y][c.X] == '?' {
			return grid.Unknown
		}
		return grid.Terrain(rows[c.Y][c.X])
	})
	g, _ = g.WithFrame(grid.Frame{Resolution: 0.5})
	return g
}

// across plans from the bottom left cell to a stop in the fifth.
func across(t *testing.T, p gridtour.Problem) gridtour.Result {
	t.Helper()
	p.Start, p.Stops = grid.Point{X: 0.25, Y: 0.25}, []gridtour.Stop{{Name: "a", At: grid.Point{X: 2.25, Y: 0.25}}}
	result, err := gridtour.Solve(t.Context(), p, gridtour.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAFailureSaysWhatIsInTheWay(t *testing.T) {
	for want, problem := range map[string]gridtour.Problem{
		`stop "a" at 2.25,0.25 is on a wall; the nearest usable cell is 0.5 m away, at 1.75,0.25`: {Grid: room("....#")},
		"no usable cell that the route can go to lies in sight":                                   {Grid: room("..#.?#")},
		"is on an unknown cell; the nearest usable cell is 1 m away":                              {Grid: room("...??")},
		"is in a keepout zone":                   {Grid: room("....."), KeepOut: room("....#")},
		"is within the radius (0.5 m) of a wall": {Grid: room(".....#"), Radius: 0.5},
		"which is beyond the snap distance":      {Grid: room("...##"), Snap: 0.99},
		"the map has no usable cell at all":      {Grid: room("....#"), Radius: 5},
		"too narrow for the radius (0.5 m)":      {Grid: room("..#..", "....."), Radius: 0.5},
		"keepout zones shut it off":              {Grid: room("....."), KeepOut: room("..#"), Radius: 0.1},
		"unknown cells shut it off":              {Grid: room("..?.."), KeepOut: room("."), Radius: 0.1},
		"runs against one-way cells":             {Grid: room("..<..")},
		"walls shut it off":                      {Grid: room(".?#.."), Radius: 0.1},
	} {
		if result := across(t, problem); result.Status != gridtour.Infeasible || !strings.Contains(result.Reason, want) {
			t.Errorf("got %s, %q; want %q", result.Status, result.Reason, want)
		}
	}
}

func TestSnapMovesWhatIsBlockedAndSaysSo(t *testing.T) {
	result := across(t, gridtour.Problem{Grid: room("#..##"), Snap: 1, Return: true})
	want := []gridtour.Snap{
		{What: "start", From: grid.Point{X: 0.25, Y: 0.25}, To: grid.Point{X: 0.75, Y: 0.25}, Distance: 0.5},
		{What: "stop", Name: "a", From: grid.Point{X: 2.25, Y: 0.25}, To: grid.Point{X: 1.25, Y: 0.25}, Distance: 1},
	}
	if result.Cost != 1 || !slices.Equal(result.Snapped, want) {
		t.Errorf("got cost %v and %v", result.Cost, result.Snapped)
	}
}
