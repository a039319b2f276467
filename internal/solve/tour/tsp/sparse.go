package tsp

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

func (g *Graph) sparseFromDense() []Edge {
	const alwaysKept, looked = 5, 24
	n := int32(g.Len())
	matrix := &cost.Matrix{Rows: g.Len(), Columns: g.Len(), Values: g.dense}
	edges := g.freeEdges()
	near := make([]cost.Arc, 0, looked)
	for a := range n {
		if g.Nodes[a].Enter == Anywhere {
			continue
		}
		near = near[:0]
		for b, c := range matrix.Row(int(a)) {
			if (len(near) < looked || c < near[looked-1].Cost) && c != cost.None && b != int(a) &&
				!g.Free(Edge{A: a, B: int32(b)}) {
				near = cost.KeepCheapest(near, cost.Arc{To: int32(b), Cost: c})
			}
		}
		// An edge is dominated when its path may as well run over a nearer node. In
		// corridors nearly all are, and the few that are not lead the other way.
		kept := 0
		for rank, arc := range near {
			dominates := func(nearer cost.Arc) bool {
				return matrix.Between(int(nearer.To), int(arc.To)) <= arc.Cost-nearer.Cost
			}
			if kept < cost.NearCount && (rank < alwaysKept || !slices.ContainsFunc(near[:rank], dominates)) {
				edges = append(edges, Edge{a, arc.To, arc.Cost})
				kept++
			}
		}
	}
	// The node that ends an open route would make every spanning tree a star.
	var spanned []int32
	for a, node := range g.Nodes {
		if node.Enter != Anywhere {
			spanned = append(spanned, int32(a))
		}
	}
	for _, pair := range matrix.Spanning(spanned) {
		edges = append(edges, Edge{pair[0], pair[1], g.Cost(pair[0], pair[1])})
	}
	return Distinct(edges)
}

func (g *Graph) sparseFromTable() []Edge {
	leaving, entering := slices.Repeat([]int32{Nowhere}, g.table.Len()), slices.Repeat([]int32{Nowhere}, g.table.Len())
	for i, node := range g.Nodes {
		if node.Leave >= 0 {
			leaving[node.Leave] = int32(i)
		}
		if node.Enter >= 0 {
			entering[node.Enter] = int32(i)
		}
	}
	edges := g.freeEdges()
	add := func(from, to int32, price func() cost.Cost) {
		if e := (Edge{A: leaving[from], B: entering[to]}); e.A != Nowhere && e.B != Nowhere && !g.Free(e) {
			e.Cost = price()
			if e.Cost != cost.None {
				edges = append(edges, e)
			}
		}
	}
	// The table may have places that no node stands for. A tree through those is no tree of the nodes.
	var used []int32
	for from := range g.table.Len() {
		if leaving[from] == Nowhere && entering[from] == Nowhere {
			continue
		}
		used = append(used, int32(from))
		for _, arc := range g.table.Near(from) {
			add(int32(from), arc.To, func() cost.Cost { return arc.Cost })
		}
	}
	for _, pair := range g.table.Spanning(used) {
		for _, way := range [2][2]int32{pair, {pair[1], pair[0]}} {
			add(way[0], way[1], func() cost.Cost { return g.table.Between(int(way[0]), int(way[1])) })
		}
	}
	return Distinct(edges)
}

// Spanning lists pairs that include a minimum spanning tree of the first nodes, one for each toll, where an edge weighs
// its cost times scale plus the tolls of its ends. No pair costs more than a cycle. It returns false if it knows no
// quick way to find them, or ctx ends.
func (g *Graph) Spanning(ctx context.Context, tolls []int64, scale int64) ([][2]int32, bool) {
	table, tolled := g.table.(cost.Tolled)
	if !tolled {
		return nil, false
	}
	places := make([]int32, len(tolls))
	for i, node := range g.Nodes[:len(tolls)] {
		if node.Leave != node.Enter || node.Leave < 0 || node.Mate != Nowhere && int(node.Mate) < len(tolls) {
			return nil, false
		}
		places[i] = node.Leave
	}
	return table.SpanningWithTolls(ctx, places, tolls, scale)
}

func (g *Graph) freeEdges() (edges []Edge) {
	for a, node := range g.Nodes {
		if node.Mate != Nowhere {
			edges = append(edges, Edge{A: int32(a), B: node.Mate})
		}
		if node.Enter == Anywhere {
			for b := range int32(g.Len()) {
				if c := g.Cost(int32(a), b); int(b) != a && c != cost.None {
					edges = append(edges, Edge{int32(a), b, c})
				}
			}
		}
	}
	return edges
}

// Distinct sorts edges by cost and drops repeats, in place.
func Distinct(edges []Edge) []Edge {
	slices.SortFunc(edges, func(a, b Edge) int {
		if a.Cost != b.Cost {
			return cmp.Compare(a.Cost, b.Cost)
		}
		return cmp.Compare(a.Key(), b.Key())
	})
	return slices.CompactFunc(edges, func(a, b Edge) bool { return a.Key() == b.Key() })
}

// Incidence lists the edges at each node.
type Incidence struct {
	first []int32
	links []Link
}

// Link is an edge as seen from one end.
type Link struct{ To, Edge int32 }

// Index rebuilds the lists for some edges, reusing the memory.
func (in *Incidence) Index(nodes int, edges []Edge) {
	in.first = append(in.first[:0], make([]int32, nodes+2)...)
	for _, e := range edges {
		in.first[e.A+2]++
		in.first[e.B+2]++
	}
	for node := range nodes {
		in.first[node+2] += in.first[node+1]
	}
	in.links = slices.Grow(in.links[:0], 2*len(edges))[:2*len(edges)]
	for i, e := range edges {
		in.links[in.first[e.A+1]] = Link{e.B, int32(i)}
		in.links[in.first[e.B+1]] = Link{e.A, int32(i)}
		in.first[e.A+1]++
		in.first[e.B+1]++
	}
}

// At lists a node's edges, in the order given to Index.
func (in *Incidence) At(node int32) []Link { return in.links[in.first[node]:in.first[node+1]] }

// Edges is the number of edges indexed.
func (in *Incidence) Edges() int { return len(in.links) / 2 }
