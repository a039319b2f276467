//go:build (amd64 || arm64) && !purego

package kernel

// These are in avx2_amd64.s and neon_arm64.s. Every count is at least 1, and strides and widths are in bytes.

//go:noescape
func spreadVector(open *uint16, pairs int, cells *uint16, count int, reached, rounds *uint16)

//go:noescape
func fillSubsetsVector(table *uint16, sets int, costs *uint16)

//go:noescape
func fillStackedVector(table *byte, sets int, costs *byte)

//go:noescape
func sweepVector(order *uint32, count, stride int, first, edges, labels *uint32, stale *bool) int

//go:noescape
func scanVector(blocks *uint32, count int, text, rows *byte)

//go:noescape
func findLeadsVector(leads, all *uint16, indexes *int32, count int, goal *uint16)

//go:noescape
func onwardVector(to *uint16, width int, table *uint16, ways *uint32, count int)

//go:noescape
func slacksVector(scores *float32, limits, there, back *uint16, depths *int32, blocks int)

//go:noescape
func minPlus16Vector(c, a, b *byte, stride, rows, width, depth int)

//go:noescape
func minInto16Vector(to *byte, starts *int, from *byte, stride, rows, whole int, keep *byte)

//go:noescape
func minPlus32Vector(c, a, b *byte, stride, rows, width, depth int)

//go:noescape
func minInto32Vector(to *byte, starts *int, from *byte, stride, rows, whole int, keep *byte)

//go:noescape
func minPlus64Vector(c, a, b *byte, stride, rows, width, depth int)

//go:noescape
func minInto64Vector(to *byte, starts *int, from *byte, stride, rows, whole int, keep *byte)

//go:noescape
func eliminateVector(x *float64, first *int32, count int)

//go:noescape
func eliminateTransposedVector(x *float64, last *int32, count int)

//go:noescape
func markLargeVector(values *float64, limit uint64) uint64
