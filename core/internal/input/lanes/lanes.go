// Package lanes computes the SHA-256 of several messages at once on one core. A single message cannot be split, since
// each block needs the result of the previous one, but several messages can share the vector registers. A lane is one
// message's slot in those registers, and a kernel is the routine for one instruction set.
package lanes

//go:generate go run -C testdata/generate . -pkg lanes -out ../../kernels_amd64.s -stubs ../../kernels_amd64.go

import (
	"cmp"
	"slices"
	"sync"
)

// Most is the most lanes that a kernel has.
const Most = 16

// A call holds a kernel's arguments. They escape to the heap, so they are pooled, or garbage would grow with a file's
// size.
type call struct {
	states [Most][8]uint32
	data   [Most]*byte
}

var calls = sync.Pool{New: func() any { return new(call) }}

// A Kernel hashes blocks of several messages in step.
type Kernel struct {
	// Lanes is how many messages it takes at once. With fewer than Fewest, one after the other is faster.
	Lanes, Fewest int

	name   string
	blocks func(states *[Most][8]uint32, data *[Most]*byte, blocks int)
	// canRun says that this processor has the kernel's instructions.
	canRun bool
	// fastest is set by the trial, and has the kernel to use for each number of messages from Fewest to Lanes.
	fastest map[int]*Kernel
}

// A Piece is the next whole blocks of a message.
type Piece struct {
	State  *State
	Blocks []byte
}

// Hash adds each piece to its state, and uses the pieces up. No two may share a state.
func (k *Kernel) Hash(pieces []Piece) {
	// With the longest first, the lanes run empty at nearly the same time.
	slices.SortFunc(pieces, func(a, b Piece) int { return cmp.Compare(len(b.Blocks), len(a.Blocks)) })
	// The pieces in the lanes stay at the front, and one that ends gives its place to the next.
	live := pieces[:0]
	for {
		live = slices.DeleteFunc(live, func(p Piece) bool { return len(p.Blocks) == 0 })
		for ; len(live) < k.Lanes && len(pieces) > 0 && len(pieces[0].Blocks) > 0; pieces = pieces[1:] {
			live = append(live, pieces[0])
		}
		if len(live) < k.Fewest {
			break
		}
		next := cmp.Or(k.fastest[len(live)], k)
		next.step(live[:min(len(live), next.Lanes)])
	}
	for _, p := range live {
		p.State.hashAlone(p.Blocks)
	}
}

// step hashes until the shortest piece ends. A lane without a piece repeats another, and its result is dropped.
func (k *Kernel) step(live []Piece) {
	c := calls.Get().(*call)
	defer calls.Put(c)
	length := len(live[0].Blocks)
	for lane := range k.Lanes {
		p := live[lane%len(live)]
		c.states[lane], c.data[lane], length = p.State.words, &p.Blocks[0], min(length, len(p.Blocks))
	}
	if length%BlockSize != 0 {
		panic("a piece ends inside a block")
	}
	k.blocks(&c.states, &c.data, length/BlockSize)
	for lane, p := range live {
		p.State.words, p.State.length, live[lane].Blocks = c.states[lane], p.State.length+uint64(length), p.Blocks[length:]
	}
}
