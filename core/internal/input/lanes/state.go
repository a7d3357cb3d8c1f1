package lanes

import (
	"encoding"
	"encoding/binary"
	"encoding/hex"
	"hash"

	sha256 "github.com/minio/sha256-simd"
)

const (
	// BlockSize is that of SHA-256.
	BlockSize = sha256.BlockSize
	// Padding is room enough for what [State.Pad] appends.
	Padding = 2 * BlockSize
)

// State is a SHA-256 after some whole blocks.
type State struct {
	words  [8]uint32
	length uint64
}

// Start returns the state of an empty message.
func Start() State {
	return State{words: [8]uint32{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}}
}

// Pad appends SHA-256's padding to the unhashed rest of a message, so that it fills whole blocks.
func (s *State) Pad(rest []byte) []byte {
	bits := 8 * (s.length + uint64(len(rest)))
	zeros := -(len(rest) + 1 + 8) & (BlockSize - 1)
	return binary.BigEndian.AppendUint64(append(append(rest, 0x80), make([]byte, zeros)...), bits)
}

// Hex is the digest, once the padded end has been hashed.
func (s *State) Hex() string {
	var digits [2 * sha256.Size]byte
	hex.Encode(digits[:], s.appendWords(make([]byte, 0, sha256.Size)))
	return string(digits[:])
}

func (s *State) appendWords(b []byte) []byte {
	for _, word := range s.words {
		b = binary.BigEndian.AppendUint32(b, word)
	}
	return b
}

// savedPrefix starts the marshalled state of crypto/sha256. The words, an unfinished block and the length follow.
// Package hash promises that later versions of Go can read it.
const savedPrefix = "sha\x03"

// Resume returns an ordinary hash that goes on from the state.
func (s *State) Resume() hash.Hash {
	saved := s.appendWords(append(make([]byte, 0, 2*BlockSize), savedPrefix...))
	saved = binary.BigEndian.AppendUint64(append(saved, make([]byte, BlockSize)...), s.length)
	h := sha256.New()
	if err := h.(encoding.BinaryUnmarshaler).UnmarshalBinary(saved); err != nil {
		panic(err)
	}
	return h
}

func (s *State) hashAlone(blocks []byte) {
	h := s.Resume()
	h.Write(blocks)
	saved, err := h.(encoding.BinaryMarshaler).MarshalBinary()
	if err != nil {
		panic(err)
	}
	for i := range s.words {
		s.words[i] = binary.BigEndian.Uint32(saved[len(savedPrefix)+4*i:])
	}
	s.length += uint64(len(blocks))
}
