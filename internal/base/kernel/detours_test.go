package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func drawBlocks(random *rand.Rand, blocks int) []uint16 {
	lanes := make([]uint16, blocks*DetourLanes)
	for i := range lanes {
		lanes[i] = uint16(random.Uint32() >> random.IntN(24))
	}
	return lanes
}

func TestOnwardMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		blocks := 1 + random.IntN(9)
		table, ways := drawBlocks(random, 8*blocks), make([]Way, random.IntN(5))
		for i := range ways {
			ways[i] = Way{uint32(random.IntN(8) * blocks * DetourLanes), uint32(drawBlocks(random, 1)[0])}
		}
		got := drawBlocks(random, blocks+1)
		want := slices.Clone(got)
		Onward(got[DetourLanes:], table, ways)
		onwardPlain(want[DetourLanes:], table, ways)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, not %v", got, want)
		}
	}
}

func TestSlacksMatchTheirTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 100 {
		depths, blocks := make([]int32, 1+random.IntN(4)), 0
		for i := range depths {
			depths[i] = 1 + random.Int32N(4)
			blocks += int(depths[i])
		}
		got, want := make([]float32, len(depths)*DetourLanes), make([]float32, len(depths)*DetourLanes)
		for range 3 {
			limits, there, back := drawBlocks(random, len(depths)), drawBlocks(random, blocks), drawBlocks(random, blocks)
			Slacks(got, limits, there, back, depths)
			slacksPlain(want, limits, there, back, depths)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, not %v", got, want)
		}
	}
}
