package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lane is the instructions for one width of cost.
type lane struct {
	bytes               int
	broadcast, add, min func(...operand.Op)
}

func lanes() []lane {
	return []lane{
		{2, b.VPBROADCASTW, b.VPADDUSW, b.VPMINUW},
		{4, b.VPBROADCASTD, b.VPADDD, b.VPMINUD},
		// AVX2 has no 64-bit minimum, but integers up to 2^62 sort as the floats with the same bits do.
		{8, b.VPBROADCASTQ, b.VPADDQ, b.VMINPD},
	}
}

// minPlus keeps a tile of four rows and two vectors in registers. Its stride and width are in bytes.
func (l lane) minPlus() {
	function(fmt.Sprintf("minPlus%dVector", 8*l.bytes), "func(c, a, b *byte, stride, rows, width, depth int)")
	c, a, first := argument("c"), argument("a"), argument("b")
	stride, rows, width, depth := argument("stride"), argument("rows"), argument("width"), argument("depth")
	thrice, column := b.GP64(), b.GP64()
	b.LEAQ(indexed(stride, stride, 2, 0), thrice)
	inRow := func(base reg.Register, row, offset int) operand.Mem {
		return [4]operand.Mem{
			at(base, offset), indexed(base, stride, 1, offset), indexed(base, stride, 2, offset),
			indexed(base, thrice, 1, offset),
		}[row]
	}

	b.Label("rows")
	b.XORQ(column, column)
	b.Label("tile")
	tile, left, upper, steps := b.GP64(), copied(a), b.GP64(), copied(depth)
	b.LEAQ(indexed(c, column, 1, 0), tile)
	b.LEAQ(indexed(first, column, 1, 0), upper)
	var least [4][2]reg.VecVirtual
	for row := range least {
		for half := range least[row] {
			least[row][half] = b.YMM()
			b.VMOVDQU(inRow(tile, row, 32*half), least[row][half])
		}
	}
	b.Label("step")
	onward := [2]reg.VecVirtual{b.YMM(), b.YMM()}
	for half, v := range onward {
		b.VMOVDQU(at(upper, 32*half), v)
	}
	for row := range least {
		sofar := b.YMM()
		l.broadcast(inRow(left, row, 0), sofar)
		for half, v := range onward {
			sum := b.YMM()
			l.add(v, sofar, sum)
			l.min(sum, least[row][half], least[row][half])
		}
	}
	b.ADDQ(operand.U8(l.bytes), left)
	b.ADDQ(stride, upper)
	b.DECQ(steps)
	b.JNZ(label("step"))
	for row := range least {
		for half, v := range least[row] {
			b.VMOVDQU(v, inRow(tile, row, 32*half))
		}
	}
	b.ADDQ(operand.U8(64), column)
	b.CMPQ(column, width)
	b.JB(label("tile"))
	b.LEAQ(indexed(c, stride, 4, 0), c)
	b.LEAQ(indexed(a, stride, 4, 0), a)
	b.SUBQ(operand.U8(4), rows)
	b.JNZ(label("rows"))
	b.VZEROUPPER()
	b.RET()
}

// minInto takes whole vectors for the given bytes of each row, and then one in which the bytes set in keep stay.
func (l lane) minInto() {
	function(fmt.Sprintf("minInto%dVector", 8*l.bytes),
		"func(to *byte, starts *int, from *byte, stride, rows, whole int, keep *byte)")
	to, starts, from := argument("to"), argument("starts"), argument("from")
	stride, rows, whole := argument("stride"), argument("rows"), argument("whole")
	keep, row, column, old, least := b.YMM(), b.GP64(), b.GP64(), b.YMM(), b.YMM()
	b.VMOVDQU(at(argument("keep"), 0), keep)

	b.Label("row")
	b.MOVQ(at(starts, 0), row)
	b.LEAQ(indexed(to, row, uint8(l.bytes), 0), row)
	b.XORQ(column, column)
	b.Label("vector")
	b.VMOVDQU(indexed(row, column, 1, 0), old)
	l.min(indexed(from, column, 1, 0), old, least)
	b.CMPQ(column, whole)
	b.JEQ(label("last"))
	b.VMOVDQU(least, indexed(row, column, 1, 0))
	b.ADDQ(operand.U8(32), column)
	b.JMP(label("vector"))
	b.Label("last")
	b.VPBLENDVB(keep, old, least, least)
	b.VMOVDQU(least, indexed(row, column, 1, 0))
	b.ADDQ(operand.U8(8), starts)
	b.ADDQ(stride, from)
	b.DECQ(rows)
	b.JNZ(label("row"))
	b.VZEROUPPER()
	b.RET()
}
