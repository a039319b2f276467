//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 }

func spread(
	open []uint32, targets []WaveTarget, reached *[WaveSide + 2][WaveLanes]uint32, steps *[WaveTargets][WaveLanes]uint32,
) {
	if vectors() {
		spreadAVX2(&open[0], len(open), &targets[0].Row, len(targets), &reached[0][0], &steps[0][0])
	} else {
		spreadPlain(open, targets, reached, steps)
	}
}

func fillSubsets(table []SubsetRow, costs *[SubsetLanes]SubsetRow) {
	if vectors() {
		fillSubsetsAVX2(&table[0][0], len(table), &costs[0][0])
	} else {
		fillSubsetsPlain(table, costs)
	}
}

func sweep(order []uint32, at, step int, first []uint32, edges []Edge, labels []Labels, stale []bool) int {
	if vectors() && len(edges) > 0 {
		return sweepAVX2(&order[at], len(order), step*4, &first[0], &edges[0].To, &labels[0][0], &stale[0])
	}
	return sweepPlain(order, at, step, first, edges, labels, stale)
}

func scan(a *Alphabet, text []byte) (floor, other uint32) {
	if !vectors() || cap(text) < ScanWidth {
		return scanPlain(a, text)
	}
	notFloor, other := scanAVX2(&text[:1][0], &a.rows[0][0])
	mask := uint32(uint64(1)<<len(text) - 1)
	return mask &^ notFloor, mask & other
}
