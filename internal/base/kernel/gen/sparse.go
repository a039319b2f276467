package main

import (
	"math"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// eliminate starts at one end of the operations, and takes the offsets in each of its two indexes.
func eliminate(name, end string, toOffset, fromOffset, step int) {
	function(name, "func(x *float64, "+end+" *int32, count int)")
	x, operation, count := argument("x"), argument(end), argument("count")
	to, from, change, entry := b.GP64(), b.GP64(), b.XMM(), b.XMM()

	b.Label("operation")
	b.MOVL(at(operation, toOffset), to.As32())
	b.MOVL(at(operation, fromOffset), from.As32())
	b.VMOVDDUP(at(operation, 8), change)
	b.ADDQ(to, to)
	b.ADDQ(from, from)
	b.VMULPD(indexed(x, from, 8, 0), change, change)
	b.VMOVUPD(indexed(x, to, 8, 0), entry)
	b.VSUBPD(change, entry, entry)
	b.VMOVUPD(entry, indexed(x, to, 8, 0))
	b.ADDQ(operand.I8(step), operation)
	b.DECQ(count)
	b.JNZ(label("operation"))
	b.RET()
}

// markLarge compares sizes as integers.
func markLarge() {
	function("markLargeVector", "func(values *float64, limit uint64) uint64")
	values, word, marks := argument("values"), argument("limit"), b.GP64()
	limit, unsigned, large := b.YMM(), b.YMM(), b.YMM()
	b.VMOVQ(word, limit.AsX())
	b.VPBROADCASTQ(limit.AsX(), limit)
	b.MOVQ(operand.U64(math.MaxInt64), word)
	b.VMOVQ(word, unsigned.AsX())
	b.VPBROADCASTQ(unsigned.AsX(), unsigned)
	b.XORQ(marks, marks)
	for first := 0; first < 64; first += 4 {
		four := b.GP64()
		b.VPAND(at(values, 8*first), unsigned, large)
		b.VPCMPGTQ(limit, large, large)
		b.VMOVMSKPD(large, four.As32())
		b.SHLQ(operand.U8(first), four)
		b.ORQ(four, marks)
	}
	b.VZEROUPPER()
	b.Store(marks, b.ReturnIndex(0))
	b.RET()
}
