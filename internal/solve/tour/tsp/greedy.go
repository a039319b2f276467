package tsp

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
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
	return g.joinPaths(ctx, neighbours, at)
}

// joinPaths starts from an end of one of the paths, or from any if that is Nowhere.
func (g *Graph) joinPaths(ctx context.Context, neighbours [][2]int32, at int32) []int32 {
	var ends []int32
	loose := make([]bool, g.Len())
	for node, pair := range neighbours {
		if pair[1] == Nowhere {
			ends, loose[node] = append(ends, int32(node)), true
		}
	}
	if at == Nowhere {
		at = ends[0]
	}
	var search *joiner
	if g.Len() >= threshold.Of(ctx).FewestJoinedBySearch {
		search = newJoiner(g)
	}
	cycle := make([]int32, 0, g.Len())
	for ctx.Err() == nil {
		loose[at] = false
		for previous := int32(Nowhere); at != Nowhere; previous, at = at, neighbours[at][0]^neighbours[at][1]^previous {
			cycle = append(cycle, at)
		}
		if len(cycle) == g.Len() {
			return cycle
		}
		last := cycle[len(cycle)-1]
		loose[last] = false
		if search != nil {
			at = search.nearest(last, loose)
		}
		if at == Nowhere {
			ends = slices.DeleteFunc(ends, func(end int32) bool { return !loose[end] })
			at = g.nearestByFloor(last, ends)
		}
	}
	return nil
}

func (g *Graph) nearestByFloor(from int32, nodes []int32) int32 {
	nearest, least := nodes[0], cost.None
	for _, node := range nodes {
		if c := g.Floor(from, node, least); c < least {
			nearest, least = node, c
		}
	}
	return nearest
}
