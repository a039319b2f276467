package kopt

import "github.com/gridtour/gridtour/internal/base/cost"

// doubleBridge cuts four edges that lie a short random walk apart and reverses the order
// of the segments, not their direction. No sequential move undoes it. It reports whether it found such edges.
func (s *Search) doubleBridge() bool {
	const tries, longestWalk, kickWork = 12, 25, 300
	s.Work += kickWork
	move := &s.move
	move.size, move.sortedCount = 0, 0
	node := int32(s.random.IntN(len(s.slots)))
	walk := 1 + s.random.IntN(longestWalk)
	for try := 0; try < tries && move.size < 4; try++ {
		cut := s.position[node]
		if s.slots[cut].locked {
			cut = s.before(cut)
		}
		if !s.slots[cut].locked {
			move.remove(cut, s.slots[cut].node, s.slots[s.after(cut)].node, true)
			s.slots[cut].locked = true
		}
		for range walk {
			if mate := s.graph.Nodes[node].Mate; mate >= 0 && s.random.IntN(2) == 0 {
				node = mate
			}
			if list := s.candidates[node]; len(list) > 0 {
				node = list[s.random.IntN(len(list))].To
			}
		}
	}
	for i := range move.size {
		s.slots[move.ends[2*i].cut].locked = false
	}
	if move.size < 4 {
		return false
	}
	move.pairSegments()
	for i, tail := range move.sorted[:4] {
		head := move.sorted[(i+2)%4] ^ 1
		if s.graph.Cost(move.ends[tail].node, move.ends[head].node) == cost.None {
			return false
		}
		move.join(tail, head)
	}
	s.carryOut()
	return true
}
