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
	if s.turnings == nil {
		s.turnings = make([]turning, e.open.Spots())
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
		backs = s.turnings[to].backs
		for rest := backs; rest != 0; rest &= rest - 1 {
			ways[i][lowest(rest)] = s.wayBack(from, to, lowest(rest))
		}
		for _, run := range ways[i][lowest(backs)].stretches {
			steps += run.steps
			if steps > space.MostSteps {
				return Walk{}, space.ErrTooLong
			}
			if err := space.Meter(ctx, run.steps); err != nil {
				return Walk{}, err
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
	s.plain.begin(ctx, false)
	s.plain.seed(from, 0)
	for spot, _, ok := s.plain.next(); ok; spot, _, ok = s.plain.next() {
		best := turning{turns: math.MaxInt32}
		if spot == from {
			best = turning{backs: backs}
		}
		for rest := s.plain.arrivals(spot); rest != 0; rest &= rest - 1 {
			d := lowest(rest)
			previous := s.turnings[spot+s.offsets[d]]
			if turns := previous.turns + int32(^previous.backs>>d&1); turns < best.turns {
				best = turning{turns, 1 << d}
			} else if turns == best.turns {
				best.backs |= 1 << d
			}
		}
		s.turnings[spot] = best
		if spot == to {
			return true
		}
	}
	return false
}

func (s *searcher) wayBack(from, to bitmap.Spot, back direction) (way legWay) {
	for to != from {
		way.stretches = extended(way.stretches, stretch{back, 1})
		to += s.offsets[back]
		if backs := s.turnings[to].backs; backs>>back&1 == 0 {
			back = lowest(backs)
		}
	}
	way.before = back
	return way
}
