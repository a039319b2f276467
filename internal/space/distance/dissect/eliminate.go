package dissect

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/parallel"
)

// eliminate lets paths pass through a front's cells past the kept ones, a block at a time from the last, after which
// the block's rows and columns are done with. The kernel runs over into them and into the padding, which does no harm:
// it only ever lowers an entry to the cost of some path.
func (w *worker[T]) eliminate(f *front[T], kept, area, threads int) {
	m, stride, width := w.stack, f.stride, kernel.TileColumns[T]()
	// The widest lane holds any cost, and any lane holds those of a box that is small enough.
	watched := safeLimit[T]() < cost.Limit && float64(area+1)*float64(w.Dearest) >= float64(safeLimit[T]())
	for cells := len(f.cells); cells > kept; {
		block := min(cells-kept, w.limits.PivotsAtOnce)
		cells -= block
		rows, columns := len(f.sources)+cells, len(f.targets)+cells
		pivotRows := f.at + rows*stride
		// Rows that run over must stay within the front, so the block is widened upwards to whole tiles.
		above := min(rows, -block&(kernel.TileRows-1))
		upper, left := pivotRows-above*stride, max(0, columns+block-(block+width-1)&-width)
		for k := range block { // Floyd and Warshall, within the block
			kernel.MinPlus(m, stride, upper+left, upper+columns+k, pivotRows+k*stride+left, above+block, columns+block-left, 1)
		}
		kernel.MinPlus(m, stride, upper, upper+columns, pivotRows, above+block, left, block)
		if watched && (nearInfinite(m[pivotRows:], stride, block, columns+block) ||
			nearInfinite(m[f.at+columns:], stride, rows, block)) {
			w.failed.Store(true)
		}
		if !w.poll(rows * columns * block) {
			return
		}
		w.update(f, rows, columns, block, threads)
	}
}

// update lowers a front's first rows and columns by the paths through the block that follows them.
func (w *worker[T]) update(f *front[T], rows, columns, block, threads int) {
	const bandRows = 16 * kernel.TileRows
	done := 0
	if threads > 1 && rows*columns >= w.limits.LeastShared*16 {
		done = rows / bandRows * bandRows
		w.updateBands(f, rows, columns, block, bandRows, threads)
	}
	w.updateRows(f, done, rows, rows, columns, block)
}

func (w *worker[T]) updateBands(f *front[T], rows, columns, block, bandRows, threads int) {
	_ = parallel.Each(context.Background(), threads, rows/bandRows, func(_, band int) { // that context never ends
		w.updateRows(f, band*bandRows, (band+1)*bandRows, rows, columns, block)
	})
}

// updateRows goes strip by strip, so that the block's rows stay in the nearest cache.
func (w *worker[T]) updateRows(f *front[T], first, end, rows, columns, block int) {
	strip, top := 12*kernel.TileColumns[T](), f.at+first*f.stride
	for left := 0; left < columns; left += strip {
		kernel.MinPlus(w.stack, f.stride, top+left, top+columns, f.at+rows*f.stride+left,
			end-first, min(strip, columns-left), block)
	}
}

// nearInfinite reports whether some entry of a block is finite, but may give an infinite sum. If a shortest path
// has been lost to such a sum, a part of it shows as one of these entries.
func nearInfinite[T kernel.Lane](m []T, stride, rows, columns int) bool {
	var seen T
	for row := range rows {
		for _, entry := range m[row*stride:][:columns] {
			seen |= entry + 1
		}
	}
	return seen&T(safeLimit[T]()) != 0
}
