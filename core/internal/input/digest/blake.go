package digest

import (
	"encoding"
	"hash"

	"golang.org/x/crypto/blake2b"
	"lukechampine.com/blake3"
)

// To explain a mismatch, a hash is cloned midway. The standard library's hashes support that, and these two wrappers add
// it for BLAKE.

type blake3Hash struct{ blake3.Hasher }

func newBLAKE3() hash.Hash { return &blake3Hash{*blake3.New(32, nil)} }

func (h *blake3Hash) Clone() (hash.Cloner, error) { return new(*h), nil }

type blake2bHash struct{ hash.Hash }

func newBLAKE2b(size int) blake2bHash {
	h, _ := blake2b.New(size, nil) // only a size past 512 bits or a long key is refused
	return blake2bHash{h}
}

func blake2bOf(bits int) func() hash.Hash { return func() hash.Hash { return newBLAKE2b(bits / 8) } }

func (h blake2bHash) Clone() (hash.Cloner, error) {
	state, err := h.Hash.(encoding.BinaryMarshaler).MarshalBinary()
	if err != nil {
		return nil, err
	}
	clone := newBLAKE2b(h.Size())
	return clone, clone.Hash.(encoding.BinaryUnmarshaler).UnmarshalBinary(state)
}
