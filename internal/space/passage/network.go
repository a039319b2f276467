package passage

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// network is some places and the passages' ends, as numbered nodes. Those on the base come first.
type network[Place comparable] struct {
	places  []Place
	numbers map[Place]int32
	base    *cost.Matrix
	factor  cost.Cost
	exits   [][]exit
}

// exit is a passage out of a node.
type exit struct {
	to    int32
	cost  cost.Cost
	needs cost.Keys
}

func (g *Ground[Place]) networkOf(ctx context.Context, places []Place, threads int) (*network[Place], error) {
	n := g.latest.Load()
	lacks := func(p Place) bool {
		_, has := n.numbers[p]
		return !has
	}
	if n != nil && !slices.ContainsFunc(places, lacks) {
		return n, nil
	}
	n = &network[Place]{numbers: map[Place]int32{}, factor: g.Factor, base: cost.NewMatrix(0, 0)}
	all := slices.Clone(places)
	for _, p := range g.Passages {
		all = append(all, p.From, p.To)
	}
	number := func(onBase bool) {
		for _, p := range all {
			if lacks(p) && g.OnBase(p) == onBase {
				n.numbers[p], n.places = int32(len(n.places)), append(n.places, p)
			}
		}
	}
	number(true)
	if len(n.places) > 0 {
		var err error
		if n.base, err = g.Base.Matrix(ctx, n.places, threads); err != nil {
			return nil, err
		}
	}
	number(false)
	n.exits = make([][]exit, len(n.places))
	for _, p := range g.Passages {
		from := n.numbers[p.From]
		n.exits[from] = append(n.exits[from], exit{n.numbers[p.To], p.Cost, p.Needs})
	}
	g.latest.Store(n)
	return n, nil
}

// label is a cheapest way to a node.
type label struct {
	cost cost.Cost
	used cost.Keys
	// fare is that of its last passage, or cost.None if it ends on the base. previous is -1 at the source.
	fare     cost.Cost
	previous int32
}

// search is Dijkstra's method. No two stretches on the base need follow each other, since one is as cheap.
func (n *network[Place]) search(source int32, held cost.Keys) []label {
	labels := slices.Repeat([]label{{cost: cost.None}}, len(n.places))
	labels[source] = label{previous: -1}
	var heap minheap.Heap
	for heap.Push(0, source); len(heap) > 0; {
		top := heap.Pop()
		node, here := top.Value, labels[top.Value]
		if here.cost != cost.Cost(top.Key) {
			continue
		}
		for _, e := range n.exits[node] {
			if e.needs&^held == 0 && here.cost+e.cost < labels[e.to].cost {
				labels[e.to] = label{here.cost + e.cost, here.used | e.needs, e.cost, node}
				heap.Push(int64(here.cost+e.cost), e.to)
			}
		}
		if here.fare == cost.None || int(node) >= n.base.Rows {
			continue
		}
		for to, c := range n.base.Row(int(node)) {
			if c != cost.None && here.cost+c*n.factor < labels[to].cost {
				labels[to] = label{here.cost + c*n.factor, here.used, cost.None, node}
				if len(n.exits[to]) > 0 {
					heap.Push(int64(labels[to].cost), int32(to))
				}
			}
		}
	}
	return labels
}
