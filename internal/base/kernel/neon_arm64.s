//go:build !purego

// The NEON kernels, which are not generated. The plain Go twins define what they do.
// Two registers stand for each vector of 32 bytes.

#include "textflag.h"

// Instructions that Go's assembler lacks. They take the numbers of vector registers, in Go's order: d = n op m.
#define VUQADD_B16(m, n, d) WORD $(0x6E200C00 | (m)<<16 | (n)<<5 | (d))
#define VUQADD_H8(m, n, d) WORD $(0x6E600C00 | (m)<<16 | (n)<<5 | (d))
#define VUQSUB_H8(m, n, d) WORD $(0x6E602C00 | (m)<<16 | (n)<<5 | (d))
#define VCMHI_D2(m, n, d) WORD $(0x6EE03400 | (m)<<16 | (n)<<5 | (d))
#define VUMAXP_S4(m, n, d) WORD $(0x6EA0A400 | (m)<<16 | (n)<<5 | (d))
#define VUMAXV_H8(n, d) WORD $(0x6E70A800 | (n)<<5 | (d))
#define VUCVTF_S4(n, d) WORD $(0x6E21D800 | (n)<<5 | (d))
#define VFMUL_S4(m, n, d) WORD $(0x6E20DC00 | (m)<<16 | (n)<<5 | (d))
#define VFADD_S4(m, n, d) WORD $(0x4E20D400 | (m)<<16 | (n)<<5 | (d))
#define VFMUL_D2(m, n, d) WORD $(0x6E60DC00 | (m)<<16 | (n)<<5 | (d))
#define VFSUB_D2(m, n, d) WORD $(0x4EE0D400 | (m)<<16 | (n)<<5 | (d))

#define ZERO(v) VMOVI $0, v.B16
#define ONES(v) VMOVI $255, v.B16

// ANY leaves r zero only if V31 is, which it overwrites.
#define ANY(r) \
	VUMAXP_S4(31, 31, 31); \
	VMOV V31.D[0], r

// LOWEST sets index to that of the lowest set bit of rest, and moves that bit from rest to bit.
#define LOWEST(rest, index, bit) \
	RBIT rest, index; \
	CLZ  index, index; \
	NEG  rest, bit; \
	AND  rest, bit; \
	EOR  bit, rest

// HALF_ROW spreads to the half row at R7+to, whose open cells are at R8+open, from V2 and V3 and the rows around them.
// It gathers the new bits in V31, and moves the three rows on by one.
#define HALF_ROW(SHIFT, below, to, open) \
	FLDPQ below(R7), (F4, F5); \
	FLDPQ to(R7), (F6, F7); \
	MOVHU open(R8), R10; \
	VDUP  R10, V16.H8; \
	VORR  V2.B16, V0.B16, V0.B16; \
	VORR  V3.B16, V1.B16, V1.B16; \
	SHIFT $1, V2.H8, V18.H8; \
	SHIFT $1, V3.H8, V19.H8; \
	VORR  V4.B16, V18.B16, V18.B16; \
	VORR  V5.B16, V19.B16, V19.B16; \
	VORR  V0.B16, V18.B16, V18.B16; \
	VORR  V1.B16, V19.B16, V19.B16; \
	VAND  V16.B16, V18.B16, V18.B16; \
	VAND  V16.B16, V19.B16, V19.B16; \
	VORR  V6.B16, V18.B16, V18.B16; \
	VORR  V7.B16, V19.B16, V19.B16; \
	FSTPQ (F18, F19), to(R7); \
	VEOR  V6.B16, V18.B16, V18.B16; \
	VEOR  V7.B16, V19.B16, V19.B16; \
	VORR  V18.B16, V19.B16, V19.B16; \
	VORR  V19.B16, V31.B16, V31.B16; \
	VMOV  V2.B16, V0.B16; \
	VMOV  V3.B16, V1.B16; \
	VMOV  V4.B16, V2.B16; \
	VMOV  V5.B16, V3.B16

#define FIRST_ROW(from) \
	MOVD  R4, R7; \
	MOVD  R0, R8; \
	MOVD  R1, R9; \
	ZERO(V0); \
	ZERO(V1); \
	ZERO(V31); \
	FLDPQ from(R7), (F2, F3)

