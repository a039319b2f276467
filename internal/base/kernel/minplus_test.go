package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func drawLanes[T Lane](random *rand.Rand, count int) []T {
	m, infinite := make([]T, count), Infinite[T]()
	for i := range m {
		m[i] = oracle.Pick(random, infinite, T(random.IntN(9)), T(random.Uint64N(uint64(infinite))))
	}
	return m
}

func minPlusMatchesItsTwin[T Lane](t *testing.T) {
	oracle.Trials(t, 100, func(random *rand.Rand) {
		const stride, height = 150, 40
		rows, columns, depth := 1+random.IntN(12), 1+random.IntN(70), 1+random.IntN(9)
		got := drawLanes[T](random, stride*height)
		want, width := slices.Clone(got), TileColumns[T]()
		MinPlus(got, stride, 1, 120, 20*stride, rows, columns, depth)
		minPlusPlain(want, stride, 1, 120, 20*stride, (rows+3)/4*4, (columns+width-1)/width*width, depth)
		from, starts := drawLanes[T](random, stride*height), random.Perm(height - 1)[:rows]
		for i := range starts {
			starts[i] = starts[i]*stride + random.IntN(9)
		}
		MinInto(got, starts, from, stride, columns)
		minIntoPlain(want, starts, from, stride, columns)
		if !slices.Equal(got, want) {
			t.Errorf("%d rows, %d columns and a depth of %d differ", rows, columns, depth)
		}
	})
}

func TestMinPlusMatchesItsTwin(t *testing.T) {
	t.Run("16", minPlusMatchesItsTwin[uint16])
	t.Run("32", minPlusMatchesItsTwin[uint32])
	t.Run("64", minPlusMatchesItsTwin[uint64])
}
