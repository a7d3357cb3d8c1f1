package input

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
)

// blockSize is the same on every host, so that a long text is cut at the same places.
const blockSize = 1 << 20

type block = [blockSize]byte

var blocks = sync.Pool{New: func() any { return new(block) }}

// Copy is io.Copy in large, reused blocks.
func Copy(w io.Writer, r io.Reader) (int64, error) {
	b := blocks.Get().(*block)
	defer blocks.Put(b)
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

// streams counts the calls of eachBlock that are under way, since they share the process's cores.
var streams atomic.Int64

// eachBlock hands the rest of a stream to use.
func eachBlock(r io.Reader, use func([]byte)) (err error) {
	defer streams.Add(-1)
	// Without a core to spare, reading ahead only pushes the block out of the cache before its use.
	if 2*streams.Add(1) <= int64(runtime.GOMAXPROCS(0)) {
		return eachBlockAhead(r, use)
	}
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	for atEnd := false; !atEnd && err == nil; {
		var data []byte
		data, atEnd, err = fill(r, b[:])
		use(data)
	}
	return err
}

// eachBlockAhead reads or unpacks the next block while one is in use.
func eachBlockAhead(r io.Reader, use func([]byte)) (err error) {
	const ahead = 3
	free, full := make(chan []byte, ahead), make(chan []byte, ahead)
	for range ahead {
		b := blocks.Get().(*block)
		defer blocks.Put(b)
		free <- b[:]
	}
	go func() {
		defer close(full)
		for atEnd := false; !atEnd && err == nil; {
			var data []byte
			data, atEnd, err = fill(r, <-free)
			full <- data
		}
	}()
	for data := range full {
		use(data)
		free <- data[:blockSize]
	}
	return err
}
