//go:build (amd64 || arm64) && !purego

package kernel

import (
	"math"
	"unsafe"
)

func spread(w *Wave, pairs, count int) {
	if vectors() {
		spreadVector(&w.open[0], pairs, &w.cells[0].half, count, &w.reached[0][0], &w.rounds[0][0])
	} else {
		spreadPlain(w, pairs, count)
	}
}

func fillStacked(table []StackedRow, costs *[StackedStops]StackedRow) {
	if vectors() {
		fillStackedVector(&table[0][0][0], len(table), &costs[0][0][0])
	} else {
		fillStackedPlain(table, costs)
	}
}

func fillSubsets(table []SubsetRow, costs *[SubsetLanes]SubsetRow) {
	if vectors() {
		fillSubsetsVector(&table[0][0], len(table), &costs[0][0])
	} else {
		fillSubsetsPlain(table, costs)
	}
}

func sweep(order []uint32, at, step int, first []uint32, edges []Edge, labels []Labels, stale []bool) int {
	if vectors() && len(edges) > 0 {
		return sweepVector(&order[at], len(order), step*4, &first[0], &edges[0].To, &labels[0][0], &stale[0])
	}
	return sweepPlain(order, at, step, first, edges, labels, stale)
}

func scan(a *Alphabet, blocks []Block, text []byte) {
	if !vectors() || len(blocks) == 0 || cap(text) < len(blocks)*ScanWidth {
		scanPlain(a, blocks, text)
		return
	}
	scanVector(&blocks[0].Floor, len(blocks), &text[0], &a.rows[0][0])
	last, within := &blocks[len(blocks)-1], uint32(math.MaxUint32)>>(len(blocks)*ScanWidth-len(text))
	last.Floor &= within
	last.Other &= within
}

func address[T Lane](entry *T) *byte { return (*byte)(unsafe.Pointer(entry)) }

func minPlus[T Lane](m []T, stride, c, a, b, rows, columns, depth int) {
	to, left, upper, size := address(&m[c]), address(&m[a]), address(&m[b]), int(unsafe.Sizeof(m[0]))
	switch {
	case !vectors():
		minPlusPlain(m, stride, c, a, b, rows, columns, depth)
	case size == 2:
		minPlus16Vector(to, left, upper, stride*size, rows, columns*size, depth)
	case size == 4:
		minPlus32Vector(to, left, upper, stride*size, rows, columns*size, depth)
	default:
		minPlus64Vector(to, left, upper, stride*size, rows, columns*size, depth)
	}
}

// keepAfter, from byte 32-n on, masks all but the first n bytes of a vector.
var keepAfter = [8]uint64{4: math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}

func minInto[T Lane](to []T, starts []int, from []T, stride, columns int) {
	size := int(unsafe.Sizeof(to[0]))
	whole := (columns*size - 1) &^ 31
	keep := &(*[64]byte)(unsafe.Pointer(&keepAfter))[32-(columns*size-whole)]
	switch {
	case !vectors():
		minIntoPlain(to, starts, from, stride, columns)
	case size == 2:
		minInto16Vector(address(&to[0]), &starts[0], address(&from[0]), stride*size, len(starts), whole, keep)
	case size == 4:
		minInto32Vector(address(&to[0]), &starts[0], address(&from[0]), stride*size, len(starts), whole, keep)
	default:
		minInto64Vector(address(&to[0]), &starts[0], address(&from[0]), stride*size, len(starts), whole, keep)
	}
}

func findLeads(leads []uint16, all []Bearings, indexes []int32, goal *Bearings) {
	if vectors() {
		findLeadsVector(&leads[0], &all[0][0], &indexes[0], len(indexes), &goal[0])
	} else {
		findLeadsPlain(leads, all, indexes, goal)
	}
}

func onward(to, table []uint16, ways []Way) {
	if vectors() && len(ways) > 0 {
		onwardVector(&to[0], 2*len(to), &table[0], &ways[0].Row, len(ways))
	} else {
		onwardPlain(to, table, ways)
	}
}

func slacks(scores []float32, limits, there, back []uint16, depths []int32) {
	if vectors() {
		slacksVector(&scores[0], &limits[0], &there[0], &back[0], &depths[0], len(depths))
	} else {
		slacksPlain(scores, limits, there, back, depths)
	}
}

func eliminate(x []Pair, operations []Operation, transposed bool) {
	switch {
	case !vectors() || len(operations) == 0:
		eliminatePlain(x, operations, transposed)
	case transposed:
		eliminateTransposedVector(&x[0][0], &operations[len(operations)-1].To, len(operations))
	default:
		eliminateVector(&x[0][0], &operations[0].To, len(operations))
	}
}

func markLarge(values []float64, limit uint64) uint64 {
	if vectors() && len(values) == 64 {
		return markLargeVector(&values[0], limit)
	}
	return markLargePlain(values, limit)
}
