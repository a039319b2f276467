package distance

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space"
)

// turning is the fewest turns of any cheapest path to a spot, and the directions in which
// such paths' previous spots lie. No other way in matters: turning here costs only one more.
type turning struct {
	turns int32
	backs uint8
}

// turnCounts is a searcher's scratch memory for counting turns.
type turnCounts struct {
	bySpot  []turning // zero but for the counted spots
	counted []bitmap.Spot
	stack   []bitmap.Spot
}

// legWay is one way to walk a leg, from its end backwards, and how the leg before must end for it.
type legWay struct {
	stretches []stretch
	before    direction
}

// walkWithFewestTurns joins cells by the cheapest paths that change direction least often, counting changes at
// the cells too.
func (e *Engine) walkWithFewestTurns(ctx context.Context, cells []grid.Cell) (Walk, error) {
	s := e.borrow()
	defer s.release()
	if s.turns.bySpot == nil {
		s.turns.bySpot = make([]turning, e.open.Spots())
	}
	ways, backs := make([][8]legWay, len(cells)), uint8(math.MaxUint8)
	var total cost.Cost
	for i, steps := 1, 0; i < len(cells); i++ {
		from, to := e.spot(cells[i-1]), e.spot(cells[i])
		if !s.countTurns(ctx, from, to, backs) {
			if ctx.Err() != nil {
				return Walk{}, ctx.Err()
			}
			return Walk{}, &space.NoLegError{Index: i}
		}
		total += s.plain.costAt(to)
		backs = s.turns.bySpot[to].backs
		for rest := backs; rest != 0; rest &= rest - 1 {
			ways[i][lowest(rest)] = s.wayBack(from, to, lowest(rest))
		}
		for _, run := range ways[i][lowest(backs)].stretches {
			steps += run.steps
			if steps > space.MostSteps {
				return Walk{}, space.ErrTooLong
			}
		}
	}
	w := Walk{Path: []grid.Cell{cells[len(cells)-1]}, Arrivals: make([]int, len(cells)), Cost: total}
	for i, back := len(cells)-1, lowest(backs); i > 0; i, back = i-1, ways[i][back].before {
		for _, run := range ways[i][back].stretches {
			w.Path = walked(w.Path, run)
		}
		w.Arrivals[i-1] = len(w.Path) - 1
	}
	slices.Reverse(w.Path)
	for i, fromEnd := range w.Arrivals {
		w.Arrivals[i] = len(w.Path) - 1 - fromEnd
	}
	return w, nil
}

func lowest(directions uint8) direction { return direction(bits.TrailingZeros8(directions)) }

// countTurns searches one leg, whose start is reached with the fewest turns from the given directions. It
// reports whether it arrived.
func (s *searcher) countTurns(ctx context.Context, from, to bitmap.Spot, backs uint8) bool {
	t := &s.turns
	for _, spot := range t.counted {
		t.bySpot[spot] = turning{}
	}
	t.counted = append(t.counted[:0], from)
	t.bySpot[from] = turning{backs: backs}
	if s.plain.pair(ctx, from, to) == cost.None {
		return false
	}
	// This goes depth first from the leg's end, and so only over its cheapest paths.
	t.stack = append(t.stack[:0], to)
	for count := 1; len(t.stack) > 0; count++ {
		if count%pollPeriod == 0 && ctx.Err() != nil {
			return false
		}
		if spot := t.stack[len(t.stack)-1]; t.bySpot[spot].backs != 0 || s.countTurnsAt(spot) {
			t.stack = t.stack[:len(t.stack)-1]
		}
	}
	return true
}

// countTurnsAt returns false if some previous spots must be counted first, and puts those on the stack.
func (s *searcher) countTurnsAt(spot bitmap.Spot) bool {
	t, best, waiting := &s.turns, turning{turns: math.MaxInt32}, len(s.turns.stack)
	for rest := s.plain.arrivals(spot); rest != 0; rest &= rest - 1 {
		d := lowest(rest)
		previous := t.bySpot[spot+s.offsets[d]]
		if turns := previous.turns + int32(^previous.backs>>d&1); previous.backs == 0 {
			t.stack = append(t.stack, spot+s.offsets[d])
		} else if turns < best.turns {
			best = turning{turns, 1 << d}
		} else if turns == best.turns {
			best.backs |= 1 << d
		}
	}
	if len(t.stack) > waiting {
		return false
	}
	t.bySpot[spot], t.counted = best, append(t.counted, spot)
	return true
}

func (s *searcher) wayBack(from, to bitmap.Spot, back direction) (way legWay) {
	for to != from {
		way.stretches = extended(way.stretches, stretch{back, 1})
		to += s.offsets[back]
		if backs := s.turns.bySpot[to].backs; backs>>back&1 == 0 {
			back = lowest(backs)
		}
	}
	way.before = back
	return way
}
