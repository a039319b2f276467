package gridtour_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
	"github.com/gridtour/gridtour/internal/verify/referee"
)

// straightLegs is Dijkstra's method among some cells and all outer corners, with a line wherever the referee allows.
func straightLegs(g *grid.Grid, cells []grid.Cell) func(from, to grid.Cell) float64 {
	var points []referee.Half
	for _, c := range cells {
		points = append(points, referee.Centre(c))
	}
	for _, c := range cellsOf(g, func(c grid.Cell) bool {
		around := []grid.Cell{c, {X: c.X - 1, Y: c.Y}, {X: c.X, Y: c.Y - 1}, {X: c.X - 1, Y: c.Y - 1}}
		return len(slices.DeleteFunc(around, g.Free)) == 1
	}) {
		points = append(points, referee.Half{X: 2 * int64(c.X), Y: 2 * int64(c.Y)})
	}
	seen, far := map[referee.Half][]referee.Half{}, map[grid.Cell]map[referee.Half]float64{}
	for i, a := range points {
		for _, b := range points[:i] {
			if referee.Passable(g.Free, a, b) {
				seen[a], seen[b] = append(seen[a], b), append(seen[b], a)
			}
		}
	}
	return func(from, to grid.Cell) float64 {
		if far[from] == nil {
			far[from] = oracle.Explore(referee.Centre(from), func(a referee.Half, visit func(referee.Half, float64)) {
				for _, b := range seen[a] {
					visit(b, a.Distance(b))
				}
			})
		}
		if length, joined := far[from][referee.Centre(to)]; joined {
			return length
		}
		return math.Inf(1)
	}
}

func TestLinesMatchTheVisibilityGraph(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		width, height := 1+random.IntN(16), 1+random.IntN(16)
		if random.IntN(5) == 0 {
			width, height = 60+random.IntN(10), 1+random.IntN(4)
		}
		g := oracle.Map(random, width, height, "")
		cells := oracle.FreeCells(random, g, 10)
		p := gridtour.Problem{Grid: g, AnyAngle: true, Start: g.Centre(cells[0])}
		for _, c := range cells[1:] {
			p.Stops = append(p.Stops, gridtour.Stop{At: g.Centre(c)})
		}
		m, err := gridtour.NewPlanner(g).Matrix(t.Context(), p, gridtour.Options{Threads: 2})
		if err != nil {
			t.Fatal(err)
		}
		leg := straightLegs(g, cells)
		for i := range len(cells) * len(cells) {
			a, b := i/len(cells), i%len(cells)
			got, joined := m.Cost(a, b)
			if want := leg(cells[a], cells[b]); joined == math.IsInf(want, 1) || joined && !oracle.Close(got, want) {
				t.Fatalf("from %v to %v: got %v, want %v on\n%s", cells[a], cells[b], got, want, oracle.Rows(g))
			}
		}
	})
}

func TestTheOrderIsChosenForLines(t *testing.T) {
	oracle.Trials(t, 200, func(random *rand.Rand) {
		g := oracle.Map(random, 1+random.IntN(9), 1+random.IntN(9), "")
		cells := oracle.FreeCells(random, g, 11)
		p := gridtour.Problem{Grid: g, AnyAngle: true, Start: g.Centre(cells[0]), Return: random.IntN(2) == 0}
		errand := oracle.Errand[grid.Cell]{Start: cells[0], End: endOf(p), Leg: straightLegs(g, cells)}
		for i := range 1 + random.IntN(5) {
			places := cells[1+2*i:][:1+random.IntN(2)]
			p.Stops, errand.Stops = append(p.Stops, listed(g, places)), append(errand.Stops, places)
		}
		if random.IntN(3) == 0 {
			p.Vehicles = []gridtour.Vehicle{{}}
		}
		if r := costs(t, random, p, errand.Cheapest()); r.Path != nil {
			t.Fatalf("the result has the path %v", r.Path)
		}
	})
}