#define NEXT_PAIR(loop) \
	ADD  $128, R7; \
	ADD  $8, R8; \
	SUBS $1, R9; \
	BNE  loop

TEXT ·spreadVector(SB), NOSPLIT, $0-48
	MOVD open+0(FP), R0
	MOVD pairs+8(FP), R1
	MOVD cells+16(FP), R2
	MOVD count+24(FP), R3
	MOVD reached+32(FP), R4
	MOVD rounds+40(FP), R5
	ZERO(V30)

round:
	MOVD R2, R7
	MOVD R5, R8
	MOVD R3, R9
	ZERO(V31)

cell:
	MOVHU.P 2(R7), R10
	VLD1R.P 2(R7), [V4.H8]
	ADD     R10<<5, R4, R10
	VLD1    (R10), [V0.H8, V1.H8]
	VLD1    (R8), [V2.H8, V3.H8]
	VAND    V4.B16, V0.B16, V0.B16
	VAND    V4.B16, V1.B16, V1.B16
	VCMEQ   V30.H8, V0.H8, V0.H8
	VCMEQ   V30.H8, V1.H8, V1.H8
	VSUB    V0.H8, V2.H8, V2.H8
	VSUB    V1.H8, V3.H8, V3.H8
	VST1.P  [V2.H8, V3.H8], 32(R8)
	VORR    V0.B16, V1.B16, V1.B16
	VORR    V1.B16, V31.B16, V31.B16
	SUBS    $1, R9
	BNE     cell
	ANY(R10)
	CBZ     R10, done
	FIRST_ROW(64)

colour1:
	HALF_ROW(VUSHR, 128, 96, 2)
	HALF_ROW(VSHL, 192, 160, 6)
	NEXT_PAIR(colour1)
	FIRST_ROW(96)

colour0:
	HALF_ROW(VSHL, 160, 64, 0)
	HALF_ROW(VUSHR, 224, 128, 4)
	NEXT_PAIR(colour0)
	ANY(R10)
	CBNZ R10, round

done:
	RET

TEXT ·fillSubsetsVector(SB), NOSPLIT, $0-24
	MOVD table+0(FP), R0
	MOVD sets+8(FP), R1
	MOVD costs+16(FP), R2
	MOVD $1, R3

set:
	ADD  $32, R0
	MOVD R3, R4
	ONES(V0)
	ONES(V1)

last:
	LOWEST(R4, R5, R6)
	SUB   R6<<5, R0, R6
	ADD   R5<<1, R6
	ADD   R5<<5, R2, R5
	VLD1R (R6), [V4.H8]
	VLD1  (R5), [V2.H8, V3.H8]
	VUQADD_H8(4, 2, 2)
	VUQADD_H8(4, 3, 3)
	VUMIN V2.H8, V0.H8, V0.H8
	VUMIN V3.H8, V1.H8, V1.H8
	CBNZ  R4, last
	VST1  [V0.H8, V1.H8], (R0)
	ADD   $1, R3
	CMP   R1, R3
	BLO   set
	RET

// TWO_STOPS lowers four registers to V4 and V5 plus the costs at R5, and moves past those.
#define TWO_STOPS(a, b, c, d) \
	VLD1.P 64(R5), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	VUQADD_B16(4, 0, 0); \
	VUQADD_B16(5, 1, 1); \
	VUQADD_B16(4, 2, 2); \
	VUQADD_B16(5, 3, 3); \
	VUMIN  V0.B16, a.B16, a.B16; \
	VUMIN  V1.B16, b.B16, b.B16; \
	VUMIN  V2.B16, c.B16, c.B16; \
	VUMIN  V3.B16, d.B16, d.B16

#define FOUR_ONES(a, b, c, d) ONES(a); ONES(b); ONES(c); ONES(d)
#define STORE_FOUR(a, b, c, d) VST1.P [a.B16, b.B16, c.B16, d.B16], 64(R0)

#define WHOLE_ROW(EACH) \
	EACH(V8, V9, V10, V11); \
	EACH(V12, V13, V14, V15); \
	EACH(V16, V17, V18, V19); \
	EACH(V20, V21, V22, V23); \
	EACH(V24, V25, V26, V27)

