package lp

import (
	"math"
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/kernel"
)

// tiny is the size below which a computed entry counts as zero.
const tiny = 1e-13

// factors holds the basis as L·R·U·D, with unit triangles and a diagonal. Each pivot replaces a column of U, and adds
// a row to R that makes U a triangle again (Forrest and Tomlin 1972). The basis is ordered so that each column sits
// at its pivot row, so solves need no permutation.
//
// About half of a solve's result is not zero, in no pattern. So each triangle is one flat list that is run without
// a branch, which is quicker than passing over the zeros.
type factors struct {
	// lower solves with L, and upper with the transpose of U.
	lower, upper    operations
	inverseDiagonal []float64
	// Update k has the entries of R from ends[k] up to ends[k+1], in the row at places[k].
	places, ends []int32
	entries      []Entry
	// latest is, by place, the last operation of upper that goes to it and the last that comes from it. earlier leads
	// on from there, by operation. The lists end with -1.
	latest, earlier []links
	// firstSize is the size after the last factoring.
	firstSize int
	// due is scratch: a bit for each operation of upper, all clear between solves.
	due []uint64
}

type links struct{ to, from int32 }

type (
	operation  = kernel.Operation
	operations = []operation
	pair       = kernel.Pair
)

// schedule copies operations into a list so that neighbours seldom wait for each other. Any two that share an entry
// keep their order. ready, one for each entry, and turns, one more than the operations, are scratch.
func schedule(list, from operations, ready, turns []int32) operations {
	clear(turns)
	each := func(visit func(o operation, turn int32)) {
		clear(ready)
		for _, o := range from {
			turn := max(ready[o.To], ready[o.From])
			ready[o.To], ready[o.From] = turn+1, turn+1
			visit(o, turn)
		}
	}
	each(func(_ operation, turn int32) { turns[turn+1]++ })
	for turn := range from {
		turns[turn+1] += turns[turn]
	}
	list = resized(list, len(from))
	each(func(o operation, turn int32) {
		list[turns[turn]] = o
		turns[turn]++
	})
	return list
}

// begin follows a factoring.
func (f *factors) begin() {
	f.places, f.ends, f.entries = f.places[:0], append(f.ends[:0], 0), f.entries[:0]
	f.latest, f.earlier = resized(f.latest, len(f.inverseDiagonal)), f.earlier[:0]
	for place := range f.latest {
		f.latest[place] = links{-1, -1}
	}
	f.link()
	f.firstSize = f.size()
}

// link enters the new operations of upper in their places' lists.
func (f *factors) link() {
	for _, o := range f.upper[len(f.earlier):] {
		k := int32(len(f.earlier))
		f.earlier = append(f.earlier, links{f.latest[o.To].to, f.latest[o.From].from})
		f.latest[o.To].to, f.latest[o.From].from = k, k
	}
}

// solve replaces each of two vectors x with the solution of B·result = x. It returns in spike the first as it is
// before U.
func (f *factors) solve(x []pair, spike []Entry) []Entry {
	x = x[:len(f.inverseDiagonal)] // the kernels check no index
	kernel.Eliminate(x, f.lower)
	for k, place := range f.places {
		first, second := x[place][0], x[place][1]
		for _, e := range f.entries[f.ends[k]:f.ends[k+1]] {
			from := &x[e.Index]
			first, second = first+e.Value*from[0], second+e.Value*from[1]
		}
		x[place] = pair{first, second}
	}
	spike = spike[:0]
	for i := range x {
		if notTiny(x[i][0]) == 1 {
			spike = append(spike, Entry{int32(i), x[i][0]})
		}
	}
	kernel.EliminateTransposed(x, f.upper)
	for i, inverse := range f.inverseDiagonal {
		x[i][0] *= inverse
		x[i][1] *= inverse
	}
	return spike
}

// solveTransposed replaces x with the solution of result·B = x.
func (f *factors) solveTransposed(x []float64) {
	x = x[:len(f.inverseDiagonal)]
	for i, inverse := range f.inverseDiagonal {
		x[i] *= inverse
	}
	for _, o := range f.upper {
		x[o.To] -= o.Multiple * x[o.From]
	}
	f.finishTransposed(x)
}

