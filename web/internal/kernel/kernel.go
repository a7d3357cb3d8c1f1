// Package kernel generates SHA-256's compression function (FIPS 180-4, section
// 6.2.2) as a WebAssembly module. The rounds are unrolled over locals, and the
// message schedule is computed four words at a time with SIMD.
//
// The module exports its memory, whose first eight words are the hash's state,
// and compress(from, to), which takes in the one or more blocks between two
// addresses. web/page/worker/kernel.js does the buffering and the padding.
// A second module hashes four inputs at once, for web/page/worker/lanes.js.
package kernel

import (
	"encoding/binary"
	"math"
	"math/big"
)

// The memory's first page. The others are the caller's.
const (
	stateAt     = 0
	constantsAt = 64
	scheduleAt  = constantsAt + 4*64
	pages       = 2
)

const (
	from local = iota
	to
	firstWorking // and seven more: a to h
	firstXor     = firstWorking + 8
	firstWords   = firstXor + 2 // and three more: the last 16 words of the schedule
	spare        = firstWords + 4
)

// Module returns the binary.
func Module() []byte {
	var loadState, block code
	for i := range local(8) {
		loadState = seq(loadState, (firstWorking + i).set(load(stateAt+4*int(i))))
	}
	for group := range 4 {
		block = seq(block, words(group).set(loadLanes(from.get(), 16*group)), swapBytes(words(group)))
	}
	block = seq(block, (firstXor + 1).set(xor((firstWorking+1).get(), (firstWorking+2).get())))
	for group := range 16 {
		block = seq(block, storeLanes(constant(0), scheduleAt+16*group, addLanes(words(group).get(), loadLanes(constant(0), constantsAt+16*group))))
		if group < 12 {
			block = seq(block, schedule(group))
		}
		block = seq(block, round(4*group), round(4*group+1), round(4*group+2), round(4*group+3))
	}
	for i := range local(8) {
		variable, address := firstWorking+i, stateAt+4*int(i)
		block = seq(block, store(address, variable.tee(add(variable.get(), load(address)))))
	}
	body := seq(loadState, eachBlock(block))
	return module(pages, append(make([]byte, constantsAt), roundConstants()...), "compress", int(firstWords-firstWorking), int(spare-firstWords)+1, body)
}

// eachBlock runs code for each block between compress's two addresses.
func eachBlock(block code) code {
	return doWhile(block, below(from.tee(add(from.get(), constant(64))), to.get()))
}

// swapBytes turns a vector of big-endian words into numbers.
func swapBytes(x local) code {
	return x.set(pickBytes(x.get(), x.get(), 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12))
}

// words holds the schedule's words 4*group to 4*group+3.
func words(group int) local { return firstWords + local(group&3) }

// schedule replaces a group of words by the group that comes 16 words later.
func schedule(group int) code {
	w0, w4, w8, w12 := words(group), words(group+1).get(), words(group+2).get(), words(group+3).get()
	x := spare.get()
	sigma0 := xorLanes(rightLanes(x, 3), rightLanes(x, 7), leftLanes(x, 25), rightLanes(x, 18), leftLanes(x, 14))
	// Where both halves of a pair hold one word, a shift of the pair rotates it. Lanes 0 and 2 have the results.
	sigma1 := xorLanes(rightLanes(x, 10), rightPairs(x, 17), rightPairs(x, 19))
	return seq(
		spare.set(pickLanes(w0.get(), w4, 1, 2, 3, 4)),
		w0.set(addLanes(w0.get(), sigma0, pickLanes(w8, w12, 1, 2, 3, 4))),
		// The last two words depend on the first two.
		spare.set(pickLanes(w12, w12, 2, 2, 3, 3)),
		w0.set(addLanes(w0.get(), pickLanes(sigma1, zeroLanes, 0, 2, 4, 6))),
		spare.set(pickLanes(w0.get(), w0.get(), 0, 0, 1, 1)),
		w0.set(addLanes(w0.get(), pickLanes(zeroLanes, sigma1, 0, 2, 4, 6))))
}

// round emits one round. The standard shifts the eight variables after each; here their roles rotate instead.
func round(t int) code {
	variable := func(i int) local { return firstWorking + local((i-t)&7) }
	a, b, d, e, f, g, h := variable(0), variable(1), variable(3), variable(4), variable(5), variable(6), variable(7)
	// One round's a^b is the next one's b^c.
	ab, bc := firstXor+local(t&1), firstXor+local(^t&1)
	sum := func(x local, r1, r2, r3 int) code {
		return xor(rotateRight(x.get(), r1), rotateRight(x.get(), r2), rotateRight(x.get(), r3))
	}
	choice := xor(and(xor(f.get(), g.get()), e.get()), g.get())
	majority := xor(and(ab.tee(xor(a.get(), b.get())), bc.get()), b.get())
	return seq(
		d.set(add(d.get(), h.tee(add(h.get(), load(scheduleAt+4*t), choice, sum(e, 6, 11, 25))))),
		h.set(add(h.get(), majority, sum(a, 2, 13, 22))))
}

// roundConstants are the first 32 bits of the fractions of the first 64 primes' cube roots.
func roundConstants() (table []byte) {
	for n := int64(2); len(table) < 4*64; n++ {
		if big.NewInt(n).ProbablyPrime(0) {
			_, fraction := math.Modf(math.Cbrt(float64(n)))
			table = binary.LittleEndian.AppendUint32(table, uint32(fraction*(1<<32)))
		}
	}
	return table
}
