package bound

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/partition"
)

// Splits implements [partition.Source]. It splits on what is fractional: the count of trips, visits, and links.
// A whole solution may still break a rule that pricing relaxes. Deciding arcs then narrows the node until its routes
// can be listed.
func (s *tripSource) Splits(solution []partition.Use) []partition.Split {
	const most = 12
	type candidate struct {
		partition.Split
		unbalance float64
	}
	var candidates []candidate
	consider := func(value, preference float64, split func(at int64) partition.Split) {
		if at, part := math.Modf(value); part > 0.01 && part < 0.99 {
			if c := (candidate{split(int64(at)), math.Abs(part-0.5) - preference}); c.At < c.Most {
				candidates = append(candidates, c)
			}
		}
	}
	f := s.flowOf(solution)
	consider(f.visits[s.hub], 1, func(at int64) partition.Split {
		return s.split(&trips{s.model}, at, int64(s.hub), func(arcSet, bool) {})
	})
	for stop := range s.hub {
		if !s.required(stop) {
			consider(f.visits[stop], 0.2, func(at int64) partition.Split { return s.splitOnVisit(stop, at) })
		}
		for _, e := range f.either[stop] {
			if e.node > stop && s.Symmetric {
				consider(e.value, 0, func(at int64) partition.Split { return s.splitOnEdge(stop, e.node, at) })
			}
		}
	}
	for a := int32(0); a <= s.hub && (!s.Symmetric || len(candidates) == 0); a++ {
		for _, e := range f.out[a] {
			consider(min(e.value, 1), 0, func(int64) partition.Split { return s.splitOnArc(a, e.node) })
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.unbalance, b.unbalance) })
	var splits []partition.Split
	for _, c := range candidates[:min(len(candidates), most)] {
		splits = append(splits, c.Split)
	}
	if len(splits) > 0 {
		return splits
	}
	for a, out := range f.out {
		for _, e := range out {
			if s.hasRivals(int32(a), e.node) {
				return []partition.Split{s.splitOnArc(int32(a), e.node)}
			}
		}
	}
	for a := range s.hub + 1 {
		for b := range s.hub + 1 {
			if a != b && s.alive.has(a, b) && s.hasRivals(a, b) {
				return []partition.Split{s.splitOnArc(a, b)}
			}
		}
	}
	return nil
}

// split takes a function that removes the arcs that one side has no use for.
func (s *tripSource) split(form partition.Form, at, most int64, narrow func(arcSet, bool)) partition.Split {
	return partition.Split{Form: form, At: at, Most: most, Child: func(above bool) partition.Source {
		alive := arcSet{s.alive.nodes, slices.Clone(s.alive.bits)}
		narrow(alive, above)
		return &tripSource{s.tripModel, alive}
	}}
}

func (s *tripSource) splitOnVisit(stop int32, at int64) partition.Split {
	return s.split(s.entries([]int32{stop}, -1), at, 1, func(alive arcSet, above bool) {
		for other := int32(0); other <= s.hub && !above; other++ {
			alive.remove(other, stop)
		}
	})
}

// splitOnEdge takes a stop and a later node. A trip with one stop uses its edge to the hub twice.
func (s *tripSource) splitOnEdge(a, b int32, at int64) partition.Split {
	return s.split(&link{s.model, a, b, true}, at, 1+int64(b/s.hub), func(alive arcSet, above bool) {
		if !above && at == 0 {
			alive.remove(a, b)
			alive.remove(b, a)
		}
	})
}

func (s *tripSource) splitOnArc(a, b int32) partition.Split {
	return s.split(&link{s.model, a, b, false}, 0, 1, func(alive arcSet, above bool) {
		if above {
			s.eachRival(a, b, alive.remove)
		} else {
			alive.remove(a, b)
		}
	})
}

// eachRival visits the arcs that no plan has together with a given one.
func (s *tripSource) eachRival(a, b int32, visit func(a, b int32)) {
	for other := range s.hub + 1 {
		if a != s.hub && other != b {
			visit(a, other)
		}
		if b != s.hub && other != a {
			visit(other, b)
		}
	}
}

func (s *tripSource) hasRivals(a, b int32) (found bool) {
	s.eachRival(a, b, func(a, b int32) { found = found || s.alive.has(a, b) })
	return found
}
