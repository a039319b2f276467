package distance

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// pollPeriod is how many spots a search takes between looks at its context.
const pollPeriod = 4096

// plainSearch is Dijkstra's method over cells, under any rules. It settles them a bucket at a time, in no order
// within one, which is exact since no step is shorter than a bucket is wide (Dinitz 1978).
type plainSearch struct {
	*Engine
	ctx      context.Context
	backward bool
	// marks holds each spot's cost plus one, so that untouched memory means unreached.
	marks   []cost.Cost
	touched []bitmap.Spot // the marked spots, until there are so many that clearing all is quicker
	queue   bucketQueue
	// head indexes the lowest bucket.
	head     int
	settled  int
	improved improved
}

func (e *Engine) plainBytes() int { return 9 * e.open.Spots() }

// begin forgets the last search. A backward search finds costs to the seeds instead of from them.
func (p *plainSearch) begin(ctx context.Context, backward bool) {
	if p.marks == nil {
		p.marks = make([]cost.Cost, p.open.Spots())
	}
	if len(p.touched) > len(p.marks)/16 {
		clear(p.marks)
	} else {
		for _, spot := range p.touched {
			p.marks[spot] = 0
		}
	}
	p.queue.reset(p.straight * cost.Cost(p.prices.Cheapest))
	p.ctx, p.backward, p.touched, p.head = ctx, backward, p.touched[:0], 0
}

// beginAt begins with some cells as seeds.
func (p *plainSearch) beginAt(ctx context.Context, cells []grid.Cell, backward bool) {
	p.begin(ctx, backward)
	for _, cell := range cells {
		p.seed(p.spot(cell), 0)
	}
}

// seed adds a source, before the first call to next.
func (p *plainSearch) seed(spot bitmap.Spot, c cost.Cost) {
	if uint64(p.marks[spot]-1) > uint64(c) {
		p.mark(spot, c+1)
		p.queue.push(c+1, queued{mark: c + 1, spot: spot})
	}
}

func (p *plainSearch) mark(spot bitmap.Spot, mark cost.Cost) {
	if p.marks[spot] == 0 {
		p.touch(spot)
	}
	p.marks[spot] = mark
}

func (p *plainSearch) touch(spot bitmap.Spot) {
	if len(p.touched) <= len(p.marks)/16 {
		p.touched = append(p.touched, spot)
	}
}

// next settles a spot of the lowest bucket. It returns false when there is none or the context has ended.
func (p *plainSearch) next() (bitmap.Spot, cost.Cost, bool) {
	marks, prices := p.marks, p.prices
	for {
		bucket := *p.queue.lowest()
		if p.head == len(bucket) {
			p.head = 0
			if !p.queue.advance() {
				return 0, cost.None, false
			}
			continue
		}
		item := bucket[p.head]
		p.head++
		if marks[item.spot] != item.mark {
			continue
		}
		p.settled++
		if p.settled%pollPeriod == 0 && p.ctx.Err() != nil {
			return 0, cost.None, false
		}
		for exits := p.exitsAt(item.spot, p.backward); exits != 0; exits &= exits - 1 {
			d := lowest(exits) & 7
			to := item.spot + p.offsets[d]
			entered := to
			if p.backward {
				entered = item.spot
			}
			if mark := item.mark + p.lengths[d]*cost.Cost(prices.At(entered)); uint64(marks[to]-1) >= uint64(mark) {
				p.mark(to, mark)
				p.queue.push(mark, queued{mark: mark, spot: to})
			}
		}
		return item.spot, item.mark - 1, true
	}
}

// costAt is exact for a settled spot.
func (p *plainSearch) costAt(spot bitmap.Spot) cost.Cost {
	if p.marks[spot] == 0 {
		return cost.None
	}
	return p.marks[spot] - 1
}

// settleAll runs the search until the given cells are settled or no more can be.
func (p *plainSearch) settleAll(cells []grid.Cell) { p.settleWithin(cells, math.MaxInt64) }

// settleWithin is settleAll, but gives up and returns false after so many spots.
func (p *plainSearch) settleWithin(cells []grid.Cell, most int64) bool {
	var settled cost.Cost // a mark up to this is final
	for _, cell := range cells {
		for mark := &p.marks[p.spot(cell)]; *mark == 0 || *mark > settled; most-- {
			_, c, ok := p.next()
			if !ok || most <= 0 {
				return !ok
			}
			settled = max(settled, c+1)
		}
	}
	return true
}

// seedOf returns the seed from which a cheapest path to a settled spot comes.
func (p *plainSearch) seedOf(spot bitmap.Spot) bitmap.Spot {
	for arrivals := p.arrivals(spot); arrivals != 0; arrivals = p.arrivals(spot) {
		spot += p.offsets[lowest(arrivals)]
	}
	return spot
}

// arrivals lists the directions in which a cheapest path's previous spot can lie, after a forward search.
func (p *plainSearch) arrivals(spot bitmap.Spot) (directions uint8) {
	for exits := p.exitsAt(spot, true); exits != 0; exits &= exits - 1 {
		d := lowest(exits)
		if mark := p.marks[spot+p.offsets[d]]; mark != 0 && mark+p.stepInto(spot, d) == p.marks[spot] {
			directions |= 1 << d
		}
	}
	return directions
}

// trace appends the cells of a cheapest path to a settled spot, less the first.
func (p *plainSearch) trace(path []grid.Cell, to bitmap.Spot) []grid.Cell {
	begin, d := len(path), east
	for cell := p.cell(to); ; cell, to = stepped(cell, d, 1), to+p.offsets[d] {
		arrivals := p.arrivals(to)
		if arrivals == 0 {
			slices.Reverse(path[begin:])
			return path
		}
		if arrivals>>d&1 == 0 {
			d = lowest(arrivals)
		}
		path = append(path, cell)
	}
}
