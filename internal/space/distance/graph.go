package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// graph stores every corner's edges, and the orders in which sweeps visit the corners.
type graph struct {
	first   []uint32
	edges   []kernel.Edge
	longest cost.Cost
	clipped bool // some edge's cost does not fit a kernel.Edge
	tiles   []tile
}

func (g *graph) nodes() int { return len(g.first) - 1 }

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

// part is the edges of some consecutive nodes.
type part struct {
	edges   []kernel.Edge
	longest cost.Cost
}

// partScanner is one goroutine's scratch memory.
type partScanner struct {
	arcs  []cost.Arc
	edges []kernel.Edge
	// back holds, by node and direction, the rays that were followed from their other end.
	back [][4]kernel.Edge
}

// scanPart sets degrees, which is as long as the part.
func (s *partScanner) scanPart(c *corners, first int32, degrees []uint32) (p part) {
	s.edges = s.edges[:0]
	s.back = append(s.back[:0], make([][4]kernel.Edge, len(degrees))...)
	for i := range int32(len(degrees)) {
		from, before := c.positions[first+i].cell(), len(s.edges)
		add := func(to int32, length cost.Cost) {
			s.edges = append(s.edges, kernel.Edge{To: uint32(to), Cost: uint32(length)})
			p.longest = max(p.longest, length)
		}
		for d, spot := east, c.nodes.Spot(from.X, from.Y); d <= north; d++ {
			if known := s.back[i][d]; known.Cost != 0 {
				s.edges = append(s.edges, known)
			} else if c.rows.open.Has(spot + c.offsets[d]) {
				r, _ := c.cast(from, d)
				length := cost.Cost(r.steps) * c.straight
				if r.node >= 0 {
					add(r.node, length)
				}
				if later := r.node - first; later > i && int(later) < len(degrees) {
					s.back[later][r.heading.opposite()] = kernel.Edge{To: uint32(first + i), Cost: uint32(length)}
				}
			}
		}
		s.arcs = c.scanAreas(s.arcs[:0], from, true)
		for _, arc := range s.arcs {
			add(arc.To, arc.Cost)
		}
		degrees[i] = uint32(len(s.edges) - before)
	}
	p.edges = slices.Clone(s.edges)
	return p
}

func newGraph(ctx context.Context, c *corners, threads int) (*graph, error) {
	nodes, nodesPerPart := len(c.positions), threshold.Of(ctx).NodesPerPart
	g := &graph{first: make([]uint32, nodes+1)}
	parts, scanners := make([]part, (nodes+nodesPerPart-1)/nodesPerPart), make([]partScanner, threads)
	err := parallel.Each(ctx, threads, len(parts), func(worker, i int) {
		first := i * nodesPerPart
		parts[i] = scanners[worker].scanPart(c, int32(first), g.first[1+first:1+min(nodes, first+nodesPerPart)])
	})
	if err != nil {
		return nil, err
	}
	for node := range nodes {
		g.first[node+1] += g.first[node]
	}
	g.edges = make([]kernel.Edge, 0, g.first[nodes])
	for _, p := range parts {
		g.edges = append(g.edges, p.edges...)
		g.longest = max(g.longest, p.longest)
	}
	g.clipped = g.longest >= kernel.Unreached
	g.arrange(c, threshold.Of(ctx))
	return g, nil
}
