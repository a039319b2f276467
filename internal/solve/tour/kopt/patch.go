package kopt

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// patch is a small problem cut out of a large cycle: some nodes that lie near each other, with each stretch of the
// cycle outside them shrunk to a pair of mates. Its moves rewrite a short array and its costs stay in the cache,
// so a kick takes as long in any size of cycle.
type patch struct {
	whole *tsp.Graph
	// cycle is the large one, and position is by node.
	cycle, position []int32
	// members are in the order of the cycle from which they were cut, and number is each one's index, or Nowhere.
	members, number []int32
	graph           tsp.Graph
	links           [][2]int32 // scratch for sew
}

func newPatch(g *tsp.Graph) *patch {
	return &patch{
		whole: g, position: make([]int32, g.Len()), number: slices.Repeat([]int32{tsp.Nowhere}, g.Len()),
		links: make([][2]int32, g.Len()),
	}
}

// follow takes up a large cycle, which must not be changed afterwards.
func (p *patch) follow(cycle []int32) {
	if p.cycle == nil || &p.cycle[0] != &cycle[0] {
		p.cycle = cycle
		for i, node := range cycle {
			p.position[node] = int32(i)
		}
	}
}

// beside is the node one step forwards or backwards in the large cycle.
func (p *patch) beside(node int32, step int) int32 {
	return p.cycle[(int(p.position[node])+step+len(p.cycle))%len(p.cycle)]
}

// gather takes in about size nodes around a centre, breadth first, and then their neighbours in the cycle. So no member
// lies between two outside stretches, or between one and its mate. It returns how many members came before those.
func (p *patch) gather(centre int32, size int, candidates Candidates) (inner int) {
	for _, node := range p.members {
		p.number[node] = tsp.Nowhere
	}
	p.members = p.members[:0]
	take := func(node int32) {
		if p.number[node] == tsp.Nowhere {
			p.number[node], p.members = 0, append(p.members, node)
		}
	}
	takeNeighbours := func(node int32) {
		for _, step := range [2]int{1, -1} {
			next := p.beside(node, step)
			take(next)
			if p.whole.Nodes[node].Mate == next {
				take(p.beside(next, step))
			}
		}
	}
	take(centre)
	for head := 0; head < len(p.members) && len(p.members) < size; head++ {
		takeNeighbours(p.members[head])
		for _, arc := range candidates[p.members[head]] {
			if !p.whole.Free(tsp.Edge{A: p.members[head], B: arc.To}) {
				take(arc.To)
			}
		}
	}
	inner = len(p.members)
	for _, node := range p.members {
		takeNeighbours(node)
	}
	return inner
}

// cut returns a search of the members that were gathered.
func (p *patch) cut(candidates Candidates, seed uint64) *Search {
	slices.SortFunc(p.members, func(a, b int32) int { return int(p.position[a] - p.position[b]) })
	n := len(p.members)
	inOrder, mates := make([]int32, n), slices.Repeat([]int32{tsp.Nowhere}, n)
	for i, node := range p.members {
		p.number[node], inOrder[i] = int32(i), int32(i)
		if next := (i + 1) % n; p.beside(node, 1) != p.members[next] || p.whole.Nodes[node].Mate == p.members[next] {
			mates[i], mates[next] = int32(next), int32(i)
		}
	}
	p.graph.Restrict(p.whole, p.members, mates)
	lists, arcs := make(Candidates, n), make([]cost.Arc, 0, perNode*n)
	for i, node := range p.members {
		first := len(arcs)
		for _, arc := range candidates[node] {
			if to := p.number[arc.To]; to != tsp.Nowhere && to != mates[i] {
				arcs = append(arcs, cost.Arc{To: to, Cost: arc.Cost})
			}
		}
		lists[i] = arcs[first:]
	}
	s := New(&p.graph, lists, seed)
	s.Load(inOrder)
	return s
}

// sew returns the large cycle with the edges changed that a cycle of the members has changed. The large one need not be
// that from which they were cut. The result is nil if it lacks an edge that is to go, or would fall apart.
func (p *patch) sew(small []int32) []int32 {
	n, count := int32(len(p.cycle)), int32(len(small))
	// links is by position.
	for i := range n {
		p.links[i] = [2]int32{i - 1, i + 1}
	}
	p.links[0][0], p.links[n-1][1] = n-1, 0
	relink := func(at, from, to int32) bool {
		side := slices.Index(p.links[at][:], from)
		if side >= 0 {
			p.links[at][side] = to
		}
		return side >= 0
	}
	at := func(member int32) int32 { return p.position[p.members[member%count]] }
	kept, added := make([]bool, count), [][2]int32(nil) // kept is by the first member of an edge
	for i, a := range small {
		switch b := small[(i+1)%len(small)]; {
		case (a+1)%count == b:
			kept[a] = true
		case (b+1)%count == a:
			kept[b] = true
		default:
			added = append(added, [2]int32{at(a), at(b)})
		}
	}
	for a := range count {
		if !kept[a] && (!relink(at(a), at(a+1), tsp.Nowhere) || !relink(at(a+1), at(a), tsp.Nowhere)) {
			return nil
		}
	}
	for _, e := range added {
		relink(e[0], tsp.Nowhere, e[1])
		relink(e[1], tsp.Nowhere, e[0])
	}
	sewn := append(make([]int32, 0, n), p.cycle[0])
	for from, to := int32(0), p.links[0][1]; to != 0; from, to = to, p.links[to][0]^p.links[to][1]^from {
		sewn = append(sewn, p.cycle[to])
	}
	if len(sewn) < len(p.cycle) {
		return nil
	}
	return sewn
}
