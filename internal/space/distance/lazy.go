package distance

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
)

const landmarkCount = 16

// lazyTable is a cost.Table for more cells than a matrix can serve. It knows each
// cell's nearest neighbours, bounds the other costs from below, and searches for one when asked.
type lazyTable struct {
	*neighbourhood
	searcher *searcher
	// fromLandmarks is, by cell, the cost from each of a few far-flung cells.
	fromLandmarks [][landmarkCount]cost.Cost
	// anchors is by cell, unless only plain search applies. Each is built when first needed, by any of the forks.
	anchors []atomic.Pointer[anchor]
	cache   []cachedCost // direct-mapped
}

type cachedCost struct {
	pair uint64
	cost cost.Cost
}

// Lazy returns the costs among distinct cells as a table that computes most of them on
// demand. Its memory is linear in the cells.
func (e *Engine) Lazy(ctx context.Context, cells []grid.Cell, threads int) (cost.Table, error) {
	n, err := e.neighbourhood(ctx, cells, threads)
	if err != nil {
		return nil, err
	}
	rows, err := e.Rows(ctx, farFlung(cells, landmarkCount, e.metric), cells, threads)
	if err != nil {
		return nil, err
	}
	t := &lazyTable{neighbourhood: n, searcher: e.borrow(), fromLandmarks: make([][landmarkCount]cost.Cost, len(cells))}
	if e.uniform() {
		t.anchors = make([]atomic.Pointer[anchor], len(cells))
	}
	for landmark := range rows.Rows {
		// A landmark that misses some cell says nothing, and stays at zero.
		if row := rows.Row(landmark); !slices.Contains(row, cost.None) {
			for i, c := range row {
				t.fromLandmarks[i][landmark] = c
			}
		}
	}
	return t, nil
}

// farFlung picks cells one at a time, each the farthest from those before it.
func farFlung(cells []grid.Cell, count int, m *metric) []grid.Cell {
	gaps := make([]cost.Cost, len(cells))
	for i, cell := range cells {
		gaps[i] = m.spanBetween(cell, cells[0])
	}
	picked := make([]grid.Cell, min(count, len(cells)))
	for k := range picked {
		picked[k] = cells[slices.Index(gaps, slices.Max(gaps))]
		for i, cell := range cells {
			gaps[i] = min(gaps[i], m.spanBetween(cell, picked[k]))
		}
	}
	return picked
}

func (t *lazyTable) Fork() cost.Table {
	return &lazyTable{
		neighbourhood: t.neighbourhood, searcher: t.searcher.borrow(), fromLandmarks: t.fromLandmarks, anchors: t.anchors,
	}
}

// Spanning takes one search over the map, unless it is asked for all the places.
func (t *lazyTable) Spanning(places []int32) [][2]int32 {
	if len(places) == len(t.cells) {
		return t.adjacent
	}
	t.searcher.plain.begin(context.Background(), false)
	pairs := t.searcher.plain.adjacentRegions(t.cellsOf(places), nil)
	for i, pair := range pairs {
		pairs[i] = [2]int32{places[pair[0]], places[pair[1]]}
	}
	return pairs
}

// SpanningWithTolls implements [cost.Tolled], by one search over the map. A toll is as good as a blind alley of that
// length with the place at its end, and adding the same to all tolls changes no tree.
func (t *lazyTable) SpanningWithTolls(
	ctx context.Context, places []int32, tolls []int64, scale int64,
) ([][2]int32, bool) {
	p, least := &t.searcher.plain, slices.Min(tolls)
	longestPath := float64(p.open.Spots()) * float64(slices.Max(p.lengths[:])) * float64(p.prices.Cheapest)
	if !p.Symmetric() || longestPath*float64(scale)+float64(slices.Max(tolls))-float64(least) > float64(cost.Limit) {
		return nil, false
	}
	alleys := make([]cost.Cost, len(tolls))
	for i, toll := range tolls {
		alleys[i] = cost.Cost(toll - least)
	}
	own := p.Engine
	defer func() { p.Engine = own }()
	p.Engine = newEngine(own.scaled(cost.Cost(scale)), own.open, own.Heritage)
	p.begin(ctx, false)
	pairs := p.adjacentRegions(t.cellsOf(places), alleys)
	return pairs, ctx.Err() == nil
}

