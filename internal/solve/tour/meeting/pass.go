package meeting

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// pass is a search for the cheapest route below a target.
type pass struct {
	*Search
	// parts divides the most excess of such a route between the directions.
	parts  [2]int64
	layers [2][]layer
	// room is how many more labels may be made.
	room    int
	current *frontier
	next    *frontier
	// The best route so far is a leg between the paths at these depths and places in their layers, by direction.
	best           cost.Cost
	depths, places [2]int
	// Scratch for extend, by vertex.
	ways [MostStops + 2]way
}

// way is a label, by its index in its group, and an arc from it.
type way struct {
	member int
	arc    *arc
	length cost.Cost
}

// below returns the least of a target and the optimum, with an order if that is less than the target.
func (s *Search) below(ctx context.Context, target cost.Cost) (bound cost.Cost, order []int32, finished bool) {
	p := &pass{
		Search: s, room: threshold.Of(ctx).MostMeetingLabels, current: new(frontier), next: new(frontier), best: target,
	}
	allowed := int64(target-s.Stride)<<s.shift - s.base
	p.parts[forward] = int64(s.forwardShare * float64(allowed))
	p.parts[backward] = allowed - p.parts[forward]
	var counts [2]float64
	for _, direction := range [2]int{backward, forward} {
		room := p.room
		if !p.grow(ctx, direction) {
			return 0, nil, false
		}
		counts[direction] = float64(1000 + room - p.room)
	}
	s.forwardShare = min(max(s.forwardShare+math.Log(counts[backward]/counts[forward])/20, 0.2), 0.8)
	if p.best < target {
		order = p.order()
	}
	return p.best, order, true
}

// grow makes the layers of one direction, short of the far end. It fails if ctx or the room ends.
func (p *pass) grow(ctx context.Context, direction int) bool {
	const pollEvery = 1024
	first := direction * p.end
	p.current[first] = []label{{reach: reach{served: 1 << first}, step: step{last: uint8(first)}}}
	p.layers[direction] = make([]layer, p.end)
	for depth := range p.end {
		size, kept := p.current.size(), &p.layers[direction][depth]
		kept.steps, kept.reaches = make([]step, 0, size), make([]reach, 0, size*direction)
		groups, unmet := 0, len(p.layers[backward][p.end-1-depth].steps)
		for group := range p.current.groups() {
			if p.room < 0 || groups%pollEvery == 0 && ctx.Err() != nil {
				return false
			}
			groups++
			index := len(kept.steps)
			for _, l := range group {
				kept.steps = append(kept.steps, l.step)
				if direction == backward {
					kept.reaches = append(kept.reaches, l.reach)
				}
			}
			if direction == forward {
				unmet = p.meet(group, depth, index, unmet)
			}
			if depth+1 < p.end {
				p.extend(group, direction, index)
			}
		}
		p.current, p.next = p.next, p.current
	}
	return true
}

// extend takes the cheapest way from a group to each vertex, and keeps it if it has no more than its part of the
// excess. The group begins at an index of its layer.
func (p *pass) extend(group []*label, direction, index int) {
	served, part := group[0].served, p.parts[direction]
	before := [2]set{served, p.everything &^ served}[direction]
	var reached set
	for member, old := range group {
		arcs := p.arcs[direction][old.last]
		for i := 0; i < len(arcs) && old.excess+arcs[i].reduced <= part; i++ {
			a := &arcs[i]
			next, length := a.from+a.to-int(old.last), old.length+a.length
			p.Spent += 5
			if served.has(next) || p.ahead[1-direction][next]&^served != 0 ||
				reached.has(next) && p.ways[next].length <= length || p.passesBy(a, before) {
				continue
			}
			reached, p.ways[next] = reached|1<<next, way{member, a, length}
		}
	}
	for next := range reached.all() {
		w := &p.ways[next]
		l := *group[w.member]
		l.reach, l.step = reach{served | 1<<next, w.length}, step{int32(index + w.member), uint8(next)}
		l.paid += w.arc.reduced
		l.pay(w.arc, before)
		p.cross(&l, w.arc)
		p.Spent += int64(20 + len(w.arc.tolls))
		if l.excess = l.paid; l.excess <= part {
			l.excess += p.unspared(&l, direction)
			p.Spent += int64(15 * len(p.cycles.runs))
		}
		if l.excess <= part {
			l.excess += p.owed(&l, direction)
			p.Spent += int64(2 * len(p.stretches))
		}
		if l.excess <= part {
			p.next[next] = append(p.next[next], l)
			p.room, p.Spent = p.room-1, p.Spent+120
		}
	}
}

// meet completes a forward group by the backward paths through all other vertices. Those are among the first unmet of
// their layer, and it returns how many are left for later groups.
func (p *pass) meet(group []*label, depth, index, unmet int) int {
	others, wanted := &p.layers[backward][p.end-1-depth], p.everything&^group[0].served
	for ; unmet > 0 && others.reaches[unmet-1].served >= wanted; unmet-- {
		rest := others.reaches[unmet-1]
		if rest.served != wanted {
			continue
		}
		for member, l := range group {
			leg := p.Leg(int(l.last), int(others.steps[unmet-1].last))
			if length := cost.Plus(l.length+rest.length, leg); length < p.best {
				p.best, p.depths, p.places = length, [2]int{depth, p.end - 1 - depth}, [2]int{index + member, unmet - 1}
			}
		}
	}
	return unmet
}

// passesBy reports whether an arc passes a stop that could be served on the way. Of the cheapest routes, the one whose
// first legs are shortest never does.
func (p *pass) passesBy(a *arc, before set) bool {
	for stop := range (a.passed &^ before).all() {
		if p.ahead[backward][stop]&^before == 0 {
			return true
		}
	}
	return false
}

func (p *pass) order() []int32 {
	var paths [2][]int32
	for direction, index := range p.places {
		for depth := p.depths[direction]; depth > 0; depth-- {
			at := p.layers[direction][depth].steps[index]
			paths[direction], index = append(paths[direction], int32(at.last)-1), int(at.parent)
		}
	}
	slices.Reverse(paths[forward])
	return append(paths[forward], paths[backward]...)
}
