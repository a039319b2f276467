package tsp

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// On a line, the sparse edges hold a shortest path between any two nodes.
func TestJoinerFindsTheNearestThatAScanFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		n, points := 3+random.IntN(60), random.Perm(500)
		g := Dense(slices.Repeat([]Node{{Mate: Nowhere}}, n), func(a, b int32) cost.Cost {
			return cost.Cost(max(points[a]-points[b], points[b]-points[a]))
		})
		j := newJoiner(g)
		for from := range int32(n) {
			wanted, least := make([]bool, n), cost.None
			for node := range int32(n) {
				if node != from && random.IntN(10) == 0 {
					wanted[node], least = true, min(least, g.Cost(from, node))
				}
			}
			got := j.nearest(from, wanted)
			if got == Nowhere && least != cost.None || got != Nowhere && (!wanted[got] || g.Cost(from, got) != least) {
				t.Fatalf("the nearest to %d is %d away, and is not %d", from, least, got)
			}
		}
	}
}