// scaled returns the same rules with every step a number of times as long.
func (m *metric) scaled(times cost.Cost) *metric {
	s := *m
	s.straight, s.diagonal = times*m.straight, times*m.diagonal
	for d := range s.lengths {
		s.lengths[d] *= times
	}
	return &s
}

func (t *lazyTable) cellsOf(places []int32) []grid.Cell {
	cells := make([]grid.Cell, len(places))
	for i, place := range places {
		cells[i] = t.cells[place]
	}
	return cells
}

func (t *lazyTable) Floor(a, b int, enough cost.Cost) cost.Cost {
	span := t.searcher.floorBetween(t.cells[a], t.cells[b])
	if span >= enough {
		return span
	}
	var ahead, behind cost.Cost
	toA, toB := &t.fromLandmarks[a], &t.fromLandmarks[b]
	for k := range landmarkCount {
		ahead, behind = max(ahead, toB[k]-toA[k]), max(behind, toA[k]-toB[k])
	}
	if t.searcher.Symmetric() {
		ahead = max(ahead, behind)
	}
	return max(ahead, span)
}

func (t *lazyTable) Between(a, b int) cost.Cost {
	if a == b {
		return 0
	}
	slot, pair := t.slot(a, b)
	if slot.pair != pair {
		*slot = cachedCost{pair, t.search(a, b)}
	}
	return slot.cost
}

func (t *lazyTable) slot(a, b int) (slot *cachedCost, pair uint64) {
	if a > b && t.searcher.Symmetric() {
		a, b = b, a
	}
	if t.cache == nil {
		t.cache = make([]cachedCost, 1<<min(21, bits.Len(uint(min(len(t.cells), 256)*len(t.cells)))))
	}
	pair = uint64(a)<<32 | uint64(b)
	return &t.cache[pair*0x9E3779B97F4A7C15>>32&uint64(len(t.cache)-1)], pair
}

func (t *lazyTable) search(a, b int) cost.Cost {
	for _, arc := range t.near[a] {
		if int(arc.To) == b {
			return arc.Cost
		}
	}
	if t.anchors != nil {
		if t.searcher.corners().elbowIsOpen(t.cells[a], t.cells[b]) {
			return t.searcher.spanBetween(t.cells[a], t.cells[b])
		}
		c, _ := t.searcher.cornerPair(context.Background(), t.anchor(a), t.anchor(b), unlimited)
		return c
	}
	// A plain search passes the nearer cells anyway, and goes a little further so as not to be needed again soon.
	const mostKept = 64
	found, kept := cost.None, 0
	t.spread(context.Background(), t.searcher, a, func(other int32, c cost.Cost) bool {
		kept++
		if int(other) == b {
			found = c
		} else if kept <= max(mostKept, len(t.cache)/len(t.cells)) {
			slot, pair := t.slot(a, int(other))
			*slot = cachedCost{pair, c}
		}
		return c-c/5 <= found
	})
	return found
}

func (t *lazyTable) anchor(place int) *anchor {
	a := t.anchors[place].Load()
	if a == nil {
		a = new(t.searcher.corners().anchor(t.cells[place], nil))
		t.anchors[place].Store(a)
	}
	return a
}

// elbowIsOpen reports whether nothing is in the way of one of the two paths with a single turn.
func (c *corners) elbowIsOpen(from, to grid.Cell) bool {
	first, second := c.elbow(from, to)
	open := func(out, in stretch) bool {
		return c.room(from, out.heading, out.steps) >= out.steps && c.room(to, in.heading.opposite(), in.steps) >= in.steps
	}
	return open(first, second) || open(second, first)
}
