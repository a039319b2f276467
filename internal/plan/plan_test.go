package plan

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/distance"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawTask puts each stop on up to most cells that lie close together, and from which the start can be reached again.
func drawTask(random *rand.Rand, side, stops, most int, terrains string) *Task[grid.Cell] {
	g, rules := oracle.Map(random, side, side, terrains), oracle.Moves(random)
	rules.Costs = map[grid.Terrain]int{'~': 3}
	engine := distance.New(g, rules)
	t := &Task[grid.Cell]{Ground: engine, Starts: oracle.FreeCells(random, g, 1)}
	there, _ := engine.Reach(context.Background(), t.Starts[0], false)
	back, _ := engine.Reach(context.Background(), t.Starts[0], true)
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
	t.Ends = oracle.Pick(random, nil, t.Starts, []grid.Cell{oracle.Pick(random, usable...)})
	return t
}

// errand prices legs by the ground's matrix, which its own tests vouch for.
func errand[Place comparable](t *Task[Place]) oracle.Errand[Place] {
	index := map[Place]int32{}
	var places []Place
	for _, place := range slices.Concat(slices.Concat(t.Stops...), t.Starts, t.Ends) {
		if _, known := index[place]; !known {
			index[place] = int32(len(places))
			places = append(places, place)
		}
	}
	m, _ := t.Ground.Matrix(context.Background(), places, 1)
	leg := oracle.Leg(m)
	e := oracle.Errand[Place]{Start: t.Starts[0], Stops: t.Stops, Before: t.Before}
	e.Leg = func(from, to Place) float64 { return leg(index[from], index[to]) }
	if len(t.Ends) > 0 {
		e.End = &t.Ends[0]
	}
	return e
}

func solve[Place comparable](ctx context.Context, task *Task[Place], options Options[Place]) (Route[Place], error) {
	clock := Start(ctx)
	defer clock.Stop()
	return Solve(clock, []*Task[Place]{task}, options)
}

// requireTrue checks the route against its visits, and every bound against the optimum.
func requireTrue[Place comparable](
	ctx context.Context, t *testing.T, task *Task[Place], gap, optimum float64,
) Route[Place] {
	t.Helper()
	r, err := solve(ctx, task,
		Options[Place]{Gap: gap, Progress: func(_, bound cost.Cost, _ func(context.Context) (Route[Place], error)) {
			if float64(bound) > optimum {
				t.Errorf("told of the bound %d, above the optimum %v", bound, optimum)
			}
		}})
	if err != nil {
		t.Fatal(err)
	}
	var stops []int
	var places []Place
	for i, stop := range r.Stops {
		stops = append(stops, int(stop))
		places = append(places, r.Path[r.Arrivals[i+1]])
	}
	if price := errand(task).Price(stops, places); price != float64(r.Cost) || float64(r.Bound) > optimum {
		t.Fatalf("cost %d and bound %d; the visits cost %v, and the optimum is %v", r.Cost, r.Bound, price, optimum)
	}
	return r
}

func requireProven[Place comparable](ctx context.Context, t *testing.T, task *Task[Place], optimum float64) {
	t.Helper()
	if r := requireTrue(ctx, t, task, 0, optimum); r.Bound != r.Cost {
		t.Fatalf("cost %d and bound %d; the optimum is %v", r.Cost, r.Bound, optimum)
	}
}

func asRegions(ctx context.Context, change func(*threshold.Set)) context.Context {
	return threshold.With(threshold.With(ctx, func(s *threshold.Set) { s.MostChoices = 0 }), change)
}

func TestRegionsAreRefinedToTheOptimum(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		task := drawTask(random, 20, 2+random.IntN(4), 30, oracle.Pick(random, "", "", "~", "~~~>"))
		task.Before = oracle.Before(random, len(task.Stops), 2)
		optimum := errand(task).Cheapest()
		requireProven(t.Context(), t, task, optimum)
		for _, inserted := range []int{0, math.MaxInt} {
			requireProven(asRegions(t.Context(), func(s *threshold.Set) {
				s.FarStops, s.MostInserted = oracle.Pick(random, 2, 10), inserted
				s.FirstInsertionWork = oracle.Pick[int64](random, 0, 1e9)
			}), t, task, optimum)
		}
	})
}

