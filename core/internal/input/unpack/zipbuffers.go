package unpack

import (
	"bufio"
	"io"
	"sync"
)

// zipBuffers pools the buffers of stored and deflated entries, since their garbage would grow with the number of
// entries. Any other entry gets its own buffer, because its decoder might go on reading in a goroutine after it is
// closed.
type zipBuffers struct {
	size int
	free sync.Pool
}

var recordBuffers, packedBuffers = &zipBuffers{size: largestBuffer}, &zipBuffers{size: 32 << 10}

// get buffers a reader of so many bytes.
func (p *zipBuffers) get(e *zipEntry, r io.Reader, length int64) *bufio.Reader {
	if !e.mayStayOpen() {
		return bufio.NewReaderSize(r, int(min(length, int64(p.size))))
	}
	buffer, isReused := p.free.Get().(*bufio.Reader)
	if !isReused {
		buffer = bufio.NewReaderSize(nil, p.size)
	}
	buffer.Reset(r)
	return buffer
}

func (p *zipBuffers) put(e *zipEntry, buffer *bufio.Reader) {
	if e.mayStayOpen() {
		buffer.Reset(nil)
		p.free.Put(buffer)
	}
}