TEXT ·fillStackedVector(SB), NOSPLIT, $0-24
	MOVD table+0(FP), R0
	MOVD sets+8(FP), R1
	MOVD costs+16(FP), R2
	MOVD $1, R3
	MOVD $320, R7           // the bytes in a row
	ADD  R7, R0

set:
	MOVD R3, R4
	WHOLE_ROW(FOUR_ONES)

last:
	LOWEST(R4, R5, R6)
	MSUB R7, R0, R6, R6
	ADD  R5<<5, R6
	MADD R7, R2, R5, R5
	VLD1 (R6), [V4.B16, V5.B16]
	WHOLE_ROW(TWO_STOPS)
	CBNZ R4, last
	WHOLE_ROW(STORE_FOUR)
	ADD  $1, R3
	CMP  R1, R3
	BLO  set
	RET

// RELAX sets least to the lower of old and from plus V16, and old to the bits that changed.
#define RELAX(from, old, least) \
	VADD  V16.S4, from.S4, least.S4; \
	VUMIN old.S4, least.S4, least.S4; \
	VEOR  least.B16, old.B16, old.B16

TEXT ·sweepVector(SB), NOSPLIT, $0-64
	MOVD order+0(FP), R0
	MOVD count+8(FP), R1
	MOVD stride+16(FP), R2
	MOVD first+24(FP), R3
	MOVD edges+32(FP), R4
	MOVD labels+40(FP), R5
	MOVD stale+48(FP), R6
	MOVD ZR, R7

node:
	MOVWU (R0), R8
	MOVBU (R6)(R8), R9
	CBZ   R9, next
	MOVB  ZR, (R6)(R8)
	ADD   $1, R7
	ADD   R8<<2, R3, R9
	LDPW  (R9), (R10, R11)
	SUBS  R10, R11
	BEQ   next
	ADD   R10<<3, R4, R10
	ADD   R8<<6, R5, R9
	VLD1  (R9), [V0.S4, V1.S4, V2.S4, V3.S4]

edge:
	MOVWU.P 4(R10), R8
	VLD1R.P 4(R10), [V16.S4]
	ADD     R8<<6, R5, R9
	VLD1    (R9), [V4.S4, V5.S4, V6.S4, V7.S4]
	RELAX(V0, V4, V20)
	RELAX(V1, V5, V21)
	RELAX(V2, V6, V22)
	RELAX(V3, V7, V23)
	VST1    [V20.S4, V21.S4, V22.S4, V23.S4], (R9)
	VORR    V4.B16, V5.B16, V5.B16
	VORR    V6.B16, V7.B16, V7.B16
	VORR    V5.B16, V7.B16, V31.B16
	ANY(R9)
	MOVBU   (R6)(R8), R12
	CMP     $0, R9
	CSINC   EQ, R12, ZR, R12
	MOVB    R12, (R6)(R8)
	SUBS    $1, R11
	BNE     edge

next:
	ADD  R2, R0
	SUBS $1, R1
	BNE  node
	MOVD R7, ret+56(FP)
	RET

// CLASSIFY looks each byte's two halves up in tables, and leaves the byte's own bit of V20 if it is floor, or is plain.
#define CLASSIFY(text, floor, plain) \
	VUSHR  $4, text.B16, V6.B16; \
	VAND   V19.B16, text.B16, text.B16; \
	VTBL   V6.B16, [V18.B16], V6.B16; \
	VTBL   text.B16, [V16.B16], floor.B16; \
	VTBL   text.B16, [V17.B16], plain.B16; \
	VCMTST V6.B16, floor.B16, floor.B16; \
	VCMTST V6.B16, plain.B16, plain.B16; \
	VAND   V20.B16, floor.B16, floor.B16; \
	VAND   V20.B16, plain.B16, plain.B16

TEXT ·scanVector(SB), NOSPLIT, $0-32
	MOVD  blocks+0(FP), R0
	MOVD  count+8(FP), R1
	MOVD  text+16(FP), R2
	MOVD  rows+24(FP), R3
	VLD1  (R3), [V16.B16, V17.B16, V18.B16]
	VMOVI $15, V19.B16
	VDUP  V18.D[0], V20.D2

