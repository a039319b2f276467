package distance

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/base/radix"
)

// neighbourhood is what searches of bounded reach tell about some distinct cells.
type neighbourhood struct {
	cellIndex
	near     [][]cost.Arc
	adjacent [][2]int32
}

func (n *neighbourhood) Len() int              { return len(n.cells) }
func (n *neighbourhood) Near(a int) []cost.Arc { return n.near[a] }

// neighbourhood searches from each cell until it has met a few others. Each spot is passed
// by about that many searches, however many cells there are.
func (e *Engine) neighbourhood(ctx context.Context, cells []grid.Cell, threads int) (*neighbourhood, error) {
	n := &neighbourhood{cellIndex: e.indexCells(cells), near: make([][]cost.Arc, len(cells))}
	return n, parallel.Each(ctx, workers(threads, e.plainBytes()), len(cells)+1, func(_, task int) {
		s := e.borrow()
		defer s.release()
		if task == 0 {
			s.plain.begin(ctx, false)
			n.adjacent = s.plain.adjacentRegions(cells, nil)
			return
		}
		near := make([]cost.Arc, 0, min(cost.NearCount, len(cells)-1))
		n.spread(ctx, s, task-1, func(other int32, c cost.Cost) bool {
			near = append(near, cost.Arc{To: other, Cost: c})
			return len(near) < cap(near)
		})
		n.near[task-1] = near
	})
}

// cellIndex finds distinct cells by their spots.
type cellIndex struct {
	cells   []grid.Cell
	marked  *bitmap.Bitmap
	indexAt map[bitmap.Spot]int32
}

func (e *Engine) indexCells(cells []grid.Cell) cellIndex {
	x := cellIndex{cells, e.open.Blank(), make(map[bitmap.Spot]int32, len(cells))}
	for i, cell := range cells {
		x.marked.Set(e.spot(cell))
		x.indexAt[e.spot(cell)] = int32(i)
	}
	return x
}

// spread shows meet the other cells in order of their cost from one, for as long as it returns true.
func (x *cellIndex) spread(ctx context.Context, s *searcher, from int, meet func(other int32, c cost.Cost) bool) {
	s.plain.beginAt(ctx, x.cells[from:from+1], false)
	var room [8]cost.Arc
	met := room[:0] // in the lowest bucket
	for going, bucket := true, cost.Cost(0); going; {
		spot, c, ok := s.plain.next()
		going = ok
		if len(met) > 0 && (!ok || s.plain.queue.floor() != bucket) {
			slices.SortStableFunc(met, func(a, b cost.Arc) int { return cmp.Compare(a.Cost, b.Cost) })
			going = !slices.ContainsFunc(met, func(arc cost.Arc) bool { return !meet(arc.To, arc.Cost) }) && ok
			met = met[:0]
		}
		if ok && c > 0 && x.marked.Has(spot) {
			met, bucket = append(met, cost.Arc{To: x.indexAt[spot], Cost: c}), s.plain.queue.floor()
		}
	}
}

// adjacentRegions gives each spot to its nearest cell and lists the cells whose regions touch. These pairs include a
// minimum spanning forest (Mehlhorn 1988). Unless alleys is nil, each cell counts as lying at the end of a blind alley
// of that length. Its region may then be the alley alone, which touches the region that has its spot.
func (p *plainSearch) adjacentRegions(cells []grid.Cell, alleys []cost.Cost) [][2]int32 {
	owners := make([]int32, p.open.Spots()) // a cell's index plus one, once settled
	for i, cell := range cells {
		var alley cost.Cost
		if alleys != nil {
			alley = alleys[i]
		}
		owners[p.spot(cell)] = int32(i + 1)
		p.seed(p.spot(cell), alley)
	}
	var keys []minheap.Item
	recent := make([]int64, 1<<min(16, bits.Len(uint(len(cells)))))
	touch := func(own, other int32) {
		if other == 0 || other == own {
			return
		}
		key := int64(min(own, other))*int64(len(cells)) + int64(max(own, other)) - 1
		if slot := &recent[uint64(key)*0x9E3779B97F4A7C15>>32&uint64(len(recent)-1)]; *slot != key {
			*slot = key
			keys = append(keys, minheap.Item{Key: key})
		}
	}
	for spot, _, ok := p.next(); ok; spot, _, ok = p.next() {
		if arrivals := p.arrivals(spot); arrivals != 0 {
			own := owners[spot+p.offsets[lowest(arrivals)]]
			touch(own, owners[spot])
			owners[spot] = own
		}
		for exits := p.exitsAt(spot, false); exits != 0; exits &= exits - 1 {
			touch(owners[spot], owners[spot+p.offsets[lowest(exits)]])
		}
	}
	keys = slices.Compact(radix.Sorted(keys))
	pairs := make([][2]int32, len(keys))
	for i, item := range keys {
		pairs[i] = [2]int32{int32(item.Key/int64(len(cells))) - 1, int32(item.Key % int64(len(cells)))}
	}
	return pairs
}
