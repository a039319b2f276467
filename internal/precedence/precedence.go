// Package precedence holds before-rules among numbered stops as a directed graph.
package precedence

import "slices"

// Rule says that the stop at index 0 is served before the one at index 1.
type Rule = [2]int32

// Graph lists each stop's neighbours under the rules as given, not their closure.
type Graph struct {
	Earlier, Later [][]int32
}

// New builds the graph of some rules.
func New(stops int, rules []Rule) Graph {
	g := Graph{Earlier: make([][]int32, stops), Later: make([][]int32, stops)}
	for _, rule := range rules {
		g.Later[rule[0]], g.Earlier[rule[1]] = append(g.Later[rule[0]], rule[1]), append(g.Earlier[rule[1]], rule[0])
	}
	return g
}

// Sorted returns the stops in an order that keeps the rules, and whether no other order does.
// It leaves out the stops on or after a cycle.
func (g Graph) Sorted() (order []int32, only bool) {
	waiting := make([]int, len(g.Earlier))
	for stop, earlier := range g.Earlier {
		if waiting[stop] = len(earlier); len(earlier) == 0 {
			order = append(order, int32(stop))
		}
	}
	only = true
	for head := 0; head < len(order); head++ {
		only = only && head == len(order)-1
		for _, later := range g.Later[order[head]] {
			if waiting[later]--; waiting[later] == 0 {
				order = append(order, later)
			}
		}
	}
	return order, only
}

// Cycle returns stops that must each come before the next, and the last before the first, or nil.
func (g Graph) Cycle() []int32 {
	order, _ := g.Sorted()
	sorted := make([]bool, len(g.Earlier))
	for _, stop := range order {
		sorted[stop] = true
	}
	stop := int32(slices.Index(sorted, false))
	if stop < 0 {
		return nil
	}
	// Every unsorted stop has an unsorted one before it.
	var trail []int32
	onTrail := make([]bool, len(sorted))
	for !onTrail[stop] {
		trail, onTrail[stop] = append(trail, stop), true
		stop = g.Earlier[stop][slices.IndexFunc(g.Earlier[stop], func(s int32) bool { return !sorted[s] })]
	}
	cycle := trail[slices.Index(trail, stop):]
	slices.Reverse(cycle[1:])
	return cycle
}

// Among returns the rules that hold among some of the stops, directly or through the others, by index in kept.
func (g Graph) Among(kept []int) (rules []Rule) {
	index, seenFrom := make([]int32, len(g.Later)), make([]int32, len(g.Later)) // both plus one
	for i, stop := range kept {
		index[stop] = int32(i + 1)
	}
	var stack []int32
	for _, first := range kept {
		for stack = append(stack, g.Later[first]...); len(stack) > 0; {
			stop := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seenFrom[stop] == index[first] {
				continue
			}
			if seenFrom[stop] = index[first]; index[stop] != 0 {
				rules = append(rules, Rule{index[first] - 1, index[stop] - 1})
			} else {
				stack = append(stack, g.Later[stop]...)
			}
		}
	}
	return rules
}

// Closure returns, for each pair of stops, whether the first must be served before the second. There must be no cycle.
func (g Graph) Closure() [][]bool {
	order, _ := g.Sorted()
	precedes := make([][]bool, len(order))
	for _, stop := range slices.Backward(order) {
		row := make([]bool, len(order))
		for _, later := range g.Later[stop] {
			if !row[later] {
				row[later] = true
				for other, follows := range precedes[later] {
					row[other] = row[other] || follows
				}
			}
		}
		precedes[stop] = row
	}
	return precedes
}
