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
	// allowed is the most excess of such a route, and parts divides it between the directions.
	allowed int64
	parts   [2]int64
	layers  [2][]layer
	// fresh holds the next layer before it is sifted.
	fresh layer
	// The best route so far is two labels that end at one vertex. The forward one has depth arcs.
	best   cost.Cost
	halves [2]label
	depth  int
}

// below returns the least of a target and the optimum, with an order if that is less than the target.
func (s *Search) below(ctx context.Context, target cost.Cost) (bound cost.Cost, order []int32, finished bool) {
	const pollEvery = 1024
	p := &pass{Search: s, allowed: int64(target-s.Stride)<<s.shift - s.base, best: target}
	p.parts[forward] = int64(s.forwardShare * float64(p.allowed))
	p.parts[backward] = p.allowed - p.parts[forward]
	room, counts := threshold.Of(ctx).MostMeetingLabels, [2]float64{1000, 1000}
	for _, direction := range [2]int{backward, forward} {
		layers, first := make([]layer, s.end+1), direction*s.end
		p.layers[direction] = layers
		layers[0].keep(&label{served: 1 << first, last: uint8(first)})
		for depth := 0; depth < s.end && len(layers[depth].labels) > 0; depth++ {
			p.fresh.labels = p.fresh.labels[:0]
			clear(p.fresh.slots)
			for i := range layers[depth].labels {
				if i%pollEvery == 0 && (ctx.Err() != nil || len(p.fresh.labels) > room) {
					return 0, nil, false
				}
				p.extend(direction, depth, i)
			}
			if !p.sift(ctx, direction, depth+1) {
				return 0, nil, false
			}
			room -= len(layers[depth+1].labels)
			counts[direction] += float64(len(layers[depth+1].labels))
		}
	}
	s.forwardShare = min(max(s.forwardShare+math.Log(counts[backward]/counts[forward])/20, 0.2), 0.8)
	if p.best < target {
		order = p.order()
	}
	return p.best, order, true
}

// extend takes each arc from a label.
func (p *pass) extend(direction, depth, index int) {
	old, part := &p.layers[direction][depth].labels[index], p.parts[direction]
	most := part
	if direction == forward && len(p.layers[backward][p.end-depth-1].labels) > 0 {
		most = p.allowed
	}
	arcs := p.arcs[direction][old.last]
	for i := 0; i < len(arcs) && old.excess+arcs[i].reduced <= most; i++ {
		a := &arcs[i]
		next, before := a.to, old.served
		if direction == backward {
			next, before = a.from, p.everything&^old.served
		}
		p.Spent += 5
		if old.served.has(next) || p.ahead[1-direction][next]&^old.served != 0 || p.passesBy(a, before) {
			continue
		}
		l := *old
		l.served, l.last, l.parent = l.served|1<<next, uint8(next), int32(index)
		l.length, l.paid = l.length+a.length, l.paid+a.reduced
		p.Spent += 20
		if old.excess+a.reduced <= part {
			p.Spent += int64(60 + 2*len(a.tolls))
			l.pay(a, before)
			if p.cross(&l, a); l.paid <= part {
				p.fresh.keep(&l)
				continue
			}
		}
		if direction == forward {
			p.meet(&l, depth+1)
		}
	}
}

// sift makes a layer of the fresh labels that have no more than their part of the excess. It fails if ctx ends.
func (p *pass) sift(ctx context.Context, direction, depth int) bool {
	const pollEvery = 4096
	kept := p.fresh.labels[:0]
	for i, l := range p.fresh.labels {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return false
		}
		p.Spent += int64(50 + 4*len(p.cycles))
		if l.excess = l.paid + p.unspared(&l, direction); l.excess <= p.parts[direction] {
			l.excess += p.owed(&l, direction)
			p.Spent += int64(6 * len(p.stretches))
		}
		if l.excess <= p.parts[direction] && int(l.last) != p.end {
			kept = append(kept, l)
		} else if direction == forward {
			p.meet(&l, depth)
		}
	}
	next := &p.layers[direction][depth]
	next.labels = slices.Clone(kept)
	if direction == backward {
		next.index()
	}
	return true
}

// meet completes a forward path that goes no further, if a backward one does.
func (p *pass) meet(l *label, depth int) {
	others := &p.layers[backward][p.end-depth]
	if len(others.labels) == 0 {
		return
	}
	if rest, _ := others.find(p.everything&^l.served|1<<l.last, l.last); rest != nil && l.length+rest.length < p.best {
		p.best, p.halves, p.depth = l.length+rest.length, [2]label{*l, *rest}, depth
	}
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
	for direction, depth := range [2]int{p.depth, p.end - p.depth} {
		for at := p.halves[direction]; depth > 0; depth-- {
			paths[direction] = append(paths[direction], int32(at.last)-1)
			at = p.layers[direction][depth-1].labels[at.parent]
		}
	}
	slices.Reverse(paths[forward])
	return append(paths[forward][:p.depth-1], paths[backward]...)
}
