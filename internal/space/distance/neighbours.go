package distance

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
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
			n.adjacent = s.adjacentRegions(cells)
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

// adjacentRegions gives each spot to its nearest cell and lists the cells whose regions
// touch. These pairs include a minimum spanning forest (Mehlhorn 1988).
func (s *searcher) adjacentRegions(cells []grid.Cell) [][2]int32 {
	owners := make([]int32, s.open.Spots()) // a cell's index plus one, once settled
	for i, cell := range cells {
		owners[s.spot(cell)] = int32(i + 1)
		s.plain.seed(s.spot(cell), 0)
	}
	var pairs [][2]int32
	var recent [1 << 10][2]int32
	for spot, c, ok := s.plain.next(); ok; spot, c, ok = s.plain.next() {
		if c > 0 {
			owners[spot] = owners[spot+s.offsets[lowest(s.plain.arrivals(spot))]]
		}
		for exits := s.exitsAt(spot, false); exits != 0; exits &= exits - 1 {
			own, other := owners[spot], owners[spot+s.offsets[lowest(exits)]]
			if other == 0 || other == own {
				continue
			}
			pair := [2]int32{min(own, other) - 1, max(own, other) - 1}
			if slot := &recent[uint32(pair[0]*31+pair[1])%uint32(len(recent))]; *slot != pair {
				*slot = pair
				pairs = append(pairs, pair)
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return slices.Clone(slices.Compact(pairs))
}
