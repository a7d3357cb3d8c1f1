package shrink

import (
	"bytes"
	"slices"
)

// A Go function can be left and resumed at any call, so the compiler gives it this form:
//
//	global.get SP; local.set 1
//	block                     a branch out of it returns 1, which unwinds the stack
//	  loop                    a jump sets local 0, and branches here
//	    block block block ...
//	      local.get 0; br_table
//	    end ... end ... end   each is followed by a part of the function
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Depths and return addresses then differ at every call and jump, which compresses badly.
// The rules here replace such code with equivalent code whose operands repeat.
const (
	partLocal = 0
	spLocal   = 1
	// baseLocal is added, and holds the upper bits of the function's return addresses.
	baseLocal = 2

	// A return address is the function's place in the table, and then this many bits for the place in the function.
	partBits = 16

	i32Type, i64Type = 0x7f, 0x7e
)

var (
	prologue      = []instruction{{op: globalGet}, {op: localSet, n: spLocal}}
	unwindingExit = []instruction{{op: unreachable}, {op: end}, {op: i32Const, n: 1}, {op: end}}
)

// rewrite leaves alone the few functions in assembly that have a convention of their own.
func (f *function) rewrite() {
	if len(f.code) <= len(prologue) || !slices.Equal(f.code[:len(prologue)], prologue) || !bytes.HasPrefix(f.locals[1:], []byte{1, i32Type}) {
		return
	}
	f.code = replace(f.code, returnAtOnce(f.code))
	f.code = replace(f.code, jumpDirectly(f.code))
	f.code = replace(f.code, addressIn32Bits)
	f.code = replace(f.code, skipConversions)
	f.code = replace(f.code, skipDoubleNegation)
	f.shareReturnBase()
	f.code = replace(f.code, branchIf)
}

// A rule gives what replaces the first few instructions of code, and how many those are, or 0.
// depth is the number of blocks around them.
type rule func(code []instruction, depth int64) (with []instruction, replaced int)

func replace(code []instruction, apply rule) []instruction {
	edited := make([]instruction, 0, len(code)+len(code)/8)
	var depth int64
	for len(code) > 0 {
		with, replaced := apply(code, depth)
		if replaced == 0 {
			with, replaced = code[:1], 1
		}
		for _, i := range code[:replaced] {
			if i.opens() {
				depth++
			} else if i.op == end {
				depth--
			}
		}
		edited, code = append(edited, with...), code[replaced:]
	}
	return edited
}

// returnAtOnce replaces each branch to the unwinding exit with the return that it leads to.
func returnAtOnce(whole []instruction) rule {
	unwinds := whole[len(prologue)].op == block && slices.Equal(whole[max(0, len(whole)-len(unwindingExit)):], unwindingExit)
	with := []instruction{{op: ifThen, kept: noResult}, {op: i32Const, n: 1}, {op: ret}, {op: end}}
	return func(code []instruction, depth int64) ([]instruction, int) {
		if unwinds && code[0].op == brIf && code[0].n == depth-1 {
			return with, 1
		}
		return nil, 0
	}
}

// jumpDirectly replaces each forward jump through the loop and its table with a branch to the part itself.
func jumpDirectly(whole []instruction) rule {
	// A block's level is the number of blocks around it. Those from the loop's to below open have not ended yet.
	loopLevel, parts := dispatchOf(whole)
	var innermost, open int64
	return func(code []instruction, depth int64) ([]instruction, int) {
		if code[0].op == brTable && open == 0 {
			innermost, open = depth-1, depth
		}
		open = min(open, depth)
		if !startsWith(code, i32Const, localSet, br) || code[1].n != partLocal || depth-1-code[2].n != loopLevel ||
			code[0].n < 0 || code[0].n >= int64(len(parts)) {
			return nil, 0
		}
		if level := innermost - parts[code[0].n]; level < open {
			return []instruction{{op: br, n: depth - 1 - level}}, 3
		}
		return nil, 0
	}
}

