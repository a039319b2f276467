package distance

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/price"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func withLandmarks(ctx context.Context) context.Context {
	return threshold.With(ctx, func(s *threshold.Set) { s.SurveyPasses = 0 })
}

// speckled is an open map with eight moves, on which each cell has one of some prices.
func speckled(random *rand.Rand, side int, prices ...float64) sample {
	s := sample{rules: grid.Rules{Moves: 8, Prices: map[grid.Terrain]float64{}}}
	for i, price := range prices {
		s.rules.Prices['a'+grid.Terrain(i)] = price
	}
	s.grid, _ = grid.New(side, side, func(grid.Cell) grid.Terrain { return 'a' + grid.Terrain(random.IntN(len(prices))) })
	s.Engine, s.cells = New(s.grid, s.rules), oracle.FreeCells(random, s.grid, 6)
	return s
}

func TestCoarseLandmarksCannotMakeASearchEndless(t *testing.T) {
	oracle.Trials(t, 2, func(random *rand.Rand) {
		s := speckled(random, 190, 0.01, 0.01, 0.01, 0.01, 0.01, 0.03, 0.03, 3e4, 3e4, 3e4)
		ctx, p := withLandmarks(t.Context()), &s.borrow().plain
		p.usableLandmarks(ctx, s.spot(s.cells[0]))
		s.requireEqual(t, "aimed", s.plainTwin(t), func(a, b int) cost.Cost {
			before := p.settled
			c := p.pair(ctx, s.spot(s.cells[a]), s.spot(s.cells[b]))
			if passes := (p.settled - before) / s.open.Spots(); passes > 2 {
				t.Errorf("%v to %v takes %d passes over the map", s.cells[a], s.cells[b], passes)
			}
			return c
		})
	})
}

func TestDearStepsTakeMemoryOnlyWhileTheyWait(t *testing.T) {
	s := speckled(rand.New(rand.NewPCG(0, 0)), 200, 0.01, 5, 6, 7, 8, 9)
	p := &s.borrow().plain
	p.searchAll(t.Context(), s.spot(s.cells[0]), false)
	if held := cap(p.queue.farItems); held == 0 || held > s.open.Count()/8 {
		t.Errorf("there is room for %d items, on %d cells", held, s.open.Count())
	}
}

// Each query polls several times on a map of this size, so some are cut short in the middle of a search.
func TestPricedQueriesThatAreCutShortSaySoAndSpoilNothing(t *testing.T) {
	oracle.Trials(t, 8, func(random *rand.Rand) {
		s := speckled(random, 100, 1, 2, oracle.Pick(random, 3, 0.01, 1e6))
		want, last := s.plainTwin(t), len(s.cells)-1
		var chain cost.Cost
		for i := range last {
			chain += want.Between(i, i+1)
		}
		queries := []func(context.Context) (right bool, _ error){
			func(ctx context.Context) (bool, error) {
				c, err := s.Chain(ctx, s.cells, 1)
				return c == chain, err
			},
			func(ctx context.Context) (bool, error) {
				w, err := s.Ground(random.IntN(2) == 0).Walk(ctx, s.cells, 1)
				return w.Cost == chain, err
			},
			func(ctx context.Context) (bool, error) {
				_, c, err := s.Choose(ctx, singletons(s.cells))
				return c == chain, err
			},
			func(ctx context.Context) (bool, error) {
				m, err := s.Matrix(ctx, s.cells, 1)
				return err == nil && slices.Equal(m.Values, want.Values), err
			},
			func(ctx context.Context) (bool, error) {
				lazy, err := s.Lazy(ctx, s.cells, 1)
				return err == nil && lazy.Near(0)[0] == want.Near(0)[0] && lazy.Between(last, 0) == want.Between(last, 0) &&
					lazy.Floor(1, 2, cost.None) <= want.Between(1, 2), err
			},
		}
		ctx := threshold.With(oracle.Thresholds(t.Context(), random), func(s *threshold.Set) {
			s.AimedPasses, s.MostInLeaf = 2*random.IntN(2), 40
		})
		for i, query := range queries {
			for polls, err := random.Int64N(3), context.Canceled; err != nil; polls += 1 + polls {
				var right bool
				if right, err = query(oracle.StopAt(ctx, polls)); err == nil && !right || err != nil && !polled.Ended(err) {
					t.Fatalf("query %d is wrong, with error %v, if it ends at poll %d", i, err, polls)
				}
			}
		}
	})
}

