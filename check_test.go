package gridtour_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func at(x, y float64) grid.Point { return grid.Point{X: x, Y: y} }

func corridor() gridtour.Problem {
	return gridtour.Problem{
		Grid: oracle.Draw("....#.", "#..##."), Rules: grid.Rules{Moves: 8}, SkipUnreachable: true,
		Stops: []gridtour.Stop{{Name: "a", At: at(2, 1)}, {Name: "b", At: at(3, 0)}, {Name: "far", At: at(5, 0)}},
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	type (
		P = gridtour.Problem
		R = gridtour.Result
	)
	for want, spoil := range map[string]func(*P, *R){
		"holds no route":           func(_ *P, r *R) { r.Status = gridtour.Timeout },
		"has no path":              func(_ *P, r *R) { r.Path = nil },
		"not at the start":         func(p *P, _ *R) { p.Start = at(1, 0) },
		"is outside the map":       func(_ *P, r *R) { r.Path[1].Y = -1 },
		"is on a wall":             func(p *P, _ *R) { p.Grid = oracle.Draw(".#..#.", "#..##.") },
		"a neighbouring cell":      func(_ *P, r *R) { r.Path = append(r.Path[:1], r.Path[2:]...) },
		"has 4 moves":              func(p *P, _ *R) { p.Rules.Moves = 4 },
		"a blocked corner":         func(p *P, _ *R) { p.Grid = oracle.Draw("....#.", "##.##.") },
		"against a one-way":        func(p *P, _ *R) { p.Grid = oracle.Draw(".<..#.", "#..##.") },
		"within the radius":        func(p *P, _ *R) { p.Radius = 1 },
		"stop index 7":             func(_ *P, r *R) { r.Visits[0].Stop = 7 },
		"names its stop":           func(_ *P, r *R) { r.Visits[0].Name = "b" },
		"served twice":             func(_ *P, r *R) { r.Visits = append(r.Visits, r.Visits[1]) },
		"is not there then":        func(_ *P, r *R) { r.Visits[0].Step = 99 },
		"listed ahead":             func(_ *P, r *R) { r.Visits[0], r.Visits[1] = r.Visits[1], r.Visits[0] },
		"cannot be served from":    func(p *P, _ *R) { p.Stops[0].At = at(1, 1) },
		"the path so far":          func(p *P, _ *R) { p.Rules.Costs = map[grid.Terrain]int{'.': 2} },
		"not set skip_unreachable": func(p *P, _ *R) { p.SkipUnreachable = false },
		"it can be reached":        func(p *P, _ *R) { p.Stops[2].At = at(1, 1) },
		`"far" is not served`:      func(_ *P, r *R) { r.Skipped = nil },
		`"b" must be served`:       func(p *P, _ *R) { p.Before = [][2]string{{"far", "a"}, {"b", "far"}} },
		"finishes at cell":         func(p *P, _ *R) { p.Return = true },
		"the path goes on":         func(_ *P, r *R) { r.Path = append(r.Path, grid.Cell{X: 2}) },
		"but the path costs":       func(_ *P, r *R) { r.Cost = math.NaN() },
		"steps and turns":          func(_ *P, r *R) { r.Turns++ },
		"is above the cost":        func(_ *P, r *R) { r.LowerBound++ },
		"the status is optimal":    func(_ *P, r *R) { r.LowerBound-- },
		"the gap":                  func(_ *P, r *R) { r.Gap = 0.5 },
		"the waypoints are not":    func(_ *P, r *R) { r.Waypoints = r.Waypoints[1:] },
	} {
		p := corridor()
		r := solved(t, p, gridtour.Options{})
		spoil(&p, &r)
		if fault, ok := errors.AsType[*gridtour.FaultError](gridtour.Check(p, r)); !ok ||
			!strings.Contains(fault.Cause, want) {
			t.Errorf("wanted a fault with %q, got %v", want, fault)
		}
	}
}

func TestBadProblemsNameTheirField(t *testing.T) {
	type P = gridtour.Problem
	for want, spoil := range map[string]func(*P){
		"map: the problem has no map":                  func(p *P) { p.Grid = nil },
		"map: the problem has no":                      func(p *P) { p.Grid = new(grid.Grid) },
		"start: there is no start":                     func(p *P) { p.Start.X = math.NaN() },
		"end: a route cannot have both":                func(p *P) { p.End, p.Return = &p.Start, true },
		"start: 6,0 is outside the map, which spans x": func(p *P) { p.Start.X = 6 },
		"start: 0.5,0 is not a cell":                   func(p *P) { p.Start.X = 0.5 },
		"end: NaN,0 is outside":                        func(p *P) { p.End = new(at(math.NaN(), 0)) },
		"moves: 6":                                     func(p *P) { p.Rules.Moves = 6 },
		`corners: "round"`:                             func(p *P) { p.Rules.Corners = "round" },
		"diagonal_cost: 2.5":                           func(p *P) { p.Rules.DiagonalCost = 2.5 },
		"costs: '~' costs 0":                           func(p *P) { p.Rules.Costs = map[grid.Terrain]int{'~': 0} },
		"radius: -1":                                   func(p *P) { p.Radius = -1 },
		"snap: +Inf":                                   func(p *P) { p.Snap = math.Inf(1) },
		`stops[1].at: stop "b": 3,9 is outside`:        func(p *P) { p.Stops[1].At.Y = 9 },
		"stops[0].any_of":                              func(p *P) { p.Stops[0].AnyOf = []grid.Point{{X: -1}} },
		"stops[0].within":                              func(p *P) { p.Stops[0].Within = -1 },
		`stops[1].name: stops 1 and 2`:                 func(p *P) { p.Stops[0].Name, p.Stops[1].Name = "2", "" },
		`before[0]: no stop is named "c"`:              func(p *P) { p.Before = [][2]string{{"a", "c"}} },
		`before: the rules form a cycle: "a" before "b" before "far" before "a"`: func(p *P) {
			p.Before = [][2]string{{"b", "far"}, {"far", "a"}, {"a", "b"}}
		},
		"before: the rules and the listed order": func(p *P) { p.Ordered, p.Before = true, [][2]string{{"far", "a"}} },
	} {
		p := corridor()
		spoil(&p)
		_, err := gridtour.Solve(t.Context(), p, gridtour.Options{})
		if fault, ok := errors.AsType[*gridtour.InputError](err); !ok || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("wanted %q, got %v", want, err)
		}
	}
}

