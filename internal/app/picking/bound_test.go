package picking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawAisles gives each aisle one of some characters. Racks and aisles have the same width throughout.
func drawAisles(aisles string, rack, width, blocks, bays int) (rows []string) {
	var line strings.Builder
	for _, aisle := range aisles {
		line.WriteString(strings.Repeat("#", (rack+1)/2) + strings.Repeat(string(aisle), width) + strings.Repeat("#", rack/2))
	}
	row := line.String()
	rows = []string{strings.Repeat(".", len(row))}
	for range blocks {
		rows = append(append(rows, slices.Repeat([]string{row}, bays)...), rows[0])
	}
	return rows
}

// day is a small one in aisles, with its lines and stock as the test knows them.
type day struct {
	Request
	lines []dayLine
	stock map[string][]grid.Cell
}

type dayLine struct {
	order, units int
	item         string
}

func randomDay(t *testing.T, random *rand.Rand) *day {
	rows := drawAisles(oracle.Pick(random, "...", "...", "v^.", ".~."), oracle.Pick(random, 1, 2, 3),
		oracle.Pick(random, 1, 1, 2), 1+random.IntN(2), 4)
	g := oracle.Draw(rows...)
	if random.IntN(3) == 0 {
		turned := map[byte]grid.Terrain{'v': '>', '^': '<'}
		g, _ = grid.New(g.Height(), g.Width(), func(c grid.Cell) grid.Terrain {
			return cmp.Or(turned[rows[c.X][c.Y]], grid.Terrain(rows[c.X][c.Y]))
		})
	}
	d := &day{stock: map[string][]grid.Cell{}}
	bins, orders := "bin,x,y,sku\n", "order,sku,qty\n"
	for items := 0; items < 5; {
		c := grid.Cell{X: random.IntN(g.Width()), Y: random.IntN(g.Height())}
		if !g.Free(c) && (g.Free(grid.Cell{X: c.X + 1, Y: c.Y}) || g.Free(grid.Cell{X: c.X, Y: c.Y + 1})) {
			item := strconv.Itoa(items)
			d.stock[item], items = append(d.stock[item], c), items+min(1, random.IntN(4))
			bins += fmt.Sprintf("%d-%d,%d,%d,%s\n", c.X, c.Y, c.X, c.Y, item)
		}
	}
	for range 7 {
		l := dayLine{random.IntN(6), 1 + random.IntN(3), strconv.Itoa(random.IntN(5))}
		d.lines, orders = append(d.lines, l), orders+fmt.Sprintf("%d,%s,%d\n", l.order, l.item, l.units)
	}
	d.Request = newRequest(t, g, bins, orders, Columns{Item: "sku"})
	ends := oracle.FreeCells(random, g, 2)
	d.Floor.Start, d.Floor.Rules = g.Centre(oracle.Pick(random, grid.Cell{}, ends[0])), oracle.Moves(random)
	d.Floor.Rules.Costs, d.Cart = map[grid.Terrain]int{'~': 3}, oracle.Pick(random, 0, 0, 1, 2, 3)
	d.Settings = Settings{Limits: []Limit{{"qty", float64(3 + random.IntN(6))}}, End: oracle.Pick(random, nil, new(g.Centre(ends[1])))}
	return d
}

// shortest has, for each set of items, the least cost of a trip, found by walking the map.
func (d *day) shortest() (trips [32]float64) {
	type state struct {
		at     grid.Cell
		picked int
	}
	start, _ := d.Floor.Grid.Locate(d.Floor.Start)
	end, _ := d.Floor.Grid.Locate(*cmp.Or(d.Settings.End, &d.Floor.Start))
	settled := oracle.Explore(state{start, 0}, func(s state, visit func(state, float64)) {
		oracle.Steps(d.Floor.Grid, d.Floor.Rules, s.at, func(to grid.Cell, cost float64) { visit(state{to, s.picked}, cost) })
		for item := range 5 {
			for _, bin := range d.stock[strconv.Itoa(item)] {
				if math.Hypot(float64(bin.X-s.at.X), float64(bin.Y-s.at.Y)) <= 1 {
					visit(state{s.at, s.picked | 1<<item}, 0)
				}
			}
		}
	})
	for items := range trips {
		trips[items] = settled[state{end, items}]
	}
	return trips
}

