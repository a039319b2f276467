package subset

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// MostStops is the most stops that a [Plan] takes.
const MostStops = 64

// Plan lists the sets of stops that the before-rules let a route have served, smallest
// first. Rules shrink that list, so the more there are, the more stops are in reach.
type Plan struct {
	needs  []uint64 // by stop, the stops that come before it
	sets   []uint64
	direct []int32 // a set's index plus one, where the stops are few enough for an array
	hashed map[uint64]int32
}

// NewPlan returns nil if there are more than most sets.
func NewPlan(needs []uint64, most int) *Plan {
	p := &Plan{needs: needs}
	// Stops that become available together may be served in any combination.
	for served, open := uint64(0), p.available(0); open != 0; served, open = served|open, p.available(served|open) {
		if most>>bits.OnesCount64(open) == 0 {
			return nil
		}
	}
	if len(needs) < 24 && 1<<len(needs) <= 64*most {
		p.direct = make([]int32, 1<<len(needs))
	} else {
		p.hashed = map[uint64]int32{}
	}
	p.add(0)
	for head := 0; head < len(p.sets); head++ {
		for open := p.available(p.sets[head]); open != 0; open &= open - 1 {
			if set := p.sets[head] | open&-open; p.index(set) < 0 {
				p.add(set)
			}
		}
		if len(p.sets) > most {
			return nil
		}
	}
	return p
}

func (p *Plan) add(set uint64) {
	p.sets = append(p.sets, set)
	if p.direct != nil {
		p.direct[set] = int32(len(p.sets))
	} else {
		p.hashed[set] = int32(len(p.sets))
	}
}

func (p *Plan) index(set uint64) int {
	if p.direct != nil {
		return int(p.direct[set]) - 1
	}
	return int(p.hashed[set]) - 1
}

// available is the set of stops that may be served next.
func (p *Plan) available(served uint64) (open uint64) {
	for stop, needs := range p.needs {
		if needs&^served == 0 {
			open |= 1 << stop
		}
	}
	return open &^ served
}

// Visit is a stop and the place from which it is served.
type Visit struct{ Stop, Place int32 }

// Solve returns the cheapest route through one or more stops, each served from one of its
// places. The cost is cost.None if there is no route or ctx ends.
func (p *Plan) Solve(ctx context.Context, m *cost.Matrix, start, end int, stops [][]int32) ([]Visit, cost.Cost) {
	var visits []Visit
	first := make([]int, len(stops)+1)
	for stop, places := range stops {
		for _, place := range places {
			visits = append(visits, Visit{int32(stop), place})
		}
		first[stop+1] = len(visits)
	}
	// table holds, by set and visit, the least cost of serving the set with that visit last.
	table := slices.Repeat([]cost.Cost{cost.None}, len(p.sets)*len(visits))
	row := func(set uint64) []cost.Cost { return table[p.index(set)*len(visits):][:len(visits)] }
	ways := []way{{visit: -1, costs: m.Row(start)}}
	gather := func(set uint64) {
		ways = ways[:0]
		if set == 0 {
			ways = append(ways, way{visit: -1, costs: m.Row(start)})
		}
		for v, sofar := range row(set) {
			if sofar != cost.None {
				ways = append(ways, way{v, sofar, m.Row(int(visits[v].Place))})
			}
		}
	}
	period := min(1024, 1+(1<<26)/len(visits)/len(visits))
	for i, set := range p.sets {
		if (i+1)%period == 0 && ctx.Err() != nil {
			return nil, cost.None
		}
		gather(set)
		for open := p.available(set); open != 0; open &= open - 1 {
			stop, next := bits.TrailingZeros64(open), row(set|open&-open)
			cheapestToEach(ways, stops[stop], next[first[stop]:first[stop+1]])
		}
	}
	set, place := uint64(1)<<len(stops)-1, int32(end)
	gather(set)
	total := cheapestTo(ways, place)
	route := make([]Visit, len(stops))
	for i := len(route) - 1; i >= 0 && total != cost.None; i-- {
		least := cheapestTo(ways, place)
		k := slices.IndexFunc(ways, func(w way) bool { return cheapestTo([]way{w}, place) == least })
		route[i] = visits[ways[k].visit]
		set, place = set^1<<route[i].Stop, route[i].Place
		gather(set)
	}
	return route, total
}

// way is a last visit, the cost so far, and the costs onward.
type way struct {
	visit int
	sofar cost.Cost
	costs []cost.Cost
}

func cheapestTo(ways []way, place int32) cost.Cost {
	// Unsigned sums cannot wrap, and one that includes None stays at or above it.
	least := uint64(cost.None)
	for i := range ways {
		sum := uint64(ways[i].sofar)
		if place != Open {
			sum += uint64(ways[i].costs[place])
		}
		least = min(least, sum)
	}
	return cost.Cost(least)
}

// cheapestToEach fills least, which holds cost.None. It reads the matrix along its rows.
func cheapestToEach(ways []way, places []int32, least []cost.Cost) {
	if len(places) == 1 {
		least[0] = cheapestTo(ways, places[0])
		return
	}
	for _, w := range ways {
		for i, place := range places {
			least[i] = cost.Cost(min(uint64(least[i]), uint64(w.sofar)+uint64(w.costs[place])))
		}
	}
}
