package kopt

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestACrossedCycleIsSoundAndGainsWhatItSays(t *testing.T) {
	var c crossover
	oracle.Trials(t, 400, func(random *rand.Rand) {
		s := drawSearch(random, 3+random.IntN(60), true)
		var parents [2][]int32
		for i := range parents {
			for range random.IntN(6) {
				s.Kick(oracle.StopAt(t.Context(), random.Int64N(4)), cost.Limit/2)
			}
			parents[i] = s.Nodes(nil)
		}
		cycle, gain, _ := c.cross(s.graph, parents[0], parents[1], random)
		if !slices.Equal(slices.Sorted(slices.Values(cycle)), slices.Sorted(slices.Values(parents[0]))) {
			t.Fatalf("%v and %v give %v", parents[0], parents[1], cycle)
		}
		s.Load(cycle)
		requireSound(t, s)
		if base := s.graph.Length(parents[0]); gain < 0 || s.Length() != base-gain {
			t.Fatalf("the cost went from %d to %d, with a gain of %d", base, s.Length(), gain)
		}
	})
}

func TestACrossedCycleHasTheBestOfBoth(t *testing.T) {
	const n = 24
	// The nodes lie on a circle.
	g := tsp.Dense(slices.Repeat([]tsp.Node{{Mate: tsp.Nowhere}}, n), func(a, b int32) cost.Cost {
		return cost.Cost(min((a-b+n)%n, (b-a+n)%n))
	})
	// Two trails undo the base's double bridge, and neither is a cycle alone.
	base := []int32{0, 1, 6, 7, 4, 5, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23}
	donor := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 23}
	cycle, _, _ := new(crossover).cross(g, base, donor, rand.New(rand.NewPCG(1, 1)))
	if g.Length(cycle) != n {
		t.Errorf("got %v", cycle)
	}
}
