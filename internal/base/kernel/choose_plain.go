//go:build !(amd64 || arm64) || purego

package kernel

func spread(w *Wave, pairs, count int) { spreadPlain(w, pairs, count) }

func fillStacked(table []StackedRow, costs *[StackedStops]StackedRow) { fillStackedPlain(table, costs) }

func fillSubsets(table []SubsetRow, costs *[SubsetLanes]SubsetRow) { fillSubsetsPlain(table, costs) }

func sweep(order []uint32, at, step int, first []uint32, edges []Edge, labels []Labels, stale []bool) int {
	return sweepPlain(order, at, step, first, edges, labels, stale)
}

func scan(a *Alphabet, blocks []Block, text []byte) { scanPlain(a, blocks, text) }

func minPlus[T Lane](m []T, stride, c, a, b, rows, columns, depth int) {
	minPlusPlain(m, stride, c, a, b, rows, columns, depth)
}

func minInto[T Lane](to []T, starts []int, from []T, stride, columns int) {
	minIntoPlain(to, starts, from, stride, columns)
}

func findLeads(leads []uint16, all []Bearings, indexes []int32, goal *Bearings) {
	findLeadsPlain(leads, all, indexes, goal)
}

func onward(to, table []uint16, ways []Way) { onwardPlain(to, table, ways) }

func slacks(scores []float32, limits, there, back []uint16, depths []int32) {
	slacksPlain(scores, limits, there, back, depths)
}

func eliminate(x []Pair, operations []Operation, transposed bool) {
	eliminatePlain(x, operations, transposed)
}

func markLarge(values []float64, limit uint64) uint64 { return markLargePlain(values, limit) }
