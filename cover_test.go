package gridtour_test

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func drawCover(random *rand.Rand, width, height int) gridtour.Problem {
	sometimes := func() bool { return random.IntN(3) == 0 }
	g := oracle.Map(random, 1+random.IntN(width), 1+random.IntN(height), oracle.Pick(random, "", "", "~"))
	anywhere := func() grid.Point { return g.Centre(oracle.FreeCells(random, g, 1)[0]) }
	p := gridtour.Problem{Grid: g, Rules: oracle.Moves(random), Start: anywhere(), Return: sometimes()}
	p.Rules.Prices = map[grid.Terrain]float64{'~': oracle.Pick(random, 3, 0.5)}
	p.Cover = &gridtour.Cover{Width: oracle.Pick(random, 0.5, 1, 2, 3, 4, 5.5), Share: oracle.Pick(random, 0, 0, 0.6, 0.9)}
	if !p.Return && sometimes() {
		p.End = new(anywhere())
	}
	if p.TurnCost = oracle.Pick(random, 0, 0, 0.5, 3); sometimes() {
		p.Heading = new(oracle.Pick(random, 0, 90, -100.5))
	}
	if a, b := anywhere(), anywhere(); sometimes() {
		p.Cover.Area = []grid.Point{at(a.X-0.5, a.Y-0.5), at(a.X+1.5, a.Y-0.5), at(a.X+1.5, a.Y+1.5), at(a.X-0.5, a.Y+1.5)}
	} else if sometimes() {
		p.Cover.Cells = []grid.Cell{cellAt(a), cellAt(b)}
	}
	return p
}

// toCover numbers the cells that count. An area must be a rectangle.
func toCover(p gridtour.Problem) (targets []grid.Cell) {
	reached, c := oracle.Distances(p.Grid, p.Rules, cellAt(p.Start)), p.Cover
	for i := range p.Grid.Width() * p.Grid.Height() {
		cell := grid.Cell{X: i % p.Grid.Width(), Y: i / p.Grid.Width()}
		x, y, coverable := float64(cell.X), float64(cell.Y), false
		for from := range reached {
			coverable = coverable || math.Hypot(x-float64(from.X), y-float64(from.Y)) <= c.Width/2
		}
		if coverable && p.Grid.Free(cell) && (c.Cells == nil || slices.Contains(c.Cells, cell)) &&
			(c.Area == nil || x > c.Area[0].X && y > c.Area[0].Y && x < c.Area[2].X && y < c.Area[2].Y) {
			targets = append(targets, cell)
		}
	}
	return targets
}

// sweeps searches over every cell, heading, battery and set of cells covered. It gives each set's cheapest route.
func sweeps(p gridtour.Problem, start grid.Point, targets []grid.Cell) map[uint]float64 {
	type state struct {
		at            grid.Cell
		heading, used float64
		covered       uint
	}
	under := func(c grid.Cell) (set uint) {
		for i, target := range targets {
			if math.Hypot(float64(c.X-target.X), float64(c.Y-target.Y)) <= p.Cover.Width/2 {
				set |= 1 << i
			}
		}
		return set
	}
	const unturned = 1000
	first := state{at: cellAt(start), heading: unturned, covered: under(cellAt(start))}
	if p.Heading != nil {
		first.heading = *p.Heading
	}
	least := map[uint]float64{}
	for s, c := range oracle.Explore(first, func(s state, visit func(state, float64)) {
		if slices.ContainsFunc(p.Depots, func(d gridtour.Depot) bool { return cellAt(d.At) == s.at }) {
			visit(state{s.at, s.heading, 0, s.covered}, 0)
		}
		oracle.Steps(p.Grid, p.Rules, s.at, func(to grid.Cell, c float64) {
			next := state{at: to, heading: unturned, covered: s.covered | under(to)}
			if p.TurnCost > 0 {
				next.heading = math.Atan2(float64(s.at.Y-to.Y), float64(to.X-s.at.X)) * 180 / math.Pi
			}
			if s.heading != unturned && p.TurnCost > 0 {
				c += p.TurnCost * math.Abs(math.Remainder(next.heading-s.heading, 360)) / 90
			}
			if p.Range != nil {
				next.used = math.Round((s.used+c)*1e6) / 1e6
			}
			if p.Range == nil || next.used <= *p.Range {
				visit(next, c)
			}
		})
	}) {
		ends := p.Return && s.at == first.at || p.End != nil && s.at == cellAt(*p.End) || !p.Return && p.End == nil
		if known, seen := least[s.covered]; ends && (!seen || c < known) && (p.MaxCost == nil || c <= *p.MaxCost) {
			least[s.covered] = c
		}
	}
	return least
}

