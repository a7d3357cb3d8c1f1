//go:build js && wasm

package main

import (
	"crypto/sha256"
	"syscall/js"

	"github.com/assay-verify/assay/wasm/internal/bridge"
)

// kernelHash computes SHA-256 with the worker's SIMD kernel, which is faster than Go's code in WebAssembly.
// It is for bytes that the core reads itself, such as an archive's members.
type kernelHash struct {
	stream js.Value
	// buffer is the Uint8Array through which bytes are copied to JavaScript.
	buffer js.Value
}

func newKernelHash(host js.Value) kernelHash {
	return kernelHash{host.Call("newHash"), bridge.NewBytes(256 << 10)}
}

func (h kernelHash) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		n := js.CopyBytesToJS(h.buffer, rest)
		h.stream.Call("update", h.buffer, n)
		rest = rest[n:]
	}
	return len(p), nil
}

func (h kernelHash) Sum(b []byte) []byte {
	var digest [sha256.Size]byte
	js.CopyBytesToGo(digest[:], h.stream.Call("digest"))
	return append(b, digest[:]...)
}

func (h kernelHash) Reset()       { h.stream.Call("reset") }
func (kernelHash) Size() int      { return sha256.Size }
func (kernelHash) BlockSize() int { return sha256.BlockSize }