block:
	VLD1.P 32(R2), [V0.B16, V1.B16]
	CLASSIFY(V0, V2, V4)
	CLASSIFY(V1, V3, V5)
	VADDP  V3.B16, V2.B16, V2.B16
	VADDP  V5.B16, V4.B16, V4.B16
	VADDP  V4.B16, V2.B16, V2.B16
	VADDP  V2.B16, V2.B16, V2.B16
	VMOV   V2.D[0], R4
	EOR    $0xFFFFFFFF00000000, R4
	MOVD.P R4, 8(R0)
	SUBS   $1, R1
	BNE    block
	RET

TEXT ·findLeadsVector(SB), NOSPLIT, $0-40
	MOVD leads+0(FP), R0
	MOVD all+8(FP), R1
	MOVD indexes+16(FP), R2
	MOVD count+24(FP), R3
	MOVD goal+32(FP), R4
	VLD1 (R4), [V2.H8, V3.H8]

index:
	MOVWU.P 4(R2), R4
	ADD     R4<<5, R1, R4
	VLD1    (R4), [V0.H8, V1.H8]
	VUQSUB_H8(2, 0, 0)
	VUQSUB_H8(3, 1, 1)
	VUMAX   V1.H8, V0.H8, V0.H8
	VUMAXV_H8(0, 0)
	VST1.P  V0.H[0], 2(R0)
	SUBS    $1, R3
	BNE     index
	RET

TEXT ·onwardVector(SB), NOSPLIT, $0-40
	MOVD to+0(FP), R0
	MOVD width+8(FP), R1
	MOVD table+16(FP), R2
	MOVD ways+24(FP), R3
	MOVD count+32(FP), R4

vector:
	ONES(V0)
	ONES(V1)
	MOVD R3, R5
	MOVD R4, R6

way:
	LDPW.P 8(R5), (R7, R8)
	ADD    R7<<1, R2, R7
	VDUP   R8, V4.H8
	VLD1   (R7), [V2.H8, V3.H8]
	VUQADD_H8(4, 2, 2)
	VUQADD_H8(4, 3, 3)
	VUMIN  V2.H8, V0.H8, V0.H8
	VUMIN  V3.H8, V1.H8, V1.H8
	SUBS   $1, R6
	BNE    way
	VST1.P [V0.H8, V1.H8], 32(R0)
	ADD    $32, R2
	SUBS   $32, R1
	BNE    vector
	RET

// ADD_CUBE adds the cubes of the whole numbers in register n to the floats in register d.
#define ADD_CUBE(n, d) \
	VUCVTF_S4(n, n); \
	VFMUL_S4(n, n, 0); \
	VFMUL_S4(n, 0, 0); \
	VFADD_S4(0, d, d)

TEXT ·slacksVector(SB), NOSPLIT, $0-48
	MOVD scores+0(FP), R0
	MOVD limits+8(FP), R1
	MOVD there+16(FP), R2
	MOVD back+24(FP), R3
	MOVD depths+32(FP), R4
	MOVD blocks+40(FP), R5

block:
	MOVWU.P 4(R4), R6
	ONES(V0)
	ONES(V1)

layer:
	VLD1.P 32(R2), [V2.H8, V3.H8]
	VLD1.P 32(R3), [V4.H8, V5.H8]
	VUQADD_H8(4, 2, 2)
	VUQADD_H8(5, 3, 3)
	VUMIN  V2.H8, V0.H8, V0.H8
	VUMIN  V3.H8, V1.H8, V1.H8
	SUBS   $1, R6
	BNE    layer
	VLD1.P 32(R1), [V2.H8, V3.H8]
	VUQSUB_H8(0, 2, 2)
	VUQSUB_H8(1, 3, 3)
	VUXTL  V2.H4, V4.S4
	VUXTL2 V2.H8, V5.S4
	VUXTL  V3.H4, V6.S4
	VUXTL2 V3.H8, V7.S4
	VLD1   (R0), [V16.S4, V17.S4, V18.S4, V19.S4]
	ADD_CUBE(4, 16)
	ADD_CUBE(5, 17)
	ADD_CUBE(6, 18)
	ADD_CUBE(7, 19)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(R0)
	SUBS   $1, R5
	BNE    block
	RET

