package tour

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/kopt"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Links asks for a cheap order of some pieces, each of which is passed from either end to the other: the rural
// postman's problem.
type Links struct {
	// Costs are symmetric, and all exist. Place 0 is the route's end and place 1 its start.
	// Piece i, from 1, has its ends at places 2i and 2i + 1.
	Costs cost.Table
	// Open lets the route finish with any piece, in place of at place 0.
	Open bool
	// Listed is how many of the pieces, from the first, are in a good order and direction already.
	Listed int
}

// Order returns the place at which each piece is entered, in turn, after about some work. It proves nothing, and so
// needs no more of the table than its costs. The error is ctx's, if that ends before there is any order.
func (l Links) Order(ctx context.Context, work int64, seed uint64) ([]int32, error) {
	nodes := make([]tsp.Node, l.Costs.Len())
	if len(nodes) == 2 {
		return nil, nil
	}
	for i := range int32(len(nodes)) {
		nodes[i] = tsp.Node{Leave: i, Enter: i, Mate: i ^ 1}
	}
	if l.Open {
		nodes[0].Leave, nodes[0].Enter = tsp.Nowhere, tsp.Anywhere
	}
	g := tsp.Over(l.Costs, nodes, 0)
	var joints []tsp.Edge
	for piece := range int32(l.Listed) {
		joints = append(joints, tsp.Edge{A: 2*piece + 1, B: 2*piece + 2})
	}
	cycle := g.Greedy(ctx, append(joints, g.Sparse...))
	if cycle == nil {
		return nil, unfinished(ctx)
	}
	search := kopt.New(g, kopt.Choose(g, g.Sparse), seed)
	search.Load(cycle)
	for search.Descend(ctx); len(nodes) >= fewestKicked && search.Work < work && ctx.Err() == nil; {
		search.Kick(ctx, 0)
	}
	return entries(search.Nodes(nil)), nil
}

const fewestKicked = 10

func entries(cycle []int32) (places []int32) {
	if at := slices.Index(cycle, 0); cycle[(at+1)%len(cycle)] != 1 {
		slices.Reverse(cycle)
	}
	first := slices.Index(cycle, 0)
	for i := 2; i < len(cycle); i += 2 {
		places = append(places, cycle[(first+i)%len(cycle)])
	}
	return places
}
