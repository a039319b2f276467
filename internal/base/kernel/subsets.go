package kernel

import "math/bits"

// SubsetLanes is the width of a [SubsetRow].
const SubsetLanes = 16

// SubsetRow holds one 16-bit cost for each destination.
type SubsetRow [SubsetLanes]uint16

// FillSubsets runs the Bellman-Held-Karp recurrence. Given table[0], it sets
// table[set][next] to the least table[set without last][last] + costs[last][next].
// The table's length is a power of two from 2 to 1<<SubsetLanes. Sums stop at 65535.
func FillSubsets(table []SubsetRow, costs *[SubsetLanes]SubsetRow) { fillSubsets(table, costs) }

func fillSubsetsPlain(table []SubsetRow, costs *[SubsetLanes]SubsetRow) {
	for set := 1; set < len(table); set++ {
		var least [SubsetLanes]uint32
		for next := range least {
			least[next] = 1<<16 - 1
		}
		for rest := uint(set); rest != 0; rest &= rest - 1 {
			last := bits.TrailingZeros(rest) % SubsetLanes
			sofar := uint32(table[set^1<<last][last])
			for next, step := range &costs[last] {
				least[next] = min(least[next], sofar+uint32(step))
			}
		}
		for next, c := range least {
			table[set][next] = uint16(c)
		}
	}
}
