package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// cornerSearch is A* over the corners. It reads edges from the graph where one is built
// and scans for them where not, so a single query pays for no preprocessing.
type cornerSearch struct {
	*corners
	graph        *graph
	states       []nodeState
	touched      []int32
	heap         minheap.Heap
	arcs         []cost.Arc
	ends         [2]anchor // scratch for anchorAt
	source, goal *anchor
	last         int32 // the last node of the path found, or -1 if it is direct
}

// nodeState holds costs plus one, so that zero means none.
type nodeState struct {
	mark, toGoal cost.Cost
	parent       int32
	settled      bool
}

func (s *cornerSearch) reset(e *Engine) {
	for _, node := range s.touched {
		s.states[node] = nodeState{}
	}
	s.corners = e.corners()
	if len(s.states) < len(s.positions) {
		s.states = make([]nodeState, len(s.positions)+len(s.positions)/8)
	}
	s.graph = e.graph.Load()
	s.touched = s.touched[:0]
	s.heap = s.heap[:0]
}

// offer records a way to a node, and reports whether it is the best so far.
func (s *cornerSearch) offer(node, parent int32, c cost.Cost) bool {
	state := &s.states[node]
	if uint64(state.mark-1) <= uint64(c) {
		return false
	}
	if state.mark == 0 {
		s.touched = append(s.touched, node)
	}
	state.mark, state.parent = c+1, parent
	return true
}

func (s *cornerSearch) edgesOf(node int32) []cost.Arc {
	s.arcs = s.arcs[:0]
	if s.graph == nil || s.graph.clipped {
		s.arcs, _ = s.scan(s.arcs, s.positions[node].cell(), true)
		return s.arcs
	}
	for _, edge := range s.graph.edgesOf(uint32(node)) {
		s.arcs = append(s.arcs, cost.Arc{To: int32(edge.To), Cost: cost.Cost(edge.Cost)})
	}
	return s.arcs
}

// anchorAt sets ends. Legs follow one another, so the last one's goal often serves again.
func (s *cornerSearch) anchorAt(e *Engine, from, to grid.Cell) {
	if s.goal == &s.ends[1] && s.ends[1].cell == from {
		s.ends[0], s.ends[1] = s.ends[1], s.ends[0]
	} else {
		s.ends[0] = e.corners().anchor(from, s.ends[0].links)
	}
	s.ends[1] = e.corners().anchor(to, s.ends[1].links)
}

// pair returns the distance and the work done. It gives up, with work above the budget,
// when that runs out or ctx ends.
func (s *cornerSearch) pair(ctx context.Context, e *Engine, source, goal *anchor, budget work) (cost.Cost, work) {
	const anchorWork, nodeWork = 1024, 128
	s.reset(e)
	s.source, s.goal, s.last = source, goal, -1
	best, done, to := s.direct(source, goal), work(anchorWork), goal.cell
	if best == s.spanBetween(source.cell, to) {
		return best, done
	}
	for _, link := range s.goal.links {
		if state := &s.states[link.To]; uint64(state.toGoal-1) > uint64(link.Cost) {
			state.toGoal = link.Cost + 1
			s.touched = append(s.touched, link.To)
		}
	}
	relax := func(parent int32, sofar cost.Cost, arcs []cost.Arc) {
		for _, arc := range arcs {
			if c := sofar + arc.Cost; s.offer(arc.To, parent, c) {
				s.heap.Push(int64(c+s.spanBetween(s.positions[arc.To].cell(), to)), arc.To)
			}
		}
	}
	for relax(-1, 0, s.source.links); len(s.heap) > 0 && s.heap[0].Key < int64(best); {
		node := s.heap.Pop().Value
		state := &s.states[node]
		if state.settled {
			continue
		}
		done += nodeWork
		if done > budget || done%(nodeWork<<10) == 0 && ctx.Err() != nil {
			return cost.None, budget + 1
		}
		state.settled = true
		if through := state.mark + state.toGoal - 2; state.toGoal != 0 && through < best {
			best, s.last = through, node
		}
		relax(node, state.mark-1, s.edgesOf(node))
	}
	return best, done
}

// trace appends the cells of the path that pair found, less the first.
func (s *cornerSearch) trace(path []grid.Cell) []grid.Cell {
	turns := []grid.Cell{s.goal.cell}
	for node := s.last; node >= 0; node = s.states[node].parent {
		turns = append(turns, s.positions[node].cell())
	}
	for _, to := range slices.Backward(turns) {
		path = s.draw(path, to)
	}
	return path
}

// spread runs Dijkstra's method from some links over all corners, leaving each node's cost in its mark.
func (s *cornerSearch) spread(ctx context.Context, e *Engine, links []cost.Arc) {
	s.reset(e)
	relax := func(sofar cost.Cost, arcs []cost.Arc) {
		for _, arc := range arcs {
			if c := sofar + arc.Cost; s.offer(arc.To, -1, c) {
				s.heap.Push(int64(c), arc.To)
			}
		}
	}
	for relax(0, links); len(s.heap) > 0 && ctx.Err() == nil; {
		if top := s.heap.Pop(); s.states[top.Value].mark-1 == cost.Cost(top.Key) {
			relax(cost.Cost(top.Key), s.edgesOf(top.Value))
		}
	}
}
