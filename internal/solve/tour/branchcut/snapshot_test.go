package branchcut

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawDeep is too large for the oracle, so its optimum comes from a search under ctx.
func drawDeep(ctx context.Context, random *rand.Rand) (in instance) {
	n := 18 + random.IntN(10)
	costs, nodes := oracle.Triangles(random, n), slices.Repeat([]tsp.Node{{Mate: tsp.Nowhere}}, n)
	in.graph = tsp.Dense(nodes, func(a, b int32) cost.Cost { return costs.Between(int(a), int(b)) })
	for node := range int32(n) {
		in.first = append(in.first, node)
	}
	p := &Problem{Incumbent: tsp.NewIncumbent(1, func([]int32, cost.Cost, cost.Cost) {})}
	p.Incumbent.Offer(in.first, in.graph.Length(in.first))
	p.Prove(ctx, in.graph, nil, idle{}, 1)
	in.optimum = p.Incumbent.Length()
	return in
}

func TestSnapshotsChangeNoOptimumAndGiveBackTheirRoom(t *testing.T) {
	withRoom := func(bytes int64) context.Context {
		return threshold.With(t.Context(), func(s *threshold.Set) { s.MostForCombs, s.MostSnapshotBytes = 0, bytes })
	}
	oracle.Trials(t, 60, func(random *rand.Rand) {
		in := drawDeep(withRoom(0), random)
		ctx := withRoom(oracle.Pick[int64](random, 150_000, 1<<30))
		p := in.prove(ctx, t, nil, oracle.Pick[Partner](random, idle{}, idle{}, new(helper)))
		if !proven(p) {
			t.Fatal("the search ended with no proof")
		}
		if last := p.tree.Load(); last != nil && last.savedBytes.Load() != 0 {
			t.Fatalf("%d bytes are still charged", last.savedBytes.Load())
		}
	})
}
