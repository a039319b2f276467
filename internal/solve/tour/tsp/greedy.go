package tsp

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/unionfind"
)

// Greedy builds a cycle with every pair of mates side by side. It takes the preferred
// edges in order while they form paths, then goes from each path's end to the nearest
// other path. Where edges are missing the cycle may use one. It is nil if ctx ends first.
func (g *Graph) Greedy(ctx context.Context, preferred []Edge) []int32 {
	neighbours := slices.Repeat([][2]int32{{Nowhere, Nowhere}}, g.Len())
	paths := unionfind.New(g.Len())
	take := func(a, b int32) {
		if neighbours[a][1] == Nowhere && neighbours[b][1] == Nowhere && paths.Join(a, b) {
			neighbours[a], neighbours[b] = [2]int32{b, neighbours[a][0]}, [2]int32{a, neighbours[b][0]}
		}
	}
	at := int32(Nowhere)
	for a, node := range g.Nodes {
		if node.Mate != Nowhere {
			take(int32(a), node.Mate)
		}
		if node.Enter == Anywhere {
			at = int32(a)
		}
	}
	for _, e := range preferred {
		if !g.Free(e) {
			take(e.A, e.B)
		}
	}
	var ends []int32
	for node, pair := range neighbours {
		if pair[1] == Nowhere {
			ends = append(ends, int32(node))
		}
	}
	if at == Nowhere {
		at = ends[0]
	}
	cycle := make([]int32, 0, g.Len())
	for ctx.Err() == nil {
		first := at
		for previous := int32(Nowhere); at != Nowhere; previous, at = at, neighbours[at][0]^neighbours[at][1]^previous {
			cycle = append(cycle, at)
		}
		last := cycle[len(cycle)-1]
		ends = slices.DeleteFunc(ends, func(end int32) bool { return end == first || end == last })
		if len(ends) == 0 {
			return cycle
		}
		least := cost.None
		at = ends[0]
		for _, end := range ends {
			if c := g.Floor(last, end, least); c < least {
				at, least = end, c
			}
		}
	}
	return nil
}
