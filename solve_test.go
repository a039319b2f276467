package gridtour_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func cellAt(p grid.Point) grid.Cell { return grid.Cell{X: int(p.X), Y: int(p.Y)} }

// drawProblem mixes every rule.
func drawProblem(random *rand.Rand, side, stops int) gridtour.Problem {
	sometimes := func() bool { return random.IntN(4) == 0 }
	g := oracle.Map(random, 1+random.IntN(side), 1+random.IntN(side), oracle.Pick(random, "", "", "~", "<>^v", "~~<>^v"))
	anywhere := func() grid.Point {
		if random.IntN(30) == 0 {
			return grid.Point{X: float64(random.IntN(g.Width())), Y: float64(random.IntN(g.Height()))}
		}
		return g.Centre(oracle.FreeCells(random, g, 1)[0])
	}
	p := gridtour.Problem{
		Grid: g, Rules: oracle.Moves(random), Start: anywhere(), SkipUnreachable: random.IntN(2) == 0,
		FewestTurns: sometimes(),
	}
	p.Rules.Costs = (map[grid.Terrain]int{'~': 1 + random.IntN(8)})
	if sometimes() {
		p.Rules.Prices = map[grid.Terrain]float64{oracle.Pick(random, '~', grid.Floor): oracle.Pick(random, 0.25, 1.5, 300)}
	}
	if p.FewestTurns {
		p.Rules.DiagonalCost = oracle.Pick(random, 0, 1, 1.5)
	}
	p.Return = sometimes()
	if !p.Return && sometimes() {
		p.End = new(anywhere())
	}
	for range stops {
		stop := gridtour.Stop{At: anywhere()}
		if sometimes() {
			stop.Within = oracle.Pick(random, 1, 1.5, 2, 3)
		} else if sometimes() {
			stop.AnyOf = []grid.Point{anywhere(), anywhere(), anywhere()}
		}
		p.Stops = append(p.Stops, stop)
	}
	p.Ordered = random.IntN(6) == 0
	if !p.Ordered && stops > 0 && random.IntN(3) == 0 {
		for _, rule := range oracle.Before(random, stops, stops) {
			p.Before = append(p.Before, [2]string{strconv.Itoa(int(rule[0] + 1)), strconv.Itoa(int(rule[1] + 1))})
		}
	}
	return p
}

func endOf(p gridtour.Problem) *grid.Cell {
	if p.Return {
		return new(cellAt(p.Start))
	} else if p.End != nil {
		return new(cellAt(*p.End))
	}
	return nil
}

func serves(s gridtour.Stop, c grid.Cell) bool {
	if s.AnyOf != nil {
		return slices.Contains(s.AnyOf, grid.Point{X: float64(c.X), Y: float64(c.Y)})
	}
	return math.Hypot(float64(c.X)-s.At.X, float64(c.Y)-s.At.Y) <= s.Within
}

// cheapest searches over every cell and set of stops served. It returns +Inf if there is no route.
func cheapest(p gridtour.Problem) float64 {
	type state struct {
		at     grid.Cell
		served int
	}
	start, end, best := cellAt(p.Start), endOf(p), math.Inf(1)
	if !p.Grid.Free(start) {
		return best
	}
	// A skipped stop can be served anywhere, which carries the rules through it.
	skipped, needs := make([]bool, len(p.Stops)), make([]int, len(p.Stops))
	for i, stop := range p.Stops {
		skipped[i] = p.SkipUnreachable
		for cell := range oracle.Distances(p.Grid, p.Rules, start) {
			if skipped[i] && serves(stop, cell) && end != nil {
				_, goesOn := oracle.Distances(p.Grid, p.Rules, cell)[*end]
				skipped[i] = !goesOn
			} else if serves(stop, cell) {
				skipped[i] = false
			}
		}
		if p.Ordered {
			needs[i] = 1<<i - 1
		}
	}
	for _, pair := range p.Before {
		needs[pair[1][0]-'1'] |= 1 << (pair[0][0] - '1')
	}
	for s, c := range oracle.Explore(state{at: start}, func(s state, visit func(state, float64)) {
		for i, stop := range p.Stops {
			if needs[i]&^s.served == 0 && (skipped[i] || serves(stop, s.at)) {
				visit(state{s.at, s.served | 1<<i}, 0)
			}
		}
		oracle.Steps(p.Grid, p.Rules, s.at, func(to grid.Cell, c float64) { visit(state{to, s.served}, c) })
	}) {
		if s.served == 1<<len(p.Stops)-1 && (end == nil || s.at == *end) {
			best = min(best, c)
		}
	}
	return best
}

