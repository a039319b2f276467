package distance

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/bitmap"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/parallel"
)

// neighbourhood is what searches of bounded reach tell about some distinct cells.
type neighbourhood struct {
	cells    []grid.Cell
	near     [][]cost.Arc
	adjacent [][2]int32
}

func (n *neighbourhood) Len() int              { return len(n.cells) }
func (n *neighbourhood) Near(a int) []cost.Arc { return n.near[a] }
func (n *neighbourhood) Spanning() [][2]int32  { return n.adjacent }

// neighbourhood searches from each cell until it has met a few others. Each spot is passed
// by about that many searches, however many cells there are.
func (e *Engine) neighbourhood(ctx context.Context, cells []grid.Cell, threads int) (*neighbourhood, error) {
	n := &neighbourhood{cells: cells, near: make([][]cost.Arc, len(cells))}
	wanted, indexAt := e.open.Blank(), make(map[bitmap.Spot]int32, len(cells))
	for i, cell := range cells {
		wanted.Set(e.spot(cell))
		indexAt[e.spot(cell)] = int32(i)
	}
	return n, parallel.Each(ctx, workers(threads, e.plainBytes()), len(cells)+1, func(_, task int) {
		s := e.borrow()
		defer s.release()
		s.plain.begin(ctx, false)
		if task == 0 {
			n.adjacent = s.adjacentRegions(cells)
			return
		}
		source, near := e.spot(cells[task-1]), make([]cost.Arc, 0, min(cost.NearCount, len(cells)-1))
		for s.plain.seed(source, 0); len(near) < cap(near); {
			spot, c, ok := s.plain.next()
			if !ok {
				break
			}
			if spot != source && wanted.Has(spot) {
				near = append(near, cost.Arc{To: indexAt[spot], Cost: c})
			}
		}
		n.near[task-1] = near
	})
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
			owners[spot] = owners[spot+s.offsets[bits.TrailingZeros8(s.plain.arrivals(spot))]]
		}
		for exits := s.exitsAt(spot, false); exits != 0; exits &= exits - 1 {
			own, other := owners[spot], owners[spot+s.offsets[bits.TrailingZeros8(exits)]]
			if other == 0 || other == own {
				continue
			}
			pair := [2]int32{min(own, other) - 1, max(own, other) - 1}
			if slot := &recent[uint32(pair[0]*31+pair[1])%uint32(len(recent))]; *slot != pair {
				*slot, pairs = pair, append(pairs, pair)
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return slices.Clone(slices.Compact(pairs))
}
