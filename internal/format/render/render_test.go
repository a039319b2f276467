package render

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestNamesStayText(t *testing.T) {
	s := solved(t, gridtour.Problem{
		Grid:  oracle.Draw(".......", "......."),
		Stops: []gridtour.Stop{{Name: "<b>&", At: xy(2, 0)}, {Name: "x", At: xy(5, 1)}},
	})
	s.Problem.Stops[1].Name, s.Title = "a\x1b[2J\xff\x00\uffff\u202e", "</svg>\n\x07"
	file := encoded(t, SVG, s)
	if !bytes.Contains(file, []byte(">&lt;b&gt;&amp;</text>")) {
		t.Error("the name is not escaped in a text element")
	}
	wantWords(t, file, "<b>&", "a�[2J����", "</svg> �")
	encoded(t, PNG, s)
}

func TestLegendListsWhatIsPresent(t *testing.T) {
	plain := solved(t, gridtour.Problem{Grid: oracle.Draw("...."), Stops: []gridtour.Stop{{At: xy(3, 0)}}})
	wantWords(t, encoded(t, SVG, plain), "Optimal route · cost 3 · 1 stop", "|1, E", "!wall", "!one way", "!skipped",
		"!bound", "!within")

	full := solved(t, gridtour.Problem{
		Grid:  oracle.Draw(".>>..~..#.", "....#...##", ".........."),
		Rules: grid.Rules{Costs: map[grid.Terrain]int{'~': 5, '%': 9}},
		Stops: []gridtour.Stop{
			{Name: "near", At: xy(3, 0), Within: 1},
			{Name: "either", AnyOf: []grid.Point{xy(6, 0), xy(9, 2)}},
			{Name: "moved", At: xy(4, 1)},
			{Name: "shut", At: xy(9, 0)},
		},
		Before: [][2]string{{"near", "either"}}, Ordered: true, Return: true, SkipUnreachable: true, Snap: 1,
	})
	wantWords(t, encoded(t, SVG, full), "start and end", "wall", "one way", "cost 5", "!cost 9", "served from within",
		"other place", "snapped", "must come before", "1 skipped", "shut")
}

func TestCaptions(t *testing.T) {
	s := solved(t, gridtour.Problem{Grid: oracle.Draw(".#."), Stops: []gridtour.Stop{{Name: "shut", At: xy(2, 0)}}})
	wantWords(t, encoded(t, SVG, s), "No route (infeasible)", "|shut|", "!blue to red")
	s.Result = gridtour.Result{Status: gridtour.Feasible, Cost: 2000, LowerBound: 1950, Gap: 0.025}
	wantWords(t, encoded(t, SVG, s), "cost 2,000", "lower bound 1,950", "gap 2.5%")
}

func TestStopsThatShareACellAreAllTold(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw(".......", "......."), Ordered: true, Return: true}
	for i := range 16 {
		p.Stops = append(p.Stops, gridtour.Stop{Name: fmt.Sprintf("item%c", 'a'+i), At: xy(float64(3+3*(i%2)), 1)})
	}
	file := encoded(t, SVG, solved(t, p))
	wantWords(t, file, "8 stops", "Cell 3,1: 1, 3, 5, 7, 9, 11, 13, 15")
	for _, stop := range p.Stops {
		wantWords(t, file, stop.Name)
	}
	p.Stops = []gridtour.Stop{
		{Name: "home"}, {Name: "a", At: xy(4, 0)}, {Name: "b", At: xy(4, 0)}, {Name: "c", At: xy(4, 0)},
	}
	wantWords(t, encoded(t, SVG, solved(t, p)), "S, 1", "2–4", "3:\u00a0b")
}

func TestPassesBothWaysKeepToTheRight(t *testing.T) {
	s := solved(t, gridtour.Problem{
		Grid: oracle.Draw(".....", "..#.."), Stops: []gridtour.Stop{{At: xy(4, 0)}}, Return: true,
	})
	p := photograph(t, encoded(t, PNG, s), &s)
	p.want(t, 2, 1, point{}, wallTone)
	p.want(t, 1, 1, point{}, floorTone)
	p.want(t, 0, 0, point{-11, 0}, startTone)
	out, back := p.toneAt(1, 0, point{0, 5}), p.toneAt(1, 0, point{0, -6})
	if uint8(out) < 0xc0 || out>>16 > 0x60 || back>>16 < 0xb0 || uint8(back>>8) > 0x40 {
		t.Errorf("the way out is %06x and the way back %06x, want blue and red", out, back)
	}
}

func TestRobotMap(t *testing.T) {
	frame := grid.Frame{Resolution: 0.1}
	g, _ := generated(t, 200, 40, func(c grid.Cell) grid.Terrain {
		switch {
		case c.X >= 60:
			return grid.Unknown
		case c.X == 30 && c.Y < 10:
			return grid.Wall
		}
		return grid.Floor
	}).WithFrame(frame)
	mask, _ := generated(t, 200, 40, func(c grid.Cell) grid.Terrain {
		if c.X == 10 && c.Y == 5 {
			return grid.Wall
		}
		return grid.Floor
	}).WithFrame(frame)
	s := solved(t, gridtour.Problem{
		Grid: g, KeepOut: mask, Radius: 0.2, Start: xy(0.55, 0.55), Stops: []gridtour.Stop{{At: xy(2.05, 0.55)}},
	})
	wantWords(t, encoded(t, SVG, s), "cost 1.5 m", "clearance 0.2 m", "keep-out zone", "unknown", "|0.5 m|")
	p := photograph(t, encoded(t, PNG, s), &s)
	for x, want := range map[int]tone{10: keepOutTone, 12: clearanceTone, 13: floorTone, 30: wallTone, 61: unknownTone} {
		p.want(t, x, 5, point{}, want)
	}
	if p.window.Dx() > 70 {
		t.Errorf("the unknown padding is not cropped: %v", p.window)
	}
}

