package turning

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// corridor is the cells to which searches keep while narrowed is set.
type corridor struct {
	narrowed bool
	inside   *bitmap.Bitmap
	// leeway has, for each label, 1 more than the shares of the margin that are left on a way through it to a target.
	// It is 0 where none are.
	leeway [][Directions]uint16
	marked []bitmap.Spot
}

// narrow keeps the searches from a cell to where a cheapest path to some target can run, whatever the first facing.
//
// A facing adds at most the dearest turn to a path, so such a path costs at most that margin more than the cheapest
// with a free first turn. A search back from the targets adds up what each step wastes. It rounds that down.
func (s *searcher) narrow(ctx context.Context, from grid.Cell, targets []Pose) {
	const shares, bucketBits, pollPeriod = math.MaxUint16 - 1, 11, 4096
	margin := max(1, slices.Max(s.Turns[0][:]), slices.Max(s.Turns[Terminal][:]))
	s.search(ctx, []seed{{Pose: Pose{from, Landed}}}, targets, margin)
	if s.inside == nil {
		s.inside, s.leeway = s.Open.Blank(), make([][Directions]uint16, s.Open.Spots())
	}
	s.narrowed = true
	s.queue.Reset(bucketBits)
	mark := func(entered bitmap.Spot, d Facing, wasted cost.Cost) {
		spot := entered - s.offsets[d]
		if left := shares + 1 - wasted; left > cost.Cost(s.leeway[spot][d]) {
			if !s.inside.Has(spot) {
				s.inside.Set(spot)
				s.marked = append(s.marked, spot)
			}
			s.leeway[spot][d] = uint16(left)
			s.queue.Push(wasted, entry{wasted, spot, d})
		}
	}
	for _, to := range targets {
		for d := range Facing(Directions) {
			if (to.Facing == d || to.Facing == Terminal) && s.arrival(s.spot(to.Cell), d) != cost.None {
				mark(s.spot(to.Cell), d, 0)
			}
		}
	}
	perCost := shares / float64(margin) * (1 - 1e-9)
	for pops := 1; pops%pollPeriod != 0 || ctx.Err() == nil; pops++ {
		e, more := s.queue.Pop()
		if !more {
			return
		} else if shares+1-e.cost != cost.Cost(s.leeway[e.spot][e.facing]) {
			continue
		}
		least := s.labels[e.spot][e.facing] + cost.Limit
		for d := range Facing(Directions) {
			if waste := cost.Plus(s.arrival(e.spot, d), s.Turns[d][e.facing]) - least; waste <= margin {
				mark(e.spot, d, e.cost+cost.Cost(float64(max(waste, 0))*perCost))
			}
		}
	}
}

func (s *searcher) widen() {
	for _, spot := range s.marked {
		s.inside.Clear(spot)
		s.leeway[spot] = [Directions]uint16{}
	}
	s.narrowed, s.marked = false, s.marked[:0]
}