// cheapestCover takes up to two vehicles, which differ only in their starts and speeds.
func cheapestCover(p gridtour.Problem) float64 {
	targets, worths := toCover(p), []map[uint]float64{{0: 0}, {0: 0}}
	vehicles := append(slices.Clone(p.Vehicles), gridtour.Vehicle{Start: &p.Start})[:max(1, len(p.Vehicles))]
	for i, v := range vehicles {
		worths[i] = sweeps(p, *v.Start, targets)
		for set := range worths[i] {
			if p.Objective == gridtour.Longest && v.Speed > 0 {
				worths[i][set] /= v.Speed
			}
		}
		if len(vehicles) > 1 {
			worths[i][0] = 0
		}
	}
	least, share := math.Inf(1), p.Cover.Share
	if share == 0 {
		share = 1
	}
	for one, first := range worths[0] {
		for other, second := range worths[1] {
			if float64(bits.OnesCount(one|other))/float64(len(targets)) < share-1e-9 {
				continue
			} else if p.Objective == gridtour.Longest {
				least = min(least, max(first, second))
			} else {
				least = min(least, first+second)
			}
		}
	}
	if len(targets) == 0 {
		return math.Inf(1)
	}
	return least
}

func describeCover(p gridtour.Problem) string { return fmt.Sprintf("%+v in %s", *p.Cover, describe(p)) }

func TestACoverHasATrueBound(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawCover(random, 4, 3)
		r := solvedIn(oracle.Thresholds(t.Context(), random), t, p, gridtour.Options{Gap: 0.1})
		switch want := cheapestCover(p); {
		case r.HasRoute() == math.IsInf(want, 1):
			t.Fatalf("%s (%s), but the optimum is %v for %s", r.Status, r.Reason, want, describeCover(p))
		case r.HasRoute() && (r.LowerBound > want+1e-5 || r.Cost < want-1e-5 || r.Cost > 2*want+4*p.TurnCost+2):
			t.Fatalf("cost %v and bound %v, but the optimum is %v for %s", r.Cost, r.LowerBound, want, describeCover(p))
		}
	})
}

func addCrew(random *rand.Rand, p *gridtour.Problem, reach float64) {
	var joined []grid.Point
	for cell := range oracle.Distances(p.Grid, p.Rules, cellAt(p.Start)) {
		joined = append(joined, p.Grid.Centre(cell))
	}
	slices.SortFunc(joined, func(a, b grid.Point) int { return int(1000*(a.X-b.X) + a.Y - b.Y) })
	for range random.IntN(3) {
		v := gridtour.Vehicle{Start: new(oracle.Pick(random, joined...))}
		v.Speed = oracle.Pick(random, 1, 1, 2.5)
		p.Vehicles = append(p.Vehicles, v)
	}
	for range random.IntN(3) {
		p.Depots = append(p.Depots, gridtour.Depot{At: oracle.Pick(random, joined...)})
	}
	p.Range = oracle.Pick(random, nil, new(reach/2), new(reach), new(2*reach))
	p.MaxCost = oracle.Pick(random, nil, nil, new(2*reach))
	if p.Objective = gridtour.Longest; p.Range != nil && random.IntN(2) == 0 {
		p.Objective = gridtour.Total
	}
}

func TestASharedCoverHasATrueBound(t *testing.T) {
	oracle.Trials(t, 200, func(random *rand.Rand) {
		p := drawCover(random, 4, 2)
		p.Rules.Moves, p.Heading = 4, nil
		addCrew(random, &p, 6)
		r := solvedIn(oracle.Thresholds(t.Context(), random), t, p, gridtour.Options{Gap: 0.3})
		switch want := cheapestCover(p); {
		case r.Status == gridtour.Infeasible && !math.IsInf(want, 1):
			t.Fatalf("%s, but the optimum is %v for %s", r.Reason, want, describeCover(p))
		case r.HasRoute() && (r.LowerBound > want+1e-5 || *r.Objective < want-1e-5):
			t.Fatalf("%v and bound %v, but the optimum is %v for %s", *r.Objective, r.LowerBound, want, describeCover(p))
		}
	})
}

