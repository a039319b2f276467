package anneal

import (
	"math"
	"math/bits"
)

// Random is Wang Yi's wyrand generator, whose calls are small enough to be inlined. Any value is a seed.
type Random uint64

// Uint64 implements rand.Source.
func (r *Random) Uint64() uint64 {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return high ^ low
}

// Below returns a number from 0 to n-1.
func (r *Random) Below(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float returns a number from 0 up to, but not including, 1.
func (r *Random) Float() float64 { return float64(int64(r.Uint64()>>11)) / (1 << 53) }

// Chance returns true with a probability. It decides blinks: drawing one only for a position that would be the
// best so far has the same effect as drawing one for each.
func (r *Random) Chance(probability float64) bool { return r.Float() < probability }

// Between returns a number from low to high whose logarithm is uniform.
func (r *Random) Between(low, high float64) float64 { return low * math.Pow(high/low, r.Float()) }

// Shuffle puts items in a random order.
func (r *Random) Shuffle(items []int32) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
