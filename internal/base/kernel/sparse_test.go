package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestEliminateMatchesItsTwin(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		chosen, operations := make([]Pair, 1+random.IntN(20)), make([]Operation, random.IntN(40))
		for i := range chosen {
			chosen[i] = Pair{random.NormFloat64(), random.NormFloat64()}
		}
		for k := range operations {
			size := int32(len(chosen))
			operations[k] = Operation{random.Int32N(size), random.Int32N(size), random.NormFloat64()}
		}
		plain, transposed := slices.Clone(chosen), random.IntN(2) == 0
		if transposed {
			EliminateTransposed(chosen, operations)
		} else {
			Eliminate(chosen, operations)
		}
		if eliminatePlain(plain, operations, transposed); !slices.Equal(chosen, plain) {
			t.Fatalf("%v, not %v", chosen, plain)
		}
	})
}

func TestMarkLargeComparesSizes(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		values, limit := make([]float64, oracle.Pick(random, 64, random.IntN(64))), oracle.Pick(random, 0, 1e-13, 1)
		var want uint64
		for i := range values {
			size := oracle.Pick(random, 0, limit, math.Nextafter(limit, 2), 2*random.Float64(), math.Inf(1), math.NaN())
			if values[i] = math.Copysign(size, random.NormFloat64()); size > limit || math.IsNaN(size) {
				want |= 1 << i
			}
		}
		if got := MarkLarge(values, limit); got != want {
			t.Fatalf("%064b, not %064b", got, want)
		}
	})
}
