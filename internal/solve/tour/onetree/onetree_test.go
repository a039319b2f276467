package onetree

import (
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawAscent has few sparse edges or none, so that the check against all edges has work to do.
func drawAscent(random *rand.Rand, n int) *Ascent {
	costs := oracle.Pick(random, oracle.Costs(random, n, true, false), oracle.Triangles(random, n))
	nodes, first := make([]tsp.Node, n), make([]int32, n)
	for i := range nodes {
		nodes[i].Mate, first[i] = tsp.Nowhere, int32(i)
	}
	if a := int32(random.IntN(2 * n)); int(a) < n {
		b := (a + 1) % int32(n)
		nodes[a].Mate, nodes[b].Mate = b, a
	}
	g := tsp.Dense(nodes, func(a, b int32) cost.Cost { return costs.Between(int(a), int(b)) })
	g.Sparse = g.Sparse[:random.IntN(len(g.Sparse))]
	incumbent := tsp.NewIncumbent(1, func([]int32, cost.Cost, cost.Cost) {})
	incumbent.Offer(first, g.Length(first))
	return New(g, incumbent)
}

func TestAnyPenaltiesGiveATrueBoundAndClimbingATightOne(t *testing.T) {
	tight, trials := 0, 400
	oracle.Trials(t, trials, func(random *rand.Rand) {
		a := drawAscent(random, 6+random.IntN(5))
		if a == nil {
			return
		}
		// A cycle that keeps the mates together costs the same as one that pays for parting them.
		optimum := oracle.CheapestCycle(a.graph.Len(), func(x, y int32) cost.Cost {
			if a.graph.Nodes[x].Mate == y {
				return -1 << 56
			}
			return a.graph.Cost(x, y)
		}) & (1<<56 - 1)
		for node := range a.penalties {
			a.penalties[node] = random.Int64N(1+int64(optimum)*a.scale/4) * oracle.Pick[int64](random, -1, 0, 1)
		}
		a.Certify(oracle.StopAt(t.Context(), random.Int64N(20)))
		clear(a.penalties)
		for range 3 {
			a.Certify(t.Context())
			a.Climb(t.Context(), 100, func(int64) {})
		}
		a.Certify(t.Context())
		if _, _, bound := a.incumbent.Best(); bound > optimum {
			t.Fatalf("the bound %d is above the optimum %d", bound, optimum)
		} else if bound >= optimum-optimum/10 {
			tight++
		}
	})
	if oracle.TooFew(tight < trials*2/3) {
		t.Errorf("only %d bounds came within a tenth", tight)
	}
}

func TestRankedPutsTheTreeFirst(t *testing.T) {
	oracle.Trials(t, 50, func(random *rand.Rand) {
		a := drawAscent(random, 12)
		if a == nil {
			return
		}
		a.Certify(t.Context())
		ranked := a.Ranked()
		if len(ranked) != len(a.edges)+len(a.last) {
			t.Fatalf("%d of %d edges are ranked", len(ranked), len(a.edges)+len(a.last))
		}
		// An edge can come before a tree edge only if it could take a tree edge's place at no cost.
		ranks, left := map[int64]bool{}, map[uint64]bool{}
		for _, e := range a.tree {
			ranks[a.rank(e)], left[e.Key()] = true, true
		}
		for ; len(left) > 0; ranked = ranked[1:] {
			delete(left, ranked[0].Key())
			if !ranks[a.rank(ranked[0])] {
				t.Fatalf("%v comes before a tree edge", ranked[0])
			}
		}
	})
}
