package kopt

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawSearch starts from the nodes in order. Some neighbours in that are mates, and some other edges are missing.
func drawSearch(random *rand.Rand, n int, mates bool) *Search {
	costs, nodes, first := oracle.Costs(random, n, true, false), make([]tsp.Node, n), make([]int32, n)
	for i := range int32(n) {
		nodes[i].Mate, first[i] = tsp.Nowhere, i
		if mates && i%2 == 1 && random.IntN(3) == 0 {
			nodes[i].Mate, nodes[i-1].Mate = i-1, i
		}
	}
	g := tsp.Dense(nodes, func(a, b int32) cost.Cost {
		if a > b+1 && int(a-b) < n-1 && random.IntN(8) == 0 {
			return cost.None
		}
		return costs.Between(int(a), int(b))
	})
	s := New(g, Choose(g, g.Sparse), random.Uint64())
	s.Load(first)
	return s
}

func requireSound(t *testing.T, s *Search) {
	t.Helper()
	cycle := s.Nodes(nil)
	if length := s.graph.Length(cycle); length != s.Length() || length == cost.None {
		t.Fatalf("the cycle is said to cost %d, and costs %d", s.Length(), length)
	}
	for i, node := range cycle {
		beside := []int32{tsp.Nowhere, cycle[(i+1)%len(cycle)], cycle[(i+len(cycle)-1)%len(cycle)]}
		if s.position[node] != int32(i) || !slices.Contains(beside, s.graph.Nodes[node].Mate) {
			t.Fatalf("node %d is misplaced, or parted from its mate, in %v", node, cycle)
		}
	}
}

func TestEveryMoveKeepsTheCycleSoundAndItsPriceRight(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		s := drawSearch(random, 4+random.IntN(60), true)
		before := s.Length()
		s.Descend(oracle.StopAt(t.Context(), random.Int64N(200)))
		for leeway, kicks := cost.Cost(0), 0; kicks < 30; kicks++ {
			requireSound(t, s)
			if s.Length() > before+leeway {
				t.Fatalf("the cost went from %d to %d with a leeway of %d", before, s.Length(), leeway)
			}
			before, leeway = s.Length(), oracle.Pick(random, 0, s.Length()/20)
			s.Kick(t.Context(), leeway)
		}
	})
}

func TestKicksFindSmallOptima(t *testing.T) {
	missed, trials := 0, 100
	oracle.Trials(t, trials, func(random *rand.Rand) {
		s := drawSearch(random, 12, false)
		s.Descend(t.Context())
		for range 100 {
			s.Kick(t.Context(), 0)
		}
		if s.Length() != oracle.CheapestCycle(s.graph.Len(), s.graph.Cost) {
			missed++
		}
	})
	if missed > trials/20 {
		t.Errorf("%d of %d optima were missed", missed, trials)
	}
}
