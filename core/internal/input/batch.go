package input

import "github.com/assay-verify/assay/core/internal/input/lanes"

const (
	// largestBatched separates the small files, which are copied into a batch, from those that are hashed as streams.
	largestBatched = 64 << 10
	// filesPerLane is large enough to balance files of mixed sizes, and small enough for a batch to stay in the cache.
	filesPerLane = 4
)

// A batch holds copies of one worker's small files, until there are enough to fill the lanes.
type batch struct {
	kernel *lanes.Kernel
	padded []byte
	files  []*File
	states []lanes.State
	pieces []lanes.Piece
}

func (b *batch) takes(content []byte) bool { return b.kernel != nil && len(content) <= largestBatched }

func (b *batch) add(file *File, content []byte) {
	if b.padded == nil {
		b.padded = make([]byte, 0, b.kernel.Lanes*(largestBatched+lanes.Padding))
		b.states = make([]lanes.State, b.kernel.Lanes*filesPerLane)
	}
	if len(b.files) == len(b.states) || len(b.padded)+len(content)+lanes.Padding > cap(b.padded) {
		b.flush()
	}
	state := &b.states[len(b.files)]
	*state = lanes.Start()
	whole := state.Pad(append(b.padded[len(b.padded):], content...))
	b.padded, b.files, b.pieces = b.padded[:len(b.padded)+len(whole)], append(b.files, file), append(b.pieces, lanes.Piece{State: state, Blocks: whole})
}

// flush hashes the batch, and sets each file's SHA256.
func (b *batch) flush() {
	if len(b.files) == 0 {
		return
	}
	b.kernel.Hash(b.pieces)
	for i, file := range b.files {
		file.SHA256 = b.states[i].Hex()
	}
	b.padded, b.files, b.pieces = b.padded[:0], b.files[:0], b.pieces[:0]
}