// best tries every way to share the lines among carts that splits only orders too large for one.
func (d *day) best() float64 {
	trips, most := d.shortest(), int(d.Settings.Limits[0].Most)
	best, linesOf, unitsOf := make([]float64, 1<<len(d.lines)), map[int]int{}, map[int]int{}
	for i, l := range d.lines {
		linesOf[l.order], unitsOf[l.order] = linesOf[l.order]|1<<i, unitsOf[l.order]+l.units
	}
	for set := 1; set < len(best); set++ {
		best[set] = math.Inf(1)
		for cart := set; cart > 0; cart = (cart - 1) & set {
			items, units, orders, legal := 0, 0, map[int]bool{}, true
			for i, l := range d.lines {
				if cart>>i&1 == 1 {
					items, units, orders[l.order] = items|1<<(l.item[0]-'0'), units+l.units, true
					legal = legal && (linesOf[l.order]&^cart == 0 || unitsOf[l.order] > most)
				}
			}
			if legal && units <= most && (d.Cart == 0 || len(orders) <= d.Cart) {
				best[set] = min(best[set], trips[items]+best[set^cart])
			}
		}
	}
	return best[len(best)-1]
}

// check fails unless each line is picked once, from a bin that has its item, in carts that keep the limits.
func (d *day) check(t *testing.T, plan *Plan) {
	t.Helper()
	trips, picked := d.shortest(), map[int]bool{}
	for i, trip := range plan.Trips {
		items, units, bins := 0, 0, map[string]bool{}
		for _, pick := range trip.Picks {
			for _, line := range pick.Lines {
				l := d.lines[line.Number-2]
				named := func(c grid.Cell) bool { return pick.Bin == fmt.Sprintf("%d-%d", c.X, c.Y) }
				if picked[line.Number] || !slices.ContainsFunc(d.stock[l.item], named) ||
					trip.Orders[line.Tote-1] != strconv.Itoa(l.order) || line.Quantity != strconv.Itoa(l.units) {
					t.Fatalf("%+v is wrong in %+v", line, trip)
				}
				items, units, picked[line.Number] = items|1<<(l.item[0]-'0'), units+l.units, true
			}
			bins[pick.Bin] = true
		}
		scene, err := plan.Scene(t.Context(), i)
		if err := cmp.Or(err, gridtour.Check(scene.Problem, scene.Result)); err != nil || len(bins) != len(trip.Picks) ||
			!oracle.Close(trip.Cost, trips[items]) || trip.Loads[0] != float64(units) ||
			trip.Loads[0] > d.Settings.Limits[0].Most || d.Cart > 0 && len(trip.Orders) > d.Cart {
			t.Fatalf("%+v should cost %v: %v", trip, trips[items], err)
		}
	}
	if len(picked) != len(d.lines) {
		t.Fatalf("only lines %v are picked", picked)
	}
}

func TestTheBoundHoldsForEveryGroupingAndSplit(t *testing.T) {
	const trials = 80
	proven := 0
	oracle.Trials(t, trials, func(random *rand.Rand) {
		d := randomDay(t, random)
		plan, err := solveWithin(t.Context(), d.Request, testLimits())
		if err != nil {
			t.Fatal(err)
		}
		d.check(t, plan)
		best := d.best()
		if plan.LowerBound > best+1e-6 || plan.Cost < best-1e-4 ||
			plan.Status == gridtour.Optimal && !oracle.Close(plan.Cost, best) {
			t.Fatalf("%s plan of %v with a bound of %v, but the best is %v", plan.Status, plan.Cost, plan.LowerBound, best)
		}
		if plan.Status == gridtour.Optimal {
			proven++
		} else if plan.Splits == nil {
			t.Errorf("%v is not proven: the bound is %v", plan.Cost, plan.LowerBound)
		}
		if routing, grouping := plan.Saving(); routing < -1e-4 || grouping < -1e-4 ||
			plan.RoutedCost > cmp.Or(plan.SShapeCost, math.Inf(1))+1e-4 {
			t.Fatalf("the comparisons are out of order in %+v", plan)
		}
	})
	if oracle.TooFew(proven < trials/2) {
		t.Errorf("only %d plans are proven", proven)
	}
}

func TestTheBoundHoldsAtAnyThresholdsWheneverTheRunEnds(t *testing.T) {
	oracle.Trials(t, 40, func(random *rand.Rand) {
		d, l := randomDay(t, random), testLimits()
		l.keptCosts, l.smallCells = oracle.Pick(random, 0, l.keptCosts), oracle.Pick(random, 0, l.smallCells)
		l.partOrders, l.firstProofWork = oracle.Pick(random, 2, l.partOrders), oracle.Pick(random, 1, l.firstProofWork)
		d.Options.Threads, d.Options.Gap = 1, oracle.Pick(random, 0, 0, 0.2)
		d.Floor.Rules.Costs['~'] = oracle.Pick(random, 3, 5000)
		ctx := oracle.StopAt(oracle.Thresholds(t.Context(), random), random.Int64N(64<<random.IntN(9)))
		plan, err := solveWithin(ctx, d.Request, l)
		if errors.Is(err, context.Canceled) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		best := d.best()
		if plan.LowerBound > best*(1+1e-6) || plan.Status == gridtour.Optimal && !oracle.Close(plan.Cost, best) {
			t.Fatalf("%s plan of %v with a bound of %v, but the best is %v", plan.Status, plan.Cost, plan.LowerBound, best)
		}
	})
}

