package ladder

import "slices"

// The options in a segment.
const (
	skip = iota
	once
	twice
	// The rest go in and come back.
	fromBelow
	fromAbove
	fromBoth
)

// mostOptions also allows for each count of edges from one aisle to the next. mostStates is ample for [MostCrossings].
const mostOptions, mostStates = 2*MostCrossings + 1, 256

// step takes the least lengths of some states to those of the next.
type step struct {
	// segment is -1 for a step from one aisle to the next.
	segment int
	// moves and lengths are by option. In a segment, the lengths are for one that has no point.
	moves   [][]move
	lengths [mostOptions]int32
	// states counts those after the step.
	states uint8
	// sent has, for each of those, the edges that a step to the next aisle takes along each cross aisle.
	sent [][MostCrossings]uint8
}

type move struct{ from, to uint8 }

// state is all that matters of the edges chosen so far, as seen at the junctions of one aisle.
type state struct {
	// parts is 0 for a junction with no edge, and is otherwise the same for those that are connected.
	parts [MostCrossings]uint8
	odd   [MostCrossings]bool
	// done says that the whole trip lies behind.
	done bool
}

func (s *state) touch(junction int) {
	if s.parts[junction] == 0 {
		s.parts[junction] = slices.Max(s.parts[:]) + 1
	}
}

// canonical numbers the parts as they first appear.
func (s state) canonical() state {
	var names [2*MostCrossings + 1]uint8
	for i, part := range s.parts {
		if part > 0 && names[part] == 0 {
			names[part] = slices.Max(names[:]) + 1
		}
		s.parts[i] = names[part]
	}
	return s
}

// sent is for a state that has just left an aisle.
func (s *state) sent() (edges [MostCrossings]uint8) {
	for i, part := range s.parts {
		if s.odd[i] {
			edges[i] = 1
		} else if part > 0 {
			edges[i] = 2
		}
	}
	return edges
}

// pass applies an option to the segment above a junction.
func (s state) pass(low, option int) state {
	high := low + 1
	if option != skip && option != fromAbove {
		s.touch(low)
	}
	if option != skip && option != fromBelow {
		s.touch(high)
	}
	if option == once {
		s.odd[low], s.odd[high] = !s.odd[low], !s.odd[high]
	}
	if joined := s.parts[high]; option == once || option == twice {
		for i, part := range s.parts {
			if part == joined {
				s.parts[i] = s.parts[low]
			}
		}
	}
	return s
}

// leave visits each state in which the next aisle can be reached from a canonical one, with its count of edges. An odd
// junction sends on one edge, and an even one two or none. A part may end only if it is the whole trip.
func (s state) leave(visit func(next state, edges int)) {
	for sending := range 1 << MostCrossings {
		next, edges, legal := s, 0, true
		for i, part := range s.parts {
			switch sends := sending>>i&1 == 1; {
			case sends && s.odd[i]:
				edges++
			case sends && part > 0:
				edges += 2
			case sends || s.odd[i]:
				legal = false
			default:
				next.parts[i] = 0
			}
		}
		ends := slices.ContainsFunc(s.parts[:], func(part uint8) bool {
			return part > 0 && !slices.Contains(next.parts[:], part)
		})
		if legal && (!ends || edges == 0 && slices.Max(s.parts[:]) == 1) {
			next.done = s.done || ends
			visit(next, edges)
		}
	}
}

// compile lists the steps, aisle by aisle. There is one state before the first and one after the last.
func compile(l *Layout) (steps []step) {
	states := []state{{}}
	add := func(s step, successors func(from state, visit func(next state, option int))) {
		var reached []state
		for from, before := range states {
			successors(before, func(next state, option int) {
				to := slices.Index(reached, next.canonical())
				if to < 0 {
					to, reached = len(reached), append(reached, next.canonical())
				}
				for len(s.moves) <= option {
					s.moves = append(s.moves, nil)
				}
				s.moves[option] = append(s.moves[option], move{uint8(from), uint8(to)})
			})
		}
		for i := 0; i < len(reached) && s.segment < 0; i++ {
			s.sent = append(s.sent, reached[i].sent())
		}
		if len(reached) >= mostStates {
			panic("ladder: too many states")
		}
		s.states = uint8(len(reached))
		states, steps = reached, append(steps, s)
	}
	for aisle, at := range l.Aisles {
		for block := range l.blocks() {
			segment := aisle*l.blocks() + block
			length := l.length(segment)
			s := step{segment: segment, lengths: [mostOptions]int32{
				once: length, twice: 2 * length, fromBelow: infinite, fromAbove: infinite, fromBoth: infinite,
			}}
			add(s, func(from state, visit func(state, int)) {
				visit(from, skip)
				for option := once; option <= fromBoth && !from.done && l.Ways[segment] != Closed; option++ {
					visit(from.pass(block, option), option)
				}
			})
		}
		s, last := step{segment: -1}, aisle == len(l.Aisles)-1
		for edges := 0; edges < mostOptions && !last; edges++ {
			s.lengths[edges] = int32(edges) * (l.Aisles[aisle+1] - at)
		}
		add(s, func(from state, visit func(state, int)) {
			for _, end := range [...]Junction{l.Start, l.End} {
				if end.Aisle == aisle && from.done {
					return
				} else if end.Aisle == aisle {
					from.touch(end.Crossing)
					from.odd[end.Crossing] = !from.odd[end.Crossing]
				}
			}
			from.canonical().leave(func(next state, edges int) {
				if next.done || !last {
					visit(next, edges)
				}
			})
		})
	}
	return steps
}
