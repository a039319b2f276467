package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// dropDepots takes out calls at depots that a route can do without: all if eager, and else those next to an empty
// trip. It reports whether the route is legal.
func (s *Search) dropDepots(r *route, eager bool) bool {
	s.work += int64(len(r.calls))
	for at := len(r.calls) - 2; at > 0; at-- {
		before, after := r.calls[at-1], r.calls[at+1]
		if s.isStop(r.calls[at].node) || !eager && s.isStop(before.node) && s.isStop(after.node) {
			continue
		}
		if leg := s.between(before.place, after.place); s.canMerge(r, at, leg) {
			r.calls[at-1].leg = leg
			r.calls = slices.Delete(r.calls, at, at+1)
			if !s.recount(r) {
				return false
			}
		}
	}
	return true
}

// canMerge reports whether the trips on both sides of a call at a depot are legal as one, joined by a leg.
func (s *Search) canMerge(r *route, at int, leg cost.Cost) bool {
	if s.ranged && r.drains[at-1].since+leg+r.drains[at+1].until > r.vehicle.Range {
		return false
	}
	for kind, capacity := range r.vehicle.Capacity {
		if r.levels[(at-1)*s.Kinds+kind].collected+r.levels[at*s.Kinds+kind].peak > capacity {
			return false
		}
	}
	return true
}

// replaceDepots places the depots of the step's routes anew, and reports whether they are legal.
func (s *Search) replaceDepots() bool {
	for _, old := range s.replaced {
		if !s.placeDepots(s.routes[old.index]) {
			return false
		}
	}
	s.retally()
	return true
}

// label is a way along a route's stops whose last calls at depots were in a gap.
type label struct {
	effort float64
	drain  cost.Cost
	gap    int
	chain  chain
	parent int32
}

// placeDepots keeps the order of a route's stops, and chooses its calls at depots by a shortest path, as the split
// of a giant tour does (Prins 2004). It reports whether the route is legal: the path takes no notice of windows.
func (s *Search) placeDepots(r *route) bool {
	if len(s.Depots) == 0 {
		return false
	}
	r.calls = slices.DeleteFunc(r.calls, func(c call) bool { return !s.isStop(c.node) && c.node != s.terminal })
	if s.rebuild(r) {
		return true
	}
	if r.cost > r.vehicle.MaxCost {
		return false
	}
	if s.profiled {
		s.profile(r)
	}
	s.labels = append(s.labels[:0], label{chain: chain{first: noDepot}, parent: -1})
	s.open = append(s.open[:0], 0)
	for gap := range len(r.calls) - 1 {
		s.extendLabels(r, gap)
		if len(s.open) == 0 {
			return false
		}
	}
	best := s.open[0]
	for _, i := range s.open {
		if s.labels[i].effort < s.labels[best].effort {
			best = i
		}
	}
	for l := s.labels[best]; l.parent >= 0; l = s.labels[l.parent] {
		s.calls = s.appendChain(s.calls[:0], r.vehicle, l.chain)
		r.calls = slices.Insert(r.calls, l.gap+1, s.calls...)
	}
	return s.rebuild(r)
}

// extendLabels takes the open labels across a gap, straight or by way of depots.
func (s *Search) extendLabels(r *route, gap int) {
	v, a, b, fresh := r.vehicle, r.calls[gap], r.calls[gap+1], len(s.labels)
	if b.place != vrp.Open {
		s.branchLabels(v, gap, a.place, b.place)
	}
	for _, i := range s.open {
		s.labels[i].effort += float64(a.leg)
		s.labels[i].drain += a.leg
	}
	// A fresh label has no more aboard than any other.
	for i := fresh; i < len(s.labels); i++ {
		l := &s.labels[i]
		s.open = slices.DeleteFunc(s.open, func(j int32) bool {
			return s.labels[j].effort >= l.effort && (!s.ranged || s.labels[j].drain >= l.drain)
		})
		s.open = append(s.open, int32(i))
	}
	s.open = slices.DeleteFunc(s.open, func(i int32) bool {
		l := &s.labels[i]
		for kind, capacity := range v.Capacity {
			if s.isStop(b.node) && r.levels[(gap+1)*s.Kinds+kind].aboard-r.levels[l.gap*s.Kinds+kind].collected > capacity {
				return true
			}
		}
		return l.drain > v.Range
	})
	s.work += int64((30 + 6*len(s.open)) * (1 + 2*(len(s.labels)-fresh)))
}

// branchLabels adds the best label that leaves each depot near the end of a gap.
func (s *Search) branchLabels(v *vehicle, gap int, from, to int32) {
	var parents [nearDepots]int32
	firsts := s.depotsFrom(from)
	for k, first := range firsts {
		parents[k] = -1
		for _, i := range s.open {
			if l := &s.labels[i]; l.drain+first.Cost <= v.Range && (parents[k] < 0 || l.effort < s.labels[parents[k]].effort) {
				parents[k] = i
			}
		}
	}
	for _, last := range s.depotsTo(to) {
		best := label{parent: -1}
		for k, first := range firsts {
			if parents[k] < 0 || last.Cost > v.Range {
				continue
			}
			h := s.hopBetween(v, first.To, last.To)
			effort := s.labels[parents[k]].effort + s.effort(v, first.Cost+h.cost+last.Cost, h.service)
			if h.cost < far && (best.parent < 0 || effort < best.effort) {
				best = label{effort, last.Cost, gap, chain{first: first.To, last: last.To}, parents[k]}
			}
		}
		if best.parent >= 0 {
			s.labels = append(s.labels, best)
		}
	}
}
