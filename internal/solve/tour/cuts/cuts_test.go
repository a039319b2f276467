package cuts

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// blend is the mean of some covers of the nodes by cycles, each given as the node that follows each node.
func blend(covers ...[]int) *Support {
	s := &Support{Nodes: len(covers[0])}
	for _, cover := range covers {
		for a, b := range cover {
			e := tsp.Edge{A: int32(min(a, b)), B: int32(max(a, b))}
			if !slices.Contains(s.Edges, e) {
				s.Edges = append(s.Edges, e)
				s.Values = append(s.Values, 0)
			}
			s.Values[slices.Index(s.Edges, e)] += 1 / float64(len(covers))
		}
	}
	s.Index(s.Nodes, s.Edges)
	return s
}

// cover joins each run of an order into a cycle. With no breaks it is a tour.
func cover(order []int, breaks ...int) []int {
	next, first := make([]int, len(order)), 0
	for _, end := range append(breaks, len(order)) {
		for i := first; i < end; i++ {
			next[order[i]] = order[first+(i+1-first)%(end-first)]
		}
		first = end
	}
	return next
}

// drawSupport blends covers that differ by a few swaps, so that it is sparse and has tight sets.
func drawSupport(random *rand.Rand, nodes int) *Support {
	order := random.Perm(nodes)
	var covers [][]int
	for range 2 + random.IntN(2) {
		a, b := random.IntN(nodes), random.IntN(nodes)
		order[a], order[b] = order[b], order[a]
		covers = append(covers, cover(order, 3+random.IntN(nodes-5)))
	}
	return blend(covers...)
}

func eachTour(order []int, from int, visit func(*Support)) {
	if from == len(order) {
		visit(blend(cover(order)))
	}
	for i := from; i < len(order); i++ {
		order[from], order[i] = order[i], order[from]
		eachTour(order, from+1, visit)
		order[from], order[i] = order[i], order[from]
	}
}

func TestCutsAreViolatedAndEveryTourMeetsThem(t *testing.T) {
	const nodes = 8
	var subtours, combs []*Cut
	expander := NewExpander(nodes)
	oracle.Trials(t, 400, func(random *rand.Rand) {
		s, separator := drawSupport(random, nodes), NewSeparator(random.Uint64())
		found, anyViolated := separator.Subtours(t.Context(), s, true), false
		for set := 1; set < 1<<(nodes-1); set++ {
			members := slices.DeleteFunc([]int32{0, 1, 2, 3, 4, 5, 6}, func(node int32) bool { return set>>node&1 == 0 })
			anyViolated = anyViolated || expander.Violation(Subtour(members), s) > LeastViolation
		}
		subtours = append(subtours, found...)
		if anyViolated != (len(found) > 0) {
			t.Fatalf("found %d subtour cuts in %+v", len(found), s)
		}
		if !anyViolated {
			found = separator.Combs(t.Context(), s, 4, 10)
			combs = append(combs, found...)
		}
		for _, c := range found {
			if expander.Violation(c, s) <= 0 {
				t.Fatalf("%+v is not violated by %+v", c, s)
			}
		}
	})
	// Two triangles at a half, joined by three whole edges, are the smallest comb.
	prism := &Support{Nodes: nodes}
	prism.Edges = []tsp.Edge{
		{A: 0, B: 1}, {A: 1, B: 2}, {A: 0, B: 2}, {A: 3, B: 4}, {A: 4, B: 5}, {A: 3, B: 5}, {A: 0, B: 3}, {A: 1, B: 4},
		{A: 2, B: 6}, {A: 6, B: 7}, {A: 7, B: 5},
	}
	prism.Values = []float64{0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1, 1, 1, 1, 1}
	prism.Index(nodes, prism.Edges)
	blossoms := NewSeparator(1).Combs(t.Context(), prism, 2, 10)
	if len(subtours) < 50 || len(blossoms) == 0 {
		t.Fatalf("found %d subtour cuts, and %d combs in the prism", len(subtours), len(blossoms))
	}
	all := slices.Concat(subtours[:50], combs, blossoms)
	eachTour([]int{0, 1, 2, 3, 4, 5, 6, 7}, 1, func(whole *Support) {
		for _, c := range all {
			if expander.Violation(c, whole) > 0 {
				t.Fatalf("%+v cuts off the tour %v", c, whole.Edges)
			}
		}
	})
}