// Check walks each of these, and counts what it covers with code of its own.
func TestLargerFloorsAreCovered(t *testing.T) {
	routes := 0
	oracle.Trials(t, 100, func(random *rand.Rand) {
		p := drawCover(random, 30, 30)
		p.Radius, p.Snap = oracle.Pick(random, 0, 0, 1.0), 3
		if random.IntN(2) == 0 {
			addCrew(random, &p, 3000)
			p.MaxCost = nil
			if p.Range != nil && p.Depots != nil {
				p.Range, p.Depots[0].Service = new(*p.Range/4), 20
			}
		}
		ctx := oracle.StopAt(oracle.Thresholds(t.Context(), random), 1<<random.IntN(20))
		r, err := gridtour.Solve(ctx, p, gridtour.Options{Threads: 1})
		if _, refused := errors.AsType[*gridtour.InputError](err); refused && p.Radius > 0 && p.Vehicles != nil {
			return
		} else if err == nil && r.HasRoute() {
			routes, err = routes+1, gridtour.Check(p, r)
		}
		if err != nil {
			t.Fatalf("%v for %s", err, describeCover(p))
		}
	})
	if routes == 0 {
		t.Error("no search came to a route")
	}
}

func openFloor(width, height int) gridtour.Problem {
	g := oracle.Draw(slices.Repeat([]string{strings.Repeat(".", width)}, height)...)
	return gridtour.Problem{Grid: g, Start: at(0, 2), Return: true, Cover: &gridtour.Cover{Width: 5, Share: 0.97}}
}

func TestAHallIsSweptInLongLanesOnAnyThreads(t *testing.T) {
	p := openFloor(80, 20)
	p.TurnCost = 2
	r, again := solved(t, p, gridtour.Options{Gap: 0.12, Threads: 1}),
		solved(t, p, gridtour.Options{Gap: 0.12, Threads: 3})
	if r.Turns > 14 || r.Steps > 345 || again.Cost != r.Cost {
		t.Errorf("%d turns and %d steps; the costs are %v and %v", r.Turns, r.Steps, r.Cost, again.Cost)
	}
}

func TestRobotsShareAHallAndGoBackToCharge(t *testing.T) {
	p := openFloor(40, 40)
	p.Vehicles, p.Objective = []gridtour.Vehicle{{Count: 2}}, gridtour.Longest
	p.Range, p.Depots = new(170.0), []gridtour.Depot{{At: p.Start, Service: 10}}
	r := solved(t, p, gridtour.Options{Gap: 0.6})
	if len(r.Routes) != 2 || len(r.Routes[0].Visits) == 0 || r.Finish > 400 {
		t.Errorf("%s: %d routes that finish at %v", r.Status, len(r.Routes), r.Finish)
	}
	for reach, want := range map[float64]string{100: "is out of range", 170: "costs at least"} {
		p.Vehicles, p.Range, p.Depots = nil, &reach, nil
		if r := solved(t, p, gridtour.Options{}); r.Status != gridtour.Infeasible || !strings.Contains(r.Reason, want) {
			t.Errorf("with range %v: %s, %s", reach, r.Status, r.Reason)
		}
	}
}

