package insertion

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
)

// node is an order of some stops. Gap g lies before the stop at index g, and the last gap before the end.
type node struct {
	order []int32
	// there[g] is the least cost from the start through the stops before gap g to each place, and back[g] from each
	// place through the others to the end. A node shares the rows that it can with its parent, and owns the rest.
	there, back [][]uint16
	owned       []uint16
	// The children put one stop into each of the gaps that are left, the last first.
	stop int32
	gaps []gap
	// listed is where the node ends in the transcript.
	listed int
}

// gap is a child, and its cost in lanes.
type gap struct{ index, units int }

// descend adds the child of the last node that has its stop in a gap.
func (s *Search) descend(index int) {
	parent, size := &s.path[s.depth-1], s.depth
	n := &s.path[size]
	if n.owned == nil {
		n.owned = make([]uint16, (size+1)*s.width)
		n.order, n.there, n.back = make([]int32, size), make([][]uint16, size+1), make([][]uint16, size+1)
	}
	s.depth++
	s.transcript.enter(parent, index)
	inserted(n.order[:0], parent.order, index, parent.stop)
	copy(n.there, parent.there[:index+1])
	copy(n.back[index+1:], parent.back[index:])
	relaxed := 0
	for i := index; i < size; i++ {
		ways := s.waysOn(s.ways, n.order[i], n.there[i], n.back[i+1], s.limit)
		n.there[i+1] = n.owned[(i+1)*s.width:][:s.width]
		kernel.Onward(n.there[i+1], s.from, ways)
		relaxed += len(ways)
	}
	for i := index; i >= 0; i-- {
		ways := s.waysOn(s.ways, n.order[i], n.back[i+1], n.there[i], s.limit)
		n.back[i] = n.owned[i*s.width:][:s.width]
		kernel.Onward(n.back[i], s.to, ways)
		relaxed += len(ways)
	}
	s.spent += int64(100 + 30*size + (relaxed+size)*s.width/24)
	s.branch(n)
}

func inserted(to, order []int32, index int, stop int32) []int32 {
	return append(append(append(to, order[:index]...), stop), order[index:]...)
}

// branch chooses the stop of a node that lacks some, and lists its children.
func (s *Search) branch(n *node) {
	n.stop, n.gaps = s.hardest(n), n.gaps[:0]
	first, last := s.window(n.order, n.stop)
	if s.reversible && len(n.order) == 1 {
		last = first
	}
	for index := first; index <= last; index++ {
		if units := s.through(n.stop, n.there[index], n.back[index]); units < s.limit {
			at := len(n.gaps)
			for n.gaps = append(n.gaps, gap{}); at > 0 && n.gaps[at-1].units < units; at-- {
				n.gaps[at] = n.gaps[at-1]
			}
			n.gaps[at] = gap{index, units}
		}
	}
	s.transcript.list(n)
}

// hardest returns the missing stop whose subtrees look smallest. Each is taken to grow as the cube of what its order
// leaves of the target.
func (s *Search) hardest(n *node) (stop int32) {
	clear(s.scores)
	for _, ruled := range s.ruled {
		s.windows[ruled][0], s.windows[ruled][1] = s.window(n.order, ruled)
		s.spent += int64(3 * len(n.order))
	}
	for index, there := range n.there {
		for _, ruled := range s.ruled {
			limit := &s.limits[s.spans[ruled].lane]
			if *limit = uint16(s.limit); index < s.windows[ruled][0] || index > s.windows[ruled][1] {
				*limit = 0
			}
		}
		kernel.Slacks(s.scores, s.limits, there, n.back[index], s.depths)
	}
	for _, served := range n.order {
		s.scores[s.spans[served].lane] = math.MaxFloat32
	}
	// Floats that are not negative sort as their bits do.
	least := uint64(math.MaxUint64)
	for lane, score := range s.scores[:len(s.stopAt)] {
		least = min(least, uint64(math.Float32bits(score))<<32|uint64(lane))
	}
	return s.stopAt[uint32(least)]
}

// window returns the first and the last gap of an order that the rules allow a stop.
func (s *Search) window(order []int32, stop int32) (first, last int) {
	if s.precedes == nil {
		return 0, len(order)
	}
	for i, other := range order {
		if s.precedes[other][stop] {
			first = i + 1
		} else if s.precedes[stop][other] {
			return first, i
		}
	}
	return first, len(order)
}

// step takes the next child of the last node, or leaves that node if it has none.
func (s *Search) step() {
	n := &s.path[s.depth-1]
	if len(n.gaps) == 0 {
		s.depth--
		return
	}
	child := n.gaps[len(n.gaps)-1]
	n.gaps = n.gaps[:len(n.gaps)-1]
	// Rounding takes less than a unit from each leg.
	doubtful := cost.Cost(child.units)*s.unit+cost.Cost(s.depth+1)*(s.unit-1) >= s.target
	switch {
	case child.units >= s.limit:
	case s.depth == len(s.Stops):
		order := inserted(nil, n.order, child.index, n.stop)
		places, length := s.price(order)
		s.found(order, slices.Clone(places), length)
	case doubtful:
		s.order = inserted(s.order[:0], n.order, child.index, n.stop)
		if _, length := s.price(s.order); length < s.target {
			s.descend(child.index)
		}
	default:
		s.descend(child.index)
	}
}

// price is exact.
func (s *Search) price(order []int32) (places []int32, length cost.Cost) {
	s.layers = s.layers[:0]
	before := 1
	for _, stop := range order {
		s.layers = append(s.layers, s.Stops[stop])
		s.spent += int64(10 + 2*before*len(s.Stops[stop]))
		before = len(s.Stops[stop])
	}
	return s.chooser.Choose(s.Costs, s.Start, s.End, s.layers)
}
