// Package passage adds single steps to any ground: links, and steps that need keys. The ground itself keeps its fast
// methods, and is asked only for the costs among the places and the passages' ends. A search over those few joins them.
package passage

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/space"
)

// MostEnds bounds the passages' distinct ends on the base.
const MostEnds = 4096

// Passage is a step in one direction.
type Passage[Place comparable] struct {
	From, To Place
	Cost     cost.Cost
	Needs    cost.Keys
}

// Ground implements [space.Ground], with every key held, and [space.Locked].
type Ground[Place comparable] struct {
	// Base's costs count Factor times. OnBase tells its places from those that only passages lead to.
	Base      space.Ground[Place]
	Factor    cost.Cost
	OnBase    func(Place) bool
	Passages  []Passage[Place]
	Symmetric bool
	// latest is the network that was built last, which a walk can often use again.
	latest atomic.Pointer[network[Place]]
}

// Ends counts the passages' distinct ends on the base.
func (g *Ground[Place]) Ends() int {
	ends := map[Place]bool{}
	for _, p := range g.Passages {
		for _, end := range [2]Place{p.From, p.To} {
			if g.OnBase(end) {
				ends[end] = true
			}
		}
	}
	return len(ends)
}

// Traits implements [space.Ground].
func (g *Ground[Place]) Traits() space.Traits { return space.Traits{Symmetric: g.Symmetric, Stride: 1} }

// Sketch implements [space.Ground].
func (g *Ground[Place]) Sketch(p Place) (x, y int) { return g.Base.Sketch(p) }

// WalkWork implements [space.Ground].
func (g *Ground[Place]) WalkWork(legs int, length cost.Cost) int64 {
	return g.Base.WalkWork(2*legs, length/g.Factor)
}

// Matrix implements [space.Ground].
func (g *Ground[Place]) Matrix(ctx context.Context, places []Place, threads int) (*cost.Matrix, error) {
	table, err := g.Keyed(ctx, places, threads)
	if err != nil {
		return nil, err
	}
	m := cost.NewMatrix(len(places), len(places))
	return m, parallel.Each(ctx, threads, len(places), func(_, from int) {
		costs, _ := table(from, cost.AllKeys)
		copy(m.Row(from), costs)
	})
}

// Keyed implements [space.Locked].
func (g *Ground[Place]) Keyed(ctx context.Context, places []Place, threads int) (cost.Keyed, error) {
	n, err := g.networkOf(ctx, places, threads)
	if err != nil {
		return nil, err
	}
	nodes := make([]int32, len(places))
	for i, place := range places {
		nodes[i] = n.numbers[place]
	}
	return func(from int, held cost.Keys) ([]cost.Cost, []cost.Keys) {
		costs, used := make([]cost.Cost, len(nodes)), make([]cost.Keys, len(nodes))
		labels := n.search(nodes[from], held)
		for i, node := range nodes {
			costs[i], used[i] = labels[node].cost, labels[node].used
		}
		return costs, used
	}, nil
}

// Walk implements [space.Ground].
func (g *Ground[Place]) Walk(ctx context.Context, places []Place, threads int) (space.Walk[Place], error) {
	return g.WalkHolding(ctx, places, slices.Repeat([]cost.Keys{cost.AllKeys}, len(places)-1), threads)
}

// WalkHolding implements [space.Locked].
func (g *Ground[Place]) WalkHolding(
	ctx context.Context, places []Place, held []cost.Keys, threads int,
) (space.Walk[Place], error) {
	const legsAtOnce = 256
	// hops has the places and the passages' ends between them, and fares what a passage to each costs, or cost.None.
	hops, fares, arrivals := []Place{places[0]}, []cost.Cost{0}, []int{0}
	for first := 0; first < len(held); first += legsAtOnce {
		some := places[first:min(len(places), first+legsAtOnce+1)]
		n, err := g.networkOf(ctx, some, threads)
		for i := 1; err == nil && i < len(some); i++ {
			labels, begin := n.search(n.numbers[some[i-1]], held[first+i-1]), len(hops)
			if labels[n.numbers[some[i]]].cost == cost.None {
				return space.Walk[Place]{}, &space.NoLegError{Index: first + i}
			}
			for node := n.numbers[some[i]]; labels[node].previous >= 0; node = labels[node].previous {
				hops, fares = append(hops, n.places[node]), append(fares, labels[node].fare)
			}
			slices.Reverse(hops[begin:])
			slices.Reverse(fares[begin:])
			arrivals, err = append(arrivals, len(hops)-1), ctx.Err()
		}
		if err != nil {
			return space.Walk[Place]{}, err
		}
	}
	w, err := g.draw(ctx, hops, fares, threads)
	for i := 0; err == nil && i < len(arrivals); i++ {
		arrivals[i] = w.Arrivals[arrivals[i]]
	}
	w.Arrivals = arrivals
	return w, err
}

// draw has the base walk each run of hops between passages.
func (g *Ground[Place]) draw(
	ctx context.Context, hops []Place, fares []cost.Cost, threads int,
) (space.Walk[Place], error) {
	var w space.Walk[Place]
	for first, past := 0, 0; first < len(hops); first = past {
		for past++; past < len(hops) && fares[past] == cost.None; {
			past++
		}
		run, err := space.Walk[Place]{Path: hops[first:past], Arrivals: []int{0}}, ctx.Err()
		if past-first > 1 {
			run, err = g.Base.Walk(ctx, hops[first:past], threads)
		}
		if err != nil {
			return w, err
		} else if len(w.Path)+len(run.Path)-1 > space.MostSteps {
			return w, space.ErrTooLong
		}
		for _, arrival := range run.Arrivals {
			w.Arrivals = append(w.Arrivals, len(w.Path)+arrival)
		}
		w.Path, w.Cost, w.Rough = append(w.Path, run.Path...), w.Cost+fares[first]+run.Cost*g.Factor, w.Rough || run.Rough
	}
	return w, nil
}