// matrixOnly hides all that a ground may offer, and choosing all but its choice of places.
type (
	matrixOnly struct{ space.Ground[grid.Cell] }
	choosing   struct {
		space.Ground[grid.Cell]
		space.Layered[grid.Cell]
	}
)

func TestManyPlacesAreProvenOnAGroundWithNoRegions(t *testing.T) {
	oracle.Trials(t, 40, func(random *rand.Rand) {
		task := drawTask(random, 20, 2+random.IntN(3), 30, oracle.Pick(random, "", "~", "~~~>"))
		task.Before = oracle.Before(random, len(task.Stops), 2)
		optimum, ground := errand(task).Cheapest(), task.Ground
		task.Ground = choosing{ground, ground.(space.Layered[grid.Cell])}
		requireProven(threshold.With(t.Context(), func(s *threshold.Set) { s.PlacesPerLeg = 1 }), t, task, optimum)

		task.Ground = matrixOnly{ground}
		s := searchesOf([]*Task[grid.Cell]{task}, Options[grid.Cell]{})[0]
		s.best = newIncumbent(func(cost.Cost, cost.Cost, func() draft[grid.Cell]) {})
		ctx := threshold.With(t.Context(), func(s *threshold.Set) { s.FarStops = oracle.Pick(random, 2, 10) })
		s.only, _ = precedence.New(len(task.Stops), task.Before).Sorted()
		first, length, _ := s.bestPlaces(ctx, s.only)
		s.best.offer(length, 0, func() draft[grid.Cell] { return first })
		_, places := s.number(ctx, task.Stops)
		costs, _ := ground.Matrix(ctx, places, 1)
		err := s.amongClusters(ctx, costs, places)
		if err != nil || float64(s.best.length) != optimum || s.best.bound != s.best.length {
			t.Fatalf("cost %d, bound %d and error %v; the optimum is %v", s.best.length, s.best.bound, err, optimum)
		}
	})
}

func TestALimitOnWorkLeavesATrueBound(t *testing.T) {
	for _, mostChoices := range []int{0, math.MaxInt} {
		ctx := threshold.With(t.Context(), func(s *threshold.Set) {
			s.MostChoices = mostChoices
			s.MostForSmallSubsets, s.MostSubsetWork = 0, 0
		})
		cutShort := 0
		oracle.Trials(t, 20, func(random *rand.Rand) {
			task := drawTask(random, 30, 16, 4, "~")
			brief, briefErr := solve(ctx, task, Options[grid.Cell]{MostWork: 1})
			full, fullErr := solve(ctx, task, Options[grid.Cell]{MostWork: math.MaxInt64})
			if err := errors.Join(briefErr, fullErr); err != nil {
				t.Fatal(err)
			}
			if full.Bound != full.Cost || brief.Bound > full.Cost || brief.Cost < full.Cost {
				t.Fatalf("%d to %d with little work, and %d to %d with any", brief.Bound, brief.Cost, full.Bound, full.Cost)
			}
			if brief.Bound < brief.Cost {
				cutShort++
			}
		})
		if cutShort == 0 {
			t.Errorf("with MostChoices %d, the limit ended no search", mostChoices)
		}
	}
}

