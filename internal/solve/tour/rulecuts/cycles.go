package rulecuts

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// grouping is a partition of the stops that grows by merging the groups most tightly joined.
type grouping struct {
	groupOf []int32   // by stop; a group is named by one of its stops
	members [][]int32 // by group
	// extra is how many times more than once the solution enters each group.
	extra []float64
	// bonds holds the arcs between groups, both directions together.
	bonds []arc
}

func (r *round) newGrouping() *grouping {
	stops := len(r.earlier)
	g := &grouping{groupOf: make([]int32, stops), members: make([][]int32, stops), extra: make([]float64, stops)}
	for stop := range int32(stops) {
		g.groupOf[stop], g.members[stop] = stop, []int32{stop}
	}
	for i := 0; i < len(r.arcs); i += 2 {
		if a := r.arcs[i]; a.from != 0 && int(a.to) != len(r.roles)-1 {
			g.bonds = append(g.bonds, arc{r.stopAt[a.from], r.stopAt[a.to], a.value})
		}
	}
	for stop := range int32(stops) {
		g.addUpBonds(stop)
	}
	return g
}

// addUpBonds leaves one bond between a group and each other.
func (g *grouping) addUpBonds(group int32) {
	kept := g.bonds[:0]
	var own []int
	for _, b := range g.bonds {
		b.from, b.to = g.groupOf[b.from], g.groupOf[b.to]
		if b.to == group {
			b.from, b.to = b.to, b.from
		}
		if b.from != group {
			kept = append(kept, b)
		} else if i := slices.IndexFunc(own, func(i int) bool { return kept[i].to == b.to }); i >= 0 {
			kept[own[i]].value += b.value
		} else if b.to != group {
			own = append(own, len(kept))
			kept = append(kept, b)
		}
	}
	g.bonds = kept
}

// breakCycles finds disjoint sets of stops that the rules order in a cycle. A route cannot pass
// each in one run, so it enters them once more than there are sets: the precedence cycle
// breaking inequalities of Balas, Fischetti and Pulleyblank.
func (r *round) breakCycles(noise float64) {
	g := r.newGrouping()
	for len(g.bonds) > 0 {
		best, least := arc{}, math.Inf(1)
		for _, b := range g.bonds {
			size := float64(len(g.members[b.from]) + len(g.members[b.to]))
			if key := g.extra[b.from] + g.extra[b.to] - b.value + noise*r.random.Float64() + 1e-3*size; key < least {
				best, least = b, key
			}
		}
		for _, stop := range g.members[best.to] {
			g.groupOf[stop] = best.from
		}
		g.members[best.from] = append(g.members[best.from], g.members[best.to]...)
		g.extra[best.from] += g.extra[best.to] + 1 - best.value
		g.addUpBonds(best.from)
		if g.extra[best.from] < 1-leastViolation {
			r.cycleThrough(g, best.from)
		}
		r.work += int64(15*len(g.bonds) + 10*len(g.groupOf))
	}
}

// cycleThrough looks for the lightest way back to a group, following rules for nothing and crossing other
// groups for their extra.
func (r *round) cycleThrough(g *grouping, home int32) {
	const scale, none = 1 << 30, -1
	// before is, for each group that the search has come to, the last one crossed on the way.
	reached, before := make([]bool, len(g.groupOf)), slices.Repeat([]int32{none}, len(g.groupOf))
	var heap minheap.Heap
	var stack []int32
	for heap.Push(int64(g.extra[home]*scale), home); len(heap) > 0 && float64(heap[0].Key)/scale < 1-leastViolation; {
		top := heap.Pop()
		for stack = append(stack, g.members[top.Value]...); len(stack) > 0; {
			stop := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, next := range r.rules.Later[stop] {
				switch group := g.groupOf[next]; {
				case group == home && g.groupOf[stop] != home:
					c := &cuts.Cut{Least: 2}
					for set := top.Value; set != none; set = before[set] {
						c.Sets = append(c.Sets, r.nodesOf(g.members[set]))
						c.Least += 2
					}
					r.found = append(r.found, violated{c, 1 - float64(top.Key)/scale})
					return
				case group != home && !reached[next]:
					reached[next] = true
					stack = append(stack, next)
					if before[group] == none && len(g.members[group]) > 1 {
						before[group] = top.Value
						heap.Push(top.Key+int64(max(0, g.extra[group])*scale), group)
					}
				}
			}
		}
	}
}

func (r *round) nodesOf(stops []int32) (nodes []int32) {
	for _, stop := range stops {
		for node := 1 + 2*r.firstChoice[stop]; node <= 2*r.firstChoice[stop+1]; node++ {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
