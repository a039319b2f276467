package contest

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// smallRoom is a Cleaning Robot case that the vector kernels take whole.
type smallRoom struct {
	rows          [distance.BoardSide]uint32
	cells         [1 + subset.SmallStops]grid.Cell
	height, count int
	answer        int
}

// kernels is one goroutine's memory for small cases.
type kernels struct {
	board   distance.Board
	values  [distance.BoardCells * distance.BoardCells]cost.Cost
	subsets subset.Small
	table   []kernel.StackedRow
	first   kernel.StackedRow
	costs   [kernel.StackedStops]kernel.StackedRow
}

// solve answers up to kernel.StackedLanes cases. Those with little dirt and short routes are ordered all at once.
func (k *kernels) solve(rooms []smallRoom) {
	stacked, mostDirt := make([]*smallRoom, 0, kernel.StackedLanes), 0
	for i := range rooms {
		r := &rooms[i]
		switch m, connected := k.matrix(r); {
		case !connected:
			r.answer = -1
		case r.count == 1:
			r.answer = 0
		case r.count-1 > kernel.StackedStops:
			r.answer = k.orderAlone(&m)
		default:
			k.stack(&m, len(stacked))
			stacked, mostDirt = append(stacked, r), max(mostDirt, r.count-1)
		}
	}
	if len(stacked) == 0 {
		return
	}
	if len(k.table) < 1<<mostDirt {
		k.table = make([]kernel.StackedRow, 1<<mostDirt)
	}
	k.table[0] = k.first
	kernel.FillStacked(k.table[:1<<mostDirt], &k.costs)
	for lane, r := range stacked {
		r.answer = math.MaxUint8
		for last, all := 0, 1<<(r.count-1)-1; last < r.count-1; last++ {
			r.answer = min(r.answer, int(k.table[all^1<<last][last][lane]))
		}
		if r.answer == math.MaxUint8 {
			m, _ := k.matrix(r)
			r.answer = k.orderAlone(&m)
		}
	}
}

// matrix is valid until the next call.
func (k *kernels) matrix(r *smallRoom) (m cost.Matrix, connected bool) {
	m = cost.Matrix{Rows: r.count, Columns: r.count, Values: k.values[:]}
	k.board.Matrix(&m, r.rows[:r.height], r.cells[:r.count])
	return m, !slices.Contains(m.Row(0), cost.None)
}

// stack leaves the lane's other entries stale. They reach no set of this case's dirt.
func (k *kernels) stack(m *cost.Matrix, lane int) {
	to := &k.first
	for from := range m.Rows {
		if from > 0 {
			to = &k.costs[from-1]
		}
		for dirt, moves := range m.Row(from)[1:] {
			to[dirt][lane] = uint8(min(moves, math.MaxUint8))
		}
	}
}

func (k *kernels) orderAlone(m *cost.Matrix) int {
	var dirt [subset.SmallStops]int32
	for i := range dirt {
		dirt[i] = int32(i + 1)
	}
	// The sum fits: no leg is longer than the board's 1024 cells.
	moves, _ := k.subsets.Cost(m, 0, subset.Open, dirt[:m.Rows-1])
	return int(moves)
}
