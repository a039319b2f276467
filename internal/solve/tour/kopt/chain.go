package kopt

import "github.com/gridtour/gridtour/internal/base/cost"

// stepEdges is how many edges each step of a chain removes. With the one before them, that is a 3-opt move.
const stepEdges = 2

// step is the most promising way found to extend the chain.
type step struct {
	gain cost.Cost
	ends [2 * stepEdges]end
}

// improveFrom looks for a gaining chain that starts by removing an edge at a node, and carries out the first it finds.
func (s *Search) improveFrom(node int32) bool {
	const longestChain = 30
	here := s.position[node]
	for side, cut := range [2]int32{here, s.before(here)} {
		if s.slots[cut].locked {
			continue
		}
		other := s.slots[cut].node
		if side == 0 {
			other = s.slots[s.after(cut)].node
		}
		s.move.size, s.move.sortedCount = 0, 0
		s.move.remove(cut, node, other, side == 0)
		s.slots[cut].locked = true
		gained := false
		for gain := s.slots[cut].toNext; ; gain = s.best.gain {
			s.best.gain = 0
			gained = s.extend(gain, stepEdges)
			if gained || s.best.gain == 0 || s.move.size >= longestChain {
				break
			}
			for i := 0; i < len(s.best.ends); i += 2 {
				from, to := s.best.ends[i], s.best.ends[i+1]
				s.move.remove(from.cut, from.node, to.node, from.isTail)
				s.slots[from.cut].locked = true
			}
		}
		for i := range s.move.size {
			s.slots[s.move.ends[2*i].cut].locked = false
		}
		if gained {
			s.move.join(0, uint8(2*s.move.size-1))
			s.carryOut()
			return true
		}
	}
	return false
}

// extend tries every way to add and remove up to depth more edges while the gain stays
// positive. It returns true, leaving the exchange in place, as soon as closing it gains.
// Otherwise it notes in best the deepest extension that closes and keeps the most gain.
func (s *Search) extend(gain cost.Cost, depth int) bool {
	move := &s.move
	first, loose := move.ends[0].node, move.ends[2*move.size-1].node
	for _, arc := range s.candidates[loose] {
		left := gain - arc.Cost
		if left <= 0 {
			break
		}
		here := s.position[arc.To]
		behind := s.before(here)
		others := [2]int32{s.slots[s.after(here)].node, s.slots[behind].node}
		if others[0] == loose || others[1] == loose {
			continue
		}
		s.Work += s.visitWork
		for side, cut := range [2]int32{here, behind} {
			edge := &s.slots[cut]
			if edge.locked {
				continue
			}
			kept := left + edge.toNext
			// A floor is cheaper to come by than a cost, and most exchanges do not close.
			mayGain := s.graph.Floor(first, others[side], kept) < kept
			if depth == 1 && !mayGain && kept <= s.best.gain {
				continue
			}
			move.remove(cut, arc.To, others[side], side == 0)
			edge.locked = true
			closes := (mayGain || depth == 1) && move.closes()
			switch {
			case closes && mayGain && s.graph.Cost(first, others[side]) < kept:
				return true
			case depth > 1:
				if s.extend(kept, depth-1) {
					return true
				}
			case closes && kept > s.best.gain:
				s.best.gain = kept
				copy(s.best.ends[:], move.ends[2*(move.size-stepEdges):2*move.size])
			}
			edge.locked = false
			move.restore()
		}
	}
	return false
}
