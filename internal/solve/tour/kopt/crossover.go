package kopt

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// crossover gives one cycle the stretches in which another is cheaper. The edges that the two do not share fall into
// closed trails that alternate between them (Nagata and Kobayashi 2013). Trading along any trails leaves each node
// two edges, but may leave several cycles.
type crossover struct {
	// neighbours is the cycle being made, and donor the other.
	neighbours, donor [][2]int32
	trails            []trail
	swaps             []swap
	reached           []bool
	nodes             []int32
}

// swap replaces one neighbour of a node.
type swap struct{ node, out, in int32 }

type trail struct {
	swaps  []swap
	gain   cost.Cost
	traded bool
}

// cross returns a cycle, valid until the next call, with what it gains on base and the work done.
func (c *crossover) cross(
	g *tsp.Graph, base, donor []int32, random *rand.Rand,
) (cycle []int32, gain cost.Cost, work int64) {
	const mostTried, mostJoined, eachNode, walksToPrepare = 200, 4, 4, 8
	c.neighbours, c.donor = neighboursIn(base, c.neighbours), neighboursIn(donor, c.donor)
	c.findTrails(g, random)
	slices.SortFunc(c.trails, func(a, b trail) int { return cmp.Compare(b.gain, a.gain) })
	walks := walksToPrepare
	for first := range min(len(c.trails), mostTried) {
		var taken []*trail
		var sum cost.Cost
		for next := &c.trails[first]; next != nil && !next.traded && sum+next.gain > 0 && len(taken) < mostJoined; {
			c.trade(next)
			taken, sum, walks = append(taken, next), sum+next.gain, walks+1
			if len(c.follow(next.swaps[0].node)) == len(base) {
				taken, gain = nil, gain+sum
				break
			}
			next = c.bestBridge()
		}
		for _, t := range taken {
			c.trade(t)
		}
	}
	return c.follow(base[0]), gain, int64(walks * eachNode * len(base))
}

func neighboursIn(cycle []int32, neighbours [][2]int32) [][2]int32 {
	neighbours = slices.Grow(neighbours[:0], len(cycle))[:len(cycle)]
	previous := cycle[len(cycle)-1]
	for _, node := range cycle {
		neighbours[previous][1], neighbours[node][0] = node, previous
		previous = node
	}
	return neighbours
}

// findTrails uses up donor. Where a trail could go on in two ways, chance decides.
func (c *crossover) findTrails(g *tsp.Graph, random *rand.Rand) {
	// Each side of a node gets the neighbour that would replace it, which is the same if the edge is shared.
	for node, own := range c.neighbours {
		other := &c.donor[node]
		if other[0] == own[1] || other[1] == own[0] || other[0] != own[0] && other[1] != own[1] && random.IntN(2) == 0 {
			other[0], other[1] = other[1], other[0]
		}
	}
	c.trails, c.swaps = c.trails[:0], slices.Grow(c.swaps[:0], 2*len(c.neighbours))
	take := func(node int32, side int) swap {
		s := swap{node, c.neighbours[node][side], c.donor[node][side]}
		c.donor[node][side], c.swaps = s.out, append(c.swaps, s)
		return s
	}
	for start := range 2 * len(c.neighbours) {
		var t trail
		begin := len(c.swaps)
		for node, side := int32(start/2), start%2; c.donor[node][side] != c.neighbours[node][side]; {
			here := take(node, side)
			there := take(here.in, slices.Index(c.donor[here.in][:], node))
			t.gain += g.Cost(there.node, there.out) - g.Cost(node, there.node)
			node, side = there.out, slices.Index(c.neighbours[there.out][:], there.node)
		}
		if t.swaps = c.swaps[begin:]; len(t.swaps) > 0 {
			c.trails = append(c.trails, t)
		}
	}
}

// trade carries out a trail's swaps, or takes them back.
func (c *crossover) trade(t *trail) {
	for _, s := range t.swaps {
		if t.traded {
			s.out, s.in = s.in, s.out
		}
		c.neighbours[s.node][slices.Index(c.neighbours[s.node][:], s.out)] = s.in
	}
	t.traded = !t.traded
}

// follow lists the cycle through a node.
func (c *crossover) follow(start int32) []int32 {
	c.nodes = append(c.nodes[:0], start)
	for previous, at := start, c.neighbours[start][1]; at != start; {
		c.nodes = append(c.nodes, at)
		previous, at = at, c.neighbours[at][0]^c.neighbours[at][1]^previous
	}
	return c.nodes
}

// bestBridge is the best trail left that joins the cycle last followed to another, or nil.
func (c *crossover) bestBridge() *trail {
	c.reached = append(c.reached[:0], make([]bool, len(c.neighbours))...)
	for _, node := range c.nodes {
		c.reached[node] = true
	}
	leaves := func(s swap) bool { return c.reached[s.node] != c.reached[s.in] }
	for i := range c.trails {
		if t := &c.trails[i]; !t.traded && slices.ContainsFunc(t.swaps, leaves) {
			return t
		}
	}
	return nil
}
