package kernel

import (
	"math"
	"math/bits"
)

// Sizes of a [StackedRow].
const (
	StackedStops = 10
	StackedLanes = 32
)

// StackedRow holds an 8-bit cost for each destination, in each of many separate problems.
type StackedRow [StackedStops][StackedLanes]uint8

// FillStacked is [FillSubsets] for a problem in each lane. The table's length is a power of two from 2 to
// 1<<StackedStops. Sums stop at 255.
func FillStacked(table []StackedRow, costs *[StackedStops]StackedRow) { fillStacked(table, costs) }

func fillStackedPlain(table []StackedRow, costs *[StackedStops]StackedRow) {
	for set := 1; set < len(table); set++ {
		for next := range StackedStops {
			least := &table[set][next]
			for lane := range least {
				least[lane] = math.MaxUint8
			}
			for rest := uint(set); rest != 0; rest &= rest - 1 {
				last := bits.TrailingZeros(rest)
				sofar := &table[set^1<<last][last]
				for lane, step := range &costs[last][next] {
					least[lane] = uint8(min(uint32(least[lane]), uint32(sofar[lane])+uint32(step)))
				}
			}
		}
	}
}
