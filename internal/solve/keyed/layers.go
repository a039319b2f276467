package keyed

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour"
)

// stopSet has a bit for each stop.
type stopSet uint64

func (s stopSet) first() int { return bits.TrailingZeros64(uint64(s)) }

// state is all that the rest of a route depends on. A stop is done once it is served, or can no longer be.
type state struct {
	done  stopSet
	held  cost.Keys
	place int32
}

// node is the cheapest way found to a state. No route through it costs less than floor.
type node struct {
	state
	cost, floor cost.Cost
	step
}

// step is a visit, and the index of the step before it or -1.
type step struct {
	visit    tour.Visit
	previous int32
}

// move is a visit that could come next.
type move struct {
	tour.Visit
	cost cost.Cost
}

// layers is the search over states, by the count of stops done.
type layers struct {
	*solver
	*floors
	every, required stopSet
	// earlier has the stops that must come before each, directly or not.
	earlier []stopSet
	nodes   [][]node
	indexes []map[state]int32
	steps   []step
	moves   []move
}

func newLayers(s *solver) *layers {
	l := &layers{solver: s, every: 1<<len(s.Stops) - 1, earlier: make([]stopSet, len(s.Stops))}
	for stop, penalty := range s.Penalties {
		if penalty == cost.None {
			l.required |= 1 << stop
		}
	}
	for _, rule := range s.rules() {
		l.earlier[rule[1]] |= 1 << rule[0]
	}
	for between := range l.earlier {
		for stop, earlier := range l.earlier {
			if earlier>>between&1 != 0 {
				l.earlier[stop] |= l.earlier[between]
			}
		}
	}
	return l
}

// run keeps no more than width states of each layer, those with the lowest floors. The least floor that it drops
// is a bound, unless it finds a route below that.
func (l *layers) run(ctx context.Context, width int) {
	const pollPeriod = 64
	if l.floors = l.renewed(ctx, l.solver, l.required); ctx.Err() != nil {
		return
	}
	l.nodes, l.indexes = make([][]node, len(l.Stops)+1), make([]map[state]int32, len(l.Stops)+1)
	l.nodes[0], l.steps = []node{{state: state{place: int32(l.Start)}, step: step{previous: -1}}}, l.steps[:0]
	dropped := cost.None
	for count := range l.nodes {
		layer := l.nodes[count]
		l.nodes[count], l.indexes[count] = nil, nil
		for i := range layer {
			if i%pollPeriod == 0 && ctx.Err() != nil {
				return
			}
			n := &layer[i]
			n.floor = max(n.floor, cost.Plus(n.cost, l.rest(n.place, l.required&^n.done)))
		}
		layer = slices.DeleteFunc(layer, func(n node) bool { return n.floor >= l.best.Cost })
		if len(layer) > width {
			slices.SortFunc(layer, func(a, b node) int {
				return cmp.Or(cmp.Compare(a.floor, b.floor), cmp.Compare(b.cost, a.cost))
			})
			dropped, layer = min(dropped, layer[width].floor), layer[:width]
		}
		for i := range layer {
			if i%pollPeriod == 0 && ctx.Err() != nil {
				return
			}
			l.expand(&layer[i])
		}
	}
	l.offer(tour.Route{Cost: cost.None, Bound: min(dropped, l.best.Cost)})
}

func (l *layers) penalties(left stopSet) (total cost.Cost) {
	for ; left != 0; left &= left - 1 {
		total += l.Penalties[left.first()]
	}
	return total
}

func (l *layers) expand(n *node) {
	index := int32(len(l.steps))
	l.steps = append(l.steps, n.step)
	if l.required&^n.done == 0 {
		total := cost.Plus(n.cost+l.penalties(l.every&^n.done), l.legs.between(n.place, int32(l.End), n.held))
		if total < l.best.Cost {
			l.offer(tour.Route{Visits: l.visitsTo(index), Cost: total})
		}
	}
	for _, m := range l.movesFrom(n) {
		forgone := l.earlier[m.Stop] &^ n.done
		next := node{
			state: state{n.done | forgone | 1<<m.Stop, n.held | l.Keys[m.Stop], m.Place},
			cost:  n.cost + m.cost + l.penalties(forgone), floor: n.floor, step: step{m.Visit, index},
		}
		count := bits.OnesCount64(uint64(next.done))
		if l.indexes[count] == nil {
			l.indexes[count] = map[state]int32{}
		}
		if i, met := l.indexes[count][next.state]; !met {
			l.indexes[count][next.state], l.nodes[count] = int32(len(l.nodes[count])), append(l.nodes[count], next)
		} else if next.cost < l.nodes[count][i].cost {
			l.nodes[count][i] = next
		}
	}
}

// movesFrom leaves out each visit on the way to which another can be made at no cost, and with nothing forgone.
func (l *layers) movesFrom(n *node) []move {
	all := l.moves[:0]
	for left := l.every &^ n.done; left != 0; left &= left - 1 {
		stop := left.first()
		if l.earlier[stop]&l.required&^n.done != 0 {
			continue
		}
		for _, place := range l.Stops[stop] {
			if c := l.legs.between(n.place, place, n.held); c != cost.None {
				all = append(all, move{tour.Visit{Stop: int32(stop), Place: place}, c})
			}
		}
	}
	slices.SortFunc(all, func(a, b move) int { return cmp.Compare(a.cost, b.cost) })
	kept := all[:0]
	for _, m := range all {
		onTheWay := func(near move) bool {
			return l.earlier[near.Stop]&^n.done == 0 && l.legs.between(near.Place, m.Place, n.held) <= m.cost-near.cost
		}
		if !slices.ContainsFunc(kept, onTheWay) {
			kept = append(kept, m)
		}
	}
	l.moves = all
	return kept
}

func (l *layers) visitsTo(index int32) (visits []tour.Visit) {
	for ; l.steps[index].previous >= 0; index = l.steps[index].previous {
		visits = append(visits, l.steps[index].visit)
	}
	slices.Reverse(visits)
	return visits
}
