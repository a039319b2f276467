// Package precedence holds before-rules among numbered stops as a directed graph.
//
// A number past the last stop's is a junction: it is never served, but carries the rules through
// it. A skipped stop between m earlier and n later ones thus takes m + n rules, not m times n.
package precedence

import (
	"math/bits"
	"slices"
)

// Rule says that the stop or junction at index 0 comes before the one at index 1.
type Rule = [2]int32

// Graph lists the neighbours of each stop, and then of each junction, under the rules as given.
type Graph struct {
	Stops          int
	Earlier, Later [][]int32
}

// New builds the graph of some rules.
func New(stops int, rules []Rule) Graph {
	nodes := stops
	for _, rule := range rules {
		nodes = max(nodes, int(rule[0])+1, int(rule[1])+1)
	}
	g := Graph{Stops: stops, Earlier: make([][]int32, nodes), Later: make([][]int32, nodes)}
	for _, rule := range rules {
		g.Later[rule[0]] = append(g.Later[rule[0]], rule[1])
		g.Earlier[rule[1]] = append(g.Earlier[rule[1]], rule[0])
	}
	return g
}

// IsJunction reports whether a node is no stop.
func (g Graph) IsJunction(node int32) bool { return int(node) >= g.Stops }

// Walk visits the nodes in an order that keeps the rules, in linear time (Kahn 1962). It tells ready of
// each stop that waits for no other any more, and asks next for the stop to serve, until that has none.
// Junctions are passed as soon as they can be. Nodes on or after a cycle are left out.
func (g Graph) Walk(ready func(stop int32), next func() (int32, bool)) (order []int32) {
	waiting := make([]int, len(g.Earlier))
	release := func(node int32) {
		if g.IsJunction(node) {
			order = append(order, node)
		} else {
			ready(node)
		}
	}
	for node, earlier := range g.Earlier {
		waiting[node] = len(earlier)
		if len(earlier) == 0 {
			release(int32(node))
		}
	}
	for passed := 0; ; passed++ {
		if passed == len(order) {
			stop, ok := next()
			if !ok {
				return order
			}
			order = append(order, stop)
		}
		for _, later := range g.Later[order[passed]] {
			waiting[later]--
			if waiting[later] == 0 {
				release(later)
			}
		}
	}
}

// Sorted returns the stops and junctions in an order that keeps the rules, and whether the stops have no other.
func (g Graph) Sorted() (order []int32, only bool) {
	var queue []int32
	only = true
	order = g.Walk(func(stop int32) { queue = append(queue, stop) }, func() (int32, bool) {
		if len(queue) == 0 {
			return 0, false
		}
		only = only && len(queue) == 1
		stop := queue[0]
		queue = queue[1:]
		return stop, true
	})
	return order, only
}

// StopsOf returns a copy of an order without its junctions.
func (g Graph) StopsOf(order []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(order), g.IsJunction)
}

// Cycle returns nodes that must each come before the next, and the last before the first, or nil.
func (g Graph) Cycle() []int32 {
	order, _ := g.Sorted()
	sorted := make([]bool, len(g.Earlier))
	for _, node := range order {
		sorted[node] = true
	}
	node := int32(slices.Index(sorted, false))
	if node < 0 {
		return nil
	}
	// Every unsorted node has an unsorted one before it.
	var trail []int32
	onTrail := make([]bool, len(sorted))
	for !onTrail[node] {
		trail = append(trail, node)
		onTrail[node] = true
		node = g.Earlier[node][slices.IndexFunc(g.Earlier[node], func(n int32) bool { return !sorted[n] })]
	}
	cycle := trail[slices.Index(trail, node):]
	slices.Reverse(cycle[1:])
	return cycle
}

// Among returns the rules that bind some of the stops, numbered by their index in kept. Any other node
// that lies between two of them becomes a junction. The time is linear. There must be no cycle.
func (g Graph) Among(kept []int) (rules []Rule) {
	const dropped = -1
	numbers := slices.Repeat([]int32{dropped}, len(g.Later))
	for i, stop := range kept {
		numbers[stop] = int32(i)
	}
	order, _ := g.Sorted()
	leadsOn := make([]bool, len(g.Later))
	for _, node := range slices.Backward(order) {
		leadsOn[node] = numbers[node] != dropped ||
			slices.ContainsFunc(g.Later[node], func(n int32) bool { return leadsOn[n] })
	}
	nodes := int32(len(kept))
	for _, node := range order {
		for _, later := range g.Later[node] {
			if numbers[node] == dropped || !leadsOn[later] {
				continue
			}
			if numbers[later] == dropped {
				numbers[later] = nodes
				nodes++
			}
			rules = append(rules, Rule{numbers[node], numbers[later]})
		}
	}
	return rules
}

// Flattened returns the same rules with no junction. They may be as many as the square of the stops.
// There must be no cycle.
func (g Graph) Flattened() (rules []Rule) {
	order, _ := g.Sorted()
	// Each pass finds, for every node, which of 64 stops come next after it.
	next := make([]uint64, len(g.Later))
	for first := int32(0); int(first) < g.Stops; first += 64 {
		for _, node := range slices.Backward(order) {
			next[node] = 0
			for _, later := range g.Later[node] {
				if g.IsJunction(later) {
					next[node] |= next[later]
				} else if later >= first {
					next[node] |= 1 << (later - first)
				}
			}
		}
		for stop := range int32(g.Stops) {
			for rest := next[stop]; rest != 0; rest &= rest - 1 {
				rules = append(rules, Rule{stop, first + int32(bits.TrailingZeros64(rest))})
			}
		}
	}
	return rules
}

// Closure returns, for each pair of nodes, whether the first must come before the second. There must be no cycle.
func (g Graph) Closure() [][]bool {
	order, _ := g.Sorted()
	precedes := make([][]bool, len(order))
	for _, node := range slices.Backward(order) {
		row := make([]bool, len(order))
		for _, later := range g.Later[node] {
			if !row[later] {
				row[later] = true
				for other, follows := range precedes[later] {
					row[other] = row[other] || follows
				}
			}
		}
		precedes[node] = row
	}
	return precedes
}

// Broken returns a stop that an order serves too soon, and false if there is none.
// The order lists every stop once. The time is linear.
func (g Graph) Broken(order []int32) (stop int32, broken bool) {
	ready := make([]bool, g.Stops)
	g.Walk(func(stop int32) { ready[stop] = true }, func() (int32, bool) {
		if len(order) == 0 || !ready[order[0]] {
			return 0, false
		}
		stop, order = order[0], order[1:]
		return stop, true
	})
	if len(order) > 0 {
		return order[0], true
	}
	return 0, false
}