func TestCostsThatCouldOverflowAreRefused(t *testing.T) {
	g, _ := grid.New(1000, 1000, func(grid.Cell) grid.Terrain { return grid.Floor })
	g, _ = g.With(map[grid.Cell]grid.Terrain{{}: '~'})
	p := gridtour.Problem{
		Grid: g, Rules: grid.Rules{Moves: 8, Costs: map[grid.Terrain]int{'.': 1e6}}, Stops: make([]gridtour.Stop, 200),
	}
	if _, err := gridtour.Solve(t.Context(), p, gridtour.Options{}); err == nil ||
		!strings.Contains(err.Error(), "overflow") {
		t.Errorf("got %v", err)
	}
}

func TestARouteTooLongToHoldIsRefused(t *testing.T) {
	const width = 1 << 20
	g, _ := grid.New(width, 1, func(grid.Cell) grid.Terrain { return grid.Floor })
	p := gridtour.Problem{Grid: g, Ordered: true, Stops: slices.Repeat([]gridtour.Stop{{At: at(width-1, 0)}, {}}, 500)}
	if _, err := gridtour.Solve(t.Context(), p, gridtour.Options{TimeLimit: gridtour.NoTimeLimit}); err == nil ||
		!strings.Contains(err.Error(), "too long") {
		t.Errorf("got %v", err)
	}
}

func TestAConflictNamesTheStopThatTookAChoiceAway(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw("..>..>.."), Ordered: true, Stops: []gridtour.Stop{
		{Name: "idle"}, {Name: "a", At: at(4, 0)}, {Name: "b", AnyOf: []grid.Point{at(0, 0), at(7, 0)}},
		{Name: "c", At: at(3, 0)},
	}}
	if r := solved(t, p, gridtour.Options{}); !strings.Contains(r.Reason, `stops "a", "b" and "c" in`) {
		t.Errorf("the reason is %q", r.Reason)
	}
}

func TestNoRouteSaysWhichStopAndWhy(t *testing.T) {
	ends := []gridtour.Stop{{Name: "west", At: at(0, 0)}, {Name: "east", At: at(4, 0)}}
	for _, c := range []struct {
		row  string
		p    gridtour.Problem
		want string
	}{
		{"...#.", gridtour.Problem{}, `stop "east" at 4,0 cannot be reached from the start: walls shut it off`},
		{
			"...<.", gridtour.Problem{},
			`stop "east" at 4,0 cannot be reached from the start: every way there runs against one-way cells`,
		},
		{
			"...>.", gridtour.Problem{Return: true},
			`stop "east" at 4,0 can be reached, but one-way cells leave no way from it back to the start`,
		},
		{".<.>.", gridtour.Problem{}, `one-way cells leave no route that serves stops "west" and "east"`},
		{
			".<...", gridtour.Problem{Ordered: true},
			`one-way cells leave no route that serves stops "west" and "east" in the required order`,
		},
		{"..#..", gridtour.Problem{}, "the start at 2,0 is on a wall; the nearest usable cell is 1 cell away, at 1,0"},
	} {
		c.p.Grid, c.p.Start, c.p.Stops = oracle.Draw(c.row), at(2, 0), ends
		if r := solved(t, c.p, gridtour.Options{}); r.Status != gridtour.Infeasible || r.Reason != c.want {
			t.Errorf("on %s: %s, %s", c.row, r.Status, r.Reason)
		}
	}
}