// The landmarks that one version of a map places must not mislead another, which has fewer walls or lower prices.
func TestVersionsOfAMapShareLandmarksAtTheSameTime(t *testing.T) {
	oracle.Trials(t, 60, func(random *rand.Rand) {
		s, settings := drawGround(random, 24), price.Settings{WallCost: oracle.Pick(random, 0, 5.0), WallDistance: 3}
		heritage, ctx := new(Heritage), withLandmarks(t.Context())
		var versions []sample
		for range 2 {
			layers := clearance.Apply(s.grid, clearance.Settings{})
			prices := price.Lay(layers, s.rules, settings)
			s.Engine = NewPriced(s.grid, s.rules, prices, heritage)
			walls := slices.DeleteFunc(oracle.FreeCells(random, s.grid, 30),
				func(c grid.Cell) bool { return slices.Contains(s.cells, c) })
			blocked, fewer := s, layers.Block(walls)
			blocked.Engine = s.Blocked(fewer.Usable, prices.WithWalls(fewer, walls))
			versions = append(versions, blocked, s)
			s.grid, _ = s.grid.With(map[grid.Cell]grid.Terrain{
				{X: random.IntN(s.grid.Width()), Y: random.IntN(s.grid.Height())}: grid.Floor,
			})
		}
		versions[0].borrow().plain.usableLandmarks(ctx, s.spot(s.cells[0]))
		var group sync.WaitGroup
		for _, v := range versions {
			want := v.plainTwin(t)
			group.Go(func() {
				for i := 1; i < len(v.cells); i++ {
					searcher := v.borrow()
					if c := searcher.plain.pair(ctx, v.spot(v.cells[i-1]), v.spot(v.cells[i])); c != want.Between(i-1, i) {
						t.Errorf("%v to %v costs %d, not %d", v.cells[i-1], v.cells[i], c, want.Between(i-1, i))
					}
					searcher.release()
				}
			})
		}
		group.Wait()
	})
}

// A few steps fill a lane here, so a sum is lost in each place where one can be.
func TestDissectionLosesNoPathToAFullLane(t *testing.T) {
	oracle.Trials(t, 4000, func(random *rand.Rand) {
		s := sample{grid: oracle.Map(random, 1+random.IntN(24), 1+random.IntN(2), oracle.Pick(random, "~%", "~~%%>"))}
		s.rules = grid.Rules{Moves: oracle.Pick(random, 4, 4, 8), Prices: map[grid.Terrain]float64{}}
		full := map[int]int{4: 1 << 16, 8: 1 << 31 / 8119}[s.rules.Moves]
		most := full / oracle.Pick(random, 1, 2, 4, 8, 8, 16) * 5 / 4
		for _, terrain := range "~%." {
			s.rules.Prices[grid.Terrain(terrain)] = float64(1+random.IntN(most)) / 100
		}
		s.Engine, s.cells = New(s.grid, s.rules), oracle.FreeCells(random, s.grid, 2)
		ctx := threshold.With(oracle.Thresholds(t.Context(), random), func(s *threshold.Set) {
			s.NarrowestLanes, s.MostFrontBytes = true, 1<<30
		})
		got, sets := cost.NewMatrix(1, 1), singletons(s.cells)
		_, err := s.dissectRows(ctx, got, sets[:1], sets[1:], false, 1)
		if want := s.plainTwin(t).Between(0, 1); err != nil || got.Values[0] != want {
			t.Fatalf("%v costs %d, %v, not %d, under %+v on\n%s", s.cells, got.Values[0], err, want, s.rules, oracle.Rows(s.grid))
		}
	})
}

func TestDissectionInPartsMatchesPlainSearch(t *testing.T) {
	parted := 0
	oracle.Trials(t, 12, func(random *rand.Rand) {
		s := drawGround(random, 16)
		s.cells = oracle.FreeCells(random, s.grid, 100+random.IntN(50))
		want, sets, count := s.plainTwin(t), singletons(s.cells), len(s.cells)
		whole, _ := s.dissection().Work(t.Context(), count, count)
		for bytes := 1 << 21; bytes > 1<<14; bytes /= 2 {
			ctx, got := threshold.With(t.Context(), func(s *threshold.Set) {
				s.MostFrontBytes, s.SearchShare, s.LeastShared = bytes, 0, 0
			}), cost.NewMatrix(count, count)
			if err := s.cellRows(ctx, got, sets, sets, false, 1+random.IntN(3)); err != nil {
				t.Fatal(err)
			}
			s.requireEqual(t, "in parts", want, got.Between)
			if work, fits := s.dissection().Work(ctx, count, count); fits && work > whole {
				parted++
			}
		}
	})
	if oracle.TooFew(parted < 12) {
		t.Errorf("only %d matrices went through in parts", parted)
	}
}

func TestLandmarksThatAreCutShortAreNotKept(t *testing.T) {
	s := speckled(rand.New(rand.NewPCG(0, 0)), 100, 1, 2, 9)
	p, want := &s.borrow().plain, s.plainTwin(t)
	for polls := int64(0); s.latest.Load() == nil; polls += 5 {
		ctx := oracle.StopAt(withLandmarks(t.Context()), polls)
		if p.usableLandmarks(ctx, s.spot(s.cells[0])); ctx.Count() > polls && s.latest.Load() != nil {
			t.Fatalf("landmarks that ended at poll %d are kept", polls)
		}
	}
	s.requireEqual(t, "aimed", want, func(a, b int) cost.Cost {
		return p.pair(t.Context(), s.spot(s.cells[a]), s.spot(s.cells[b]))
	})
}

func TestAReachThatIsCutShortIsNotKept(t *testing.T) {
	const height = 2 * pollPeriod
	g, _ := grid.New(1, height, func(grid.Cell) grid.Terrain { return 'v' })
	e := New(g, grid.Rules{})
	if _, err := e.Reach(oracle.StopAt(t.Context(), 0), grid.Cell{}, false); !polled.Ended(err) {
		t.Errorf("got %v", err)
	}
	if area, err := e.Reach(t.Context(), grid.Cell{}, false); err != nil || !area.Has(grid.Cell{Y: height - 1}) {
		t.Errorf("the far end is out of reach: %v", err)
	}
}
