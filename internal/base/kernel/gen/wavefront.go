package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func spread() {
	function("spreadVector", "func(open *uint16, pairs int, cells *uint16, count int, reached, rounds *uint16)")
	open, pairs, cells := argument("open"), argument("pairs"), argument("cells")
	count, reached, rounds := argument("count"), argument("reached"), argument("rounds")
	zero := zeroVector()

	b.Label("round")
	missing, cell, tally, left := zeroVector(), copied(cells), copied(rounds), copied(count)
	b.Label("cell")
	offset, absent, sum := b.GP64(), b.YMM(), b.YMM()
	b.MOVWQZX(at(cell, 0), offset)
	b.SHLQ(operand.U8(5), offset)
	b.VPBROADCASTW(at(cell, 2), absent)
	b.VPAND(indexed(reached, offset, 1, 0), absent, absent)
	b.VPCMPEQW(zero, absent, absent)
	b.VPOR(absent, missing, missing)
	b.VMOVDQU(at(tally, 0), sum)
	b.VPSUBW(absent, sum, sum)
	b.VMOVDQU(sum, at(tally, 0))
	b.ADDQ(operand.U8(4), cell)
	b.ADDQ(operand.U8(32), tally)
	b.DECQ(left)
	b.JNZ(label("cell"))
	b.VPTEST(missing, missing)
	b.JZ(label("done"))

	grown := zeroVector()
	step(1, copied(open), copied(reached), copied(pairs), nil)
	step(0, copied(open), copied(reached), copied(pairs), grown)
	b.VPTEST(grown, grown)
	b.JNZ(label("round"))

	b.Label("done")
	b.VZEROUPPER()
	b.RET()
}

// step spreads to one colour, two rows at a time. Unless grown is nil, it gathers the bits that are new.
func step(colour int, open, reached, pairs, grown reg.Register) {
	half := func(row, colour int) operand.Mem { return at(reached, 32*(2*(row+1)+colour)) }
	above, upper, lower, both := zeroVector(), b.YMM(), b.YMM(), b.YMM()
	b.VMOVDQU(half(0, 1-colour), upper)
	finish := func(row int, beside, beyond reg.Register) {
		next, other := b.YMM(), b.YMM()
		if (row+colour)%2 == 0 {
			b.VPADDW(beside, beside, next)
		} else {
			b.VPSRLW(operand.U8(1), beside, next)
		}
		b.VPOR(beyond, next, next)
		b.VPOR(both, next, next)
		b.VPBROADCASTW(at(open, 2*(2*row+colour)), other)
		b.VPAND(other, next, next)
		b.VMOVDQU(half(row, colour), other)
		b.VPOR(other, next, next)
		b.VMOVDQU(next, half(row, colour))
		if grown != nil {
			b.VPXOR(other, next, next)
			b.VPOR(next, grown, grown)
		}
	}

	loop := fmt.Sprint("colour", colour)
	b.Label(loop)
	b.VMOVDQU(half(1, 1-colour), lower)
	b.VPOR(upper, lower, both)
	finish(0, upper, above)
	b.VMOVDQU(half(2, 1-colour), upper)
	finish(1, lower, upper)
	b.VMOVDQA(lower, above)
	b.ADDQ(operand.U8(8), open)
	b.ADDQ(operand.U32(128), reached)
	b.DECQ(pairs)
	b.JNZ(label(loop))
}
