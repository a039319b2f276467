package kopt

import (
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// Several patches are cut from one cycle, and may overlap, before any is sewn back.
func TestPatchesSewIntoASoundCycleAtTheirPrice(t *testing.T) {
	sewn, trials := 0, 400
	oracle.Trials(t, trials, func(random *rand.Rand) {
		whole := drawSearch(random, 4+random.IntN(80), true)
		cycle, length := whole.Nodes(nil), whole.Length()
		var patches [3]*patch
		var smalls [3][]int32
		var gains [3]cost.Cost
		for i := range patches {
			p := newPatch(whole.graph)
			p.follow(cycle)
			p.gather(random.Int32N(int32(len(cycle))), 1+random.IntN(20), whole.candidates)
			s := p.cut(whole.candidates, random.Uint64())
			before := s.Length()
			s.Descend(t.Context())
			for range 5 {
				s.Kick(t.Context(), before/10)
			}
			requireSound(t, s)
			patches[i], smalls[i], gains[i] = p, s.Nodes(nil), before-s.Length()
		}
		for i, p := range patches {
			p.follow(cycle)
			next := p.sew(smalls[i])
			if next == nil && i == 0 {
				t.Fatal("a patch does not fit the cycle that it was cut from")
			} else if next == nil {
				continue
			}
			cycle, length, sewn = next, length-gains[i], sewn+1
			whole.Load(cycle)
			requireSound(t, whole)
			if len(cycle) != whole.graph.Len() || whole.Length() != length {
				t.Fatalf("%v is said to cost %d, and costs %d", cycle, length, whole.Length())
			}
		}
	})
	if oracle.TooFew(sewn < trials*11/10) {
		t.Errorf("only %d patches were sewn", sewn)
	}
}

func TestAPartHasTheCostsOfTheWhole(t *testing.T) {
	oracle.Trials(t, 100, func(random *rand.Rand) {
		whole, members := drawSearch(random, 12, false).graph, []int32{7, 2, 9, 0, 4}
		var part tsp.Graph
		part.Restrict(whole, members, []int32{1, 0, tsp.Nowhere, tsp.Nowhere, tsp.Nowhere})
		for range 100 {
			a := random.Int32N(5)
			b := (a + 1 + random.Int32N(4)) % 5
			want, limit := whole.Cost(members[a], members[b]), oracle.Pick(random, cost.None, whole.Cost(0, 1), 0)
			if a+b == 1 {
				want = 0
			}
			if got := part.CostBelow(a, b, limit); got > want || got < min(want, limit) || part.Floor(b, a, limit) > want {
				t.Fatalf("below %d, a cost of %d is given as %d", limit, want, got)
			}
		}
	})
}
