package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// onward takes one or more ways. Its width is in bytes.
func onward() {
	function("onwardVector", "func(to *uint16, width int, table *uint16, ways *uint32, count int)")
	to, width, table := argument("to"), argument("width"), argument("table")
	ways, count := argument("ways"), argument("count")
	row, column, sofar, sum := b.GP64(), b.GP64(), b.YMM(), b.YMM()
	relax := func(name string, lowering bool) {
		b.MOVL(at(ways, 0), row.As32())
		b.LEAQ(indexed(table, row, 2, 0), row)
		b.VPBROADCASTW(at(ways, 4), sofar)
		b.XORQ(column, column)
		b.Label(name)
		b.VPADDUSW(indexed(row, column, 1, 0), sofar, sum)
		if lowering {
			b.VPMINUW(indexed(to, column, 1, 0), sum, sum)
		}
		b.VMOVDQU(sum, indexed(to, column, 1, 0))
		b.ADDQ(operand.U8(32), column)
		b.CMPQ(column, width)
		b.JB(label(name))
	}
	relax("first", false)
	b.Label("way")
	b.DECQ(count)
	b.JZ(label("done"))
	b.ADDQ(operand.U8(8), ways)
	relax("later", true)
	b.JMP(label("way"))
	b.Label("done")
	b.VZEROUPPER()
	b.RET()
}

func slacks() {
	function("slacksVector", "func(scores *float32, limits, there, back *uint16, depths *int32, blocks int)")
	scores, limits, there, back := argument("scores"), argument("limits"), argument("there"), argument("back")
	depths, blocks := argument("depths"), argument("blocks")
	depth, least, sum := b.GP32(), b.YMM(), b.YMM()

	b.Label("block")
	b.MOVL(at(depths, 0), depth)
	b.VPCMPEQW(least, least, least)
	b.Label("layer")
	b.VMOVDQU(at(there, 0), sum)
	b.VPADDUSW(at(back, 0), sum, sum)
	b.VPMINUW(sum, least, least)
	b.ADDQ(operand.U8(32), there)
	b.ADDQ(operand.U8(32), back)
	b.DECL(depth)
	b.JNZ(label("layer"))
	b.VMOVDQU(at(limits, 0), sum)
	b.VPSUBUSW(least, sum, sum)
	upper := b.XMM()
	b.VEXTRACTI128(operand.U8(1), sum, upper)
	for half, lanes := range [2]reg.Register{sum.AsX(), upper} {
		slack, cube := b.YMM(), b.YMM()
		b.VPMOVZXWD(lanes, slack)
		b.VCVTDQ2PS(slack, slack)
		b.VMULPS(slack, slack, cube)
		b.VMULPS(slack, cube, cube)
		b.VADDPS(at(scores, 32*half), cube, cube)
		b.VMOVUPS(cube, at(scores, 32*half))
	}
	b.ADDQ(operand.U8(64), scores)
	b.ADDQ(operand.U8(32), limits)
	b.ADDQ(operand.U8(4), depths)
	b.DECQ(blocks)
	b.JNZ(label("block"))
	b.VZEROUPPER()
	b.RET()
}