func TestDetoursAndFarStopsGiveTrueBounds(t *testing.T) {
	byDetours, byFarStops := 0, 0
	oracle.Trials(t, 80, func(random *rand.Rand) {
		task := drawTask(random, 40, 6, 4, oracle.Pick(random, "", "~", "~~~>"))
		task.Before = oracle.Before(random, len(task.Stops), 3)
		optimum := errand(task).Cheapest()
		r := requireTrue(asRegions(t.Context(), func(s *threshold.Set) { s.MostClusters = 0 }), t, task, 0, optimum)
		if 2*float64(r.Bound) > optimum {
			byDetours++
		}
		regions := &regionSearch[grid.Cell]{
			search: searchesOf([]*Task[grid.Cell]{task}, Options[grid.Cell]{})[0], placed: map[string]bool{},
		}
		regions.regions = task.Ground.(space.Regional[grid.Cell])
		regions.best = newIncumbent(func(cost.Cost, cost.Cost, func() draft[grid.Cell]) {})
		regions.consider(t.Context(), r.Stops, 0)
		bound, err := regions.boundByFarStops(t.Context(), 4)
		if err != nil || float64(bound) > optimum {
			t.Fatalf("bound %d and error %v; the optimum is %v", bound, err, optimum)
		} else if 2*float64(bound) > optimum {
			byFarStops++
		}
	})
	if oracle.TooFew(byDetours < 40 || byFarStops < 40) {
		t.Errorf("only %d and %d bounds reached half the optimum", byDetours, byFarStops)
	}
}

func TestPocketsAndCostsOnDemandChangeNoCost(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		task := drawTask(random, oracle.Pick(random, 15, 31), 14+random.IntN(30), 1, oracle.Pick(random, "", "", "", "~"))
		want, err := solve(threshold.With(t.Context(), func(s *threshold.Set) { s.PocketWorkEach = 0 }), task,
			Options[grid.Cell]{})
		if err != nil {
			t.Fatal(err)
		}
		for _, stored := range []int{0, math.MaxInt} {
			requireProven(threshold.With(t.Context(), func(s *threshold.Set) {
				s.FewestOnDemand, s.MostStored, s.PocketWorkEach = 0, stored, 1e9
				s.MostInPocket, s.MostOutside = oracle.Pick(random, 3, 9), oracle.Pick(random, 0, 99, 99)
			}), t, task, float64(want.Cost))
		}
	})
}

func TestThousandsOfStopsKeepTheirRules(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	task := drawTask(random, 150, 2500, 1, "")
	task.Before = oracle.Before(random, len(task.Stops), 40)
	if r := requireTrue(t.Context(), t, task, 0.25, math.Inf(1)); r.Bound < r.Cost*3/4 {
		t.Errorf("cost %d and bound %d", r.Cost, r.Bound)
	}
}

// stalled is a ground whose costs take for ever.
type stalled struct{ space.Ground[grid.Cell] }

