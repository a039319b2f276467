package search

import "slices"

// cutsToGaps numbers the cuts as they will be once their routes are closed up.
func (s *Search) cutsToGaps() {
	for i, cut := range s.cuts {
		for _, c := range s.routes[cut.route].calls[:cut.at+1] {
			if s.isStop(c.node) && s.routeOf[c.node] == loose {
				s.cuts[i].at--
			}
		}
		s.work += int64(cut.at)
	}
}

// reconnect joins the ends at the cuts in another way, which moves long stretches whole, as insertion never does.
// The slack that the ruin left makes far more of these moves legal than in a full plan. It returns false if the
// outcome is not legal.
func (s *Search) reconnect() bool {
	if len(s.cuts) == 0 {
		return true
	}
	for i, c := range s.cuts {
		// An idle route has lost its calls at depots.
		s.cuts[i].at = min(c.at, len(s.routes[c.route].calls)-2)
	}
	a := s.cuts[0]
	b := s.cuts[len(s.cuts)-1]
	if len(s.cuts) > 1 {
		b = s.cuts[1+s.random.Below(len(s.cuts)-1)]
	}
	if len(s.cuts) == 1 {
		// A whole route changes its vehicle or its direction, or gives up its tail.
		b = cut{route: int32(s.random.Below(len(s.routes)))}
		a.at *= s.random.Below(2)
		if b.route == a.route {
			b.at = len(s.routes[a.route].calls) - 2
		}
	}
	first, second := s.routes[a.route], s.touch(b.route)
	if first == second {
		s.turn(first, min(a.at, b.at), max(a.at, b.at))
		return s.mend(first)
	}
	s.cross(first, second, a.at, b.at)
	if !s.mend(first) || !s.mend(second) {
		return false
	}
	s.provide(first.vehicle)
	s.provide(second.vehicle)
	return true
}

// turn reverses the calls between two gaps (2-opt), or if a third cut lies between, may swap them around it (or-opt).
func (s *Search) turn(r *route, low, high int) {
	stretch := r.calls[low+1 : high+1]
	slices.Reverse(stretch)
	for _, c := range s.cuts {
		if c.route == r.index && low < c.at && c.at < high {
			for _, half := range [2][]call{stretch[:high-c.at], stretch[high-c.at:]} {
				if !s.Symmetric || s.random.Chance(0.5) {
					slices.Reverse(half)
				}
			}
			return
		}
	}
}

// cross swaps the tails of two routes after a gap of each, or one's tail with the other's head reversed (2-opt*).
func (s *Search) cross(a, b *route, gapA, gapB int) {
	endA, endB := a.end(), b.end()
	s.calls = append(s.calls[:0], a.calls[gapA+1:len(a.calls)-1]...)
	s.otherCalls = append(s.otherCalls[:0], b.calls[1:len(b.calls)-1]...)
	tailA, headB, tailB := s.calls, s.otherCalls[:gapB], s.otherCalls[gapB:]
	given, front, back := tailB, headB, tailA
	if s.Symmetric && !s.windowed && len(s.Shipments) == 0 && s.random.Chance(0.5) {
		slices.Reverse(headB)
		slices.Reverse(tailA)
		given, front, back = headB, tailA, tailB
	}
	a.calls = append(append(a.calls[:gapA+1], given...), endA)
	b.calls = append(append(append(b.calls[:1], front...), back...), endB)
	s.claim(a, given)
	s.claim(b, tailA)
}

func (s *Search) claim(r *route, calls []call) {
	for _, c := range calls {
		if s.isStop(c.node) {
			s.assign(c.node, r.index)
		}
	}
	s.work += int64(3 * len(calls))
}

// mend rebuilds a rearranged route, with other calls at depots if need be, and reports whether it is legal.
func (s *Search) mend(r *route) bool {
	s.work += int64(50 + 3*len(r.calls))
	return s.keepsTies(r) && (s.rebuild(r) || s.random.Chance(0.2) && s.placeDepots(r))
}
