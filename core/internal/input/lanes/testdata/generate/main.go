// Command generate writes the kernels of package lanes. It is a module of its own, so that avo is not a dependency of assay.
package main

import (
	"math/big"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	signature = "func(states *[16][8]uint32, data *[16]*byte, blocks int)"
	blockSize = 64
	stateSize = 32
)

func main() {
	ConstraintExpr("!purego")
	constants, byteSwap := roundConstants(), byteSwapMask()
	shaNI(constants, byteSwap)
	avx2(constants, byteSwap)
	avx512(constants, byteSwap)
	ticks()
	Generate()
}

func ticks() {
	TEXT("ticks", NOSPLIT, "func() uint64")
	Doc("ticks reads the processor's cycle counter, once all earlier instructions are done.")
	LFENCE()
	RDTSC()
	SHLQ(U8(32), reg.RDX)
	ORQ(reg.RDX, reg.RAX)
	Store(reg.RAX, ReturnIndex(0))
	RET()
}

// roundConstants are the first 32 bits of the fractions of the cube roots of the first 64 primes (FIPS 180-4, 4.2.2).
func roundConstants() Mem {
	table := GLOBL("roundConstants", RODATA|NOPTR)
	for n, count := int64(2), 0; count < 64; n++ {
		if !big.NewInt(n).ProbablyPrime(0) {
			continue
		}
		scaled, root := new(big.Int).Lsh(big.NewInt(n), 3*32), int64(0)
		for bit := int64(1) << 40; bit > 0; bit >>= 1 {
			if new(big.Int).Exp(big.NewInt(root|bit), big.NewInt(3), nil).Cmp(scaled) <= 0 {
				root |= bit
			}
		}
		DATA(4*count, U32(root))
		count++
	}
	return table
}

// byteSwapMask turns big-endian words into the processor's.
func byteSwapMask() Mem {
	mask := GLOBL("byteSwap", RODATA|NOPTR)
	for word := range 8 {
		DATA(4*word, U32(0x00010203+0x04040404*(word%4)))
	}
	return mask
}

// begin starts a kernel. It gives the states, and a function that emits the loop over the blocks of each lane.
func begin(name, doc string, lanes int) (states Mem, eachBlock func(body func(blocks []Mem))) {
	states, data, eachOffset := beginWithoutPointers(name, doc)
	return states, func(body func([]Mem)) {
		blocks := make([]Mem, lanes)
		for lane := range blocks {
			blocks[lane] = Mem{Base: GP64(), Scale: 1}
			MOVQ(data.Offset(8*lane), blocks[lane].Base)
		}
		eachOffset(func(offset reg.Register) {
			for lane := range blocks {
				blocks[lane].Index = offset
			}
			body(blocks)
		})
	}
}

// beginWithoutPointers leaves the lanes' pointers in memory, for a kernel with more lanes than there are registers.
func beginWithoutPointers(name, doc string) (states, data Mem, eachOffset func(body func(offset reg.Register))) {
	TEXT(name, 0, signature)
	Doc(name + " " + doc)
	Pragma("noescape")
	return Mem{Base: Load(Param("states"), GP64())}, Mem{Base: Load(Param("data"), GP64())}, func(body func(reg.Register)) {
		end, offset := Load(Param("blocks"), GP64()), GP64()
		SHLQ(U8(6), end)
		XORQ(offset, offset)
		Label("block")
		body(offset)
		ADDQ(U8(blockSize), offset)
		CMPQ(offset, end)
		JB(LabelRef("block"))
	}
}