// For each width of cost: LOAD fills V4 from an address, SUM sets V5 to V4 plus the register with a given name and
// number, and LOWER lowers such a register to V5.
#define LOAD16(from) VLD1R (from), [V4.H8]
#define SUM16(v, n) VUQADD_H8(4, n, 5)
#define LOWER16(v, n) VUMIN V5.H8, v.H8, v.H8

#define LOAD32(from) VLD1R (from), [V4.S4]
#define SUM32(v, n) VADD V4.S4, v.S4, V5.S4
#define LOWER32(v, n) VUMIN V5.S4, v.S4, v.S4

#define LOAD64(from) VLD1R (from), [V4.D2]
#define SUM64(v, n) VADD V4.D2, v.D2, V5.D2
#define LOWER64(v, n) VCMHI_D2(5, n, 6); VBIT V6.B16, V5.B16, v.B16

// TILE_ROW lowers the four registers from number n on to the entry at R12 plus V0 to V3, and moves R12 a row down.
#define TILE_ROW(LOAD, SUM, LOWER, n, v0, v1, v2, v3) \
	LOAD(R12); \
	ADD R3, R12; \
	SUM(V0, 0); \
	LOWER(v0, n); \
	SUM(V1, 1); \
	LOWER(v1, n+1); \
	SUM(V2, 2); \
	LOWER(v2, n+2); \
	SUM(V3, 3); \
	LOWER(v3, n+3)

// MIN_PLUS takes its arguments in R0 to R6, and keeps a tile in V16 to V31.
#define MIN_PLUS(bytes, LOAD, SUM, LOWER) \
band: \
	MOVD   ZR, R7; \
tile: \
	ADD    R7, R0, R8; \
	VLD1.P (R8)(R3), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	VLD1.P (R8)(R3), [V20.B16, V21.B16, V22.B16, V23.B16]; \
	VLD1.P (R8)(R3), [V24.B16, V25.B16, V26.B16, V27.B16]; \
	VLD1   (R8), [V28.B16, V29.B16, V30.B16, V31.B16]; \
	MOVD   R1, R9; \
	ADD    R7, R2, R10; \
	MOVD   R6, R11; \
step: \
	VLD1.P (R10)(R3), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	MOVD   R9, R12; \
	TILE_ROW(LOAD, SUM, LOWER, 16, V16, V17, V18, V19); \
	TILE_ROW(LOAD, SUM, LOWER, 20, V20, V21, V22, V23); \
	TILE_ROW(LOAD, SUM, LOWER, 24, V24, V25, V26, V27); \
	TILE_ROW(LOAD, SUM, LOWER, 28, V28, V29, V30, V31); \
	ADD    $bytes, R9; \
	SUBS   $1, R11; \
	BNE    step; \
	ADD    R7, R0, R8; \
	VST1.P [V16.B16, V17.B16, V18.B16, V19.B16], (R8)(R3); \
	VST1.P [V20.B16, V21.B16, V22.B16, V23.B16], (R8)(R3); \
	VST1.P [V24.B16, V25.B16, V26.B16, V27.B16], (R8)(R3); \
	VST1   [V28.B16, V29.B16, V30.B16, V31.B16], (R8); \
	ADD    $64, R7; \
	CMP    R5, R7; \
	BLO    tile; \
	ADD    R3<<2, R0; \
	ADD    R3<<2, R1; \
	SUBS   $4, R4; \
	BNE    band; \
	RET

// MIN_INTO takes its arguments in R0 to R6. It takes whole vectors for the given bytes of each row, and then one
// in which the bytes set in keep stay.
#define MIN_INTO(shift, LOWER) \
	VLD1   (R6), [V16.B16, V17.B16]; \
row: \
	MOVD.P 8(R1), R7; \
	ADD    R7<<shift, R0, R7; \
	MOVD   R2, R8; \
	ADD    R5, R7, R9; \
vector: \
	VLD1   (R7), [V0.B16, V1.B16]; \
	VLD1.P 16(R8), [V5.B16]; \
	LOWER(V0, 0); \
	VLD1.P 16(R8), [V5.B16]; \
	LOWER(V1, 1); \
	CMP    R9, R7; \
	BEQ    last; \
	VST1.P [V0.B16, V1.B16], 32(R7); \
	B      vector; \
