package kernel

import "math"

// Pair holds two vectors' entries side by side, so that one pass solves for both.
type Pair [2]float64

// Operation subtracts a multiple of one entry of a vector from another.
type Operation struct {
	To, From int32
	Multiple float64
}

// Eliminate carries out the operations in turn. Their indexes must lie within x.
func Eliminate(x []Pair, operations []Operation) { eliminate(x, operations, false) }

// EliminateTransposed carries them out from the last to the first, with To and From exchanged.
func EliminateTransposed(x []Pair, operations []Operation) { eliminate(x, operations, true) }

func eliminatePlain(x []Pair, operations []Operation, transposed bool) {
	for k, o := range operations {
		if transposed {
			o = operations[len(operations)-1-k]
			o.To, o.From = o.From, o.To
		}
		to, from := &x[o.To], &x[o.From]
		// The conversions forbid fused operations, which the vector twins do not use.
		to[0], to[1] = to[0]-float64(o.Multiple*from[0]), to[1]-float64(o.Multiple*from[1])
	}
}

// MarkLarge returns a bit for each of up to 64 values, set if it is further from 0 than a limit or is not a number.
// The limit is not below 0.
func MarkLarge(values []float64, limit float64) uint64 {
	return markLarge(values, math.Float64bits(limit))
}

func markLargePlain(values []float64, limit uint64) (marks uint64) {
	for i, value := range values {
		marks |= (limit - math.Float64bits(value)&^(1<<63)) >> 63 << (i & 63)
	}
	return marks
}
