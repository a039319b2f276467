package distance

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
)

// The largest map, and the most cells, that a [Board] takes.
const (
	BoardSide  = kernel.WaveSide
	BoardCells = kernel.WaveTargets
)

// Board finds all four-move distances among a few cells of a small map. It can be reused, and allocates nothing.
type Board struct{ wave kernel.Wave }

// Matrix fills a square matrix of zeros or stale values. Bit x of rows[y] is set where the cell is open.
func (b *Board) Matrix(m *cost.Matrix, rows []uint32, cells []grid.Cell) {
	var targets [BoardCells]kernel.WaveTarget
	for i, cell := range cells {
		targets[i] = kernel.WaveTarget{Row: uint32(cell.Y + 1), Bit: 1 << cell.X}
		m.Set(i, i, 0)
	}
	// Distances are symmetric, so a source needs only the cells before it.
	for end := len(cells); end > 1; end -= kernel.WaveLanes {
		source := func(lane int) int { return max(1, end-1-lane) }
		clear(b.wave.Reached[:len(rows)+2])
		for lane := range kernel.WaveLanes {
			b.wave.Reached[targets[source(lane)].Row][lane] = targets[source(lane)].Bit
		}
		b.wave.Spread(rows, targets[:end-1])
		for lane := range min(kernel.WaveLanes, end-1) {
			for i, target := range targets[:source(lane)] {
				c := cost.Cost(b.wave.Steps[i][lane])
				if b.wave.Reached[target.Row][lane]&target.Bit == 0 {
					c = cost.None
				}
				m.Set(source(lane), i, c)
				m.Set(i, source(lane), c)
			}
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