last: \
	VLD1   (R7), [V2.B16, V3.B16]; \
	VBIT   V16.B16, V2.B16, V0.B16; \
	VBIT   V17.B16, V3.B16, V1.B16; \
	VST1   [V0.B16, V1.B16], (R7); \
	ADD    R3, R2; \
	SUBS   $1, R4; \
	BNE    row; \
	RET

TEXT ·minPlus16Vector(SB), NOSPLIT, $0-56
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD width+40(FP), R5
	MOVD depth+48(FP), R6
	MIN_PLUS(2, LOAD16, SUM16, LOWER16)

TEXT ·minInto16Vector(SB), NOSPLIT, $0-56
	MOVD to+0(FP), R0
	MOVD starts+8(FP), R1
	MOVD from+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD whole+40(FP), R5
	MOVD keep+48(FP), R6
	MIN_INTO(1, LOWER16)

TEXT ·minPlus32Vector(SB), NOSPLIT, $0-56
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD width+40(FP), R5
	MOVD depth+48(FP), R6
	MIN_PLUS(4, LOAD32, SUM32, LOWER32)

TEXT ·minInto32Vector(SB), NOSPLIT, $0-56
	MOVD to+0(FP), R0
	MOVD starts+8(FP), R1
	MOVD from+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD whole+40(FP), R5
	MOVD keep+48(FP), R6
	MIN_INTO(2, LOWER32)

TEXT ·minPlus64Vector(SB), NOSPLIT, $0-56
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD width+40(FP), R5
	MOVD depth+48(FP), R6
	MIN_PLUS(8, LOAD64, SUM64, LOWER64)

TEXT ·minInto64Vector(SB), NOSPLIT, $0-56
	MOVD to+0(FP), R0
	MOVD starts+8(FP), R1
	MOVD from+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD whole+40(FP), R5
	MOVD keep+48(FP), R6
	MIN_INTO(3, LOWER64)

// ELIMINATE goes through the operations by steps of so many bytes, with the offsets in each of its two indexes.
#define ELIMINATE(to, from, step) \
operation: \
	MOVWU to(R1), R3; \
	MOVWU from(R1), R4; \
	FMOVD 8(R1), F0; \
	ADD   R3<<4, R0, R3; \
	ADD   R4<<4, R0, R4; \
	VDUP  V0.D[0], V0.D2; \
	FMOVQ (R4), F1; \
	FMOVQ (R3), F2; \
	VFMUL_D2(0, 1, 1); \
	VFSUB_D2(1, 2, 2); \
	FMOVQ F2, (R3); \
	ADD   $step, R1; \
	SUBS  $1, R2; \
	BNE   operation; \
	RET

TEXT ·eliminateVector(SB), NOSPLIT, $0-24
	MOVD x+0(FP), R0
	MOVD first+8(FP), R1
	MOVD count+16(FP), R2
	ELIMINATE(0, 4, 16)

TEXT ·eliminateTransposedVector(SB), NOSPLIT, $0-24
	MOVD x+0(FP), R0
	MOVD last+8(FP), R1
	MOVD count+16(FP), R2
	ELIMINATE(4, 0, -16)

// Sizes are compared as integers, doubled to drop the sign. Each lane gathers every second mark.
TEXT ·markLargeVector(SB), NOSPLIT, $0-24
	MOVD values+0(FP), R0
	MOVD limit+8(FP), R1
	LSL  $1, R1
	VDUP R1, V1.D2
	MOVD $32, R2
	ZERO(V0)

two:
	VLD1.P 16(R0), [V2.D2]
	VSHL   $1, V2.D2, V2.D2
	VCMHI_D2(1, 2, 2)
	VSRI   $2, V0.D2, V2.D2
	VMOV   V2.B16, V0.B16
	SUBS   $1, R2
	BNE    two
	VMOV   V0.D[0], R1
	VMOV   V0.D[1], R2
	AND    $0x5555555555555555, R1
	AND    $0xAAAAAAAAAAAAAAAA, R2
	ORR    R2, R1
	MOVD   R1, ret+16(FP)
	RET
