package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLeadsMatchTheirTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	all := make([]Bearings, 500)
	for i := range all {
		for lane := range all[i] {
			all[i][lane] = uint16(random.Uint32()>>random.IntN(32)) ^ -uint16(i%2)
		}
	}
	for goal := range all {
		indexes := make([]int32, random.IntN(40))
		for i := range indexes {
			indexes[i] = random.Int32N(int32(len(all)))
		}
		got, want := make([]uint16, 41), make([]uint16, 41)
		Leads(got, all, indexes, &all[goal])
		findLeadsPlain(want, all, indexes, &all[goal])
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, not %v", got, want)
		}
	}
}
