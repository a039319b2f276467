package lp

import "math"

// tiny is the size below which a computed entry counts as zero.
const tiny = 1e-13

// factors holds the basis as L·D·U and the product-form updates since. The basis is
// ordered so that each column sits at its pivot row, so solves need no permutation.
type factors struct {
	lower, lowerTransposed steps
	upper, upperTransposed steps
	inverseDiagonal        []float64
	updates                steps
	updatePivots           []float64
	elimination            elimination
}

// steps is a sequence of elementary operations: step k subtracts multiples of x[pivots[k]] from other entries.
type steps struct {
	pivots  []int32
	ends    []int32
	entries []Entry
}

func (s *steps) truncate(count int) {
	s.pivots, s.ends, s.entries = s.pivots[:count], s.ends[:count], s.entries[:s.begin(count)]
}

func (s *steps) begin(k int) int32 {
	if k == 0 {
		return 0
	}
	return s.ends[k-1]
}

// finish closes a step over the entries added since the last one.
func (s *steps) finish(pivot int32) {
	s.pivots = append(s.pivots, pivot)
	s.ends = append(s.ends, int32(len(s.entries)))
}

func (s *steps) finishUnlessEmpty(pivot int32) {
	if int32(len(s.entries)) > s.begin(len(s.ends)) {
		s.finish(pivot)
	}
}

func (s *steps) apply(x []float64) {
	var begin int32
	ends := s.ends[:len(s.pivots)]
	for k, pivot := range s.pivots {
		if v := x[pivot]; math.Abs(v) > tiny {
			for _, e := range s.entries[begin:ends[k]] {
				x[e.Index] -= e.Value * v
			}
		}
		begin = ends[k]
	}
}

// transpose sets s to the transpose of from, whose steps ran in the given order of pivots.
func (s *steps) transpose(from *steps, order, next []int32) {
	s.truncate(0)
	clear(next)
	for _, e := range from.entries {
		next[e.Index]++
	}
	var end int32
	for k := len(order) - 1; k >= 0; k-- {
		if count := next[order[k]]; count > 0 {
			next[order[k]] = end
			end += count
			s.pivots = append(s.pivots, order[k])
			s.ends = append(s.ends, end)
		}
	}
	s.entries = resized(s.entries, len(from.entries))
	for k, pivot := range from.pivots {
		for _, e := range from.entries[from.begin(k):from.ends[k]] {
			s.entries[next[e.Index]] = Entry{pivot, e.Value}
			next[e.Index]++
		}
	}
}

func (f *factors) scale(x []float64) {
	x = x[:len(f.inverseDiagonal)]
	for i, inverse := range f.inverseDiagonal {
		x[i] *= inverse
	}
}

// solve replaces x with the solution of B·result = x.
func (f *factors) solve(x []float64) {
	f.lower.apply(x)
	f.scale(x)
	f.upper.apply(x)
	var begin int32
	for k, pivot := range f.updates.pivots {
		if v := x[pivot]; math.Abs(v) > tiny {
			v /= f.updatePivots[k]
			x[pivot] = v
			for _, e := range f.updates.entries[begin:f.updates.ends[k]] {
				x[e.Index] -= e.Value * v
			}
		}
		begin = f.updates.ends[k]
	}
}

// solveTransposed replaces x with the solution of result·B = x.
func (f *factors) solveTransposed(x []float64) {
	for k := len(f.updates.pivots) - 1; k >= 0; k-- {
		entries := f.updates.entries[f.updates.begin(k):f.updates.ends[k]]
		even, odd := x[f.updates.pivots[k]], 0.0
		for ; len(entries) >= 2; entries = entries[2:] {
			even -= entries[0].Value * x[entries[0].Index]
			odd -= entries[1].Value * x[entries[1].Index]
		}
		if len(entries) > 0 {
			even -= entries[0].Value * x[entries[0].Index]
		}
		x[f.updates.pivots[k]] = (even + odd) / f.updatePivots[k]
	}
	f.upperTransposed.apply(x)
	f.scale(x)
	f.lowerTransposed.apply(x)
}

func (f *factors) dropUpdatesAfter(count int) {
	f.updates.truncate(count)
	f.updatePivots = f.updatePivots[:count]
}

func (f *factors) size() int {
	return len(f.lower.entries) + len(f.upper.entries) + len(f.inverseDiagonal)
}

// resized returns a slice of the given length, reusing memory and keeping whatever it held.
func resized[T any](items []T, length int) []T {
	if length <= cap(items) {
		return items[:length]
	}
	return append(items[:cap(items)], make([]T, length-cap(items))...)
}
