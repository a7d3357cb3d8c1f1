package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorSize = 32

// A vector holds the same word of each stream.
type vector = reg.VecVirtual

// avx2 is FIPS 180-4, 6.2.2, with a vector in place of each word.
func avx2(constants, byteSwap Mem) {
	states, eachBlock := begin("blocksAVX2", "hashes one or more blocks in each of the first eight lanes.", 8)
	scratch := alignedLocal(16+8, vectorSize)
	word := func(round int) Mem { return scratch.Offset(round % 16 * vectorSize) }
	saved := func(i int) Mem { return scratch.Offset((16 + i) * vectorSize) }

	for i, v := range transposed(func(lane int) Mem { return states.Offset(lane * stateSize) }) {
		VMOVDQA(v, saved(i))
	}
	eachBlock(func(blocks []Mem) {
		for half := range 2 {
			for i, v := range transposed(func(lane int) Mem { return blocks[lane].Offset(half * vectorSize) }) {
				VMOVDQA(apply(VPSHUFB, byteSwap, v), word(8*half+i))
			}
		}
		var s [8]vector
		for i := range s {
			s[i] = load(saved(i))
		}
		// Unrolled in full, the rounds would not fit the processor's cache of decoded instructions.
		next, last := GP64(), GP64()
		LEAQ(constants, next)
		LEAQ(constants.Offset(4*48), last)
		Label("rounds")
		for i, v := range sixteenRounds(s, Mem{Base: next}, word, true) {
			VMOVDQA(v, s[i])
		}
		ADDQ(U8(4*16), next)
		CMPQ(next, last)
		JB(LabelRef("rounds"))
		s = sixteenRounds(s, Mem{Base: next}, word, false)
		for i, v := range s {
			VMOVDQA(add(saved(i), v), saved(i))
		}
	})
	for lane, v := range transposed(saved) {
		VMOVDQU(v, states.Offset(lane*stateSize))
	}
	VZEROUPPER()
	RET()
}

// sixteenRounds returns the state after them. If more follow, it replaces each word with the one that is needed sixteen rounds later.
func sixteenRounds(s [8]vector, constants Mem, word func(round int) Mem, moreFollow bool) [8]vector {
	bXorC := xor(s[1], s[2])
	for round := range 16 {
		a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		constant := YMM()
		VPBROADCASTD(constants.Offset(4*round), constant)
		t1 := add(add(word(round), constant), h)
		t1 = add(t1, xor(g, and(e, xor(f, g))))
		t1 = add(t1, sigma(e, []int{6, 11, 25}, 0))
		nextE, aXorB := add(d, t1), xor(a, b)
		t1 = add(t1, xor(b, and(aXorB, bXorC)))
		s, bXorC = [8]vector{add(t1, sigma(a, []int{2, 13, 22}, 0)), a, b, c, nextE, e, f, g}, aXorB

		if moreFollow {
			later := add(word(round), sigma(load(word(round+1)), []int{7, 18}, 3))
			later = add(add(word(round+9), later), sigma(load(word(round+14)), []int{17, 19}, 10))
			VMOVDQA(later, word(round+16))
		}
	}
	return s
}

// alignedLocal makes room for vectors that cross no cache line. Go aligns its stack to only eight bytes.
func alignedLocal(vectors, size int) Mem {
	start := GP64()
	LEAQ(AllocLocal((vectors+1)*size).Offset(size), start)
	ANDQ(I8(-size), start)
	return Mem{Base: start}
}

func apply(instruction func(...Op), operands ...Op) vector {
	result := YMM()
	instruction(append(operands, result)...)
	return result
}

func add(x Op, y vector) vector { return apply(VPADDD, x, y) }

func xor(x, y vector) vector {
	result := YMM()
	VPXOR(x, y, result)
	return result
}

func and(x, y vector) vector {
	result := YMM()
	VPAND(x, y, result)
	return result
}

func load(from Mem) vector {
	v := YMM()
	VMOVDQU(from, v)
	return v
}

// sigma is the exclusive or of x's rotations to the right and, unless that is 0, a shift. AVX2 cannot rotate.
func sigma(x vector, rotations []int, shift int) vector {
	var result vector
	mix := func(part vector) {
		if result != nil {
			part = xor(part, result)
		}
		result = part
	}
	for _, bits := range rotations {
		mix(xor(apply(VPSRLD, U8(bits), x), apply(VPSLLD, U8(32-bits), x)))
	}
	if shift > 0 {
		mix(apply(VPSRLD, U8(shift), x))
	}
	return result
}

// transposed loads eight rows of eight words, and gives the columns.
func transposed(row func(int) Mem) (columns [8]vector) {
	for half := range 2 {
		var r [4]vector
		for i := range r {
			r[i] = YMM()
			VBROADCASTI128(row(i).Offset(16*half), r[i])
			VINSERTI128(U8(1), row(i+4).Offset(16*half), r[i], r[i])
		}
		copy(columns[4*half:], transposedSquares(apply, r))
	}
	return columns
}

// transposedSquares transposes the four by four words that lie in each 128 bits of the rows.
func transposedSquares(emit func(func(...Op), ...Op) vector, rows [4]vector) (columns []vector) {
	for _, unpack := range []func(...Op){VPUNPCKLDQ, VPUNPCKHDQ} {
		upper, lower := emit(unpack, rows[1], rows[0]), emit(unpack, rows[3], rows[2])
		columns = append(columns, emit(VPUNPCKLQDQ, lower, upper), emit(VPUNPCKHQDQ, lower, upper))
	}
	return columns
}
