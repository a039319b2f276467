package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/kernel"
	"github.com/gridtour/gridtour/internal/parallel"
)

// graph stores every corner's edges, and the orders in which sweeps visit the corners.
type graph struct {
	first   []uint32
	edges   []kernel.Edge
	longest cost.Cost
	clipped bool // some edge's cost does not fit a kernel.Edge
	// byRow and byColumn suit open ground. byHops, a breadth-first order, suits mazes: it settles a tree in one sweep each way.
	byRow, byColumn, byHops []uint32
	treeLike                bool
}

func (g *graph) edgesOf(node uint32) []kernel.Edge { return g.edges[g.first[node]:g.first[node+1]] }

// builtGraph returns the graph, building it if no other caller has.
func (e *Engine) builtGraph(ctx context.Context, threads int) (*graph, error) {
	if g := e.graph.Load(); g != nil {
		return g, nil
	}
	select {
	case e.graphTurn <- struct{}{}:
		defer func() { <-e.graphTurn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if e.graph.Load() == nil {
		g, err := newGraph(ctx, e.corners(), threads)
		if err != nil {
			return nil, err
		}
		e.graph.Store(g)
	}
	return e.graph.Load(), nil
}

func newGraph(ctx context.Context, c *corners, threads int) (*graph, error) {
	const share = 1024
	type part struct {
		edges   []kernel.Edge
		longest cost.Cost
	}
	nodes := len(c.positions)
	g := &graph{first: make([]uint32, nodes+1)}
	parts := make([]part, (nodes+share-1)/share)
	scratch := make([][]cost.Arc, threads)
	err := parallel.Each(ctx, threads, len(parts), func(worker, i int) {
		arcs := scratch[worker][:0]
		for node := i * share; node < min(nodes, (i+1)*share); node++ {
			before := len(arcs)
			arcs, _ = c.scan(arcs, c.positions[node].cell(), true)
			g.first[node+1] = uint32(len(arcs) - before)
		}
		p := part{edges: make([]kernel.Edge, len(arcs))}
		for k, arc := range arcs {
			p.edges[k], p.longest = kernel.Edge{To: uint32(arc.To), Cost: uint32(arc.Cost)}, max(p.longest, arc.Cost)
		}
		parts[i], scratch[worker] = p, arcs
	})
	if err != nil {
		return nil, err
	}
	for node := range nodes {
		g.first[node+1] += g.first[node]
	}
	g.edges = make([]kernel.Edge, 0, g.first[nodes])
	for _, p := range parts {
		g.edges, g.longest = append(g.edges, p.edges...), max(g.longest, p.longest)
	}
	g.clipped = g.longest >= kernel.Unreached
	g.treeLike = len(g.edges) < 5*nodes/2
	g.orderByPosition(c)
	g.orderByHops()
	return g, nil
}

func (g *graph) orderByPosition(c *corners) {
	starts := make([]uint32, c.nodes.Width+1)
	for _, p := range c.positions {
		starts[p.x+1]++
	}
	for x := range c.nodes.Width {
		starts[x+1] += starts[x]
	}
	g.byRow, g.byColumn = make([]uint32, len(c.positions)), make([]uint32, len(c.positions))
	for node, p := range c.positions {
		g.byRow[node], g.byColumn[starts[p.x]] = uint32(node), uint32(node)
		starts[p.x]++
	}
}

func (g *graph) orderByHops() {
	seen := make([]bool, len(g.byRow))
	order := slices.Grow(g.byHops, len(seen))
	for root := range seen {
		if seen[root] {
			continue
		}
		seen[root], order = true, append(order, uint32(root))
		for head := len(order) - 1; head < len(order); head++ {
			for _, edge := range g.edgesOf(order[head]) {
				if !seen[edge.To] {
					seen[edge.To], order = true, append(order, edge.To)
				}
			}
		}
	}
	g.byHops = order
}