func TestCheckFindsFaultsInALine(t *testing.T) {
	g, _ := oracle.Draw(".#..", "..#.", "....").WithFrame(grid.Frame{Resolution: 0.05, Yaw: 1})
	p := gridtour.Problem{Grid: g, AnyAngle: true, Start: g.Position(0, 0), Stops: []gridtour.Stop{{At: g.Position(2, 0)}}}
	right := solved(t, p, gridtour.Options{})
	for want, corner := range map[string]grid.Point{
		"passes between two": g.Position(1.5, 0.5), "neither the centre nor a corner": g.Position(1.2, 1.5),
	} {
		wrong := right
		wrong.Waypoints = slices.Clone(right.Waypoints)
		wrong.Waypoints[2] = corner
		if fault, ok := errors.AsType[*gridtour.FaultError](gridtour.Check(p, wrong)); !ok ||
			!strings.Contains(fault.Cause, want) {
			t.Errorf("got %v, want %q", fault, want)
		}
	}
}

// Each leg is rounded up for the search, and there are enough of them for that to show.
func TestALineKeepsLimitsThatItsLengthJustMeets(t *testing.T) {
	const legs = 12
	g := oracle.Draw(slices.Repeat([]string{strings.Repeat(".", 2*legs+1)}, 2)...)
	for stride := 1; stride <= 2; stride++ {
		length := legs * math.Hypot(float64(stride), 1)
		for _, limits := range []gridtour.Limits{
			{Range: &length}, {MaxCost: &length}, {Window: &gridtour.Window{Opens: 5e4, Closes: 5e4 + length}},
		} {
			p := gridtour.Problem{Grid: g, AnyAngle: true, Start: g.Centre(grid.Cell{}), Ordered: true, Limits: limits}
			for leg := 1; leg <= legs; leg++ {
				p.Stops = append(p.Stops, gridtour.Stop{At: g.Centre(grid.Cell{X: stride * leg, Y: leg % 2})})
			}
			costs(t, rand.New(rand.NewPCG(1, 1)), p, length)
		}
	}
}

func TestLinesTakeLinks(t *testing.T) {
	oracle.Trials(t, 200, func(random *rand.Rand) {
		g := oracle.Map(random, 2+random.IntN(8), 2+random.IntN(8), "")
		cells := oracle.FreeCells(random, g, 8)
		p := gridtour.Problem{Grid: g, AnyAngle: true, Start: g.Centre(cells[0]), Return: random.IntN(2) == 0}
		for range 3 {
			from, to := g.Centre(oracle.Pick(random, cells...)), g.Centre(oracle.Pick(random, cells...))
			if from != to {
				p.Links = append(p.Links,
					gridtour.Link{From: from, To: to, Cost: oracle.Pick(random, 0, 1, 1.0/3, 2.5), OneWay: random.IntN(2) == 0})
			}
		}
		straight := straightLegs(g, cells)
		leg := func(from, to grid.Cell) float64 {
			return oracle.Explore(from, func(a grid.Cell, visit func(grid.Cell, float64)) {
				for _, b := range cells {
					visit(b, min(straight(a, b), 1e9))
				}
				for _, link := range p.Links {
					if cellAt(link.From) == a {
						visit(cellAt(link.To), link.Cost)
					} else if cellAt(link.To) == a && !link.OneWay {
						visit(cellAt(link.From), link.Cost)
					}
				}
			})[to]
		}
		errand := oracle.Errand[grid.Cell]{Start: cells[0], End: endOf(p), Leg: leg}
		for i := range 1 + random.IntN(3) {
			places := cells[1+2*i:][:1+random.IntN(2)]
			p.Stops, errand.Stops = append(p.Stops, listed(g, places)), append(errand.Stops, places)
		}
		want := errand.Cheapest()
		if want >= 1e9 {
			want = math.Inf(1)
		}
		costs(t, random, p, want)
	})
}
