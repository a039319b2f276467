package buckets

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
)

func TestItemsComeOutOfTheLowestBucket(t *testing.T) {
	var q Queue[cost.Cost]
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		shift, reach := uint(random.IntN(4)), []int64{3, 5000, 1 << 30}[random.IntN(3)]
		q.Reset(shift)
		var left []cost.Cost
		for range 200 {
			if random.IntN(2) == 0 {
				left = append(left, q.Floor()+cost.Cost(random.Int64N(reach)))
				q.Push(left[len(left)-1], left[len(left)-1])
				continue
			}
			key, ok := q.Pop()
			if ok != (len(left) > 0) || ok && (key>>shift != slices.Min(left)>>shift || q.Floor() != key>>shift<<shift) {
				t.Fatalf("popped %d, %v above the floor %d from %v", key, ok, q.Floor(), left)
			}
			if i := slices.Index(left, key); ok {
				left = slices.Delete(left, i, i+1)
			}
		}
	}
}
