package distance

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
)

// The largest map, and the most cells, that a [Board] takes.
const (
	BoardSide  = kernel.WaveSide
	BoardCells = kernel.WaveLanes
)

// Board finds all four-move distances among a few cells of a small map. It can be reused, and allocates nothing.
type Board struct{ wave kernel.Wave }

// Matrix fills a square matrix of zeros or stale values. Bit x of rows[y] is set where the cell is open.
func (b *Board) Matrix(m *cost.Matrix, rows []uint32, cells []grid.Cell) {
	if len(cells) == 0 {
		return
	}
	var small [BoardCells]kernel.WaveCell
	for i, cell := range cells {
		small[i] = kernel.WaveCell{X: uint8(cell.X), Y: uint8(cell.Y)}
	}
	b.wave.Spread(rows, small[:len(cells)])
	for to := range cells {
		for from := range to + 1 {
			c := cost.None
			if steps, reached := b.wave.Steps(from, to); reached {
				c = cost.Cost(steps)
			}
			m.Set(from, to, c)
			m.Set(to, from, c)
		}
	}
}

func (e *Engine) fitsBoard(cells int) bool {
	return e.uniform() && !e.diagonals && cells <= BoardCells && e.open.Width <= BoardSide && e.open.Height <= BoardSide
}

func (s *searcher) boardMatrix(m *cost.Matrix, cells []grid.Cell) {
	if s.board == nil {
		s.board = new(Board)
	}
	var rows [BoardSide]uint32
	for y := range s.open.Height {
		rows[y] = uint32(s.open.Window(s.open.Spot(0, y)))
	}
	s.board.Matrix(m, rows[:s.open.Height], cells)
}
