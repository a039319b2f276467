package kopt

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Candidates lists, for each node, the edges that a move may add there, cheapest first. It is never changed.
type Candidates [][]cost.Arc

const perNode = 6

// Choose gives each node its first few edges from a list ranked by promise.
func Choose(g *tsp.Graph, ranked []tsp.Edge) Candidates {
	lists, arcs := make(Candidates, g.Len()), make([]cost.Arc, perNode*g.Len())
	for node := range lists {
		lists[node] = arcs[node*perNode:][:0:perNode]
	}
	for _, e := range ranked {
		if g.Nodes[e.A].Mate == e.B {
			continue
		}
		for _, ends := range [2][2]int32{{e.A, e.B}, {e.B, e.A}} {
			if list := lists[ends[0]]; len(list) < perNode {
				lists[ends[0]] = cost.KeepCheapest(list, cost.Arc{To: ends[1], Cost: e.Cost})
			}
		}
	}
	return lists
}
