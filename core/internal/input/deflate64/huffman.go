package deflate64

import (
	"errors"
	"io"
	"math/bits"
	"slices"
)

// A bitReader gives a stream's bits, lowest first. Past the end they are zero, and err is set.
type bitReader struct {
	source io.ByteReader
	held   uint64
	count  int
	// ended is the source's error, which matters only once the bits before it are used up.
	ended, err error
}

func (b *bitReader) peek(n int) int {
	for b.count < n && b.ended == nil {
		var c byte
		if c, b.ended = b.source.ReadByte(); b.ended == nil {
			b.held, b.count = b.held|uint64(c)<<b.count, b.count+8
		}
	}
	return int(b.held & (1<<n - 1))
}

func (b *bitReader) take(n int) int {
	value := b.peek(n)
	if n > b.count {
		if n, b.err = b.count, b.ended; errors.Is(b.err, io.EOF) {
			b.err = io.ErrUnexpectedEOF
		}
	}
	b.held, b.count = b.held>>n, b.count-n
	return value
}

// A huffman is a decoding table, indexed by the next bits of the stream. An entry holds a symbol and, in its low four
// bits, the length of its code.
type huffman struct {
	table []uint16
	width int
}

// build makes the canonical code of some lengths, and reports whether there is one.
func (h *huffman) build(lengths []byte) bool {
	h.width = int(slices.Max(lengths))
	h.table = append(h.table[:0], make([]uint16, 1<<h.width)...)
	for code, length := 0, 1; length <= h.width; code, length = code<<1, length+1 {
		for symbol, stated := range lengths {
			if int(stated) != length {
				continue
			}
			if code >= 1<<length {
				return false
			}
			for i := int(bits.Reverse16(uint16(code)) >> (16 - length)); i < len(h.table); i += 1 << length {
				h.table[i] = uint16(symbol<<4 | length)
			}
			code++
		}
	}
	return true
}

// decode returns -1 for bits that are no code.
func (h *huffman) decode(b *bitReader) int {
	entry := int(h.table[b.peek(h.width)])
	if b.take(entry & 15); entry == 0 {
		return -1
	}
	return entry >> 4
}
