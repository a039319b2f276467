package distance

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

type sample struct {
	*Engine
	grid  *grid.Grid
	rules grid.Rules
	cells []grid.Cell
}

func drawSample(random *rand.Rand, side int, terrains string) sample {
	s := sample{grid: oracle.Map(random, 1+random.IntN(side), 1+random.IntN(side), terrains), rules: oracle.Moves(random)}
	if terrains != "" {
		s.rules.Costs = map[grid.Terrain]int{'~': 2 + random.IntN(7), '.': 1 + random.IntN(2), '>': 1 + random.IntN(3)}
	}
	s.Engine, s.cells = New(s.grid, s.rules), oracle.FreeCells(random, s.grid, 2+random.IntN(22))
	return s
}

func (s sample) plainTwin(t *testing.T) *cost.Matrix {
	m := cost.NewMatrix(len(s.cells), len(s.cells))
	if err := s.plainRows(t.Context(), m, singletons(s.cells), singletons(s.cells), false, 1); err != nil {
		t.Fatal(err)
	}
	return m
}

func (s sample) requireEqual(t *testing.T, method string, want *cost.Matrix, got func(a, b int) cost.Cost) {
	t.Helper()
	for a := range s.cells {
		for b := range s.cells {
			if c := got(a, b); c != want.Between(a, b) {
				t.Fatalf("%s: %v to %v costs %d, not %d, under %+v on\n%s",
					method, s.cells[a], s.cells[b], c, want.Between(a, b), s.rules, oracle.Rows(s.grid))
			}
		}
	}
}

func TestPlainSearchMatchesTheOracle(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		s := drawSample(random, 14, oracle.Pick(random, "", "~", "<>^v", "~~<>^v"))
		m := s.plainTwin(t)
		for a, from := range s.cells {
			want := oracle.Distances(s.grid, s.rules, from)
			forward, _ := s.Reach(t.Context(), from, false)
			backward, _ := s.Reach(t.Context(), from, true)
			for b, to := range s.cells {
				length, reached := want[to]
				got := m.Between(a, b)
				if reached != (got != cost.None) || reached && !oracle.Close(float64(got)/float64(s.Unit()), length) {
					t.Fatalf("%v to %v costs %d/%v, not %v", from, to, got, s.Unit(), length)
				}
				if step, legal := oracle.Step(s.grid, s.rules, from, to); legal != (s.StepCost(from, to) != cost.None) ||
					legal && !oracle.Close(float64(s.StepCost(from, to))/float64(s.Unit()), step) {
					t.Fatalf("the step from %v to %v costs %d/%v, not %v", from, to, s.StepCost(from, to), s.Unit(), step)
				}
				if forward.Has(to) != reached || backward.Has(to) != (m.Between(b, a) != cost.None) {
					t.Fatalf("wrong reach between %v and %v", from, to)
				}
			}
		}
	})
}

func TestEveryMethodMatchesPlainSearch(t *testing.T) {
	oracle.Trials(t, 2500, func(random *rand.Rand) {
		s := drawSample(random, oracle.Pick(random, 6, 12, 32, 32, 150), "")
		want, searcher := s.plainTwin(t), s.borrow()
		pair := func(a, b int) cost.Cost { return searcher.distance(t.Context(), s.cells[a], s.cells[b]) }
		s.requireEqual(t, "pairs", want, pair)
		chosen, _ := s.Matrix(t.Context(), s.cells, 2)
		s.requireEqual(t, "chosen method", want, chosen.Between)
		if !s.uniform() {
			return
		}
		swept, _ := s.Rows(t.Context(), s.cells, s.cells, 2)
		s.requireEqual(t, "sweeps", want, swept.Between)
		s.graph.Load().tiles = s.corners().tiles(3 + random.IntN(20))
		swept, _ = s.Rows(t.Context(), s.cells, s.cells, 1)
		s.requireEqual(t, "sweeps by tile", want, swept.Between)
		s.requireEqual(t, "pairs on the graph", want, pair)
		anchors, _ := s.corners().anchors(t.Context(), s.cells, 1)
		for row := range anchors {
			searcher.wideRow(t.Context(), swept.Row(row), &anchors[row], anchors)
		}
		s.requireEqual(t, "64-bit rows", want, swept.Between)
	})
}