// dispatchOf gives the level of a function's loop and the depths in its table. It gives no depths
// where there is no such loop, or where other code would notice that a jump had not set partLocal.
func dispatchOf(code []instruction) (loopLevel int64, parts []int64) {
	code = code[len(prologue):]
	if startsWith(code, block, loop) {
		code, loopLevel = code[1:], 1
	}
	if !startsWith(code, loop) {
		return 0, nil
	}
	for code = code[1:]; startsWith(code, block); {
		code = code[1:]
	}
	readsPart := instruction{op: localGet, n: partLocal}
	if !startsWith(code, localGet, brTable) || code[0] != readsPart {
		return 0, nil
	}
	for at := 2; at < len(code); at++ {
		// An indirect call keeps its target there for a moment.
		if code[at] == readsPart && (code[at-2] != instruction{op: localSet, n: partLocal} || !code[at-1].isConst()) {
			return 0, nil
		}
	}
	return loopLevel, (&reader{rest: []byte(code[1].kept)}).depths()
}

// addressIn32Bits shortens an address on the stack, which the compiler computes in 64 bits and then cuts to 32.
func addressIn32Bits(code []instruction, _ int64) ([]instruction, int) {
	if !startsWith(code, localGet, i64Extend, i64Const, i64Add, i32Wrap) || code[0].n != spLocal || code[2].n < 0 || code[2].n >= 1<<31 {
		return nil, 0
	}
	if load := code[5]; load.isLoad() {
		load.n += code[2].n
		return []instruction{code[0], load}, 6
	}
	return []instruction{code[0], {op: i32Const, n: code[2].n}, {op: i32Add}}, 5
}

// skipConversions drops the widening of a value that is only narrowed again, or compared with zero.
func skipConversions(code []instruction, _ int64) ([]instruction, int) {
	switch {
	case code[0].op == nop:
		return nil, 1
	case startsWith(code, i64Extend, i32Wrap):
		return nil, 2
	case startsWith(code, i64Const, i32Wrap) && code[0].n >= 0 && code[0].n < 1<<31:
		return []instruction{{op: i32Const, n: code[0].n}}, 2
	case startsWith(code, i64Extend, i64Eqz):
		return []instruction{{op: i32Eqz}}, 2
	}
	return nil, 0
}

func skipDoubleNegation(code []instruction, _ int64) ([]instruction, int) {
	if startsWith(code, i32Eqz, i32Eqz, ifThen) {
		return nil, 2
	}
	return nil, 0
}

// branchIf shortens a conditional block that only branches out of itself.
func branchIf(code []instruction, _ int64) ([]instruction, int) {
	if startsWith(code, ifThen, br, end) && code[1].n > 0 {
		return []instruction{{op: brIf, n: code[1].n - 1}}, 3
	}
	return nil, 0
}

// shareReturnBase states once which function the return addresses are in, so that calls look alike in all functions.
func (f *function) shareReturnBase() {
	pushesAddress := func(code []instruction) bool {
		return startsWith(code, globalSet, localGet, i64Const, i64Store) && code[1].n == spLocal && code[2].n>>partBits > 0
	}
	var base int64
	for at := len(f.code) - 1; at >= 0; at-- {
		if pushesAddress(f.code[at:]) {
			base = f.code[at+2].n >> partBits << partBits
		}
		if f.code[at].isLocal() && f.code[at].n >= baseLocal {
			f.code[at].n++
		}
	}
	f.locals = slices.Concat([]byte{f.locals[0] + 1, 1, i32Type, 1, i64Type}, f.locals[3:])
	if base == 0 {
		return
	}
	f.code = replace(f.code, func(code []instruction, _ int64) ([]instruction, int) {
		if !pushesAddress(code) || code[2].n>>partBits != base>>partBits {
			return nil, 0
		}
		return []instruction{code[0], code[1], {op: localGet, n: baseLocal}, {op: i64Const, n: code[2].n - base}, {op: i64Add}}, 3
	})
	f.code = slices.Insert(f.code, 0, instruction{op: i64Const, n: base}, instruction{op: localSet, n: baseLocal})
}
