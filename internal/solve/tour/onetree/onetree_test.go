package onetree

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/base/unionfind"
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
			a.Climb(t.Context(), Stage{100, 0.2, 0.005}, func(int64) {})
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

// tolledMatrix names the pairs of a cheapest tree, and no others.
type tolledMatrix struct{ *cost.Matrix }

func (m tolledMatrix) SpanningWithTolls(
	ctx context.Context, places []int32, tolls []int64, scale int64,
) ([][2]int32, bool) {
	weights, all := cost.NewMatrix(len(places), len(places)), unionfind.New(len(places))
	for a, from := range places {
		for b, to := range places {
			weights.Set(a, b, m.Between(int(from), int(to))*cost.Cost(scale)+cost.Cost(tolls[a]+tolls[b]))
		}
	}
	return weights.Spanning(all), ctx.Err() == nil
}

func TestBothChecksFindTheCheapestOneTree(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		n := 4 + random.IntN(40)
		costs, nodes, points := tolledMatrix{cost.NewMatrix(n, n)}, make([]tsp.Node, n), random.Perm(400)
		for a := range n {
			nodes[a] = tsp.Node{Leave: int32(a), Enter: int32(a), Mate: tsp.Nowhere}
			for b := range n {
				dx, dy := points[a]%20-points[b]%20, points[a]/20-points[b]/20
				costs.Set(a, b, cost.Cost(max(dx, -dx)+max(dy, -dy)))
			}
		}
		g, first := tsp.Over(costs, nodes, 0), unionfind.New(n)
		g.Sparse = g.Sparse[:random.IntN(n)]
		incumbent := tsp.NewIncumbent(1, func([]int32, cost.Cost, cost.Cost) {})
		incumbent.Offer(first, g.Length(first))
		a := New(g, incumbent)
		var want int64
		for node := range a.penalties {
			a.penalties[node] = random.Int64N(4*a.scale) - 2*a.scale
			want -= 2 * a.penalties[node]
		}
		weight := func(x, y int32) int64 { return a.rank(tsp.Edge{A: x, B: y, Cost: g.Cost(x, y)}) }
		pairs, _ := costs.SpanningWithTolls(t.Context(), first[:n-1], a.penalties, a.scale)
		var toLast []int64
		for _, node := range first[:n-1] {
			toLast = append(toLast, weight(node, int32(n-1)))
		}
		slices.Sort(toLast)
		want += toLast[0] + toLast[1]
		for _, pair := range pairs {
			want += weight(pair[0], pair[1])
		}
		ctx := threshold.With(t.Context(), func(s *threshold.Set) { s.FewestForTolls = oracle.Pick(random, 0, n+1) })
		a.Certify(oracle.StopAt(ctx, random.Int64N(6)))
		a.Certify(ctx)
		if _, _, bound := incumbent.Best(); bound != cost.Cost(max(0, want+a.scale-1)/a.scale) {
			t.Fatalf("the bound is %d, and the cheapest 1-tree is worth %d/%d", bound, want, a.scale)
		}
	})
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
