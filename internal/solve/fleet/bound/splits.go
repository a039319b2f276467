package bound

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/partition"
)

// choice is a way to branch.
type choice struct {
	partition.Split
	// narrow removes the arcs that one side has no use for.
	narrow func(alive arcSet, above bool)
}

// choices are on what is fractional in a flow: the count of trips, visits, and links.
func (m *model) choices(f *flow) (choices []choice) {
	const most = 12
	type candidate struct {
		choice
		unbalance float64
	}
	var candidates []candidate
	consider := func(value, preference float64, choose func(at int64) choice) {
		if at, part := math.Modf(value); part > 0.01 && part < 0.99 {
			if c := (candidate{choose(int64(at)), math.Abs(part-0.5) - preference}); c.At < c.Most {
				candidates = append(candidates, c)
			}
		}
	}
	consider(f.visits[m.hub], 1, func(at int64) choice {
		return choice{partition.Split{Form: &trips{m}, At: at, Most: int64(m.hub)}, func(arcSet, bool) {}}
	})
	for _, stop := range m.farthestOptional(f) {
		consider(f.visits[stop], 0.5, func(at int64) choice { return m.onVisit(stop, at) })
	}
	for stop := range m.hub {
		for _, e := range f.either[stop] {
			if e.node > stop && m.Symmetric {
				consider(e.value, 0, func(at int64) choice { return m.onEdge(stop, e.node, at) })
			}
		}
	}
	for a := int32(0); a <= m.hub && (!m.Symmetric || len(m.Before) > 0 || len(candidates) == 0); a++ {
		for _, e := range f.out[a] {
			consider(min(e.value, 1), 0, func(int64) choice { return m.onArc(a, e.node) })
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.unbalance, b.unbalance) })
	for _, c := range candidates[:min(len(candidates), most)] {
		choices = append(choices, c.choice)
	}
	return choices
}

// farthestOptional has, of the optional stops that are visited equally often, the two that lie farthest out.
func (m *model) farthestOptional(f *flow) (stops []int32) {
	for stop := range m.hub {
		if !m.required(stop) && f.visits[stop] > 0 {
			stops = append(stops, stop)
		}
	}
	slices.SortStableFunc(stops, func(a, b int32) int { return cmp.Compare(m.shortest[b], m.shortest[a]) })
	taken := map[int]int{}
	return slices.DeleteFunc(stops, func(stop int32) bool {
		group := int(1000*f.visits[stop] + 0.5)
		taken[group]++
		return taken[group] > 2
	})
}

// Splits implements [partition.Source]. A whole solution may still break a rule that pricing relaxes. Deciding arcs
// then narrows the node until its routes can be listed.
func (s *tripSource) Splits(solution []partition.Use) (splits []partition.Split) {
	f := s.flowOf(solution)
	choices := s.choices(f)
	if len(choices) == 0 {
		choices = s.undecidedArc(f)
	}
	for _, c := range choices {
		c.Child = func(above bool) partition.Source {
			alive := arcSet{s.alive.nodes, slices.Clone(s.alive.bits)}
			c.narrow(alive, above)
			return &tripSource{s.tripModel, alive}
		}
		splits = append(splits, c.Split)
	}
	return splits
}

// undecidedArc returns one choice or none, and prefers the arcs of a flow.
func (s *tripSource) undecidedArc(f *flow) []choice {
	for a, out := range f.out {
		for _, e := range out {
			if s.hasRivals(int32(a), e.node) {
				return []choice{s.onArc(int32(a), e.node)}
			}
		}
	}
	for a := range s.hub + 1 {
		for b := range s.hub + 1 {
			if a != b && s.alive.has(a, b) && s.hasRivals(a, b) {
				return []choice{s.onArc(a, b)}
			}
		}
	}
	return nil
}

func (m *model) onVisit(stop int32, at int64) choice {
	return choice{partition.Split{Form: m.entries([]int32{stop}, -1), At: at, Most: 1}, func(alive arcSet, above bool) {
		for other := int32(0); other <= m.hub && !above; other++ {
			alive.remove(other, stop)
		}
	}}
}

// onEdge takes a stop and a later node. A trip with one stop uses its edge to the hub twice.
func (m *model) onEdge(a, b int32, at int64) choice {
	split := partition.Split{Form: &link{m, a, b, true}, At: at, Most: 1 + int64(b/m.hub)}
	return choice{split, func(alive arcSet, above bool) {
		if !above && at == 0 {
			alive.remove(a, b)
			alive.remove(b, a)
		}
	}}
}

func (m *model) onArc(a, b int32) choice {
	return choice{partition.Split{Form: &link{m, a, b, false}, Most: 1}, func(alive arcSet, above bool) {
		if above {
			m.eachRival(a, b, alive.remove)
		} else {
			alive.remove(a, b)
		}
	}}
}

// eachRival visits the arcs that no plan has together with a given one.
func (m *model) eachRival(a, b int32, visit func(a, b int32)) {
	for other := range m.hub + 1 {
		if a != m.hub && other != b {
			visit(a, other)
		}
		if b != m.hub && other != a {
			visit(other, b)
		}
	}
}

func (s *tripSource) hasRivals(a, b int32) (found bool) {
	s.eachRival(a, b, func(a, b int32) { found = found || s.alive.has(a, b) })
	return found
}