// invertRow sets x to a row of the inverse. It returns in row the vector as it is after U. So far that is nearly all
// zeros, so it runs only the operations that its entries lead to.
func (f *factors) invertRow(place int, x []float64, row []Entry) []Entry {
	f.due = resized(f.due, len(f.upper)/64+1)
	due, earlier := f.due, f.earlier
	reach := func(place int32) {
		row = append(row, Entry{Index: place})
		for k := f.latest[place].from; k >= 0; k = earlier[k].from {
			due[k>>6] |= 1 << (k & 63)
		}
	}
	clear(x)
	x[place], row = f.inverseDiagonal[place], row[:0]
	reach(int32(place))
	for word := range due {
		for due[word] != 0 {
			o := f.upper[64*word+bits.TrailingZeros64(due[word])]
			due[word] &= due[word] - 1
			if change := o.Multiple * x[o.From]; notTiny(change) == 1 {
				if x[o.To] == 0 {
					reach(o.To)
				}
				// An entry that is reached never returns to zero, so it is listed once.
				x[o.To] = x[o.To] - change + 0x1p-200
			}
		}
	}
	count := 0
	for _, e := range row {
		row[count] = Entry{e.Index, x[e.Index]}
		count += notTiny(x[e.Index])
	}
	f.finishTransposed(x)
	return row[:count]
}

// finishTransposed solves with R and L.
func (f *factors) finishTransposed(x []float64) {
	for k := len(f.places) - 1; k >= 0; k-- {
		if from := x[f.places[k]]; from != 0 {
			for _, e := range f.entries[f.ends[k]:f.ends[k+1]] {
				x[e.Index] += e.Value * from
			}
		}
	}
	lower := f.lower
	for k := len(lower) - 1; k >= 0; k-- {
		o := lower[k]
		x[o.From] -= o.Multiple * x[o.To]
	}
}

// notTiny is 1 or 0, without a branch.
func notTiny(value float64) int {
	return int((math.Float64bits(tiny) - math.Float64bits(value)&^(1<<63)) >> 63)
}

func nonzeros(entries []Entry, x []float64) []Entry {
	entries, count := resized(entries, len(x)), 0
	for first := 0; first < len(x); first += 64 {
		for marks := kernel.MarkLarge(x[first:min(first+64, len(x))], tiny); marks != 0; marks &= marks - 1 {
			i := first + bits.TrailingZeros64(marks)
			entries[count] = Entry{int32(i), x[i]}
			count++
		}
	}
	return entries[:count]
}

// replace puts a new column at a place. It needs the pivot, the row that invertRow returned for that
// place, and the spike that solve returned for the column.
func (f *factors) replace(place int32, pivot float64, row, spike []Entry) {
	diagonal := 1 / f.inverseDiagonal[place]
	for _, e := range row {
		if e.Index != place {
			f.entries = append(f.entries, Entry{e.Index, e.Value * diagonal})
		}
	}
	f.places, f.ends = append(f.places, place), append(f.ends, int32(len(f.entries)))
	for k := f.latest[place].to; k >= 0; k = f.earlier[k].to {
		f.upper[k].Multiple = 0
	}
	for k := f.latest[place].from; k >= 0; k = f.earlier[k].from {
		f.upper[k].Multiple = 0
	}
	f.latest[place], f.inverseDiagonal[place] = links{-1, -1}, 1/(diagonal*pivot)
	for _, e := range spike {
		if e.Index != place {
			f.upper = append(f.upper, operation{To: place, From: e.Index, Multiple: e.Value * f.inverseDiagonal[place]})
		}
	}
	f.link()
}

func (f *factors) copyFrom(o *factors) {
	f.lower, f.upper = append(f.lower[:0], o.lower...), append(f.upper[:0], o.upper...)
	f.inverseDiagonal = append(f.inverseDiagonal[:0], o.inverseDiagonal...)
	f.places, f.ends = append(f.places[:0], o.places...), append(f.ends[:0], o.ends...)
	f.entries, f.firstSize = append(f.entries[:0], o.entries...), o.firstSize
	f.latest, f.earlier = append(f.latest[:0], o.latest...), append(f.earlier[:0], o.earlier...)
}

// updates counts the pivots since the last factoring.
func (f *factors) updates() int { return len(f.places) }

func (f *factors) size() int {
	return len(f.lower) + len(f.entries) + len(f.upper) + len(f.inverseDiagonal)
}

// resized returns a slice of the given length, reusing memory and keeping whatever it held.
func resized[T any](items []T, length int) []T {
	if length <= cap(items) {
		return items[:length]
	}
	return append(items[:cap(items)], make([]T, length-cap(items))...)
}
