package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestLeadMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		var a, b Bearings
		for lane := range a {
			a[lane], b[lane] = uint16(random.Uint32()>>random.IntN(32)), ^uint16(random.Uint32()>>random.IntN(32))
		}
		if got, want := Lead(&a, &b), leadPlain(&a, &b); got != want {
			t.Fatalf("%v leads %v by %d, not %d", a, b, got, want)
		}
	}
}