func (stalled) Matrix(ctx context.Context, _ []grid.Cell, _ int) (*cost.Matrix, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func (s stalled) Walk(ctx context.Context, cells []grid.Cell, threads int) (space.Walk[grid.Cell], error) {
	return s.Ground.Walk(context.WithoutCancel(ctx), cells, threads)
}

func TestWithNoCostsInTimeTheCurveKeepsTheRules(t *testing.T) {
	oracle.Trials(t, 30, func(random *rand.Rand) {
		task := drawTask(random, 20, 30, 3, "")
		task.Before = oracle.Before(random, len(task.Stops)+5, 30)
		task.Ground = stalled{task.Ground}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if r, err := solve(ctx, task, Options[grid.Cell]{}); err != nil || r.Bound != 0 || len(r.Stops) != 30 {
			t.Fatalf("%d stops, bound %d and error %v", len(r.Stops), r.Bound, err)
		}
	})
}

func TestTheCurveJoinsNeighbours(t *testing.T) {
	task := &Task[grid.Cell]{Ground: distance.New(oracle.Draw("."), grid.Rules{})}
	for i := range 64 {
		task.Stops = append(task.Stops, []grid.Cell{{X: i % 8, Y: i / 8}})
	}
	s := search[grid.Cell]{Task: task}
	for cells := s.alongCurve().places[1:]; len(cells) > 1; cells = cells[1:] {
		if s.squaredGap(cells[0], cells[1]) != 1 {
			t.Fatalf("the curve jumps from %v to %v", cells[0], cells[1])
		}
	}
}

// network is the least that a ground can be: named places, and a table of costs. Each leg drawn is off by drift.
type network struct {
	costs *cost.Matrix
	drift cost.Cost
}

func (network) Traits() space.Traits          { return space.Traits{Stride: 1} }
func (network) WalkWork(int, cost.Cost) int64 { return 0 }
func (network) Sketch(rune) (x, y int)        { return 0, 0 }

func (n network) Matrix(_ context.Context, places []rune, _ int) (*cost.Matrix, error) {
	m := cost.NewMatrix(len(places), len(places))
	for a, from := range places {
		for b, to := range places {
			m.Set(a, b, n.costs.Between(int(from-'a'), int(to-'a')))
		}
	}
	return m, nil
}

func (n network) Walk(_ context.Context, places []rune, _ int) (space.Walk[rune], error) {
	w := space.Walk[rune]{Path: places, Arrivals: []int{0}}
	for i := 1; i < len(places); i++ {
		leg := n.costs.Between(int(places[i-1]-'a'), int(places[i]-'a'))
		if leg == cost.None {
			return w, &space.NoLegError{Index: i}
		}
		w.Arrivals = append(w.Arrivals, i)
		w.Cost = w.Cost + leg + n.drift
	}
	return w, nil
}

func drawNetwork(random *rand.Rand) *Task[rune] {
	const places = 16
	parted := random.IntN(2) == 0
	t := &Task[rune]{
		Ground: network{costs: oracle.Costs(random, places, false, parted)}, Starts: []rune{'a'}, Parted: parted,
	}
	t.Ends = oracle.Pick(random, nil, []rune{'b'})
	for range 2 + random.IntN(5) {
		var choices []rune
		for _, place := range random.Perm(places)[:1+random.IntN(3)] {
			choices = append(choices, 'a'+rune(place))
		}
		t.Stops = append(t.Stops, choices)
	}
	t.Before = oracle.Before(random, len(t.Stops), oracle.Pick(random, 0, 3, 100))
	return t
}

func TestAGroundNeedsNoGridAndNoOptionalMethod(t *testing.T) {
	conflicts := 0
	oracle.Trials(t, 400, func(random *rand.Rand) {
		task := drawNetwork(random)
		if optimum := errand(task).Cheapest(); !math.IsInf(optimum, 1) {
			requireProven(t.Context(), t, task, optimum)
			return
		}
		conflicts++
		_, err := solve(t.Context(), task, Options[rune]{})
		if conflict, ok := errors.AsType[*ConflictError](err); !ok || len(conflict.Stops) < 2 {
			t.Fatalf("there is no route, and the error is %v", err)
		}
	})
	if oracle.TooFew(conflicts < 10) {
		t.Errorf("only %d had no route", conflicts)
	}
}

func TestClaimsThatFailTheAuditAreErrors(t *testing.T) {
	costs := oracle.Costs(rand.New(rand.NewPCG(1, 1)), 4, true, false)
	task := &Task[rune]{
		Ground: network{costs: costs}, Starts: []rune{'a'}, Stops: [][]rune{{'b'}, {'c'}, {'d'}}, Before: [][2]int32{{0, 1}},
	}
	drawn := func(stops []int32, places string, bound cost.Cost) error {
		_, err := task.draw(t.Context(), draft[rune]{0, stops, []rune(places)}, cost.None, bound, 1)
		return err
	}
	if err := drawn([]int32{0, 1, 2}, "abcd", 0); err != nil {
		t.Fatal(err)
	}
	drifting := *task
	drifting.Ground = network{costs, 1}
	_, drifted := solve(t.Context(), &drifting, Options[rune]{})
	for name, err := range map[string]error{
		"a stop left out":   drawn([]int32{0, 1}, "abc", 0),
		"a stop twice":      drawn([]int32{0, 1, 1}, "abcc", 0),
		"a wrong place":     drawn([]int32{0, 1, 2}, "abcc", 0),
		"a broken rule":     drawn([]int32{1, 0, 2}, "acbd", 0),
		"a bound too high":  drawn([]int32{0, 1, 2}, "abcd", cost.Limit),
		"a cost that moved": drifted,
	} {
		if _, ok := errors.AsType[*cost.ContradictionError](err); !ok {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
