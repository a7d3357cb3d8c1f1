package kernel

import "slices"

// The first page of the memory of the module with lanes. Each lane's input is one of the pages after it.
const (
	lanes           = 4
	pageSize        = 1 << 16
	vectorSize      = 16
	laneConstantsAt = 8 * vectorSize
	laneScheduleAt  = laneConstantsAt + 64*vectorSize
)

const (
	// roundAt is the offset, in the constants and in the schedule, of the first round of the loop's current turn.
	roundAt      = to + 1
	firstVector  = roundAt + 1 // and seven more: a to h
	firstLaneXor = firstVector + 8
	firstSpare   = firstLaneXor + 2
	laneSpares   = 2 * lanes
	// After eight rounds every variable is back in its first role. A loop of that length stays in the processor's cache of decoded instructions.
	roundsPerTurn = 8
)

// LanesModule returns the binary that hashes four inputs at once, one in each lane of a vector.
// Its state is eight vectors. Its compress takes the addresses in the first lane's page, and
// reads the same part of the three pages after it.
func LanesModule() []byte {
	var loadState, block, addState code
	for i := range local(8) {
		variable, address := firstVector+i, stateAt+vectorSize*int(i)
		loadState = seq(loadState, variable.set(loadLanes(constant(0), address)))
		addState = seq(addState, storeLanes(constant(0), address, variable.tee(addLanes(variable.get(), loadLanes(constant(0), address)))))
	}
	for group := range 4 {
		block = seq(block, transpose(group))
	}
	var rounds, roundsAndSchedule code
	for t := range roundsPerTurn {
		rounds = seq(rounds, laneRound(t))
		roundsAndSchedule = seq(roundsAndSchedule, laneRound(t), laneSchedule(t))
	}
	until := func(round int) code {
		return below(roundAt.tee(add(roundAt.get(), constant(roundsPerTurn*vectorSize))), constant(round*vectorSize))
	}
	block = seq(block, (firstLaneXor + 1).set(xorLanes((firstVector+1).get(), (firstVector+2).get())),
		roundAt.set(constant(0)), doWhile(roundsAndSchedule, until(48)), doWhile(rounds, until(64)), addState)

	data := make([]byte, laneConstantsAt)
	for word := range slices.Chunk(roundConstants(), 4) {
		data = append(data, slices.Repeat(word, lanes)...)
	}
	return module(1+lanes, data, "compress", 1, int(firstSpare+laneSpares-firstVector), seq(loadState, eachBlock(block)))
}

// transpose reads four words of each lane's block, and stores four vectors that each hold one word of every lane.
func transpose(group int) (c code) {
	rows, pairs := firstSpare, firstSpare+lanes
	for lane := range local(lanes) {
		c = seq(c, (rows + lane).set(loadLanes(from.get(), pageSize*int(lane)+vectorSize*group)), swapBytes(rows+lane))
	}
	for _, i := range []local{0, 2} {
		upper, lower := (rows + i).get(), (rows + i + 1).get()
		c = seq(c, (pairs + i).set(pickLanes(upper, lower, 0, 4, 1, 5)), (pairs + i + 1).set(pickLanes(upper, lower, 2, 6, 3, 7)))
	}
	for i := range local(2) {
		left, right, address := (pairs + i).get(), (pairs + i + 2).get(), laneScheduleAt+vectorSize*(4*group+2*int(i))
		c = seq(c, storeLanes(constant(0), address, pickLanes(left, right, 0, 1, 4, 5)),
			storeLanes(constant(0), address+vectorSize, pickLanes(left, right, 2, 3, 6, 7)))
	}
	return c
}

// laneWord is the schedule's word t, counted from the turn's first round.
func laneWord(t int) code { return loadLanes(roundAt.get(), laneScheduleAt+vectorSize*t) }

// rotations is the xor of a vector's rotations to the right. SIMD has only shifts.
func rotations(x local, counts ...int) code {
	var halves []code
	for _, count := range counts {
		halves = append(halves, xorLanes(rightLanes(x.get(), count), leftLanes(x.get(), 32-count)))
	}
	return xorLanes(halves...)
}

// laneSchedule stores the word that comes 16 after word t.
func laneSchedule(t int) code {
	x, y := firstSpare, firstSpare+1
	sigma0, sigma1 := xorLanes(rotations(x, 7, 18), rightLanes(x.get(), 3)), xorLanes(rotations(y, 17, 19), rightLanes(y.get(), 10))
	return seq(x.set(laneWord(t+1)), y.set(laneWord(t+14)),
		storeLanes(roundAt.get(), laneScheduleAt+vectorSize*(t+16), addLanes(sigma0, sigma1, laneWord(t), laneWord(t+9))))
}

// laneRound is [round] for vectors.
func laneRound(t int) code {
	variable := func(i int) local { return firstVector + local((i-t)&7) }
	a, b, d, e, f, g, h := variable(0), variable(1), variable(3), variable(4), variable(5), variable(6), variable(7)
	ab, bc := firstLaneXor+local(t&1), firstLaneXor+local(^t&1)
	choice := xorLanes(andLanes(xorLanes(f.get(), g.get()), e.get()), g.get())
	majority := xorLanes(andLanes(ab.tee(xorLanes(a.get(), b.get())), bc.get()), b.get())
	k := loadLanes(roundAt.get(), laneConstantsAt+vectorSize*t)
	return seq(
		d.set(addLanes(d.get(), h.tee(addLanes(h.get(), k, laneWord(t), choice, rotations(e, 6, 11, 25))))),
		h.set(addLanes(h.get(), majority, rotations(a, 2, 13, 22))))
}
