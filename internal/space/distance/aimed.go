package distance

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// aim bounds the cost from any spot to a goal from below.
type aim struct {
	x, y int
	// straight is the least cost of a straight step, and diagonal what a diagonal one adds at least.
	straight, diagonal cost.Cost
	landmarks          *landmarks // or nil
	goal               bitmap.Spot
}

func (a *aim) floor(spot bitmap.Spot, x, y int) cost.Cost {
	dx, dy := abs(x-a.x), abs(y-a.y)
	least := cost.Cost(max(dx, dy))*a.straight + cost.Cost(min(dx, dy))*a.diagonal
	if a.landmarks != nil {
		return max(least, a.landmarks.floor(spot, a.goal))
	}
	return least
}

// pair finds one cost by A* (Hart, Nilsson and Raphael 1968), or returns None if there is no path or ctx ends.
//
// A spot is expanded again if its mark falls, so the bound need not be consistent, nor the buckets narrow. The search
// goes on until every spot of every cheapest path has its exact mark. So what trace makes of the marks does not depend
// on which landmarks there happen to be.
func (p *plainSearch) pair(ctx context.Context, from, to bitmap.Spot) cost.Cost {
	const bucketsPerStep = 4
	cheapest := cost.Cost(p.prices.Cheapest)
	a := aim{straight: p.straight * cheapest, diagonal: (p.diagonal - p.straight) * cheapest, goal: to}
	a.x, a.y = p.open.Cell(to)
	a.landmarks = p.usableLandmarks(ctx, from)
	p.begin(ctx, false)
	p.queue.reset(a.straight / bucketsPerStep)
	p.seed(from, 0)
	before := p.settled
	for p.marks[to] == 0 || p.queue.floor() <= p.marks[to] {
		if !p.expandLowest(&a) {
			return cost.None
		}
		if !p.queue.advance() {
			break
		}
	}
	if a.landmarks == nil {
		p.unaided.Add(int64(p.settled - before))
	}
	return p.costAt(to)
}

// expandLowest empties the lowest bucket. It returns false if the context has ended.
func (p *plainSearch) expandLowest(a *aim) bool {
	marks, prices, bucket := p.marks, p.prices, p.queue.lowest()
	for i := 0; i < len(*bucket); i++ {
		item := (*bucket)[i]
		if marks[item.spot] != item.mark {
			continue
		}
		p.settled++
		if p.settled%pollPeriod == 0 && p.ctx.Err() != nil {
			return false
		}
		x, y := p.open.Cell(item.spot)
		for exits := p.exitsAt(item.spot, false); exits != 0; exits &= exits - 1 {
			d := lowest(exits) & 7
			to := item.spot + p.offsets[d]
			if mark := item.mark + p.lengths[d]*cost.Cost(prices.At(to)); uint64(marks[to]-1) >= uint64(mark) {
				p.mark(to, mark)
				p.queue.push(mark+a.floor(to, x+deltas[d].x, y+deltas[d].y), queued{mark, to})
			}
		}
	}
	return true
}
