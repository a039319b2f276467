package distance

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// tile is the nodes in a square of the map, in the orders that sweeps take in turn.
// Rows and columns suit open ground. A breadth-first order suits mazes: it settles a tree in one sweep each way.
type tile struct {
	centre grid.Cell
	orders [][]uint32
}

// arrange sets the graph's tiles. A large graph is cut into tiles whose labels fit the processor's cache.
func (g *graph) arrange(c *corners, limits *threshold.Set) {
	switch treeLike := len(g.edges) < 5*g.nodes()/2; {
	case treeLike:
		hops := g.byHops()
		g.tiles = []tile{{orders: [][]uint32{hops, hops, c.byRow()}}}
	case g.nodes() < limits.FewestTiled:
		g.tiles = []tile{{orders: [][]uint32{c.byRow(), c.byColumn(), g.byHops()}}}
	default:
		g.tiles = c.tiles(1 + int(math.Sqrt(float64(c.nodes.Spots())*float64(limits.NodesPerTile)/float64(g.nodes()+1))))
	}
}

func (c *corners) tiles(side int) []tile {
	across := c.nodes.Width/side + 1
	tiles := make([]tile, across*(c.nodes.Height/side+1))
	for i := range tiles {
		tiles[i] = tile{grid.Cell{X: i%across*side + side/2, Y: i/across*side + side/2}, make([][]uint32, 2)}
	}
	for k, order := range [2][]uint32{c.byRow(), c.byColumn()} {
		for _, node := range order {
			t := &tiles[int(c.positions[node].y)/side*across+int(c.positions[node].x)/side]
			t.orders[k] = append(t.orders[k], node)
		}
	}
	return tiles
}

func (c *corners) byRow() []uint32 {
	order := make([]uint32, len(c.positions))
	for node := range order {
		order[node] = uint32(node)
	}
	return order
}

func (c *corners) byColumn() []uint32 {
	order, starts := make([]uint32, len(c.positions)), make([]uint32, c.nodes.Width+1)
	for _, p := range c.positions {
		starts[p.x+1]++
	}
	for x := range c.nodes.Width {
		starts[x+1] += starts[x]
	}
	for node, p := range c.positions {
		order[starts[p.x]] = uint32(node)
		starts[p.x]++
	}
	return order
}

func (g *graph) byHops() []uint32 {
	order, seen := make([]uint32, 0, g.nodes()), make([]bool, g.nodes())
	for root := range seen {
		if seen[root] {
			continue
		}
		seen[root] = true
		order = append(order, uint32(root))
		for head := len(order) - 1; head < len(order); head++ {
			for _, edge := range g.edgesOf(order[head]) {
				if !seen[edge.To] {
					seen[edge.To] = true
					order = append(order, edge.To)
				}
			}
		}
	}
	return order
}