// fewestTurns searches over every cell, heading and count of visits made, with a turn as a trifle of a step.
func fewestTurns(p gridtour.Problem, r gridtour.Result) int {
	type state struct {
		at, heading grid.Cell
		made        int
	}
	const trifle = 1e-6
	var cells []grid.Cell
	for _, v := range r.Visits {
		cells = append(cells, v.Cell)
	}
	cells = append(cells, r.Path[r.Steps])
	best, length := math.Inf(1), 0.0
	for s, c := range oracle.Explore(state{at: r.Path[0]}, func(s state, visit func(state, float64)) {
		if s.made < len(cells) && cells[s.made] == s.at {
			visit(state{s.at, s.heading, s.made + 1}, 0)
		}
		oracle.Steps(p.Grid, p.Rules, s.at, func(to grid.Cell, c float64) {
			heading := grid.Cell{X: to.X - s.at.X, Y: to.Y - s.at.Y}
			if s.heading != heading && s.heading != (grid.Cell{}) {
				c += trifle
			}
			visit(state{to, heading, s.made}, c)
		})
	}) {
		if s.made == len(cells) {
			best = min(best, c)
		}
	}
	for i := range r.Steps {
		step, _ := oracle.Step(p.Grid, p.Rules, r.Path[i], r.Path[i+1])
		length += step
	}
	return int(math.Round((best - length) / trifle))
}

func describe(p gridtour.Problem) string {
	return fmt.Sprintf("%+v, end %v on\n%s", p, p.End, oracle.Rows(p.Grid))
}

func solved(t *testing.T, p gridtour.Problem, options gridtour.Options) gridtour.Result {
	t.Helper()
	return solvedIn(t.Context(), t, p, options)
}

func solvedIn(ctx context.Context, t *testing.T, p gridtour.Problem, options gridtour.Options) gridtour.Result {
	t.Helper()
	r, err := gridtour.Solve(ctx, p, options)
	if err == nil && r.HasRoute() {
		err = gridtour.Check(p, r)
	}
	if err == nil && r.HasRoute() {
		err = certified(p, r, options)
	}
	if err != nil {
		t.Fatalf("%v for %s", err, describe(p))
	}
	return r
}

func TestSolveMatchesExhaustiveSearch(t *testing.T) {
	routes := 0
	oracle.Trials(t, 1200, func(random *rand.Rand) {
		p := drawProblem(random, 9, random.IntN(6))
		r, want := solved(t, p, gridtour.Options{}), cheapest(p)
		if math.IsInf(want, 1) {
			if r.Status != gridtour.Infeasible || r.Reason == "" {
				t.Fatalf("%s (%q), but there is no route for %s", r.Status, r.Reason, describe(p))
			}
			return
		}
		routes++
		if r.Status != gridtour.Optimal || !oracle.Close(r.Cost, want) {
			t.Fatalf("%s at %v (%s), not %v, for %s", r.Status, r.Cost, r.Reason, want, describe(p))
		}
		if p.FewestTurns && r.Turns != fewestTurns(p, r) {
			t.Fatalf("%d turns, not %d, for %s", r.Turns, fewestTurns(p, r), describe(p))
		}
	})
	if oracle.TooFew(routes < 700) {
		t.Errorf("only %d problems had a route", routes)
	}
}

func TestResultJSONMatchesItsFields(t *testing.T) {
	oracle.Trials(t, 200, func(random *rand.Rand) {
		p := drawProblem(random, 9, 1+random.IntN(4))
		p.Before, p.Snap, p.Stops[0].Name = nil, 2, "<\"é\"\n\\>"
		r := solved(t, p, gridtour.Options{})
		text, _ := json.Marshal(r)
		var back gridtour.Result
		if err := json.Unmarshal(text, &back); err != nil {
			t.Fatal(err)
		}
		if len(r.Skipped) == 0 {
			back.Skipped = nil
		}
		if !reflect.DeepEqual(back, r) {
			t.Fatalf("%+v came back as %+v", r, back)
		}
	})
}

func scattered(random *rand.Rand, side, stops int) gridtour.Problem {
	p := gridtour.Problem{
		Grid: oracle.Map(random, side, side, ""), Rules: oracle.Moves(random), SkipUnreachable: true,
		Return: random.IntN(2) == 0,
	}
	for _, cell := range oracle.FreeCells(random, p.Grid, stops) {
		p.Start, p.Stops = p.Grid.Centre(cell), append(p.Stops, gridtour.Stop{At: p.Grid.Centre(cell)})
	}
	return p
}

