package distance

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/price"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawGround has prices from those that any lane holds to those that only the widest does.
func drawGround(random *rand.Rand, side int) sample {
	s := drawSample(random, side, oracle.Pick(random, "", "~", "~~~<>^v", "<>^v"))
	s.rules.Prices = map[grid.Terrain]float64{'~': oracle.Pick(random, 2, 7, 0.37, 900, 4000, 1e6)}
	if random.IntN(3) == 0 {
		s.rules.Prices[grid.Floor] = oracle.Pick(random, 0.01, 1001, 2999, 40_001)
	}
	s.Engine = New(s.grid, s.rules)
	return s
}

func TestDissectionMatchesPlainSearch(t *testing.T) {
	oracle.Trials(t, 1500, func(random *rand.Rand) {
		s := drawGround(random, oracle.Pick(random, 5, 12, 12, 40, 140))
		ctx := oracle.Thresholds(t.Context(), random)
		var sides [2][][]grid.Cell
		for i := range sides {
			for range 1 + random.IntN(12) {
				sides[i] = append(sides[i], oracle.FreeCells(random, s.grid, oracle.Pick(random, 1, 1, 1, 0, 5)))
			}
		}
		from, to, backward := sides[0], sides[1], random.IntN(3) == 0
		want, got := cost.NewMatrix(len(from), len(to)), cost.NewMatrix(len(from), len(to))
		if err := s.plainRows(ctx, want, from, to, backward, 1); err != nil {
			t.Fatal(err)
		}
		filled, err := s.dissectRows(ctx, got, from, to, backward, 1+random.IntN(4))
		if err != nil || !filled && threshold.Of(ctx).MostFrontBytes > 1e8 {
			t.Fatal(filled, err)
		}
		if filled && !slices.Equal(got.Values, want.Values) {
			t.Fatalf("got %v, not %v, from %v to %v under %+v on\n%s", got, want, from, to, s.rules, oracle.Rows(s.grid))
		}
		if err := s.cellRows(ctx, got, from, to, backward, 2); err != nil || !slices.Equal(got.Values, want.Values) {
			t.Fatalf("the chosen method gives %v, %v, not %v", got, err, want)
		}
		stopped := oracle.StopAt(ctx, random.Int64N(20))
		clear(got.Values)
		if err := s.cellRows(stopped, got, from, to, backward, 2); err == nil && !slices.Equal(got.Values, want.Values) {
			t.Fatal("a matrix that was cut short passes for whole")
		}
	})
}

// Every cost up to the far end fits 16 bits, and then 32, until it does not.
func TestDissectionWidensItsLanesAtTheirLimits(t *testing.T) {
	for _, price := range []int{300, 327, 328, 655, 656, 700, 1e6} {
		for _, moves := range []int{4, 8} {
			g, _ := grid.New(101, 2, func(c grid.Cell) grid.Terrain { return grid.Terrain("~."[max(0, 1-c.X)]) })
			s := sample{grid: g, rules: grid.Rules{Moves: moves, Costs: map[grid.Terrain]int{'~': price}}}
			s.Engine, s.cells = New(g, s.rules), []grid.Cell{{}, {X: 50, Y: 1}, {X: 100}}
			got := cost.NewMatrix(3, 3)
			if _, err := s.dissectRows(t.Context(), got, singletons(s.cells), singletons(s.cells), false, 1); err != nil {
				t.Fatal(err)
			}
			s.requireEqual(t, "dissection", s.plainTwin(t), got.Between)
		}
	}
}

func TestLandmarksChangeNoPathAndOutlastOnlyHarmlessChanges(t *testing.T) {
	eager := threshold.With(t.Context(), func(s *threshold.Set) { s.SurveyPasses = 0 })
	never := threshold.With(t.Context(), func(s *threshold.Set) { s.MostSurveyed = 0 })
	unaimed := threshold.With(never, func(s *threshold.Set) { s.AimedPasses = 0 })
	kept := 0
	oracle.Trials(t, 300, func(random *rand.Rand) {
		s := drawGround(random, oracle.Pick(random, 8, 25, 70))
		for range 4 {
			before, want, searcher := s.latest.Load(), s.plainTwin(t), s.borrow()
			fresh := New(s.grid, s.rules).borrow()
			s.requireEqual(t, "aimed", want, func(a, b int) cost.Cost {
				from, to := s.spot(s.cells[a]), s.spot(s.cells[b])
				if (a+b)%5 != 0 {
					return want.Between(a, b)
				}
				c := searcher.plain.pair(eager, from, to)
				if other := fresh.plain.pair(oracle.Pick(random, never, never, unaimed), from, to); other != c || c != cost.None &&
					!slices.Equal(searcher.plain.trace(nil, to), fresh.plain.trace(nil, to)) {
					t.Errorf("landmarks change the path from %v to %v", s.cells[a], s.cells[b])
				}
				return c
			})
			searcher.release()
			if before != nil && before == s.latest.Load() {
				kept++
			}
			changes := map[grid.Cell]grid.Terrain{}
			for range 1 + random.IntN(3) {
				cell := grid.Cell{X: random.IntN(s.grid.Width()), Y: random.IntN(s.grid.Height())}
				if !slices.Contains(s.cells, cell) {
					changes[cell] = oracle.Pick(random, grid.Wall, grid.Wall, grid.Floor, '~', '>')
				}
			}
			s.grid, _ = s.grid.With(changes)
			prices := price.Lay(clearance.Apply(s.grid, clearance.Settings{}), s.rules, price.Settings{})
			s.Engine = NewPriced(s.grid, s.rules, prices, s.Heritage)
		}
	})
	if oracle.TooFew(kept < 100 || kept > 800) {
		t.Errorf("landmarks were kept %d times in 900", kept)
	}
}

func TestReachAlongArrowsMatchesPlainSearchOnWideMaps(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		s := sample{grid: oracle.Map(random, 60+random.IntN(140), 1+random.IntN(9), "<>^v"), rules: oracle.Moves(random)}
		s.Engine = New(s.grid, s.rules)
		searcher, from, backward := s.borrow(), oracle.FreeCells(random, s.grid, 1)[0], random.IntN(2) == 0
		searcher.plain.searchAll(t.Context(), s.spot(from), backward)
		area, _ := s.Reach(t.Context(), from, backward)
		for spot, mark := range searcher.plain.marks {
			if (mark != 0) != area.Cells.Has(bitmap.Spot(spot)) {
				t.Fatalf("spot %d from %v under %+v on\n%s", spot, from, s.rules, oracle.Rows(s.grid))
			}
		}
	})
}

func TestAWalkWithNoTimeForItsTurnsIsRough(t *testing.T) {
	g, _ := grid.New(200, 200, func(grid.Cell) grid.Terrain { return grid.Floor })
	ground, cells := New(g, grid.Rules{}).Ground(true), []grid.Cell{{}, {X: 199, Y: 199}}
	rough := 0
	for polls := range int64(40) {
		if w, err := ground.Walk(oracle.StopAt(t.Context(), polls), cells, 1); err == nil && w.Cost != 398 {
			t.Fatalf("the walk costs %d", w.Cost)
		} else if w.Rough {
			rough++
		}
	}
	if w, _ := ground.Walk(t.Context(), cells, 1); rough == 0 || w.Rough {
		t.Errorf("%d walks were rough, and that with no limit: %v", rough, w.Rough)
	}
}
