// Package readahead makes a remote object, which is slow to reach and slow on
// any one connection, into a fast [io.ReaderAt] of bounded memory.
//
// The AWS SDK's downloaders fetch in parallel too, but deliver an object from
// front to back. A zip archive is read from its end, and then at several places
// at once.
package readahead

import (
	"context"
	"errors"
	"io"
	"sync"
)

const (
	// blockSize is large enough that a request's latency is small beside its transfer.
	blockSize = 8 << 20
	// maxBlocks bounds the memory, at 128 MiB.
	maxBlocks = 16
	// depth is how many blocks are fetched ahead of one place of reading.
	depth = 6
	// maxAwaited limits the blocks that are fetched ahead, so that there is always room for those being read.
	maxAwaited = 10
	// patience is the number of fetches after which a block that was fetched ahead and never read may be evicted.
	patience = 2 * maxBlocks
)

// MostHeld is the most bytes that a reader holds.
const MostHeld = maxBlocks * blockSize

// Fetch fills p with the object's bytes from off on. It is called concurrently.
type Fetch func(ctx context.Context, p []byte, off int64) error

// Reader reads one object. It is safe for concurrent use.
type Reader struct {
	size      int64
	blockSize int64
	fetch     func(p []byte, off int64) error
	cancel    context.CancelFunc
	fetching  sync.WaitGroup

	mu      sync.Mutex
	changed sync.Cond // a block was loaded or released
	blocks  map[int64]*block
	fetches int
	reads   int
	err     error
}

type block struct {
	data     []byte
	err      error
	loaded   bool
	readers  int
	fetchNo  int
	lastRead int // 0 for a block that was fetched ahead and not yet read
}

// New returns a reader of an object of the given size. The caller must close it.
func New(ctx context.Context, size int64, fetch Fetch) *Reader {
	ctx, cancel := context.WithCancel(ctx)
	r := &Reader{
		size:      size,
		blockSize: blockSize,
		fetch:     func(p []byte, off int64) error { return fetch(ctx, p, off) },
		cancel:    cancel,
		blocks:    map[int64]*block{},
	}
	r.changed.L = &r.mu
	return r
}

// ReadAt implements [io.ReaderAt]. Once a read has met a failed fetch, all reads fail.
func (r *Reader) ReadAt(p []byte, off int64) (int, error) {
	if off < 0 {
		return 0, errors.New("read at a negative offset")
	}
	n := 0
	for n < len(p) {
		if off >= r.size {
			return n, io.EOF
		}
		b, err := r.acquire(off / r.blockSize)
		if err != nil {
			return n, err
		}
		copied := copy(p[n:], b.data[off%r.blockSize:])
		r.release(b)
		n += copied
		off += int64(copied)
	}
	return n, nil
}

// Close ends the fetches. It returns the error of the fetch that failed a read, if one did.
func (r *Reader) Close() error {
	r.cancel()
	r.fetching.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// acquire returns a loaded block, which stays in memory until it is released.
func (r *Reader) acquire(index int64) (*block, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.err == nil && !r.request(index) {
		r.changed.Wait()
	}
	if r.err != nil {
		return nil, r.err
	}
	b := r.blocks[index]
	r.reads++
	b.lastRead = r.reads
	b.readers++
	r.readAhead(index)
	for !b.loaded {
		r.changed.Wait()
	}
	if b.err != nil {
		r.err = b.err
		r.changed.Broadcast()
	}
	return b, b.err
}

func (r *Reader) release(b *block) {
	r.mu.Lock()
	defer r.mu.Unlock()
	b.readers--
	r.changed.Broadcast()
}

// readAhead requests the blocks after index, unless the read is a jump to a new place.
func (r *Reader) readAhead(index int64) {
	if index > 0 && r.blocks[index-1] == nil {
		return
	}
	for next := index + 1; next <= index+depth && next*r.blockSize < r.size; next++ {
		if r.blocks[next] == nil && (r.countAwaited() >= maxAwaited || !r.request(next)) {
			return
		}
	}
}

// request starts to fetch a block that is not here. It reports false if there is no room for it.
func (r *Reader) request(index int64) bool {
	if r.blocks[index] != nil {
		return true
	}
	buffer := r.takeBuffer()
	if buffer == nil {
		return false
	}
	off := index * r.blockSize
	r.fetches++
	b := &block{data: buffer[:min(r.blockSize, r.size-off)], fetchNo: r.fetches}
	r.blocks[index] = b
	r.fetching.Go(func() {
		err := r.fetch(b.data, off)
		r.mu.Lock()
		defer r.mu.Unlock()
		b.loaded, b.err = true, err
		r.changed.Broadcast()
	})
	return true
}

// takeBuffer makes a buffer, or takes that of the block that was read longest ago.
// It returns nil if every block is needed.
func (r *Reader) takeBuffer() []byte {
	if len(r.blocks) < maxBlocks {
		return make([]byte, min(r.blockSize, r.size))
	}
	var oldest *block
	var oldestIndex int64
	for index, b := range r.blocks {
		idle := b.loaded && b.readers == 0 && !r.awaited(b)
		if idle && (oldest == nil || b.lastRead < oldest.lastRead) {
			oldest, oldestIndex = b, index
		}
	}
	if oldest == nil {
		return nil
	}
	delete(r.blocks, oldestIndex)
	return oldest.data
}

// awaited reports whether b was fetched ahead, and a read is still expected to reach it.
func (r *Reader) awaited(b *block) bool {
	return b.lastRead == 0 && r.fetches-b.fetchNo < patience
}

func (r *Reader) countAwaited() int {
	n := 0
	for _, b := range r.blocks {
		if r.awaited(b) {
			n++
		}
	}
	return n
}
