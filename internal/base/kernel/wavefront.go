package kernel

// Sizes of a [Wave].
const (
	WaveSide  = 32
	WaveLanes = 16
)

// WaveCell is a cell of a small board.
type WaveCell struct{ X, Y uint8 }

func (c WaveCell) colour() uint8 { return (c.X + c.Y) & 1 }

// waveBit locates a cell among the half rows.
type waveBit struct{ half, bit uint16 }

// Wave runs sixteen four-move breadth-first searches at once on a small board. Coloured as for chess, each step
// changes colour. So a row is two halves of 16 bits, and a round is a step to colour 1 and then one to colour 0.
type Wave struct {
	// open[2y+colour] has bit x/2 for each open cell.
	open [2 * WaveSide]uint16
	// reached is the same for each search, between two empty rows.
	reached [2 * (WaveSide + 2)][WaveLanes]uint16
	// rounds counts, by cell and search, those before which the cell was not reached.
	rounds [WaveLanes][WaveLanes]uint16
	cells  [WaveLanes]waveBit
	colour [WaveLanes]uint8
}

// Spread searches from each of 1 to WaveLanes open cells. Bit x of rows[y] is set where the board is open.
func (w *Wave) Spread(rows []uint32, cells []WaveCell) {
	spread(w, w.seed(rows, cells), len(cells))
}

// seed returns the count of pairs of rows. Spare lanes repeat the last cell, so that they hold nothing up.
func (w *Wave) seed(rows []uint32, cells []WaveCell) (pairs int) {
	pairs = (len(rows) + 1) / 2
	w.open[4*pairs-2], w.open[4*pairs-1] = 0, 0
	for y, row := range rows {
		halves := (uint64(row) | uint64(row)<<31) & 0x5555555555555555
		halves = (halves | halves>>1) & 0x3333333333333333
		halves = (halves | halves>>2) & 0x0F0F0F0F0F0F0F0F
		halves = (halves | halves>>4) & 0x00FF00FF00FF00FF
		halves |= halves >> 8
		w.open[2*y+y&1], w.open[2*y+1-y&1] = uint16(halves), uint16(halves>>32)
	}
	clear(w.reached[:4*pairs+4])
	clear(w.rounds[:len(cells)])
	for lane := range WaveLanes {
		cell := cells[min(lane, len(cells)-1)]
		at := waveBit{half: uint16(2*(cell.Y+1) + cell.colour()), bit: 1 << (cell.X / 2 % 16)}
		w.cells[lane], w.colour[lane], w.reached[at.half][lane] = at, cell.colour(), at.bit
	}
	return pairs
}

// Steps is the distance between two of the cells given to Spread, by their indexes, if there is a path.
func (w *Wave) Steps(from, to int) (steps int, reached bool) {
	at := w.cells[to]
	return max(0, 2*int(w.rounds[to][from])-int(w.colour[from]+w.colour[to])), w.reached[at.half][from]&at.bit != 0
}

// spreadPlain runs rounds until every search has reached every cell, or none has grown in colour 0.
func spreadPlain(w *Wave, pairs, count int) {
	for grown := true; grown; {
		missing := false
		for i, at := range w.cells[:count] {
			for lane, reached := range w.reached[at.half][:count] {
				if reached&at.bit == 0 {
					w.rounds[i][lane]++
					missing = true
				}
			}
		}
		if !missing {
			return
		}
		w.step(1, pairs, count)
		grown = w.step(0, pairs, count)
	}
}

func (w *Wave) step(colour, pairs, count int) (grown bool) {
	var added uint16
	for y := range 2 * pairs {
		to, from := 2*y+2+colour, 2*y+3-colour
		open, right := w.open[to-2], uint(y+colour)&1
		above, below, old := &w.reached[from-2], &w.reached[from+2], &w.reached[to]
		for lane, beside := range w.reached[from][:count] {
			next := (beside | beside>>right<<(right^1) | above[lane] | below[lane]) & open
			added |= next &^ old[lane]
			old[lane] |= next
		}
	}
	return added != 0
}
