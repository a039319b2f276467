// Command gen writes the AVX2 kernels. The plain Go twins in the parent folder define what they do.
package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	b.ConstraintExpr("!purego")
	spread()
	fillSubsets()
	fillStacked()
	sweep()
	scan()
	findLeads()
	onward()
	slacks()
	for _, l := range lanes() {
		l.minPlus()
		l.minInto()
	}
	eliminate("eliminateVector", "first", 0, 4, 16)
	eliminate("eliminateTransposedVector", "last", 4, 0, -16)
	markLarge()
	b.Generate()
}

func function(name, signature string) {
	b.TEXT(name, b.NOSPLIT, signature)
	b.Pragma("noescape")
}

func argument(name string) reg.Register { return b.Load(b.Param(name), b.GP64()) }

func copied(r reg.Register) reg.GPVirtual {
	c := b.GP64()
	b.MOVQ(r, c)
	return c
}

func zeroVector() reg.VecVirtual {
	v := b.YMM()
	b.VPXOR(v, v, v)
	return v
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func indexed(base, index reg.Register, scale uint8, offset int) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale, Disp: offset}
}

func label(name string) operand.LabelRef { return operand.LabelRef(name) }

func fillSubsets() {
	function("fillSubsetsVector", "func(table *uint16, sets int, costs *uint16)")
	row, sets, costs := argument("table"), argument("sets"), argument("costs")
	set := b.GP64()
	b.MOVQ(operand.U32(1), set)

	b.Label("set")
	least, rest := b.YMM(), copied(set)
	b.ADDQ(operand.U8(32), row)
	b.VPCMPEQW(least, least, least)
	b.Label("last")
	last, bit, sum := b.GP64(), b.GP64(), b.YMM()
	b.TZCNTQ(rest, last)
	b.BLSIQ(rest, bit)
	b.SHLQ(operand.U8(4), bit)
	b.NEGQ(bit)
	b.ADDQ(last, bit)
	b.SHLQ(operand.U8(5), last)
	b.VPBROADCASTW(indexed(row, bit, 2, 0), sum)
	b.VPADDUSW(indexed(costs, last, 1, 0), sum, sum)
	b.VPMINUW(sum, least, least)
	b.BLSRQ(rest, rest)
	b.JNZ(label("last"))
	b.VMOVDQU(least, at(row, 0))
	b.INCQ(set)
	b.CMPQ(set, sets)
	b.JB(label("set"))
	b.VZEROUPPER()
	b.RET()
}

// fillStacked keeps a whole row in registers.
func fillStacked() {
	const stops, rowBytes = 10, 10 * 32
	function("fillStackedVector", "func(table *byte, sets int, costs *byte)")
	table, sets, costs := argument("table"), argument("sets"), argument("costs")
	set, row := b.GP64(), copied(table)
	b.MOVQ(operand.U32(1), set)

	b.Label("set")
	var least [stops]reg.VecVirtual
	for next := range least {
		least[next] = b.YMM()
		b.VPCMPEQB(least[next], least[next], least[next])
	}
	rest := copied(set)
	b.ADDQ(operand.U32(rowBytes), row)
	b.Label("last")
	last, bit, sofar := b.GP64(), b.GP64(), b.YMM()
	b.TZCNTQ(rest, last)
	b.BLSIQ(rest, bit)
	b.IMUL3Q(operand.I32(-rowBytes), bit, bit)
	b.SHLQ(operand.U8(5), last)
	b.ADDQ(last, bit)
	b.VMOVDQU(indexed(row, bit, 1, 0), sofar)
	b.IMUL3Q(operand.U8(stops), last, last)
	b.ADDQ(costs, last)
	for next, v := range least {
		sum := b.YMM()
		b.VPADDUSB(at(last, 32*next), sofar, sum)
		b.VPMINUB(sum, v, v)
	}
	b.BLSRQ(rest, rest)
	b.JNZ(label("last"))
	for next, v := range least {
		b.VMOVDQU(v, at(row, 32*next))
	}
	b.INCQ(set)
	b.CMPQ(set, sets)
	b.JB(label("set"))
	b.VZEROUPPER()
	b.RET()
}