func TestASharedPlannerGivesWhatFreshOnesDo(t *testing.T) {
	oracle.Trials(t, 6, func(random *rand.Rand) {
		whole := scattered(random, 70, 40)
		planner := gridtour.NewPlanner(whole.Grid)
		var group sync.WaitGroup
		for range 100 {
			p, first := whole, random.IntN(30)
			p.Stops = p.Stops[first : first+10]
			if random.IntN(4) == 0 {
				p.Rules = oracle.Moves(random)
			}
			want := solved(t, p, gridtour.Options{Threads: 1})
			group.Go(func() {
				if got, err := planner.Solve(t.Context(), p, gridtour.Options{Threads: 1}); err != nil ||
					!reflect.DeepEqual(got, want) {
					t.Errorf("cost %v and error %v, where a fresh planner gives %v, or another path", got.Cost, err, want.Cost)
				}
			})
		}
		group.Wait()
	})
}

func TestProgressImprovesAndCancellingKeepsTheBestRoute(t *testing.T) {
	p := scattered(rand.New(rand.NewPCG(3, 3)), 120, 400)
	p.Grid, _ = grid.New(120, 120, func(grid.Cell) grid.Terrain { return grid.Floor })
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var heard []gridtour.Progress
	r, err := gridtour.Solve(ctx, p, gridtour.Options{Threads: 1, Progress: func(p gridtour.Progress) {
		heard = append(heard, p)
		if len(heard) == 2 {
			cancel()
		}
	}})
	last := heard[len(heard)-1]
	if err != nil || r.Status != gridtour.Feasible || r.Cost != last.Cost || r.Gap <= 0 || gridtour.Check(p, r) != nil {
		t.Fatalf("%s at %v with gap %v and error %v, after progress to %v", r.Status, r.Cost, r.Gap, err, last.Cost)
	}
	if heard[1].Gap >= heard[0].Gap {
		t.Errorf("the gap went from %v to %v", heard[0].Gap, heard[1].Gap)
	}
	first, err := heard[0].Result(t.Context())
	if err != nil || first.Cost != heard[0].Cost || gridtour.Check(p, first) != nil {
		t.Errorf("the first route costs %v, not %v, or is illegal; error %v", first.Cost, heard[0].Cost, err)
	}
	if r, err := gridtour.Solve(ctx, p, gridtour.Options{}); err != nil || r.Status != gridtour.Timeout {
		t.Errorf("with no time at all: %s, %v", r.Status, err)
	}
}

func TestMatrixMatchesTheOracle(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawProblem(random, 10, random.IntN(6))
		m, err := gridtour.NewPlanner(p.Grid).Matrix(t.Context(), p, gridtour.Options{})
		if err != nil {
			t.Fatal(err)
		}
		places := append([]gridtour.Stop{{At: p.Start}}, p.Stops...)
		for a, from := range places {
			want := slices.Repeat([]float64{math.Inf(1)}, len(places))
			for i := range p.Grid.Width() * p.Grid.Height() {
				if cell := (grid.Cell{X: i % p.Grid.Width(), Y: i / p.Grid.Width()}); p.Grid.Free(cell) && serves(from, cell) {
					for reached, c := range oracle.Distances(p.Grid, p.Rules, cell) {
						for b, to := range places {
							if serves(to, reached) {
								want[b] = min(want[b], c)
							}
						}
					}
				}
			}
			for b := range places {
				if got, found := m.Cost(a, b); found == math.IsInf(want[b], 1) || found && !oracle.Close(got, want[b]) {
					t.Fatalf("%d to %d costs %v (%v), not %v, for %s", a, b, got, found, want[b], describe(p))
				}
			}
		}
	})
}

func TestPathsPreferStraightRuns(t *testing.T) {
	g := oracle.Draw("......", "#.....", "##....", "###...", "####..", "#####.")
	for _, ends := range [][2]grid.Point{{{X: 0, Y: 0}, {X: 5, Y: 5}}, {{X: 5, Y: 5}, {X: 0, Y: 0}}} {
		if r := solved(t, gridtour.Problem{Grid: g, Start: ends[0], End: &ends[1]}, gridtour.Options{}); r.Turns != 1 {
			t.Errorf("%d turns along %v", r.Turns, r.Path)
		}
	}
}
