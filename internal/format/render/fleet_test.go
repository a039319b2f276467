package render

import (
	"io"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/problemfile"
)

func fleetScene(t *testing.T, text string) Scene {
	t.Helper()
	problem, _, err := problemfile.Parse("p.json", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := gridtour.Solve(t.Context(), problem, gridtour.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Scene{Problem: problem, Result: result}
}

const twoRobots = `{"rows": [".......", "#######", "......."], "range": 3, "depots": [{"at": [2, 2], "service": 4}],
	"vehicles": [{"name": "<A>", "start": [0, 0]}, {"name": "B", "start": [0, 2], "end": [5, 2]}, {"start": [6, 0], "range": 0}],
	"stops": [{"at": [3, 0], "window": [9, 20]}, [4, 2]]}`

func TestAPictureShowsEveryVehicle(t *testing.T) {
	scene := fleetScene(t, twoRobots)
	var svg strings.Builder
	if err := SVG(&svg, scene); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"vehicle &lt;A&gt;", "vehicle B", "#0b6fd6", "#e11d62", ">D<", "waiting", "at a depot", "2 vehicles"} {
		if !strings.Contains(svg.String(), want) {
			t.Errorf("the picture lacks %s", want)
		}
	}
	if err := PNG(io.Discard, scene); err != nil {
		t.Error(err)
	}
	scene.Result.Routes[1].Visits[0].Depot = new(1)
	if SVG(io.Discard, scene) == nil {
		t.Error("a depot that is not the problem's was drawn")
	}
}

func TestATerminalTellsVehiclesApartWithoutColour(t *testing.T) {
	got, _ := Terminal(fleetScene(t, twoRobots), 80, 20, false)
	want := "S─→───a1· · S\n██████████████\nS─→─D───b1E ·\nA stop's letter is its route: a is the first vehicle below\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