func sweep() {
	function("sweepVector", "func(order *uint32, count, stride int, first, edges, labels *uint32, stale *bool) int")
	order, count, stride := argument("order"), argument("count"), argument("stride")
	first, edges, labels, stale := argument("first"), argument("edges"), argument("labels"), argument("stale")
	relaxed, node, edge, end := b.GP64(), b.GP64(), b.GP64(), b.GP64()
	b.XORQ(relaxed, relaxed)

	b.Label("node")
	b.MOVL(at(order, 0), node.As32())
	b.CMPB(indexed(stale, node, 1, 0), operand.U8(0))
	b.JEQ(label("next"))
	b.MOVB(operand.U8(0), indexed(stale, node, 1, 0))
	b.INCQ(relaxed)
	b.MOVL(indexed(first, node, 4, 0), edge.As32())
	b.MOVL(indexed(first, node, 4, 4), end.As32())
	b.CMPQ(edge, end)
	b.JEQ(label("next"))
	b.SHLQ(operand.U8(6), node)
	from := [2]reg.VecVirtual{b.YMM(), b.YMM()}
	for half, v := range from {
		b.VMOVDQU(indexed(labels, node, 1, 32*half), v)
	}

	b.Label("edge")
	length, offset := b.YMM(), b.GP64()
	b.MOVL(indexed(edges, edge, 8, 0), node.As32())
	b.VPBROADCASTD(indexed(edges, edge, 8, 4), length)
	b.MOVQ(node, offset)
	b.SHLQ(operand.U8(6), offset)
	fell := [2]reg.VecVirtual{b.YMM(), b.YMM()}
	for half, v := range fell {
		old := b.YMM()
		b.VMOVDQU(indexed(labels, offset, 1, 32*half), old)
		b.VPADDD(length, from[half], v)
		b.VPMINUD(old, v, v)
		b.VMOVDQU(v, indexed(labels, offset, 1, 32*half))
		b.VPXOR(old, v, v)
	}
	b.VPOR(fell[0], fell[1], fell[0])
	b.VPTEST(fell[0], fell[0])
	b.SETNE(offset.As8())
	b.ORB(offset.As8(), indexed(stale, node, 1, 0))
	b.INCQ(edge)
	b.CMPQ(edge, end)
	b.JB(label("edge"))

	b.Label("next")
	b.ADDQ(stride, order)
	b.DECQ(count)
	b.JNZ(label("node"))
	b.VZEROUPPER()
	b.Store(relaxed, b.ReturnIndex(0))
	b.RET()
}

// scan looks each byte's two halves up in tables.
func scan() {
	function("scanVector", "func(blocks *uint32, count int, text *byte, rows *byte)")
	blocks, count, source, rows := argument("blocks"), argument("count"), argument("text"), argument("rows")
	tables, nibble, zero, word := [3]reg.VecVirtual{b.YMM(), b.YMM(), b.YMM()}, b.YMM(), zeroVector(), b.GP32()
	for row, table := range tables {
		b.VBROADCASTI128(at(rows, 16*row), table)
	}
	b.MOVL(operand.U32(0x0F0F0F0F), word)
	b.VMOVD(word, nibble.AsX())
	b.VPBROADCASTD(nibble.AsX(), nibble)

	b.Label("block")
	text, bit, found := b.YMM(), b.YMM(), b.YMM()
	b.VMOVDQU(at(source, 0), text)
	b.VPSRLW(operand.U8(4), text, bit)
	b.VPAND(nibble, bit, bit)
	b.VPSHUFB(bit, tables[2], bit)
	for row, table := range tables[:2] {
		b.VPSHUFB(text, table, found)
		b.VPAND(bit, found, found)
		b.VPCMPEQB(zero, found, found)
		b.VPMOVMSKB(found, word)
		if row == 0 {
			b.NOTL(word)
		}
		b.MOVL(word, at(blocks, 4*row))
	}
	b.ADDQ(operand.U8(32), source)
	b.ADDQ(operand.U8(8), blocks)
	b.DECQ(count)
	b.JNZ(operand.LabelRef("block"))
	b.VZEROUPPER()
	b.RET()
}

// findLeads takes the greatest difference as the complement of the least complement.
func findLeads() {
	function("findLeadsVector", "func(leads, all *uint16, indexes *int32, count int, goal *uint16)")
	leads, all, indexes := argument("leads"), argument("all"), argument("indexes")
	count, goal := argument("count"), argument("goal")
	goals, halves, ones := [2]reg.VecVirtual{b.XMM(), b.XMM()}, [2]reg.VecVirtual{b.XMM(), b.XMM()}, b.XMM()
	for half, v := range goals {
		b.VMOVDQU(at(goal, 16*half), v)
	}
	b.VPCMPEQW(goals[0], goals[0], ones)

	b.Label("index")
	offset, most := b.GP64(), halves[0]
	b.MOVL(at(indexes, 0), offset.As32())
	b.SHLQ(operand.U8(5), offset)
	for half, v := range halves {
		b.VMOVDQU(indexed(all, offset, 1, 16*half), v)
		b.VPSUBUSW(goals[half], v, v)
	}
	b.VPMAXUW(halves[1], most, most)
	b.VPXOR(ones, most, most)
	b.VPHMINPOSUW(most, most)
	b.VPXOR(ones, most, most)
	b.VPEXTRW(operand.U8(0), most, at(leads, 0))
	b.ADDQ(operand.U8(4), indexes)
	b.ADDQ(operand.U8(2), leads)
	b.DECQ(count)
	b.JNZ(label("index"))
	b.RET()
}
