package distance

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// tunnels has straight corridors that span several words, and cross at random.
func tunnels(random *rand.Rand) *grid.Grid {
	width, height := 1+random.IntN(200), 1+random.IntN(40)
	cells := slices.Repeat([]byte{'#'}, width*height)
	for x, y, left := 0, 0, 1+random.IntN(30); left > 0; left-- {
		for toX, toY := random.IntN(width), random.IntN(height); ; {
			if cells[y*width+x] = '.'; x != toX {
				x += sign(toX - x)
			} else if y != toY {
				y += sign(toY - y)
			} else {
				break
			}
		}
	}
	var rows []string
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, string(row))
	}
	return oracle.Draw(rows...)
}

func TestBridgesMatchPlainSearch(t *testing.T) {
	unbounded := threshold.With(t.Context(), func(s *threshold.Set) { s.LoopsPerWord, s.MostRoomLoops = 64, 1<<30 })
	oracle.Trials(t, 2000, func(random *rand.Rand) {
		side := oracle.Pick(random, 5, 12, 30, 140)
		s := sample{grid: oracle.Map(random, 1+random.IntN(side), 1+random.IntN(min(side, 40)), "")}
		if random.IntN(4) == 0 {
			s.grid = tunnels(random)
		}
		s.Engine, s.cells = New(s.grid, s.rules), oracle.FreeCells(random, s.grid, 1+random.IntN(10))
		twin := s.plainTwin(t)
		var want cost.Cost
		for i := 1; i < len(s.cells); i++ {
			want = cost.Plus(want, twin.Between(i-1, i))
		}
		if got, done := chainByBridges(unbounded, s.open, s.cells); got != want || !done {
			t.Fatalf("%v cost %d, not %d, on\n%s", s.cells, got, want, oracle.Rows(s.grid))
		}
		if got, err := ChainOnce(oracle.Thresholds(t.Context(), random), s.grid, s.cells, 1); got != want || err != nil {
			t.Fatalf("%v cost %d with error %v, not %d, on\n%s", s.cells, got, err, want, oracle.Rows(s.grid))
		}
	})
}

func TestACancelledChainSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ChainOnce(ctx, oracle.Draw("..."), []grid.Cell{{}, {X: 2}}, 1); err == nil {
		t.Error("there is no error")
	}
}
