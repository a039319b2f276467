package kernel

// Sizes of a [Wave].
const (
	WaveSide    = 32
	WaveLanes   = 8
	WaveTargets = 16
)

// WaveTarget is a cell to time: its row, counted from 1, and its column as one set bit.
type WaveTarget struct{ Row, Bit uint32 }

// Wave runs eight four-move breadth-first searches at once on a small board, a row to a word.
type Wave struct {
	// Reached holds each search's cells by row, between two empty rows. Set the sources before Spread.
	Reached [WaveSide + 2][WaveLanes]uint32
	// Steps is, by target and search, the distance of each target that was reached.
	Steps [WaveTargets][WaveLanes]uint32
}

// Spread grows every search until all have reached all targets or none can grow.
// It needs from 1 to WaveSide rows and from 1 to WaveTargets targets.
func (w *Wave) Spread(open []uint32, targets []WaveTarget) {
	clear(w.Steps[:len(targets)])
	spread(open, targets, &w.Reached, &w.Steps)
}

func spreadPlain(
	open []uint32, targets []WaveTarget, reached *[WaveSide + 2][WaveLanes]uint32, steps *[WaveTargets][WaveLanes]uint32,
) {
	for lane := range WaveLanes {
		for {
			var missing, grown, above uint32
			for i, target := range targets {
				if reached[target.Row][lane]&target.Bit == 0 {
					steps[i][lane]++
					missing++
				}
			}
			if missing == 0 {
				break
			}
			for y, floor := range open {
				row := reached[y+1][lane]
				next := (row | row<<1 | row>>1 | above | reached[y+2][lane]) & floor
				reached[y+1][lane], above = next, row
				grown |= next ^ row
			}
			if grown == 0 {
				break
			}
		}
	}
}
