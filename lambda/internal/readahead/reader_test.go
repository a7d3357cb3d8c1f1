package readahead

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
)

const (
	testBlock  = 100
	testBlocks = 400
)

// object counts the fetches of its bytes, and the buffers that they fill.
type object struct {
	data    []byte
	mu      sync.Mutex
	fetches int
	buffers map[*byte]bool
}

func newObject(size int) *object {
	o := &object{data: make([]byte, size), buffers: map[*byte]bool{}}
	_, _ = rand.NewChaCha8([32]byte{}).Read(o.data)
	return o
}

func (o *object) fetch(_ context.Context, p []byte, off int64) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.fetches++
	o.buffers[&p[0]] = true
	copy(p, o.data[off:int(off)+len(p)])
	return nil
}

func open(t *testing.T, size int, fetch Fetch) *Reader {
	r := New(t.Context(), int64(size), fetch)
	r.blockSize = testBlock
	t.Cleanup(func() { r.Close() })
	return r
}

func TestReaderAtContract(t *testing.T) {
	for _, size := range []int{0, 1, testBlock, testBlock + 1, 40*testBlock - 1} {
		o := newObject(size)
		if err := iotest.TestReader(io.NewSectionReader(open(t, size, o.fetch), 0, int64(size)), o.data); err != nil {
			t.Errorf("size %d: %v", size, err)
		}
	}
}

func TestStreamsFetchEachBlockAboutOnce(t *testing.T) {
	for _, streams := range []int{1, 2, 4} {
		synctest.Test(t, func(t *testing.T) {
			o := newObject(testBlocks * testBlock)
			r := open(t, len(o.data), o.fetch)
			share, piece := len(o.data)/streams, make([]byte, testBlock/4)
			for step := 0; step < share; step += len(piece) {
				for off := step; off < len(o.data); off += share {
					if _, err := r.ReadAt(piece, int64(off)); err != nil || !bytes.HasPrefix(o.data[off:], piece) {
						t.Fatalf("wrong bytes at %d: %v", off, err)
					}
					synctest.Wait()
				}
			}
			// A stream reads ahead into the start of the next one.
			if most := testBlocks + (streams-1)*depth; o.fetches > most {
				t.Errorf("%d streams: %d fetches, want at most %d", streams, o.fetches, most)
			}
		})
	}
}

func TestManyReadersStayWithinTheBuffers(t *testing.T) {
	o := newObject(testBlocks*testBlock - 7)
	r := open(t, len(o.data), o.fetch)
	var readers sync.WaitGroup
	for seed := range uint64(2 * maxBlocks) {
		readers.Go(func() {
			random, piece := rand.New(rand.NewPCG(seed, 0)), make([]byte, 3*testBlock)
			for range 100 {
				off := random.IntN(len(o.data) - len(piece))
				if _, err := r.ReadAt(piece, int64(off)); err != nil || !bytes.HasPrefix(o.data[off:], piece) {
					t.Errorf("wrong bytes at %d: %v", off, err)
				}
			}
		})
	}
	readers.Wait()
	if err := r.Close(); err != nil || len(o.buffers) > maxBlocks {
		t.Errorf("%d buffers, %v; want at most %d", len(o.buffers), err, maxBlocks)
	}
}

func TestFetchesRunTogetherUntilClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running atomic.Int32
		r := open(t, testBlocks*testBlock, func(ctx context.Context, _ []byte, off int64) error {
			if off == 0 {
				return nil
			}
			running.Add(1)
			defer running.Add(-1)
			<-ctx.Done()
			return ctx.Err()
		})
		_, err := r.ReadAt(make([]byte, 1), 0)
		synctest.Wait()
		if err != nil || running.Load() != depth {
			t.Errorf("%d fetches run, %v; want %d", running.Load(), err, depth)
		}
		if err := r.Close(); err != nil || running.Load() != 0 {
			t.Errorf("after Close %d fetches run, %v", running.Load(), err)
		}
	})
}

func TestFailedFetchFailsReadAndClose(t *testing.T) {
	broken := errors.New("broken")
	r := open(t, 3*testBlock, func(_ context.Context, _ []byte, off int64) error {
		if off == testBlock {
			return broken
		}
		return nil
	})
	if n, err := r.ReadAt(make([]byte, 3*testBlock), 0); n != testBlock || !errors.Is(err, broken) {
		t.Errorf("read %d, %v", n, err)
	}
	if err := r.Close(); !errors.Is(err, broken) {
		t.Errorf("Close: %v", err)
	}
}