func TestCheckCountsWhatIsCovered(t *testing.T) {
	p := openFloor(12, 5)
	p.Cover.Share = 0.7
	r := solved(t, p, gridtour.Options{Gap: 1})
	for want, change := range map[string]func(*gridtour.Cover, *gridtour.Result){
		"cells are not covered": func(c *gridtour.Cover, _ *gridtour.Result) { c.Width = 2 },
		"the share covered is":  func(_ *gridtour.Cover, r *gridtour.Result) { r.Covered -= 0.01 },
	} {
		changed, result := p, r
		changed.Cover = new(*p.Cover)
		change(changed.Cover, &result)
		if err := gridtour.Check(changed, result); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPolygonHoldsTheCellsOnItsEdge(t *testing.T) {
	p := openFloor(9, 9)
	p.Cover = &gridtour.Cover{Width: 1, Area: []grid.Point{at(4, 0), at(8, 4), at(4, 8), at(0, 4)}}
	r := solved(t, p, gridtour.Options{})
	for _, corner := range p.Cover.Area {
		if !slices.Contains(r.Path, cellAt(corner)) {
			t.Errorf("%v is not on %v", corner, r.Path)
		}
	}
}

func strip(length int) gridtour.Problem {
	return gridtour.Problem{Grid: oracle.Draw(strings.Repeat(".", length)), Cover: &gridtour.Cover{Width: 1}}
}

func TestAShareThatIsMetExactlyIsEnough(t *testing.T) {
	for cells := 1; cells < 20; cells++ {
		p := strip(20)
		p.Cover.Share = float64(cells) / 20
		r := solved(t, p, gridtour.Options{})
		if r.LowerBound != float64(cells-1) || r.Covered < p.Cover.Share {
			t.Errorf("for %d cells of 20 the bound is %v, and %v is covered", cells, r.LowerBound, r.Covered)
		}
	}
}

func TestACoverIsProvenAtAnySpeed(t *testing.T) {
	for hundredths := 1.0; hundredths < 100; hundredths++ {
		p := strip(6)
		p.Objective, p.Speed = gridtour.Longest, hundredths/100
		p.Window = &gridtour.Window{Closes: 5 / p.Speed}
		if r := solved(t, p, gridtour.Options{}); r.Status != gridtour.Optimal || r.LowerBound != *r.Objective {
			t.Errorf("%s (%s) with gap %v at speed %v", r.Status, r.Reason, r.Gap, p.Speed)
		}
	}
}

func TestVehiclesThatStartApartAreNotInfeasible(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw("..#.."), Cover: &gridtour.Cover{Width: 1, Cells: []grid.Cell{{X: 4}}}}
	p.Vehicles = []gridtour.Vehicle{{Start: new(at(0, 0))}, {Start: new(at(3, 0))}}
	r, err := gridtour.Solve(t.Context(), p, gridtour.Options{})
	if _, refused := errors.AsType[*gridtour.InputError](err); !refused {
		t.Errorf("%s (%s), and error %v", r.Status, r.Reason, err)
	}
	// The first one's snap is tied, and only the smaller part has both.
	p.Grid, p.Snap, p.Cover.Cells = oracle.Draw("...#.."), 1, nil
	p.Vehicles = []gridtour.Vehicle{{Start: new(at(3, 0))}, {Start: new(at(5, 0))}}
	if r := solved(t, p, gridtour.Options{Gap: 1}); !r.HasRoute() {
		t.Errorf("%s (%s)", r.Status, r.Reason)
	}
}

func TestATiedStartHasABoundForBothItsRooms(t *testing.T) {
	// From the left the two cells cost 3, and from the right 1.
	p := gridtour.Problem{Grid: oracle.Draw("....#...."), Start: at(4, 0), Snap: 1}
	p.Cover = &gridtour.Cover{Width: 1, Cells: []grid.Cell{{X: 0}, {X: 1}, {X: 5}, {X: 6}}}
	brief := threshold.With(t.Context(), func(s *threshold.Set) { s.MostShapingWork = 100 })
	if r := solvedIn(brief, t, p, gridtour.Options{}); r.LowerBound > 1 {
		t.Errorf("%s with the bound %v", r.Status, r.LowerBound)
	}
	p.Range = new(1.0)
	if r := solvedIn(brief, t, p, gridtour.Options{}); r.Status == gridtour.Infeasible {
		t.Error(r.Reason)
	}
}

func TestAnAreaIsNeverDrawnInPart(t *testing.T) {
	const height = 140_000
	rows := append(slices.Repeat([]string{"#"}, height-1), ".")
	p := gridtour.Problem{Grid: oracle.Draw(rows...), Start: at(0, height-1), Cover: &gridtour.Cover{Width: 1}}
	p.Cover.Area = append(slices.Repeat([]grid.Point{at(0, -1)}, 498), at(-1, height), at(1, height))
	if r, err := gridtour.Solve(t.Context(), p, gridtour.Options{}); err == nil && !r.HasRoute() {
		t.Errorf("%s: %s", r.Status, r.Reason)
	}
}

func TestAShareIsTakenFromTheFloorThatIsInRange(t *testing.T) {
	p := openFloor(90, 5)
	p.Start, p.Cover.Share = at(60, 2), 0.4
	p.Range, p.Depots = new(50.0), []gridtour.Depot{{At: p.Start}}
	if r := solved(t, p, gridtour.Options{Gap: 1}); !r.HasRoute() {
		t.Error(r.Reason)
	}
}
