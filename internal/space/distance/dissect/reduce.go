package dissect

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// run is what the workers on one matrix share.
type run struct {
	*Ground
	plan
	ctx     context.Context
	limits  *threshold.Dissection
	targets int
	// failed is set once ctx has ended or a cost may not fit the lane. No front means anything after that.
	failed atomic.Bool
}

// worker reduces boxes on one goroutine.
type worker[T kernel.Lane] struct {
	*run
	// stack holds the fronts, up to top.
	stack []T
	top   int
	// halves is by depth.
	halves []*[2]front[T]
	// cellSlots, by spot, and terminalSlots, by number, index the lists of the front in hand. Other entries are stale.
	cellSlots     []uint16
	terminalSlots []int32
	rowStarts     []int
	columnRuns    []columnRun
	sincePoll     int
}

func newWorker[T kernel.Lane](r *run, entries int) *worker[T] {
	return &worker[T]{
		run: r, stack: make([]T, entries),
		cellSlots: make([]uint16, r.Open.Spots()), terminalSlots: make([]int32, r.targets+r.rows),
	}
}

// reduce sets a front to the costs of the paths through a box: from its sources and the cells around it, to its
// targets and those cells. The front lies on the stack, above all that was there before.
func (w *worker[T]) reduce(f *front[T], b box, terminals []terminal, depth, threads int) {
	f.worker, f.sources, f.targets, f.cells = w, f.sources[:0], f.targets[:0], w.around(f.cells[:0], b)
	// No shortest path leaves a box by the cell by which it came.
	if len(f.cells) < 2 && len(terminals) == 0 || w.failed.Load() {
		f.cells = f.cells[:0]
		return
	}
	base, pivots, halves := w.top, b, []front[T](nil)
	if b.area() > w.limits.MostInLeaf && max(b.side(0), b.side(1)) >= 3 {
		if depth == len(w.halves) {
			w.halves = append(w.halves, new([2]front[T]))
		}
		halves = w.halves[depth][:]
		pivots, terminals = w.reduceHalves(halves, b, terminals, depth, threads)
		if w.failed.Load() {
			return
		}
	}
	kept := len(f.cells)
	f.cells = w.within(f.cells, pivots)
	w.assemble(f, halves, terminals, kept)
	w.eliminate(f, kept, b.area(), threads)
	f.cells = f.cells[:kept]
	if w.top-base > w.limits.MostLoose {
		w.compact(f, base)
	}
}

// reduceHalves returns the line that is left of a box, and the terminals on it.
func (w *worker[T]) reduceHalves(
	fronts []front[T], b box, terminals []terminal, depth, threads int,
) (line box, on []terminal) {
	c := w.bestCut(b)
	halves, line := b.parts(c)
	inside, on := partition(terminals, c)
	if threads < 2 || b.area() < w.limits.LeastShared || depth >= w.forks {
		w.reduce(&fronts[0], halves[0], inside[0], depth+1, threads)
		w.reduce(&fronts[1], halves[1], inside[1], depth+1, threads)
		return line, on
	}
	w.fork(fronts, halves, inside, depth+1, threads)
	return line, on
}

func (w *worker[T]) fork(fronts []front[T], halves [2]box, inside [2][]terminal, depth, threads int) {
	var group sync.WaitGroup
	group.Go(func() {
		other := newWorker[T](w.run, w.entries>>depth)
		for range depth {
			other.halves = append(other.halves, nil)
		}
		other.reduce(&fronts[1], halves[1], inside[1], depth, threads/2)
	})
	w.reduce(&fronts[0], halves[0], inside[0], depth, threads-threads/2)
	group.Wait()
}

// poll counts some steps of elimination, and reports whether the run goes on.
func (w *worker[T]) poll(steps int) bool {
	const leastSteps = 1 << 14 // small fronts take longer than their steps say
	w.sincePoll += max(steps, leastSteps)
	if w.sincePoll > w.limits.StepsPerPoll {
		w.sincePoll = 0
		if w.ctx.Err() != nil {
			w.failed.Store(true)
		}
	}
	return !w.failed.Load()
}

// slotOf returns a cell's index in the list of the front in hand, and false if it is not there.
func (w *worker[T]) slotOf(cells []bitmap.Spot, spot bitmap.Spot) (int, bool) {
	slot := int(w.cellSlots[spot])
	return slot, slot < len(cells) && cells[slot] == spot
}
