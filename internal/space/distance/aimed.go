package distance

import (
	"context"
	"math/bits"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// aim bounds the cost from any spot to a goal from below.
type aim struct {
	x, y int
	// straight is the least cost of a straight step, and diagonal what a diagonal one adds at least.
	straight, diagonal cost.Cost
	landmarks          *landmarks // or nil
	goal               bitmap.Spot
	needless           [8]uint8
}

// expandedAtOnce is how many spots are expanded before their neighbours join the queue. The landmarks' table is too
// large for the cache, and is read for all those neighbours together.
const expandedAtOnce = 32

// improved lists the spots whose marks have just fallen.
type improved struct {
	spots [8*expandedAtOnce + 1]int32
	marks [8*expandedAtOnce + 1]cost.Cost
	steps [8*expandedAtOnce + 1]direction
	leads [8 * expandedAtOnce]uint16
}

// needlessAfter has, for the direction of a step, those of next steps that no cheapest path takes: they end where
// the first began or, unless an arrow may bar that, one straight step from there.
func (m *metric) needlessAfter() (needless [8]uint8) {
	for first, a := range deltas {
		for next, b := range deltas {
			if apart := abs(a.x+b.x) + abs(a.y+b.y); apart == 0 || apart == 1 && m.arrows == nil {
				needless[first] |= 1 << next
			}
		}
	}
	return needless
}

// pair finds one cost by A* (Hart, Nilsson and Raphael 1968), or returns None if there is no path or ctx ends.
//
// A spot is expanded again if its mark falls, so the bound need not be consistent, nor the buckets narrow. The search
// goes on until every spot of every cheapest path has its exact mark. So what trace makes of the marks does not depend
// on which landmarks there happen to be. Where prices lie far apart, the landmarks' unit is many cheap steps, and whole
// areas can be expanded again and again. Plain search then takes over.
func (p *plainSearch) pair(ctx context.Context, from, to bitmap.Spot) cost.Cost {
	const bucketsPerStep = 4
	cheapest := cost.Cost(p.prices.Cheapest)
	a := aim{straight: p.straight * cheapest, diagonal: (p.diagonal - p.straight) * cheapest, goal: to}
	a.x, a.y = p.open.Cell(to)
	a.needless = p.needlessAfter()
	a.landmarks = p.usableLandmarks(ctx, from)
	p.begin(ctx, false)
	p.queue.reset(a.straight / bucketsPerStep)
	p.seed(from, 0)
	before, polled, most := p.settled, p.settled, threshold.Of(ctx).AimedPasses*len(p.marks)
	for p.marks[to] == 0 || p.queue.floor() <= p.marks[to] {
		if p.settled-before > most {
			p.beginAt(ctx, []grid.Cell{p.cell(from)}, false)
			p.settleAll([]grid.Cell{p.cell(to)})
			if ctx.Err() != nil {
				return cost.None
			}
			break
		}
		waiting := (*p.queue.lowest())[p.head:]
		if len(waiting) == 0 {
			p.head = 0
			if !p.queue.advance() {
				break
			}
			continue
		}
		waiting = waiting[:min(len(waiting), expandedAtOnce)]
		p.head += len(waiting)
		p.enqueue(p.expand(waiting), &a)
		if p.settled-polled >= pollPeriod {
			polled = p.settled
			if ctx.Err() != nil {
				return cost.None
			}
		}
	}
	if a.landmarks == nil {
		p.unaided.Add(int64(p.settled - before))
	}
	return p.costAt(to)
}

// expand lowers the marks of some items' neighbours, and returns how many it has listed as improved.
// Whether one falls is hard to predict, so that takes no branch.
func (p *plainSearch) expand(items []queued) (count int) {
	marks, prices, list := p.marks, p.prices.BySpot, &p.improved
	for _, item := range items {
		if marks[item.spot] != item.mark {
			continue
		}
		p.settled++
		for exits := p.exitsAt(item.spot, false) &^ item.needless; exits != 0; exits &= exits - 1 {
			d := lowest(exits) & 7
			to, step := item.spot+p.offsets[d], p.lengths[d]
			if prices != nil {
				step *= cost.Cost(prices[to])
			}
			// An unmarked spot wraps round to the greatest number.
			old, offered := uint64(marks[to]-1), uint64(item.mark+step-1)
			_, fell := bits.Sub64(offered, old, 0)
			marks[to] = cost.Cost(old+(offered-old)&-fell) + 1
			list.spots[count], list.marks[count], list.steps[count] = int32(to), item.mark+step, d
			count += int(fell)
		}
	}
	return count
}

// enqueue queues the improved spots by their marks and their bounds.
func (p *plainSearch) enqueue(count int, a *aim) {
	list := &p.improved
	var unit, rounding cost.Cost
	if l := a.landmarks; l != nil {
		unit, rounding = l.unit, l.rounding
		kernel.Leads(list.leads[:], l.bearings, list.spots[:count], &l.bearings[a.goal])
	}
	for i, mark := range list.marks[:count] {
		spot := bitmap.Spot(list.spots[i])
		if p.marks[spot] != mark {
			continue
		}
		p.touch(spot)
		x, y := p.open.Cell(spot)
		dx, dy := abs(x-a.x), abs(y-a.y)
		across := cost.Cost(max(dx, dy))*a.straight + cost.Cost(min(dx, dy))*a.diagonal
		bound := max(across, cost.Cost(list.leads[i])*unit-rounding)
		p.queue.push(mark+bound, queued{mark, spot, a.needless[list.steps[i]&7]})
	}
}
