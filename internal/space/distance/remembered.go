package distance

import (
	"context"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
)

const (
	// memoryBytes bounds what an engine remembers of cells that come up again and again.
	memoryBytes = 96 << 20
	// mostRemembered is the largest matrix that uses that memory.
	mostRemembered = 64
)

// place is a cell's distance to every corner, which gives that to any other cell in a few look-ups.
type place struct {
	anchor
	toNode []uint32
}

// memory keeps a place for each cell that is asked about a second time, until it is full. A
// full memory that has stopped being of use is emptied.
type memory struct {
	mutex  sync.Mutex
	asked  *bitmap.Bitmap
	places map[grid.Cell]*place
	misses int
}

// recall sets the places that are known, and lists the indexes of up to one sweep's worth of cells that deserve one.
func (e *Engine) recall(cells []grid.Cell, places []*place) (known int, deserving []int) {
	const patience = 50 // misses for each place held
	m := &e.memory
	room := memoryBytes / (4*e.cornerCount() + 400)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.asked == nil || m.misses > patience*room {
		m.asked = e.open.Blank()
		m.places = map[grid.Cell]*place{}
		m.misses = 0
	}
	var fresh [mostRemembered]int
	count, repeats := 0, 0
	for i, cell := range cells {
		places[i] = m.places[cell]
		if places[i] != nil {
			known, m.misses = known+1, max(0, m.misses-1)
			continue
		}
		fresh[count], count, m.misses = i, count+1, m.misses+1
		if m.asked.Has(e.spot(cell)) {
			repeats++
		}
	}
	for _, cell := range cells {
		m.asked.Set(e.spot(cell))
	}
	// One sweep serves all the cells, so the new ones come along once most have been seen before.
	count = min(count, kernel.SweepLanes, room-len(m.places))
	if count > 0 && 2*(known+repeats) > len(cells) {
		deserving = append(deserving, fresh[:count]...)
	}
	return known, deserving
}

// learn sweeps from some of the cells and remembers their places. It may fail, and then sets none.
func (s *searcher) learn(ctx context.Context, cells []grid.Cell, places []*place, indexes []int) {
	g, err := s.builtGraph(ctx, 1)
	if err != nil || g.clipped {
		return
	}
	learnt, lanes := make([]*place, len(indexes)), make([]*anchor, len(indexes))
	for lane, i := range indexes {
		learnt[lane] = &place{s.corners().anchor(cells[i], nil), make([]uint32, g.nodes())}
		lanes[lane] = &learnt[lane].anchor
	}
	if !s.sweeps.settle(ctx, g, lanes) {
		clear(s.sweeps.stale)
		return
	}
	for lane, i := range indexes {
		for node := range s.sweeps.labels {
			learnt[lane].toNode[node] = s.sweeps.labels[node][lane]
		}
		places[i] = learnt[lane]
	}
	s.memory.mutex.Lock()
	defer s.memory.mutex.Unlock()
	for _, p := range learnt {
		s.memory.places[p.cell] = p
	}
}

// rememberedMatrix fills a matrix from memory, and reports false if too few of its cells are there.
func (s *searcher) rememberedMatrix(ctx context.Context, m *cost.Matrix, cells []grid.Cell) bool {
	const mostStrangers = 4
	var room [mostRemembered]*place
	places := room[:len(cells)]
	known, deserving := s.recall(cells, places)
	if len(deserving) > 0 {
		s.learn(ctx, cells, places, deserving)
		if places[deserving[0]] != nil {
			known += len(deserving)
		}
	}
	if known == 0 || len(cells)-known > mostStrangers {
		return false
	}
	c := s.corners()
	for i, p := range places {
		if p == nil {
			places[i] = &place{anchor: c.anchor(cells[i], nil)}
		}
	}
	for a := range places {
		for b := range a {
			from, to := places[a], places[b]
			if from.toNode == nil {
				from, to = to, from
			}
			var least cost.Cost
			if from.toNode == nil {
				least = s.distance(ctx, from.cell, to.cell)
			} else {
				least = min(from.through(&to.anchor), c.direct(&from.anchor, &to.anchor))
			}
			m.Set(a, b, least)
			m.Set(b, a, least)
		}
	}
	return true
}

// through is the cost to a cell by way of some corner, or None.
func (p *place) through(to *anchor) cost.Cost {
	least := cost.None
	for _, link := range to.links {
		least = min(least, widened(p.toNode[link.To])+link.Cost)
	}
	if least >= cost.Limit {
		return cost.None
	}
	return least
}
