package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// ties are the rules that put stops on one route in an order.
type ties struct {
	rules precedence.Graph
	// urgency falls, by stop, along an order that keeps the rules.
	urgency []float64
	// A walk through the rules gives the nodes that it meets a new mark.
	marks []uint64
	mark  uint64
	stack []int32
}

// link is a stop's part in a shipment. Its sign is 1 where the load comes aboard, and -1 where it leaves.
type link struct {
	other int32
	sign  int64
	load  vrp.Load
}

func (m *model) layTies() {
	if len(m.Before) == 0 {
		return
	}
	m.rules = precedence.New(len(m.Stops), m.Before)
	m.marks, m.urgency = make([]uint64, len(m.rules.Later)), make([]float64, len(m.rules.Later))
	sorted, _ := m.rules.Sorted()
	for rank, node := range sorted {
		m.urgency[node] = -float64(rank)
	}
	for _, group := range m.rules.Groups() {
		for _, stop := range group {
			m.nodes[stop].group = group
		}
	}
	var shipped []precedence.Rule
	for _, s := range m.Shipments {
		m.nodes[s.From].links = append(m.nodes[s.From].links, link{s.To, 1, s.Load})
		m.nodes[s.To].links = append(m.nodes[s.To].links, link{s.From, -1, s.Load})
		shipped = append(shipped, precedence.Rule{s.From, s.To})
	}
	for _, bundle := range precedence.New(len(m.Stops), shipped).Groups() {
		m.layBundle(bundle)
	}
}

// layBundle makes what binds one stop of a bundle bind all.
func (m *model) layBundle(bundle []int32) {
	var barred []bool
	required := false
	for _, stop := range bundle {
		n := &m.nodes[stop]
		required = required || n.Penalty == vrp.Required
		if barred == nil {
			barred = n.barred
		}
		for v, bars := range n.barred {
			barred[v] = barred[v] || bars
		}
	}
	for _, stop := range bundle {
		n := &m.nodes[stop]
		n.bundle, n.barred = bundle, barred
		if required {
			n.Penalty = vrp.Required
		}
	}
}

// anyRoute is the route of a stop that nothing ties down.
const anyRoute = -1

// markNext marks the served stops that come next to one in a direction of the rules, looking through the rest.
// It returns their route, and false if they are on several or not on the one given.
func (s *state) markNext(stop int32, direction [][]int32, index int32) (int32, bool) {
	s.mark++
	s.stack = append(s.stack[:0], stop)
	for len(s.stack) > 0 {
		next := direction[s.stack[len(s.stack)-1]]
		s.stack = s.stack[:len(s.stack)-1]
		s.work += int64(10 + 3*len(next))
		for _, other := range next {
			switch {
			case s.marks[other] == s.mark:
			case s.rules.IsJunction(other) || s.routeOf[other] < 0:
				s.stack = append(s.stack, other)
			case index != anyRoute && index != s.routeOf[other]:
				return 0, false
			default:
				index = s.routeOf[other]
			}
			s.marks[other] = s.mark
		}
	}
	return index, true
}

// span is the gaps of one route from first to last.
type span struct {
	route       int32
	first, last int
}

// spanFor returns where the rules let a loose stop go, within a route or anyRoute, and false if nowhere.
func (s *state) spanFor(stop, index int32) (span, bool) {
	index, ok := s.markNext(stop, s.rules.Earlier, index)
	if !ok {
		return span{}, false
	}
	earlier := s.mark
	index, ok = s.markNext(stop, s.rules.Later, index)
	if !ok || index == anyRoute {
		return span{route: anyRoute}, ok
	}
	r := s.routes[index]
	within := span{index, 0, len(r.calls) - 2}
	for i, c := range r.calls {
		if !s.isStop(c.node) {
			continue
		}
		if s.marks[c.node] == earlier {
			within.first = i
		} else if s.marks[c.node] == s.mark {
			within.last = i - 1
			break
		}
	}
	s.work += int64(len(r.calls))
	if s.profiled && s.nodes[stop].links != nil {
		within.last = min(within.last, s.reach(r, stop, 1)-1)
		within.first = max(within.first, s.reach(r, stop, -1))
	}
	return within, true
}

// reach carries a loose stop's shipments from their other ends, forwards (1) or backwards (-1) along a route. It
// returns the first call after which they do not fit, or else a terminal.
func (s *state) reach(r *route, stop int32, direction int) int {
	begin, end := 0, len(r.calls)-1
	if direction < 0 {
		begin, end = end, begin
	}
	for kind, capacity := range r.vehicle.Capacity {
		var carried int64
		for i := begin + direction; i != end; i += direction {
			passed := carried
			for _, l := range s.nodes[r.calls[i].node].links {
				if l.other == stop && l.sign == int64(direction) {
					carried += l.load[kind]
				}
			}
			if direction > 0 {
				passed = carried
			}
			if r.levels[i*s.Kinds+kind].aboard+passed > capacity {
				end = i
				break
			}
		}
	}
	s.work += int64(3 * len(r.levels))
	return end
}

// keepsTies reports whether a rearranged route's stops allow its vehicle and keep the rules.
func (s *state) keepsTies(r *route) bool {
	for i, c := range r.calls {
		n := &s.nodes[c.node]
		if n.bars(r.vehicle) {
			return false
		}
		if n.group == nil {
			continue
		}
		if slices.ContainsFunc(n.bundle, func(o int32) bool { return s.routeOf[o] >= 0 && s.routeOf[o] != r.index }) {
			return false
		}
		_, ok := s.markNext(c.node, s.rules.Later, r.index)
		s.work += int64(i + len(n.bundle))
		later := func(c call) bool { return s.isStop(c.node) && s.marks[c.node] == s.mark }
		if !ok || slices.ContainsFunc(r.calls[:i], later) {
			return false
		}
	}
	return true
}
