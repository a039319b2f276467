// Package kopt shortens a cycle by chained Lin-Kernighan search: sequential k-opt moves
// on candidate lists (Helsgaun 2000, 2009), restarted by local double-bridge kicks
// (Applegate, Cook and Rohe 2003).
//
// Unlike those codes it never changes the cycle to try a move. A whole chain is kept as
// one growing exchange against the unchanged cycle and is carried out only if it gains.
package kopt

import (
	"context"
	"math/rand/v2"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Search holds one cycle and improves it. It is for one goroutine.
type Search struct {
	graph      *tsp.Graph
	candidates Candidates
	random     *rand.Rand
	cycle
	move     exchange
	best     step
	waiting  []int32 // nodes at which a move may start
	isQueued []bool
	// Work counts the effort so far, in about nanoseconds. It is counted, never timed.
	Work      int64
	visitWork int64
}

// New returns a search with no cycle; call Load next.
func New(g *tsp.Graph, candidates Candidates, seed uint64) *Search {
	n, visitWork := g.Len(), int64(30)
	if !g.Stored() {
		visitWork = 100
	}
	return &Search{
		graph: g, candidates: candidates, random: rand.New(rand.NewPCG(seed, uint64(n))), isQueued: make([]bool, n),
		visitWork: visitWork,
		cycle:     cycle{slots: make([]slot, n), position: make([]int32, n)},
	}
}

// Prefer replaces the candidate lists.
func (s *Search) Prefer(candidates Candidates) { s.candidates = candidates }

// Load replaces the cycle by one that uses no missing edge and keeps all mates together.
func (s *Search) Load(nodes []int32) {
	s.length = 0
	for i, node := range nodes {
		next := nodes[(i+1)%len(nodes)]
		s.slots[i] = slot{node: node, toNext: s.graph.Cost(node, next), locked: s.graph.Nodes[node].Mate == next}
		s.position[node] = int32(i)
		s.length += s.slots[i].toNext
	}
	s.commit()
}

// Length is the cycle's cost.
func (s *Search) Length() cost.Cost { return s.length }

// Nodes appends the cycle's nodes.
func (s *Search) Nodes(nodes []int32) []int32 {
	for _, slot := range s.slots {
		nodes = append(nodes, slot.node)
	}
	return nodes
}

// Descend improves the cycle from every node until no move gains or ctx ends.
func (s *Search) Descend(ctx context.Context) {
	for _, node := range s.random.Perm(len(s.slots)) {
		s.enqueue(int32(node))
	}
	s.settle(ctx, false)
}

// Kick perturbs the cycle in one place and repairs it. The result is kept unless it is longer by more than leeway.
func (s *Search) Kick(ctx context.Context, leeway cost.Cost) {
	before := s.length
	if s.doubleBridge() {
		s.settle(ctx, true)
	}
	if s.length > before+leeway {
		s.rollBack(before)
	}
	s.commit()
}

func (s *Search) enqueue(node int32) {
	if !s.isQueued[node] {
		s.isQueued[node] = true
		s.waiting = append(s.waiting, node)
	}
}

func (s *Search) settle(ctx context.Context, undoable bool) {
	for head := 0; head < len(s.waiting); head++ {
		node := s.waiting[head]
		s.isQueued[node] = false
		if ctx.Err() == nil && s.improveFrom(node) && !undoable {
			s.commit()
		}
	}
	s.waiting = s.waiting[:0]
}

// carryOut applies the current exchange and wakes the nodes that it touches.
func (s *Search) carryOut() {
	s.Work += 2 * int64(s.rearrange(&s.move, s.graph))
	for _, end := range s.move.ends[:2*s.move.size] {
		s.enqueue(end.node)
	}
}
