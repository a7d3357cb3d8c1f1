package input

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
)

// blockSize is the same on every platform, so that a long text is cut at the same places everywhere.
const blockSize = 1 << 20

type block = [blockSize]byte

// MostReaders is the default limit on reading workers. Each holds a block or two, so without it memory would grow with
// the number of cores.
const MostReaders = 8

// A blockPool keeps blocks for reuse. A sync.Pool would keep one on every core where a worker ever ran.
type blockPool struct {
	mu   sync.Mutex
	free []*block
}

var blocks blockPool

func (p *blockPool) get() *block {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.free) == 0 {
		return new(block)
	}
	last := len(p.free) - 1
	b := p.free[last]
	p.free[last], p.free = nil, p.free[:last]
	return b
}

func (p *blockPool) put(b *block) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.free) < 3*MostReaders {
		p.free = append(p.free, b)
	}
}

// Copy is io.Copy in large, reused blocks.
func Copy(w io.Writer, r io.Reader) (int64, error) {
	b := blocks.get()
	defer blocks.put(b)
	return io.CopyBuffer(struct{ io.Writer }{w}, struct{ io.Reader }{r}, b[:])
}

// fill reads until p is full or the stream ends.
func fill(r io.Reader, p []byte) (data []byte, atEnd bool, err error) {
	n := 0
	for n < len(p) && err == nil {
		var more int
		more, err = r.Read(p[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		return p[:n], true, nil
	}
	return p[:n], false, err
}

// streams counts the running calls of eachBlock in the whole process, since they share its cores.
var streams atomic.Int64

// eachBlock calls use with each remaining block of a file, and stops at the first error.
func eachBlock(path string, r io.Reader, use func([]byte) error) (err error) {
	defer streams.Add(-1)
	// Without a spare core, reading ahead only evicts the block from the cache before it is used. It also takes more
	// blocks, so only a few files may do it at once.
	const maxAhead = 2
	if streams.Add(1) <= int64(min(runtime.GOMAXPROCS(0)/2, maxAhead)) {
		return eachBlockAhead(path, r, use)
	}
	b := blocks.get()
	defer blocks.put(b)
	for atEnd := false; !atEnd && err == nil; {
		var data []byte
		if data, atEnd, err = fill(r, b[:]); err == nil {
			err = use(data)
		}
	}
	return err
}

// eachBlockAhead reads or unpacks the next block while one is in use.
func eachBlockAhead(path string, r io.Reader, use func([]byte) error) error {
	const ahead = 3
	free, full := make(chan []byte, ahead), make(chan []byte, ahead)
	for range ahead {
		b := blocks.get()
		defer blocks.put(b)
		free <- b[:]
	}
	var readErr error
	go func() {
		defer close(full)
		defer recoverInto(&readErr, path)
		for b := range free {
			data, atEnd, err := fill(r, b)
			if readErr = err; err != nil {
				return
			}
			if full <- data; atEnd {
				return
			}
		}
	}()
	// However use ends, the goroutine must be done before the stream is closed and the blocks are reused.
	defer func() {
		close(free)
		for range full { //nolint:revive // the blocks that were read ahead are of no use
		}
	}()
	for data := range full {
		if err := use(data); err != nil {
			return err
		}
		free <- data[:blockSize]
	}
	return readErr
}