func TestABoundAboveThePlanIsAnError(t *testing.T) {
	plan, err := Solve(t.Context(), likeOrders(t))
	if err != nil || plan.Status != gridtour.Optimal {
		t.Fatalf("got %+v and %v", plan, err)
	}
	plan.run.waves[0].proof.Bound++
	if _, refuted := errors.AsType[*cost.ContradictionError](plan.run.conclude(plan)); !refuted {
		t.Error("the bound was let through")
	}
}

func TestFractionsThatAddUpToALimitShareACart(t *testing.T) {
	for _, parts := range []int{3, 6, 7, 10, 121} {
		orders := []byte("order,bin,pallets\n")
		for order := range parts {
			orders = fmt.Appendf(orders, "%d,a,%v\n", order, 1/float64(parts))
		}
		request := newRequest(t, oracle.Draw("....#"), "bin,x,y\na,4,0", string(orders), Columns{})
		request.Cart, request.Settings.Limits = 0, []Limit{{"pallets", 1}}
		plan, err := Solve(t.Context(), request)
		if err != nil || len(plan.Trips) != 1 || plan.LowerBound > 6 || plan.Trips[0].Loads[0] > 1 {
			t.Errorf("in %d parts: got %+v and %v", parts, plan, err)
		}
	}
}

func TestRulesOfThumb(t *testing.T) {
	// The aisles are at x = 1, 4, 7 and 10, and the cross aisles at y = 0 and 11.
	g := oracle.Draw(drawAisles("....", 2, 1, 1, 10)...)
	request := newRequest(t, g, "bin,x,y\na,0,9\nb,3,2\nc,3,9\nd,6,2\ne,6,8\nf,9,5", "order,bin\n1,d\n1,a\n1,f\n1,c\n1,b\n1,e", Columns{})
	request.Floor.Start = grid.Point{X: 1}
	plan, err := Solve(t.Context(), request)
	// An S passes all four aisles. Largest gap passes the outer two, and leaves out 7 and 6 cells of the others.
	if err != nil || plan.SShapeCost != 4*11+18 || plan.LargestGapCost != 2*11+2*(11-7)+2*(11-6)+18 {
		t.Errorf("got %+v and %v", plan, err)
	}
}

func TestLongTripsInAislesAreGroupedAndProven(t *testing.T) {
	oracle.Trials(t, 3, func(random *rand.Rand) {
		bins, orders := "bin,x,y\n", "order,bin,units\n"
		for i := range 140 {
			bins += fmt.Sprintf("%d,%d,%d\n", i, 4*random.IntN(8)+1, 2+random.IntN(38))
			orders += fmt.Sprintf("%d,%d,1\n", random.IntN(12), i)
		}
		request := newRequest(t, oracle.Draw(drawAisles("........", 3, 1, 1, 40)...), bins, orders, Columns{})
		request.Cart, request.Settings.Limits, request.Floor.Start = 0, []Limit{{"units", 40}}, grid.Point{X: 2}
		plan, err := solveWithin(t.Context(), request, testLimits())
		if err != nil || !plan.run.onLadder || plan.Status != gridtour.Optimal || plan.Unproven() > 0 {
			t.Fatalf("got %+v and %v", plan, err)
		}
		// Without the ladder, branch and cut must come to the same length.
		c := *plan.run.carts()[0]
		c.cost, c.bound = cost.Limit, 0
		if err := plan.run.solveCart(t.Context(), &c, 1e8, 1); err != nil ||
			float64(c.bound) > plan.Trips[0].Cost || float64(c.cost) < plan.Trips[0].Cost {
			t.Fatalf("%+v does not agree with %+v: %v", plan.Trips[0], c, err)
		}
	})
}

func TestTwoTripsToAnEndCanBeShorterThanOne(t *testing.T) {
	request := newRequest(t, oracle.Draw("#######", ".......", ".#####.", ".#####.", ".......", "#######"),
		"bin,x,y\na,1,0\nb,5,0\nc,1,5\nd,5,5", "order,bin\n1,a\n1,b\n2,c\n2,d", Columns{})
	request.Floor.Start, request.Cart, request.Settings.End = grid.Point{Y: 2}, 2, &grid.Point{X: 6, Y: 2}
	plan, err := Solve(t.Context(), request)
	if err != nil || plan.Cost != 8+10 || plan.Status != gridtour.Optimal {
		t.Errorf("got %+v and %v", plan, err)
	}
}
