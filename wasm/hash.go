//go:build js && wasm

package main

import (
	"crypto/sha256"
	"hash"
	"syscall/js"
)

const (
	// Below this size, the trip to the host takes longer than Go's portable code.
	hostHashFrom = 32 << 10
	// The host cannot stream, so input is held until it outgrows this size.
	hostHashUpTo = 32 << 20
)

// hostHash is SHA-256 for bytes that the core reads itself, such as an
// archive's members. Input of a size that suits the host is hashed there.
type hostHash struct {
	host js.Value
	held []byte
	// stream takes over once the input is too large to hold.
	stream hash.Hash
}

func (h *hostHash) Write(p []byte) (int, error) {
	if h.stream == nil && len(h.held)+len(p) > hostHashUpTo {
		h.stream = sha256.New()
		h.stream.Write(h.held)
		h.held = h.held[:0]
	}
	if h.stream != nil {
		return h.stream.Write(p)
	}
	h.held = append(h.held, p...)
	return len(p), nil
}

func (h *hostHash) Sum(b []byte) []byte {
	if h.stream != nil {
		return h.stream.Sum(b)
	}
	var digest [sha256.Size]byte
	if len(h.held) >= hostHashFrom {
		if array, err := await(h.host.Call("digest", bytesToJS(h.held))); err == nil {
			js.CopyBytesToGo(digest[:], array)
			return append(b, digest[:]...)
		}
	}
	digest = sha256.Sum256(h.held)
	return append(b, digest[:]...)
}

func (h *hostHash) Reset()       { h.held, h.stream = h.held[:0], nil }
func (*hostHash) Size() int      { return sha256.Size }
func (*hostHash) BlockSize() int { return sha256.BlockSize }
