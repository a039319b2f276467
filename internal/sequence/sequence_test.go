package sequence

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/distance"
	"github.com/gridtour/gridtour/internal/oracle"
	"github.com/gridtour/gridtour/internal/order"
)

// drawTask puts each stop on up to most cells that lie close together, and from which the start can be reached again.
func drawTask(random *rand.Rand, side, stops, most int, terrains string) *Task {
	g, rules := oracle.Map(random, side, side, terrains), oracle.Moves(random)
	rules.Costs = map[grid.Terrain]int{'~': 3}
	t := &Task{Engine: distance.New(g, rules), Start: oracle.FreeCells(random, g, 1)[0]}
	there, _ := t.Engine.Reach(context.Background(), t.Start, false)
	back, _ := t.Engine.Reach(context.Background(), t.Start, true)
	var usable []grid.Cell
	for i := range side * side {
		if cell := (grid.Cell{X: i % side, Y: i / side}); there.Has(cell) && back.Has(cell) {
			usable = append(usable, cell)
		}
	}
	for range stops {
		centre := oracle.Pick(random, usable...)
		away := func(c grid.Cell) int { return (c.X-centre.X)*(c.X-centre.X) + (c.Y-centre.Y)*(c.Y-centre.Y) }
		cells := []grid.Cell{centre}
		if most > 1 {
			cells = slices.SortedStableFunc(slices.Values(usable), func(a, b grid.Cell) int { return away(a) - away(b) })
		}
		t.Stops = append(t.Stops, cells[:min(len(cells), 1+random.IntN(most))])
	}
	t.End = oracle.Pick(random, nil, &t.Start, new(oracle.Pick(random, usable...)))
	return t
}

// errand prices legs by the engine's matrix, which its own tests vouch for.
func (t *Task) errand() oracle.Errand[grid.Cell] {
	cells := append(slices.Concat(t.Stops...), t.Start)
	if t.End != nil {
		cells = append(cells, *t.End)
	}
	index := map[grid.Cell]int{}
	for i, cell := range cells {
		index[cell] = i
	}
	m, _ := t.Engine.Matrix(context.Background(), cells, 1)
	return oracle.Errand[grid.Cell]{Start: t.Start, End: t.End, Stops: t.Stops, Before: t.Before, Leg: func(from, to grid.Cell) float64 {
		return float64(m.Between(index[from], index[to]))
	}}
}

// walked returns the cost of a route's path, once it has checked that against its visits.
func (t *Task) walked(tb testing.TB, e oracle.Errand[grid.Cell], r Route) (total cost.Cost) {
	tb.Helper()
	var stops []int
	var cells []grid.Cell
	for i, stop := range r.Stops {
		stops, cells = append(stops, int(stop)), append(cells, r.Path[r.Arrivals[i+1]])
	}
	for i := 1; i < len(r.Path); i++ {
		total += t.Engine.StepCost(r.Path[i-1], r.Path[i])
	}
	if price := e.Price(stops, cells); price != float64(total) {
		tb.Fatalf("the path costs %d, and its visits %v", total, price)
	}
	return total
}

func TestRegionsAreRefinedToTheOptimum(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		task := drawTask(random, 20, 2+random.IntN(4), 30, oracle.Pick(random, "", "", "~", "~~~>"))
		task.Before = oracle.Before(random, len(task.Stops), 2)
		e := task.errand()
		optimum := e.Cheapest()
		for _, mostCells := range []int{1, math.MaxInt} {
			route, err := Plan(t.Context(), task, Options{Threads: 1, mostCells: mostCells, Progress: func(_, bound cost.Cost, _ func(context.Context) (Route, error)) {
				if float64(bound) > optimum {
					t.Errorf("told of the bound %d, above the optimum %v", bound, optimum)
				}
			}})
			if err != nil {
				t.Fatal(err)
			}
			if total := task.walked(t, e, route); float64(total) != optimum || route.Bound < total {
				t.Fatalf("with up to %d cells: cost %d and bound %d; the optimum is %v", mostCells, total, route.Bound, optimum)
			}
		}
	})
}