func TestLargeMapIsBoundedAndKeepsThinWalls(t *testing.T) {
	s := Scene{Problem: gridtour.Problem{Grid: generated(t, 16384, 300, func(c grid.Cell) grid.Terrain {
		if c.X%997 == 500 {
			return grid.Wall
		}
		return grid.Floor
	})}}
	p := photograph(t, encoded(t, PNG, s), &s)
	if width := p.Bounds().Dx(); width > longestSide+2*margin {
		t.Errorf("the picture is %d pixels wide", width)
	}
	for x := 500; x < 16384; x += 997 {
		if got := p.toneAt(x, 200, point{}); got>>16 > 0xa0 {
			t.Errorf("the wall at column %d is %06x", x, got)
		}
	}
	if size := len(encoded(t, SVG, s)); size > 10_000 {
		t.Errorf("the SVG file has %d bytes", size)
	}
}

func TestDetailGivesWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	g := generated(t, 500, 500, func(grid.Cell) grid.Terrain {
		return oracle.Pick(random, grid.Wall, grid.Floor, grid.Floor)
	})
	for _, test := range []struct{ stops, names, leastTexts, mostTexts int }{
		{50, 50, 100, 160}, {300, 0, 300, 360}, {10_000, 0, 20, 90},
	} {
		s := Scene{Problem: gridtour.Problem{Grid: g}, Result: gridtour.Result{Status: gridtour.Feasible}}
		for i, cell := range oracle.FreeCells(random, g, test.stops) {
			s.Problem.Stops = append(s.Problem.Stops, gridtour.Stop{Name: fmt.Sprint("bin", i), At: g.Centre(cell)})
			s.Result.Visits = append(s.Result.Visits, gridtour.Visit{Stop: i, Cell: cell})
		}
		file := encoded(t, SVG, s)
		all := texts(t, file)
		if names := strings.Count(strings.Join(all, "|"), "bin"); names != test.names || len(all) < test.leastTexts ||
			len(all) > test.mostTexts || len(file) > 600_000 {
			t.Errorf("%d stops give %d names, %d texts and %d bytes", test.stops, names, len(all), len(file))
		}
	}
}

func TestRandomScenesAreWellFormed(t *testing.T) {
	oracle.Trials(t, 40, func(random *rand.Rand) {
		g := oracle.Map(random, 1+random.IntN(12), 1+random.IntN(12), "<>^v~")
		cells := oracle.FreeCells(random, g, 1+random.IntN(7))
		p := gridtour.Problem{Grid: g, Rules: oracle.Moves(random), Start: g.Centre(cells[0]), Ordered: true}
		p.Return, p.SkipUnreachable = random.IntN(2) == 0, random.IntN(2) == 0
		for _, cell := range cells[1:] {
			p.Stops = append(p.Stops, gridtour.Stop{At: g.Centre(cell), Within: oracle.Pick(random, 0, 0, 0, 1.5, 1e9)})
		}
		s := solved(t, p)
		file := encoded(t, SVG, s)
		texts(t, file)
		if !bytes.Equal(file, encoded(t, SVG, s)) {
			t.Error("the same scene gives different bytes")
		}
		if _, fits := Terminal(s, 12, 12, true); !fits {
			t.Error("the map does not fit the terminal")
		}
	})
}

func TestHeat(t *testing.T) {
	row := []grid.Cell{{X: 0}, {X: 1}, {X: 2}, {X: 3}}
	h := Heat{
		Problem: gridtour.Problem{Grid: generated(t, 5, 1, allFloor)}, Paths: [][]grid.Cell{row, row[:3], row[:3], nil},
	}
	wantWords(t, encoded(t, HeatSVG, h), "4 trips · 7 steps", "1 pass|", "3 passes", "!2 passes")
	p := photograph(t, encoded(t, HeatPNG, h), &h)
	p.want(t, 2, 0, point{}, heatTone(1))
	p.want(t, 3, 0, point{}, heatTone(1.0/6))
	p.want(t, 4, 0, point{}, floorTone)
	h.Paths = nil
	wantWords(t, encoded(t, HeatSVG, h), "0 trips", "!pass")
	for _, most := range []int32{1, 2, 7, 8, 300, 2_000_000_000} {
		if tops := bandTops(most); len(tops) > heatSteps || tops[len(tops)-1] != most || !slices.IsSorted(tops) {
			t.Errorf("the bands up to %d end at %v", most, tops)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestErrors(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw("..")}
	for _, encode := range []func(io.Writer, Scene) error{SVG, PNG} {
		if err := encode(fullDisk{}, Scene{Problem: p}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("a failed write gives %v", err)
		}
		for _, bad := range []Scene{
			{},
			{Problem: p, Result: gridtour.Result{Path: []grid.Cell{{X: 2}}}},
			{Problem: p, Result: gridtour.Result{Visits: []gridtour.Visit{{}}}},
			{Problem: p, Result: gridtour.Result{Skipped: []gridtour.Skip{{}}}},
		} {
			if encode(io.Discard, bad) == nil {
				t.Errorf("%+v is drawn", bad)
			}
		}
	}
}
