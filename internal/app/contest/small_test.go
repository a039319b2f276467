package contest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// windingRoom has a gap in every other row, so that routes fall on both sides of what a byte holds.
func windingRoom(random *rand.Rand) smallRoom {
	r := smallRoom{height: 1 + random.IntN(kernel.WaveSide), count: 1 + random.IntN(kernel.StackedStops+3)}
	for y := range r.height {
		r.rows[y] = math.MaxUint32
		if y%2 == 1 {
			r.rows[y] = 1 << random.IntN(kernel.WaveSide+1)
		}
	}
	for i := range r.count {
		r.cells[i] = grid.Cell{X: random.IntN(kernel.WaveSide), Y: random.IntN(r.height) &^ 1}
	}
	return r
}

func TestStackedCasesMatchSingleOnes(t *testing.T) {
	var together, alone kernels
	oracle.Trials(t, 60, func(random *rand.Rand) {
		rooms := make([]smallRoom, 1+random.IntN(kernel.StackedLanes))
		for i := range rooms {
			rooms[i] = windingRoom(random)
		}
		together.solve(rooms)
		for _, r := range rooms {
			want := 0
			if m, connected := alone.matrix(&r); !connected {
				want = -1
			} else if r.count > 1 {
				want = alone.orderAlone(&m)
			}
			if r.answer != want {
				t.Fatalf("got %d, not %d, for %v", r.answer, want, r)
			}
		}
	})
}