func TestWalksAreLegalAndShortest(t *testing.T) {
	oracle.Trials(t, 2500, func(random *rand.Rand) {
		s := drawSample(random, oracle.Pick(random, 8, 30, 100), oracle.Pick(random, "", "", "", "~<>^v"))
		twin := s.plainTwin(t)
		var total cost.Cost
		for i := 1; i < len(s.cells); i++ {
			total = cost.Plus(total, twin.Between(i-1, i))
		}
		if chain, _ := s.Chain(t.Context(), s.cells, 1); chain != total {
			t.Fatalf("the chain costs %d, not %d", chain, total)
		}
		walk, err := s.Walk(t.Context(), s.cells, 2)
		if missing := (*space.NoLegError)(nil); errors.As(err, &missing) &&
			twin.Between(missing.Index-1, missing.Index) == cost.None {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if walk.Cost != total {
			t.Fatalf("the walk is said to cost %d, not %d", walk.Cost, total)
		}
		for i := 1; i < len(walk.Path); i++ {
			if _, legal := oracle.Step(s.grid, s.rules, walk.Path[i-1], walk.Path[i]); !legal {
				t.Fatalf("illegal step from %v to %v", walk.Path[i-1], walk.Path[i])
			}
			total -= s.StepCost(walk.Path[i-1], walk.Path[i])
		}
		for i, cell := range s.cells {
			if walk.Path[walk.Arrivals[i]] != cell || total != 0 {
				t.Fatalf("the walk misses %v or is %d too long", cell, -total)
			}
		}
	})
}

func TestLazyTableMatchesTheMatrix(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		s := drawSample(random, 40, oracle.Pick(random, "", "", "~<>^v"))
		seen := map[grid.Cell]bool{}
		s.cells = slices.DeleteFunc(oracle.FreeCells(random, s.grid, 40), func(c grid.Cell) bool {
			defer func() { seen[c] = true }()
			return seen[c]
		})
		want := s.plainTwin(t)
		lazy, err := s.Lazy(t.Context(), s.cells, 2)
		if err != nil {
			t.Fatal(err)
		}
		s.requireEqual(t, "on demand", want, lazy.Fork().Between)
		s.requireEqual(t, "floor", want, func(a, b int) cost.Cost {
			return max(lazy.Floor(a, b, cost.None), want.Between(a, b))
		})
		for a := range s.cells {
			sameCost := func(x, y cost.Arc) bool { return x.Cost == y.Cost && x.Cost == want.Between(a, int(x.To)) }
			if !slices.EqualFunc(lazy.Near(a), want.Near(a), sameCost) {
				t.Fatalf("the nearest to %v are %v, not %v", s.cells[a], lazy.Near(a), want.Near(a))
			}
		}
		var some []int32
		for _, i := range random.Perm(len(s.cells))[:oracle.Pick(random, len(s.cells), 1+len(s.cells)/2)] {
			some = append(some, int32(i))
		}
		if s.Symmetric() && forestCost(want, some, lazy.Spanning(some)) != forestCost(want, some, want.Spanning(some)) {
			t.Fatal("the adjacent pairs include no minimum spanning forest")
		}
		requireSpanningWithTolls(t, random, lazy.(cost.Tolled), want, some, s.Symmetric())
	})
}

func requireSpanningWithTolls(
	t *testing.T, random *rand.Rand, table cost.Tolled, m *cost.Matrix, places []int32, symmetric bool,
) {
	t.Helper()
	scale, tolls, all := oracle.Pick[int64](random, 1, 3, 1000), make([]int64, len(places)), make([]int32, len(places))
	spread := scale * oracle.Pick[int64](random, 1, 5, 300, 1e4, 1e5, 1e9)
	for i := range tolls {
		tolls[i], all[i] = random.Int64N(spread)-spread/2, int32(i)
	}
	weights := cost.NewMatrix(len(places), len(places))
	for a, from := range places {
		for b, to := range places {
			weights.Set(a, b, cost.None)
			if c := m.Between(int(from), int(to)); c != cost.None {
				weights.Set(a, b, c*cost.Cost(scale)+cost.Cost(tolls[a]+tolls[b]))
			}
		}
	}
	pairs, found := table.SpanningWithTolls(t.Context(), places, tolls, scale)
	if found != symmetric || found && forestCost(weights, all, pairs) != forestCost(weights, all, weights.Spanning(all)) {
		t.Fatalf("with tolls of %v, the pairs %v include no minimum spanning forest", tolls, pairs)
	}
	if _, found := table.SpanningWithTolls(oracle.StopAt(t.Context(), 0), places, tolls, scale); found {
		t.Fatal("a search that was stopped vouches for its pairs")
	}
}

// forestCost is the cost of the cheapest spanning forest that uses only the given pairs.
func forestCost(m *cost.Matrix, places []int32, pairs [][2]int32) (total cost.Cost) {
	only := cost.NewMatrix(m.Rows, m.Rows)
	for i := range only.Values {
		only.Values[i] = cost.None
	}
	for _, p := range pairs {
		only.Set(int(p[0]), int(p[1]), m.Between(int(p[0]), int(p[1])))
		only.Set(int(p[1]), int(p[0]), m.Between(int(p[0]), int(p[1])))
	}
	for _, p := range only.Spanning(places) {
		total += only.Between(int(p[0]), int(p[1]))
	}
	return total
}