func TestManyRegionsGetATrueBound(t *testing.T) {
	oracle.Trials(t, 3, func(random *rand.Rand) {
		task := drawTask(random, 40, 8, 3, "")
		e := task.errand()
		optimum := e.Cheapest()
		// Copies of a stop cost nothing more to serve.
		task.Stops = slices.Repeat(task.Stops, 1+mostClumps/8)
		route, err := Plan(t.Context(), task, Options{Threads: 1, mostCells: 1})
		if e.Stops = task.Stops; err != nil || float64(route.Bound) > optimum || float64(task.walked(t, e, route)) < optimum {
			t.Fatalf("bound %d and error %v; the optimum is %v", route.Bound, err, optimum)
		}
	})
}

func TestPocketsAndCostsOnDemandChangeNoCost(t *testing.T) {
	folded := 0
	oracle.Trials(t, 200, func(random *rand.Rand) {
		task := drawTask(random, oracle.Pick(random, 15, 31), 14+random.IntN(30), 1, oracle.Pick(random, "", "", "", "~"))
		p, cells := task.numberCells()
		e, stored := task.errand(), p
		stored.Costs, _ = task.Engine.Matrix(t.Context(), cells, 1)
		want := order.Solve(t.Context(), stored, order.Options{})
		p.Costs, _ = task.Engine.Lazy(t.Context(), cells, 1)
		if pockets := task.pockets(t.Context(), cells, p.End, 1); p.Symmetric {
			p.Pockets, folded = func() order.Pockets { return pockets }, folded+min(1, len(pockets.Groups))
		}
		onDemand := order.Solve(t.Context(), p, order.Options{})
		route, err := Plan(t.Context(), task, Options{Threads: 1})
		if err != nil || task.walked(t, e, route) != want.Cost || route.Bound != want.Cost || onDemand.Cost != want.Cost || onDemand.Bound != want.Cost {
			t.Fatalf("bounds %d and %d, cost on demand %d, error %v; the optimum is %d", route.Bound, onDemand.Bound, onDemand.Cost, err, want.Cost)
		}
	})
	if folded < 30 {
		t.Errorf("only %d maps had pockets", folded)
	}
}

func TestThousandsOfStopsKeepTheirRules(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	task := drawTask(random, 150, 2500, 1, "")
	task.Before = oracle.Before(random, len(task.Stops), 40)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	route, err := Plan(ctx, task, Options{Threads: 1, Gap: 0.25})
	if err != nil {
		t.Fatal(err)
	}
	if total := task.walked(t, task.errand(), route); route.Bound > total || route.Bound < total*3/4 {
		t.Errorf("cost %d and bound %d", total, route.Bound)
	}
}

func TestTheCurveKeepsTheRulesAndJoinsNeighbours(t *testing.T) {
	oracle.Trials(t, 50, func(random *rand.Rand) {
		task := drawTask(random, 20, 30, 3, "")
		task.Before = oracle.Before(random, len(task.Stops), 30)
		route, err := task.draw(t.Context(), task.alongCurve(), 1)
		if err != nil {
			t.Fatal(err)
		}
		task.walked(t, task.errand(), route)
	})
	var everywhere Task
	for i := range 64 {
		everywhere.Stops = append(everywhere.Stops, []grid.Cell{{X: i % 8, Y: i / 8}})
	}
	for cells := everywhere.alongCurve().cells; len(cells) > 1; cells = cells[1:] {
		if dx, dy := cells[1].X-cells[0].X, cells[1].Y-cells[0].Y; dx*dx+dy*dy != 1 {
			t.Fatalf("the curve jumps from %v to %v", cells[0], cells[1])
		}
	}
}

func TestOutpostsGiveATrueBound(t *testing.T) {
	raised := 0
	oracle.Trials(t, 25, func(random *rand.Rand) {
		task := drawTask(random, 24, outposts+1+random.IntN(3), 4, oracle.Pick(random, "", "~"))
		task.Before = oracle.Before(random, len(task.Stops), 3)
		exact, err := task.amongCells(t.Context(), Options{Threads: 1}, true)
		if err != nil {
			t.Fatal(err)
		}
		r := &regionSearch{Task: task, options: Options{Threads: 1}, best: draft{stops: exact.stops, cost: exact.cost}}
		bound := r.boundByOutposts(t.Context())
		if bound > exact.cost {
			t.Fatalf("the bound %d is above the optimum %d", bound, exact.cost)
		} else if 2*bound > exact.cost {
			raised++
		}
	})
	if raised < 15 {
		t.Errorf("only %d bounds reached half the optimum", raised)
	}
}
