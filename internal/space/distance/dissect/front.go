package dissect

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
)

// front is a dense matrix of costs on a worker's stack. Its rows are the sources and then the cells, and its
// columns the targets and then the cells. The cells that are yet to be eliminated come last.
type front[T kernel.Lane] struct {
	worker           *worker[T]
	at, stride       int
	sources, targets []int32
	cells            []bitmap.Spot
}

func (f *front[T]) rows() int    { return len(f.sources) + len(f.cells) }
func (f *front[T]) columns() int { return len(f.targets) + len(f.cells) }

// assemble puts together the fronts of a box's halves, the terminals that are in neither, and all steps to or from
// the cells past the kept ones. So each step goes into the front that eliminates the first of its two cells.
func (w *worker[T]) assemble(f *front[T], halves []front[T], terminals []terminal, kept int) {
	for slot, spot := range f.cells {
		w.cellSlots[spot] = uint16(slot)
	}
	for i := range halves {
		for _, number := range halves[i].sources {
			f.sources = w.listed(f.sources, number)
		}
		for _, number := range halves[i].targets {
			f.targets = w.listed(f.targets, number)
		}
	}
	for _, t := range terminals {
		if int(t.number) < w.targets {
			f.targets = w.listed(f.targets, t.number)
		} else {
			f.sources = w.listed(f.sources, t.number)
		}
	}
	w.allocate(f)
	m := w.stack[f.at:]
	for _, t := range terminals {
		slot, cell := int(w.terminalSlots[t.number]), int(w.cellSlots[w.Open.Spot(int(t.corner[0]), int(t.corner[1]))])
		if int(t.number) < w.targets {
			m[(len(f.sources)+cell)*f.stride+slot] = 0
		} else {
			m[slot*f.stride+len(f.targets)+cell] = 0
		}
	}
	w.addSteps(f, kept)
	for i := range halves {
		w.addHalf(f, &halves[i])
	}
}

// listed adds a terminal's number to a list, unless it is there. One with several spots may come from both halves.
func (w *worker[T]) listed(list []int32, number int32) []int32 {
	if slot := int(w.terminalSlots[number]); slot < len(list) && list[slot] == number {
		return list
	}
	w.terminalSlots[number] = int32(len(list))
	return append(list, number)
}

// allocate gives a front whole tiles of infinite entries on top of the stack.
func (w *worker[T]) allocate(f *front[T]) {
	width := kernel.TileColumns[T]()
	tiles := (f.columns() + width - 1) / width
	if tiles > 8 {
		tiles |= 1 // so that the rows fall in different sets of the cache
	}
	f.at, f.stride = w.top, tiles*width
	w.top += (f.rows() + kernel.TileRows - 1) / kernel.TileRows * kernel.TileRows * f.stride
	if need := w.top + width; need > len(w.stack) {
		grown := make([]T, need+need/4)
		copy(grown, w.stack[:f.at])
		w.stack = grown
	}
	kernel.FillInfinite(w.stack[f.at:w.top])
}

func (w *worker[T]) addSteps(f *front[T], kept int) {
	m := w.stack[f.at+len(f.sources)*f.stride+len(f.targets):]
	price := func(spot bitmap.Spot) cost.Cost {
		if w.Prices == nil {
			return 1
		}
		return cost.Cost(w.Prices[spot])
	}
	for own := kept; own < len(f.cells); own++ {
		spot := f.cells[own]
		out, in, entering := w.Exits(spot, false), w.Exits(spot, true), price(spot)
		for rest := out | in; rest != 0; rest &= rest - 1 {
			d := bits.TrailingZeros8(rest) & 7
			other, listed := w.slotOf(f.cells, spot+w.Offsets[d])
			if !listed {
				continue
			}
			if out>>d&1 != 0 {
				m[own*f.stride+other] = T(w.Lengths[d] * price(spot+w.Offsets[d]))
			}
			if in>>d&1 != 0 {
				m[other*f.stride+own] = T(w.Lengths[d] * entering)
			}
		}
	}
}

// columnRun is some neighbouring columns of a half's front, which stay neighbours in the whole box's.
type columnRun struct{ from, to, count int }

// addHalf lowers a front's entries to those of a half's.
func (w *worker[T]) addHalf(f, half *front[T]) {
	const rowsAtOnce = 32
	starts, runs := w.rowStarts[:0], w.columnRuns[:0]
	addColumn := func(from, to int) {
		if last := len(runs) - 1; last >= 0 && runs[last].to+runs[last].count == to {
			runs[last].count++
		} else {
			runs = append(runs, columnRun{from, to, 1})
		}
	}
	for _, number := range half.sources {
		starts = append(starts, f.at+int(w.terminalSlots[number])*f.stride)
	}
	for i, number := range half.targets {
		addColumn(i, int(w.terminalSlots[number]))
	}
	for i, spot := range half.cells {
		slot := int(w.cellSlots[spot])
		starts = append(starts, f.at+(len(f.sources)+slot)*f.stride)
		addColumn(len(half.targets)+i, len(f.targets)+slot)
	}
	for first := 0; first < len(starts); first += rowsAtOnce {
		some, from := starts[first:min(len(starts), first+rowsAtOnce)], half.at+first*half.stride
		for _, run := range runs {
			kernel.MinInto(w.stack[run.to:], some, half.worker.stack[from+run.from:], half.stride, run.count)
		}
	}
	w.rowStarts, w.columnRuns = starts, runs
	half.worker = nil // another goroutine's stack can go now
}

// compact moves a finished front down to an index of the stack, over all that it was made from.
func (w *worker[T]) compact(f *front[T], base int) {
	columns, width := f.columns(), kernel.TileColumns[T]()
	for row := range f.rows() {
		copy(w.stack[base+row*columns:][:columns], w.stack[f.at+row*f.stride:])
	}
	f.at, f.stride = base, columns
	w.top = base + (f.rows()*columns+width-1)/width*width
}

// copyTo is for the front of the whole map. A source or a target with no spot is not in it.
func (f *front[T]) copyTo(m *cost.Matrix) {
	if len(f.sources) < m.Rows || len(f.targets) < m.Columns {
		for i := range m.Rows * m.Columns {
			m.Values[i] = cost.None
		}
	}
	for i, source := range f.sources {
		row := m.Row(int(source) - m.Columns)
		for j, entry := range f.worker.stack[f.at+i*f.stride:][:len(f.targets)] {
			c := cost.Cost(entry)
			if entry == kernel.Infinite[T]() {
				c = cost.None
			}
			row[f.targets[j]] = c
		}
	}
}
