package cover

import (
	"context"
	"math"
	"math/bits"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// shaper anneals a path. A move shifts or drops a few corners, and joins them up again by straight runs.
// The energy is the cost, and a price for each target that is missed.
type shaper struct {
	*tally
	polyline
	random anneal.Random
	// byAngle prices turns.
	byAngle [5]float64
	// missPrice rises while too many targets are missed, and falls otherwise. No move may leave more than mostMissed.
	missPrice  float64
	mostMissed int
	// at is the corner after which the next move is tried. It goes along the path, which keeps the work in the cache.
	at       int32
	old, new []run
}

// Temperatures are in tool widths, and the first price of a miss is in steps for a lane's cross-section.
const hot, hotWhileKeeping, cold, firstMissPrice = 0.15, 0.05, 0.015, 5

// Shape returns a path with the same ends, reshaped with about some work for each of its corners. If the path covers
// enough and keep is set, so does the result. Otherwise it tends to, and is cheaper.
func (f *Floor) Shape(ctx context.Context, path []grid.Cell, workEach int64, keep bool, seed uint64) []grid.Cell {
	const adjustments, adjustment = 400, 1.03
	width := float64(f.width)
	s := &shaper{
		tally: f.newTally(), polyline: newPolyline(path), random: anneal.Random(seed), byAngle: f.turnPrices(),
		missPrice: firstMissPrice / width, mostMissed: math.MaxInt,
	}
	s.addPath(path)
	cooling := anneal.Cooling{Hot: hot * width, Cold: cold * width, Work: workEach * int64(s.size())}
	if keep {
		s.mostMissed, cooling.Hot = f.spare, hotWhileKeeping*width
	}
	for cooling.Progress() < 1 && ctx.Err() == nil {
		cooling.Run(ctx, 1+cooling.Work/adjustments, &s.random, s.step)
		if s.missed > f.spare || keep && s.missed >= f.spare-f.spare/100 {
			s.missPrice = min(s.missPrice*adjustment, 4*(width+s.byAngle[4]))
		} else {
			s.missPrice = max(s.missPrice/adjustment, 0.1/width)
		}
	}
	return s.path()
}

// step implements [anneal.Step].
func (s *shaper) step(slack float64) (work int64) {
	const perMove, perStep, perCell = 90, 2, 1
	if s.random.Below(4) == 0 {
		s.at = max(s.corners[s.at].next, 0)
	}
	first := s.at
	last := s.propose(first)
	from, old, new := differing(s.corners[first].Cell, s.old, s.new, last != noCorner)
	if len(old)+len(new) == 0 {
		return perMove
	}
	start := s.spot(from)
	newLength, legal := s.length(start, new)
	if !legal {
		return perMove
	}
	oldLength, _ := s.length(start, old)
	slack -= newLength - oldLength + s.turnsOf(first, last, s.new) - s.turnsOf(first, last, s.old)
	work = perMove + perStep*int64(newLength+oldLength)
	missed := s.missed
	if slack+s.missPrice*float64(s.gain(start, new)) < 0 {
		return work + perCell*int64(newLength)*int64(s.width)/2
	}
	work += 2 * perCell * int64(newLength+oldLength) * int64(s.width)
	s.sweep(start, new, s.add)
	s.sweep(start, old, s.remove)
	if s.missed > s.mostMissed || s.missPrice*float64(s.missed-missed) > slack {
		s.sweep(start, old, s.add)
		s.sweep(start, new, s.remove)
		return work
	}
	s.at = max(s.corners[first].previous, 0)
	s.replace(first, last, s.new)
	return work
}

// propose fills old with the runs from a corner to a later one, which it returns, and new with others between the
// same two. The later one is noCorner where the path's end is free to move.
func (s *shaper) propose(first int32) (last int32) {
	s.old, s.new, last = s.old[:0], s.new[:0], first
	for range 1 + s.random.Below(3) + s.random.Below(3) {
		if c := &s.corners[last]; c.steps > 0 {
			s.old, last = append(s.old, c.run), c.next
		}
	}
	if len(s.old) == 0 {
		return last
	}
	head, tail, end := s.old[0], s.old[len(s.old)-1], s.corners[last].Cell
	// The new way leaves the old on its first run, and meets it again on its last.
	left, joined := head.steps-s.span(head.steps), tail.steps-s.span(tail.steps)
	if len(s.old) == 1 {
		left = s.random.Below(head.steps) * s.random.Below(2)
		joined = head.steps - left - s.span(head.steps-left)
	}
	s.new = extended(s.new, run{head.d, left})
	at, meeting := moved(s.corners[first].Cell, head.d, left), moved(end, tail.d, -joined)
	shift := run{direction(s.random.Below(8)), 1}
	if s.random.Below(4) == 0 {
		shift.steps = s.span(s.width)
	}
	if len(s.old) == 1 {
		at = s.connect(at, moved(moved(at, head.d, shift.steps), shift.d, shift.steps))
		at = s.connect(at, moved(moved(meeting, head.d, -shift.steps), shift.d, shift.steps))
	} else if kind := s.random.Below(4); kind > 0 {
		for c := s.corners[first].next; c != last; c = s.corners[c].next {
			if kind > 1 || s.random.Below(2) == 0 {
				at = s.connect(at, moved(s.corners[c].Cell, shift.d, shift.steps))
			}
		}
	}
	if s.Open() && s.corners[last].next == noCorner && s.random.Below(2) == 0 {
		s.connect(at, moved(meeting, shift.d, shift.steps*s.random.Below(2)))
		return noCorner
	}
	s.connect(at, meeting)
	s.new = extended(s.new, run{tail.d, joined})
	return last
}

// span draws a count of steps from 1 to most. Few, or all, are likeliest.
func (s *shaper) span(most int) int {
	if s.random.Below(3) == 0 {
		return most
	}
	return min(most, 1+s.random.Below(1<<s.random.Below(1+bits.Len(uint(2*s.width)))))
}

// connect appends up to two runs that lead from one cell to another, and returns that.
func (s *shaper) connect(from, to grid.Cell) grid.Cell {
	dx, dy := to.X-from.X, to.Y-from.Y
	first, second := run{toward(dx, 0), abs(dx)}, run{toward(0, dy), abs(dy)}
	if s.directions == 8 && s.random.Below(8) > 0 {
		if first.steps < second.steps {
			first, second = second, first
		}
		first.steps -= second.steps
		second.d = toward(dx, dy)
	}
	if s.random.Below(2) == 0 {
		first, second = second, first
	}
	s.new = extended(extended(s.new, first), second)
	return to
}

// differing returns two ways from a cell without their common beginning and, if they end together, their common end.
func differing(from grid.Cell, old, new []run, together bool) (grid.Cell, []run, []run) {
	var oldCopy, newCopy [16]run
	old, new = append(oldCopy[:0], old...), append(newCopy[:0], new...)
	for len(old) > 0 && len(new) > 0 && old[0].d == new[0].d {
		common := min(old[0].steps, new[0].steps)
		from = moved(from, old[0].d, common)
		old[0].steps -= common
		new[0].steps -= common
		old, new = old[1-min(old[0].steps, 1):], new[1-min(new[0].steps, 1):]
	}
	for together && len(old) > 0 && len(new) > 0 && old[len(old)-1].d == new[len(new)-1].d {
		a, b := &old[len(old)-1], &new[len(new)-1]
		common := min(a.steps, b.steps)
		a.steps -= common
		b.steps -= common
		old, new = old[:len(old)-1+min(a.steps, 1)], new[:len(new)-1+min(b.steps, 1)]
	}
	return from, old, new
}

// length is the cost of some runs without their turns.
func (s *shaper) length(at bitmap.Spot, runs []run) (length float64, legal bool) {
	for _, r := range runs {
		prices := float32(r.steps)
		for range r.steps {
			if s.exits[at]>>r.d&1 == 0 {
				return 0, false
			}
			at += s.offsets[r.d]
			if s.prices != nil {
				prices += s.prices[at] - 1
			}
		}
		length += float64(prices) * s.lengths[r.d]
	}
	return length, true
}

// turnsOf prices the turns of some runs between two corners, those at the corners included.
func (s *shaper) turnsOf(first, last int32, runs []run) (price float64) {
	heading := s.heading
	if first != 0 {
		heading = s.corners[s.corners[first].previous].d
	}
	for _, r := range runs {
		price, heading = price+s.byAngle[eighths(heading, r.d)], r.d
	}
	if last != noCorner {
		price += s.byAngle[eighths(heading, s.corners[last].d)]
	}
	return price
}

// gain is at least the count of missed targets that some runs would cover.
func (s *shaper) gain(at bitmap.Spot, runs []run) (gain int) {
	if s.missed == 0 {
		return 0
	}
	s.sweep(at, runs, func(centre bitmap.Spot, shape []bitmap.Spot) {
		for _, offset := range shape {
			gain += isZero(s.times[centre+offset])
		}
	})
	return gain
}

func (s *shaper) sweep(at bitmap.Spot, runs []run, visit func(centre bitmap.Spot, shape []bitmap.Spot)) {
	for _, r := range runs {
		for range r.steps {
			at += s.offsets[r.d]
			visit(at, s.crescents[r.d])
		}
	}
}