func TestDistancesPast32BitsStayExact(t *testing.T) {
	oracle.Trials(t, 30, func(random *rand.Rand) {
		s := sample{grid: oracle.Map(random, 500, 40, ""), rules: grid.Rules{Moves: 8, DiagonalCost: 1.0000002}}
		s.Engine, s.cells = New(s.grid, s.rules), oracle.FreeCells(random, s.grid, 20)
		swept, _ := s.Rows(t.Context(), s.cells, s.cells, 1)
		s.requireEqual(t, "sweeps", s.plainTwin(t), swept.Between)
	})
}

func TestRingOfCorridorWithNoNode(t *testing.T) {
	g := oracle.Draw("######", "##...#", "##.#.#", "##.#.#", "##...#")
	s := sample{
		Engine: New(g, grid.Rules{}), grid: g, cells: []grid.Cell{{X: 3, Y: 1}, {X: 3, Y: 4}, {X: 4, Y: 3}, {X: 2, Y: 1}},
	}
	swept, _ := s.Rows(t.Context(), s.cells, s.cells, 1)
	s.requireEqual(t, "sweeps", s.plainTwin(t), swept.Between)
}

func TestFractionIsJustBelowTheLength(t *testing.T) {
	if p, q := fraction(0); p != 8119 || q != 5741 {
		t.Errorf("the square root of 2 is %d/%d", p, q)
	}
	oracle.Trials(t, 5000, func(random *rand.Rand) {
		length := oracle.Pick(random, 1+random.Float64(), 1+math.Round(random.Float64()*1000)/1000,
			2-random.Float64()*1e-6, 1+random.Float64()*1e-6)
		p, q := fraction(length)
		if short := length - float64(p)/float64(q); short < -1e-15 || short > 1e-7*length || p < q || p > 2*q {
			t.Errorf("%v became %d/%d", length, p, q)
		}
	})
}

func TestCancelledQueriesReportItAndSpoilNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	oracle.Trials(t, 30, func(random *rand.Rand) {
		s := drawSample(random, 80, "")
		if _, err := s.Rows(cancelled, s.cells, s.cells, 2); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		matrices := make([]*cost.Matrix, 4)
		var group sync.WaitGroup
		for i := range matrices {
			group.Go(func() { matrices[i], _ = s.Matrix(t.Context(), s.cells, 2) })
		}
		group.Wait()
		for _, m := range matrices {
			s.requireEqual(t, "concurrent", s.plainTwin(t), m.Between)
		}
	})
}

func TestRememberedCellsGiveTheSameCosts(t *testing.T) {
	remembered := 0
	oracle.Trials(t, 150, func(random *rand.Rand) {
		s := drawSample(random, 90, "")
		bins := oracle.FreeCells(random, s.grid, 30)
		for range 12 {
			s.cells = oracle.FreeCells(random, s.grid, random.IntN(3))
			for range 2 + random.IntN(20) {
				s.cells = append(s.cells, oracle.Pick(random, bins...))
			}
			m, _ := s.Matrix(t.Context(), s.cells, 1)
			s.requireEqual(t, "from memory", s.plainTwin(t), m.Between)
		}
		remembered += min(1, len(s.memory.places))
	})
	if oracle.TooFew(remembered < 50) {
		t.Errorf("only %d engines remembered anything", remembered)
	}
}

func TestCostsBetweenSetsMatchPlainSearch(t *testing.T) {
	oracle.Trials(t, 600, func(random *rand.Rand) {
		s := drawSample(random, oracle.Pick(random, 8, 25, 60), "")
		sets := make([][]grid.Cell, len(s.cells))
		for i, centre := range s.cells {
			sets[i] = oracle.FreeCells(random, s.grid, random.IntN(2))
			for k, side := 0, random.IntN(7); k < side*side; k++ {
				if cell := (grid.Cell{X: centre.X + k%side, Y: centre.Y + k/side}); s.grid.Free(cell) {
					sets[i] = append(sets[i], cell)
				}
			}
		}
		want := cost.NewMatrix(len(sets), len(sets))
		got, err := s.SetMatrix(t.Context(), sets, 2)
		if err := errors.Join(err, s.plainRows(t.Context(), want, sets, sets, false, 1)); err != nil {
			t.Fatal(err)
		}
		s.requireEqual(t, "sets", want, got.Between)
	})
}
