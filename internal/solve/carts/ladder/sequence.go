package ladder

import (
	"math/bits"
	"slices"
)

// edge is one pass between two nodes, or from one into a segment and back. It serves some points, upwards from a.
type edge struct {
	a, b    int
	segment int
	points  uint64
	used    bool
}

// Sequence lists a set's points as a trip of the least [Pricer.Length] meets them.
func (p *Pricer) Sequence(set []uint64) (points []Point) {
	edges := p.edges(set)
	at := map[int][]*edge{}
	for i := range edges {
		e := &edges[i]
		at[e.a], at[e.b] = append(at[e.a], e), append(at[e.b], e)
	}
	// Hierholzer's method finishes edges last first, so it sets out from the end.
	var walk func(node int)
	walk = func(node int) {
		for _, e := range at[node] {
			if e.used {
				continue
			}
			e.used = true
			walk(e.a + e.b - node)
			first := len(points)
			for rest := e.points; rest != 0; rest &= rest - 1 {
				points = append(points, Point{e.segment, p.offsets[e.segment][bits.TrailingZeros64(rest)]})
			}
			if node != e.b {
				slices.Reverse(points[first:])
			}
		}
	}
	walk(p.node(p.End))
	return points
}

// edges are those of a shortest trip.
func (p *Pricer) edges(set []uint64) (edges []edge) {
	values := make([][mostStates]int32, len(p.steps)+1)
	for i := range p.steps {
		p.advance(&p.steps[i], set, &values[i], &values[i+1])
	}
	state, height := uint8(0), len(p.Crossings)
	for i, s := range slices.Backward(p.steps) {
		for crossing := 0; crossing < height && s.segment < 0; crossing++ {
			from := p.node(Junction{i / height, crossing})
			for range s.sent[state][crossing] {
				edges = append(edges, edge{a: from, b: from + height})
			}
		}
		lengths := p.lengthsOf(&s, set)
		for option, moves := range s.moves {
			k := slices.IndexFunc(moves, func(m move) bool {
				return m.to == state && values[i][m.from]+lengths[option] == values[i+1][state]
			})
			if k >= 0 {
				if state = moves[k].from; s.segment >= 0 {
					edges = p.appendPasses(edges, s.segment, option, set[s.segment])
				}
				break
			}
		}
	}
	return edges
}

func (p *Pricer) appendPasses(edges []edge, segment, option int, points uint64) []edge {
	low, below := p.foot(segment), uint64(0)
	switch option {
	case skip:
		return edges
	case twice:
		edges = append(edges, edge{a: low, b: low + 1})
		fallthrough
	case once:
		return append(edges, edge{a: low, b: low + 1, segment: segment, points: points})
	case fromBelow:
		below = points
	case fromBoth:
		offsets, widest := &p.offsets[segment], int32(0)
		for rest := points; rest&(rest-1) != 0; rest &= rest - 1 {
			above := rest & (rest - 1)
			if gap := offsets[bits.TrailingZeros64(above)] - offsets[bits.TrailingZeros64(rest)]; gap > widest {
				below, widest = points&^above, gap
			}
		}
	}
	return append(edges, edge{a: low, b: low, segment: segment, points: below},
		edge{a: low + 1, b: low + 1, segment: segment, points: points &^ below})
}
