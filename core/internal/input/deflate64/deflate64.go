// Package deflate64 unpacks Deflate64, which Windows Explorer uses for large files in a zip.
//
// It is Deflate (RFC 1951) with a window of 64 KiB, two more distance codes, and
// 16 extra bits on the last length code. No maintained Go library reads it.
package deflate64

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
)

const window = 64 << 10

// ErrCorrupt says that the stream breaks the format.
var ErrCorrupt = errors.New("its Deflate64 data is corrupt")

// ErrTrailing says that bytes follow the stream. Only those that were read ahead are noticed; the caller can see the rest.
var ErrTrailing = errors.New("data follows its Deflate64 stream")

type reader struct {
	bits bitReader
	// out holds the window followed by new output. Its first taken bytes have been returned to the caller.
	out   []byte
	taken int

	inBlock, isLast     bool
	literals, distances huffman
	err                 error
}

// NewReader returns the unpacked stream.
func NewReader(r io.ByteReader) io.Reader { return &reader{bits: bitReader{source: r}} }

func (r *reader) Read(p []byte) (int, error) {
	for r.taken == len(r.out) {
		if r.err != nil {
			return 0, r.err
		}
		if len(r.out) > 4*window {
			r.out = r.out[:copy(r.out, r.out[len(r.out)-window:])]
			r.taken = window
		}
		switch {
		case r.inBlock:
			r.err = r.inflate()
		case r.isLast && r.bits.count >= 8:
			r.err = ErrTrailing
		case r.isLast:
			r.err = io.EOF
		default:
			r.err = r.startBlock()
		}
		r.err = cmp.Or(r.bits.err, r.err)
	}
	n := copy(p, r.out[r.taken:])
	r.taken += n
	return n, nil
}

func (r *reader) startBlock() error {
	const stored, fixed, dynamic = 0, 1, 2
	r.isLast = r.bits.take(1) == 1
	switch r.bits.take(2) {
	case stored:
		r.bits.take(r.bits.count % 8)
		length := r.bits.take(16)
		if r.bits.take(16) != length^0xffff {
			return ErrCorrupt
		}
		for ; length > 0 && r.bits.err == nil; length-- {
			r.out = append(r.out, byte(r.bits.take(8)))
		}
		return nil
	case fixed:
		run := func(length byte, n int) []byte { return bytes.Repeat([]byte{length}, n) }
		return r.useCodes(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), run(5, 32))
	case dynamic:
		return r.readCodes()
	}
	return ErrCorrupt
}

func (r *reader) useCodes(literals, distances []byte) error {
	if r.inBlock = true; !r.literals.build(literals) || !r.distances.build(distances) {
		return ErrCorrupt
	}
	return nil
}

func (r *reader) readCodes() error {
	literals, distances, stated := r.bits.take(5)+257, r.bits.take(5)+1, r.bits.take(4)+4
	var ofLengths [19]byte
	for _, symbol := range []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:stated] {
		ofLengths[symbol] = byte(r.bits.take(3))
	}
	if !r.literals.build(ofLengths[:]) {
		return ErrCorrupt
	}
	var lengths []byte
	for len(lengths) < literals+distances {
		switch symbol := r.literals.decode(&r.bits); {
		case symbol < 0, symbol == 16 && len(lengths) == 0:
			return ErrCorrupt
		case symbol < 16:
			lengths = append(lengths, byte(symbol))
		case symbol == 16:
			lengths = append(lengths, bytes.Repeat(lengths[len(lengths)-1:], 3+r.bits.take(2))...)
		case symbol == 17:
			lengths = append(lengths, make([]byte, 3+r.bits.take(3))...)
		default:
			lengths = append(lengths, make([]byte, 11+r.bits.take(7))...)
		}
	}
	if len(lengths) > literals+distances {
		return ErrCorrupt
	}
	return r.useCodes(lengths[:literals], lengths[literals:])
}

// inflate unpacks to the end of the block, or until about a window of bytes is new.
func (r *reader) inflate() error {
	const endOfBlock, longest = 256, 285
	for len(r.out)-r.taken < window && r.bits.err == nil {
		symbol, length := r.literals.decode(&r.bits), 3
		switch {
		case symbol < 0 || symbol > longest:
			return ErrCorrupt
		case symbol < endOfBlock:
			r.out = append(r.out, byte(symbol))
			continue
		case symbol == endOfBlock:
			r.inBlock = false
			return nil
		case symbol == longest:
			length += r.bits.take(16)
		default:
			length += r.valueOf(symbol-257, 4)
		}
		symbol = r.distances.decode(&r.bits)
		from := len(r.out) - 1 - r.valueOf(max(symbol, 0), 2)
		if symbol < 0 || from < 0 {
			return ErrCorrupt
		}
		// A match may run into its own output.
		for end := len(r.out) + length; len(r.out) < end; {
			r.out = append(r.out, r.out[from:min(len(r.out), from+end-len(r.out))]...)
		}
	}
	return nil
}

// valueOf reads a length or a distance, less its minimum. After the first two groups of codes, each has one more extra bit.
func (r *reader) valueOf(code, group int) int {
	if code < 2*group {
		return code
	}
	extra := code/group - 1
	return (group+code%group)<<extra + r.bits.take(extra)
}
