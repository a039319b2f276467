package floorplan

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/mapfile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// building makes the bins of a regular warehouse, with holes and errors of measuring, and the side that each is on.
func building(random *rand.Rand) (bins []Bin, sides []grid.Point, crossAisles int) {
	a, between := axes{random.IntN(2) == 0}, func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	aisle, back, bay := between(2.5, 4), between(0.8, 1.8), between(0.6, 2)
	noise, origin := 0.02*float64(random.IntN(2)), between(-50, 50)
	crossAisles = random.IntN(3)
	for row := range 2 * (2 + random.IntN(5)) {
		across := origin + float64((row+1)/2)*aisle + float64(row/2)*back
		for k := range 8 * (crossAisles + 1) {
			if row > 1 && random.IntN(10) == 0 {
				continue
			}
			at := a.join(across+between(-noise, noise), float64(k)*bay+float64(k/8)*3+between(-noise, noise))
			bins = append(bins, Bin{Name: fmt.Sprintf("R%d-%d", row, k), At: at})
			sides = append(sides, a.join(float64(1-2*(row%2)), 0))
		}
	}
	return bins, sides, crossAisles
}

func TestRegularWarehousesAreRecovered(t *testing.T) {
	for seed := range uint64(80) {
		bins, sides, crossAisles := building(rand.New(rand.NewPCG(seed, 0)))
		p := must(Draw(bins, Options{OneWay: seed%2 == 0}))
		m := must(p.Map())
		if got := len(survey(bins, Options{}).crossings); got != crossAisles || p.Doubts != nil {
			t.Fatalf("seed %d: %d cross aisles, not %d; %q", seed, got, crossAisles, p.Doubts)
		}
		problem := must(m.Problem(nil))
		problem.Return, problem.Ordered = true, true
		for i, b := range bins {
			for _, side := range Sides {
				if m.Grid.Free(side.Of(p.Cells[i])) != (side.Direction == sides[i]) {
					t.Fatalf("seed %d: %s is wrong to the %s\n%s", seed, b.Name, side.Compass, p.Text())
				}
			}
			if at := p.Position(i); max(math.Abs(at.X-b.At.X), math.Abs(at.Y-b.At.Y)) > m.Grid.CellSize()/2+0.05 {
				t.Fatalf("seed %d: %s is moved from %v to %v", seed, b.Name, b.At, at)
			}
			if i%7 == 0 {
				problem.Stops = append(problem.Stops, gridtour.Stop{At: p.Position(i), Within: m.Grid.CellSize()})
			}
		}
		if result := must(gridtour.Solve(t.Context(), problem, gridtour.Options{Threads: 1})); !result.HasRoute() {
			t.Fatalf("seed %d: %s\n%s", seed, result.Reason, p.Text())
		}
	}
}

func TestScatteredBinsAreDrawnWithAnAisleOrRefused(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 1))
		bins, step := make([]Bin, 1+random.IntN(30)), []float64{0.01, 0.3, 1, 40}[seed%4]
		for i := range bins {
			bins[i].At = grid.Point{X: step * float64(random.IntN(30)), Y: step * float64(random.IntN(30))}
		}
		p, err := Draw(bins, Options{OneWay: true, MaxCells: 100_000})
		if err != nil {
			if !strings.Contains(err.Error(), "the limit is 100000") {
				t.Fatalf("seed %d: %v", seed, err)
			}
			continue
		}
		if strings.Contains(fmt.Sprint(p.Doubts), "no aisle") {
			t.Fatalf("seed %d: %q\n%s", seed, p.Doubts, p.Text())
		}
		m := must(p.Map())
		problem := must(m.Problem(nil))
		problem.Return, problem.Ordered = true, true
		for i := range bins {
			problem.Stops = append(problem.Stops, gridtour.Stop{At: p.Position(i), Within: m.Grid.CellSize()})
		}
		if result := must(gridtour.Solve(t.Context(), problem, gridtour.Options{Threads: 1})); !result.HasRoute() {
			t.Fatalf("seed %d: %s\n%s", seed, result.Reason, p.Text())
		}
	}
}

func TestCountsGiveTrueWidths(t *testing.T) {
	racks := Racks{Aisles: 2, Bays: 4, CrossAisles: 1, AisleWidth: 2, BayWidth: 1, RackDepth: 1}
	p := must(racks.Draw(Options{OneWay: true}))
	want := `gridtour scale: cell 1 m / top left -1 11
##########
#........#
#........#
##^^##vv##
##^^##vv##
#........#
#........#
##^^##vv##
##^^##vv##
#........#
#S.......#
##########
`
	if string(p.Text()) != want {
		t.Errorf("got\n%s", p.Text())
	}
}

func TestOptionsOverruleGuesses(t *testing.T) {
	var bins []Bin
	for _, x := range []float64{0, 3, 4, 7} {
		for _, y := range []float64{0, 1, 2, 6, 7} {
			bins = append(bins, Bin{At: grid.Point{X: x, Y: y}})
		}
	}
	for want, o := range map[string]Options{
		"Rows that are 1 m apart stand back to back": {Along: "y"}, "y = 4 ": {Along: "y"}, "5 rows along x": {Along: "x"},
		"No rows stand back": {Along: "y", MinAisle: 1}, "none between": {Along: "y", MinCrossAisle: 5},
		"cell_size: cells of 2 m would close an aisle": {CellSize: 2}, "is in a rack": {Start: &grid.Point{X: 3, Y: 1}},
	} {
		p, err := Draw(bins, o)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(p.Assumed)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v: got %s; want %q", o, got, want)
		}
	}
}

func TestSpreadsheetsReadBackAsDrawn(t *testing.T) {
	names := []string{"007", "7", "S", "1.0", "=1+1", "Büro 1", `a"b`, "12", "-A1", "1e5"}
	var bins []Bin
	for i := range 240 {
		at := grid.Point{X: float64(3 * (i % 2)), Y: float64(i / 2)}
		if i < len(names) {
			bins = append(bins, Bin{Name: names[i], At: at, Sides: []grid.Point{{X: 1}}[:i%3/2]})
		} else {
			bins = append(bins, Bin{Name: fmt.Sprint("a", i), At: at}, Bin{Name: fmt.Sprint("b", i), At: at})
		}
	}
	p := must(Draw(bins, Options{OneWay: true}))
	drawn := must(p.Map())
	for name, write := range map[string]func(io.Writer) error{"f.csv": p.WriteCSV, "f.xlsx": p.WriteXLSX} {
		var data bytes.Buffer
		must(0, write(&data))
		m := must(mapfile.Parse(name, data.Bytes(), mapfile.Options{}))
		cells := map[string]grid.Cell{}
		for _, label := range m.Labels {
			for _, b := range ParseLabel(label.Text) {
				cells[b.Name] = label.Cell
			}
		}
		for i, b := range bins {
			if cells[b.Name] != p.Cells[i] {
				t.Errorf("%s: %q is in %v, not %v", name, b.Name, cells[b.Name], p.Cells[i])
			}
		}
		differs := func(c grid.Cell) bool {
			return slices.ContainsFunc(Sides[:], func(s Side) bool { return m.Grid.At(s.Of(c)) != drawn.Grid.At(s.Of(c)) })
		}
		if slices.ContainsFunc(p.Cells, differs) || *m.Start != *drawn.Start || m.Warnings != nil || len(cells) != len(bins) {
			t.Errorf("%s reads as another floor; %q", name, m.Warnings)
		}
	}
}
