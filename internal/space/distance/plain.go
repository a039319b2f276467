package distance

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// plainSearch is Dijkstra's method over cells, under any rules. It keeps a first-in
// first-out queue for each distinct step cost, and each stays sorted by itself
// (Orlin, Madduri, Subramani and Williamson 2010), so it needs no heap.
type plainSearch struct {
	*Engine
	ctx      context.Context
	backward bool
	// marks holds each spot's cost plus one, so that untouched memory means unreached.
	marks     []cost.Cost
	touched   []bitmap.Spot // the marked spots, until there are so many that clearing all is quicker
	queues    []fifo        // by step class; the last holds the seeds
	stepCosts []cost.Cost
	settled   int
}

type queued struct {
	mark cost.Cost
	spot bitmap.Spot
}

type fifo struct {
	items []queued
	head  int
}

func (q *fifo) push(item queued) {
	if len(q.items) == cap(q.items) && 2*q.head > len(q.items) {
		q.items = q.items[:copy(q.items, q.items[q.head:])]
		q.head = 0
	}
	q.items = append(q.items, item)
}

func (e *Engine) plainBytes() int { return 9 * e.open.Spots() }

// begin forgets the last search. A backward search finds costs to the seeds instead of from them.
func (p *plainSearch) begin(ctx context.Context, backward bool) {
	if p.marks == nil {
		p.marks = make([]cost.Cost, p.open.Spots())
		for class := range 2 * len(p.prices) {
			p.stepCosts = append(p.stepCosts, p.classCost(class))
		}
		p.queues = make([]fifo, len(p.stepCosts)+1)
	}
	if len(p.touched) > len(p.marks)/16 {
		clear(p.marks)
	} else {
		for _, spot := range p.touched {
			p.marks[spot] = 0
		}
	}
	for i := range p.queues {
		p.queues[i] = fifo{items: p.queues[i].items[:0]}
	}
	p.ctx, p.backward, p.touched = ctx, backward, p.touched[:0]
}

// seed adds a source. Seeds come before the first call to next, in order of cost.
func (p *plainSearch) seed(spot bitmap.Spot, c cost.Cost) { p.offer(spot, c+1, len(p.queues)-1) }

func (p *plainSearch) offer(spot bitmap.Spot, mark cost.Cost, queue int) {
	old := p.marks[spot]
	if uint64(old-1) < uint64(mark) {
		return
	}
	if old == 0 && len(p.touched) <= len(p.marks)/16 {
		p.touched = append(p.touched, spot)
	}
	p.marks[spot] = mark
	p.queues[queue].push(queued{mark, spot})
}

// next settles the nearest unsettled spot. It returns false when there is none or the context has ended.
func (p *plainSearch) next() (bitmap.Spot, cost.Cost, bool) {
	for {
		var nearest *fifo
		item := queued{mark: cost.None}
		for i := range p.queues {
			if q := &p.queues[i]; q.head < len(q.items) && q.items[q.head].mark < item.mark {
				nearest, item = q, q.items[q.head]
			}
		}
		p.settled++
		if nearest == nil || p.settled%4096 == 0 && p.ctx.Err() != nil {
			return 0, cost.None, false
		}
		nearest.head++
		if p.marks[item.spot] != item.mark {
			continue
		}
		for exits := p.exitsAt(item.spot, p.backward); exits != 0; exits &= exits - 1 {
			d := lowest(exits) & 7
			to := item.spot + p.offsets[d]
			if uint64(p.marks[to]-1) < uint64(item.mark) {
				continue
			}
			entered := to
			if p.backward {
				entered = item.spot
			}
			class := p.stepClass(entered, d)
			p.offer(to, item.mark+p.stepCosts[class], class)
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

// pair leaves the search ready for trace.
func (p *plainSearch) pair(ctx context.Context, from, to bitmap.Spot) cost.Cost {
	p.begin(ctx, false)
	p.seed(from, 0)
	for {
		if spot, c, ok := p.next(); !ok || spot == to {
			return c
		}
	}
}

// settleAll runs the search until the given cells are settled or no more can be.
func (p *plainSearch) settleAll(cells []grid.Cell) {
	var settled cost.Cost // a mark up to this is final
	for _, cell := range cells {
		for mark := &p.marks[p.spot(cell)]; *mark == 0 || *mark > settled; {
			_, c, ok := p.next()
			if !ok {
				return
			}
			settled = c + 1
		}
	}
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
		if mark := p.marks[spot+p.offsets[d]]; mark != 0 && mark+p.stepCosts[p.stepClass(spot, d)] == p.marks[spot] {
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
