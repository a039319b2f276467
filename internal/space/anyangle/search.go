package anyangle

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/buckets"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// anchor is a place, and the edges to the corners that lines from it graze.
type anchor struct {
	Point
	edges []edge
}

// label is the shortest line known to a corner, in one search.
type label struct {
	length cost.Cost
	// previous is a corner's number, or -1 for the source.
	previous int32
	search   uint32
}

// searcher is one goroutine's scratch memory.
type searcher struct {
	*graph
	ground *Ground
	labels []label
	// searches is the number of the one in progress.
	searches uint32
	// queue holds each line by its last edge, with the length of all of it.
	queue buckets.Queue[edge]
	// low and high are the corners of a box around the targets.
	low, high    Point
	beams        []beam
	found, spare []edge
}

func (g *Ground) borrow() *searcher {
	if s, idle := g.idle.Get().(*searcher); idle && s.searches < math.MaxUint32 {
		return s
	}
	return &searcher{graph: g.graph(), ground: g, labels: make([]label, len(g.graph().corners))}
}

func (s *searcher) anchorAt(place Point) anchor {
	s.found = s.found[:0]
	for quadrant := range 4 {
		s.found = s.sweep(s.found, place, quadrant&1*2-1, quadrant&2-1)
	}
	return anchor{place, slices.Clone(s.found)}
}

// search returns the shortest line to each target, which means nothing if ctx ends. It is A* towards the box around
// those that the source does not see. Buckets are not in order within, so a corner may be expanded again.
func (s *searcher) search(ctx context.Context, source *anchor, targets []anchor) []label {
	const (
		cell, halfCellBits = 2 * halfCell, 31
		pollPeriod         = 256
	)
	found := make([]label, len(targets))
	var hidden []int
	s.low, s.high = Point{math.MaxInt32, math.MaxInt32}, Point{}
	for i, t := range targets {
		if s.ground.Sees(source.Point, t.Point) {
			found[i] = label{length: lengthOf(t.X-source.X, t.Y-source.Y), previous: -1}
			continue
		}
		hidden = append(hidden, i)
		s.low, s.high = Point{min(s.low.X, t.X), min(s.low.Y, t.Y)}, Point{max(s.high.X, t.X), max(s.high.Y, t.Y)}
	}
	if len(hidden) == 0 {
		return found
	}
	s.searches++
	s.queue.Reset(halfCellBits)
	for _, e := range source.edges {
		s.reach(e, -1)
	}
	// No target is settled before the queue's floor passes its length. The next look is due then, or a little later.
	left, due := hidden, cost.Cost(0)
	for pops := 1; len(left) > 0 && (pops%pollPeriod != 0 || ctx.Err() == nil); pops++ {
		line, more := s.queue.Pop()
		if !more {
			break
		}
		for floor := s.queue.Floor(); floor > due && len(left) > 0; left = left[1:] {
			if length := s.lineTo(&targets[left[0]]).length; length >= floor-cell {
				due = min(length, floor+4*cell) + cell
				break
			}
		}
		if s.labels[line.to/2].length == line.length {
			s.expand(line)
		}
	}
	for _, i := range hidden {
		found[i] = s.lineTo(&targets[i])
	}
	return found
}

// expand goes on from the end of a line in each way that is taut. Another line to the same corner that is as short
// needs no turn: what is taut only after that one is not shortest, since after this one it could be cut short.
func (s *searcher) expand(line edge) {
	bend := line.to.bend()
	for _, e := range s.fan(line.to) {
		if e.steepness*bend > line.steepness*bend {
			return
		}
		e.length += line.length
		if l := &s.labels[e.to>>1]; l.search != s.searches || e.length < l.length {
			s.reach(e, int32(line.to/2))
		}
	}
}

func (s *searcher) reach(line edge, previous int32) {
	s.labels[line.to>>1] = label{line.length, previous, s.searches}
	c := &s.corners[line.to>>1]
	key := line.length
	if dx, dy := max(0, s.low.X-c.X, c.X-s.high.X), max(0, s.low.Y-c.Y, c.Y-s.high.Y); dx|dy != 0 {
		key += cost.Cost(hypot(dx, dy) * halfCell)
	}
	s.queue.Push(key, line)
}

// lineTo is the shortest line so far to a place through some corner. Its length is cost.None if there is none.
func (s *searcher) lineTo(target *anchor) label {
	best := label{length: cost.None}
	for _, e := range target.edges {
		if l := &s.labels[e.to>>1]; l.search == s.searches && l.length+e.length < best.length {
			best = label{length: l.length + e.length, previous: int32(e.to >> 1)}
		}
	}
	return best
}

// leg returns the points after one place on the way to another, and the cost.
func (s *searcher) leg(ctx context.Context, from, to Point) (points []Point, _ cost.Cost) {
	if from == to {
		return nil, 0
	} else if s.ground.Sees(from, to) {
		return []Point{to}, costOf(lengthOf(to.X-from.X, to.Y-from.Y))
	}
	source, target := s.anchorAt(from), s.anchorAt(to)
	line := s.search(ctx, &source, []anchor{target})[0]
	if line.length == cost.None {
		return nil, cost.None
	}
	points = []Point{to}
	for number := line.previous; number >= 0; number = s.labels[number].previous {
		before := from
		if previous := s.labels[number].previous; previous >= 0 {
			before = s.corners[previous].Point
		}
		if at := s.corners[number].Point; !Straight(before, at, points[len(points)-1]) {
			points = append(points, at)
		}
	}
	slices.Reverse(points)
	return points, costOf(line.length)
}
