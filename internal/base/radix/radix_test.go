package radix

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/minheap"
)

func TestSortedMatchesAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		items, shift := make([]minheap.Item, random.IntN(1<<random.IntN(13))), random.IntN(64)
		for i := range items {
			items[i] = minheap.Item{Key: int64(random.Uint64()) >> shift, Value: int32(i)}
		}
		want := slices.Clone(items)
		slices.SortStableFunc(want, func(a, b minheap.Item) int { return cmp.Compare(a.Key, b.Key) })
		if !slices.Equal(Sorted(items), want) {
			t.Fatalf("%d keys of %d bits are out of order", len(want), 64-shift)
		}
	}
}
