package kernel

import "math"

// DetourLanes divides every length and offset of the rows that [Onward] and [Slacks] take.
const DetourLanes = 16

// Way is the index in a table of a row of costs, and a cost to add to each.
type Way struct{ Row, Cost uint32 }

// Onward sets to[j] to the least Cost + table[Row+j] of any way. Sums stop at 65535, which is also the least of no
// ways. Every row must lie within the table, and every cost fit 16 bits.
func Onward(to, table []uint16, ways []Way) { onward(to, table, ways) }

func onwardPlain(to, table []uint16, ways []Way) {
	FillInfinite(to)
	for _, way := range ways {
		for j, c := range table[way.Row:][:len(to)] {
			to[j] = uint16(min(uint32(to[j]), way.Cost+uint32(c)))
		}
	}
}

// Slacks adds to each score the cube of how far its least sum of there and back falls short of its limit. The
// scores go in blocks of [DetourLanes]. Block b has the next depths[b] blocks of there and back, at least one.
func Slacks(scores []float32, limits, there, back []uint16, depths []int32) {
	_, _, _ = scores[len(depths)*DetourLanes-1], limits[len(depths)*DetourLanes-1], back[len(there)-1]
	slacks(scores, limits, there, back, depths)
}

func slacksPlain(scores []float32, limits, there, back []uint16, depths []int32) {
	for block, depth := range depths {
		for lane := range DetourLanes {
			least, at := math.MaxUint16, block*DetourLanes+lane
			for j := lane; j < int(depth)*DetourLanes; j += DetourLanes {
				least = min(least, int(there[j])+int(back[j]))
			}
			slack := float32(max(0, int(limits[at])-least))
			// The conversions forbid fused operations, so every machine has the same sums.
			scores[at] += float32(float32(slack*slack) * slack)
		}
		there, back = there[depth*DetourLanes:], back[depth*DetourLanes:]
	}
}
