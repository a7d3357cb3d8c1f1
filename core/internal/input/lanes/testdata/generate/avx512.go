package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	wideSize    = 64
	quarterSize = 16
)

// These are truth tables for VPTERNLOGD.
const (
	choice   = 0xca
	majority = 0xe8
	parity   = 0x96
)

// avx512 is FIPS 180-4, 6.2.2, for sixteen streams. The state and the schedule both fit in the registers.
func avx512(constants, byteSwap Mem) {
	states, data, eachOffset := beginWithoutPointers("blocksAVX512", "hashes one or more blocks in each of sixteen lanes.")
	saved, swap := alignedLocal(8, wideSize), ZMM()
	VBROADCASTI32X4(byteSwap, swap)
	stateOf := func(lane int) Mem { return states.Offset(lane * stateSize) }
	s := loadColumns(8, stateOf)

	eachOffset(func(offset reg.Register) {
		for i, v := range s {
			VMOVDQA32(v, saved.Offset(i*wideSize))
		}
		words := loadColumns(16, func(lane int) Mem {
			start := GP64()
			MOVQ(data.Offset(8*lane), start)
			return Mem{Base: start, Index: offset, Scale: 1}
		})
		for _, w := range words {
			VPSHUFB(swap, w, w)
		}
		next, last := GP64(), GP64()
		LEAQ(constants, next)
		LEAQ(constants.Offset(4*48), last)
		Label("rounds")
		sixteenWideRounds(s, words, Mem{Base: next}, true)
		ADDQ(U8(4*16), next)
		CMPQ(next, last)
		JB(LabelRef("rounds"))
		sixteenWideRounds(s, words, Mem{Base: next}, false)
		for i, v := range s {
			VPADDD(saved.Offset(i*wideSize), v, v)
		}
	})
	storeColumns(s, stateOf)
	VZEROUPPER()
	RET()
}

// sixteenWideRounds works in place: the registers' roles move on by one in each round, and are back after eight.
func sixteenWideRounds(s, words []vector, constants Mem, moreFollow bool) {
	for round, w := range words {
		role := func(i int) vector { return s[(i-round)&7] }
		a, b, c, d, e, f, g, h := role(0), role(1), role(2), role(3), role(4), role(5), role(6), role(7)
		VPADDD(wide(VPADDD_BCST, constants.Offset(4*round), w), h, h)
		VPADDD(ternary(choice, wide(VMOVDQA32, e), f, g), h, h)
		VPADDD(ternary(parity, rotated(e, 6), rotated(e, 11), rotated(e, 25)), h, h)
		VPADDD(h, d, d)
		VPADDD(ternary(majority, wide(VMOVDQA32, a), b, c), h, h)
		VPADDD(ternary(parity, rotated(a, 2), rotated(a, 13), rotated(a, 22)), h, h)

		if moreFollow {
			x, y := words[(round+1)%16], words[(round+14)%16]
			VPADDD(ternary(parity, rotated(x, 7), rotated(x, 18), wide(VPSRLD, U8(3), x)), w, w)
			VPADDD(words[(round+9)%16], w, w)
			VPADDD(ternary(parity, rotated(y, 17), rotated(y, 19), wide(VPSRLD, U8(10), y)), w, w)
		}
	}
}

func wide(instruction func(...Op), operands ...Op) vector {
	result := ZMM()
	instruction(append(operands, result)...)
	return result
}

func rotated(x vector, bits int) vector { return wide(VPRORD, U8(bits), x) }

// ternary overwrites x with its result.
func ternary(table uint8, x, y, z vector) vector {
	VPTERNLOGD(U8(table), z, y, x)
	return x
}

// loadColumns loads sixteen rows of some words, and gives the columns. Rows 0, 4, 8 and 12 first share a register, and so on.
func loadColumns(count int, row func(int) Mem) (columns []vector) {
	squares := make([][4]vector, count/4)
	for lane := range 16 {
		from := row(lane)
		for i := range squares {
			if lane < 4 {
				squares[i][lane] = wide(VBROADCASTI32X4, from.Offset(i*quarterSize))
			} else {
				VINSERTI32X4(U8(lane/4), from.Offset(i*quarterSize), squares[i][lane%4], squares[i][lane%4])
			}
		}
	}
	for _, square := range squares {
		columns = append(columns, transposedSquares(wide, square)...)
	}
	return columns
}

// storeColumns is the reverse of loadColumns.
func storeColumns(columns []vector, row func(int) Mem) {
	for i := range len(columns) / 4 {
		rows := transposedSquares(wide, [4]vector(columns[4*i:]))
		for lane := range 16 {
			VEXTRACTI32X4(U8(lane/4), rows[lane%4], row(lane).Offset(i*quarterSize))
		}
	}
}
