package input

import (
	"cmp"
	"context"
	"io"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/input/lanes"
	"github.com/assay-verify/assay/core/internal/syntax"
)

// A stream is an open file that is hashed a piece at a time, by whichever worker holds it.
type stream struct {
	path    string
	file    *File
	content io.Reader
	// closer is nil once the stream is closed.
	closer io.Closer
	state  lanes.State
}

func newStream(path string, file *File, content io.Reader, closer io.Closer) *stream {
	return &stream{path, file, content, closer, lanes.Start()}
}

// pieceSize lets a piece for each of eight lanes stay in the core's cache between reading and hashing. More lanes get half as much.
const pieceSize = 64 << 10

// advance hashes the next piece of each stream. It closes a stream that ends, and sets its file's SHA256.
func advance(kernel *lanes.Kernel, held []*stream) error {
	buffer := blocks.get()
	defer blocks.put(buffer)
	pieces := make([]lanes.Piece, len(held), lanes.Most)
	size := pieceSize
	if len(held) > lanes.Most/2 {
		size /= 2
	}
	for i, s := range held {
		data, err := s.next(buffer[i*(size+lanes.Padding):][:size])
		if err != nil {
			return err
		}
		pieces[i] = lanes.Piece{State: &s.state, Blocks: data}
	}
	kernel.Hash(pieces)
	for _, s := range held {
		if s.isClosed() {
			s.file.SHA256 = s.state.Hex()
		}
	}
	return nil
}

func (s *stream) next(buffer []byte) (data []byte, err error) {
	defer recoverInto(&err, s.path)
	data, atEnd, err := fill(s.content, buffer)
	if atEnd {
		return s.state.Pad(data), s.close()
	}
	return data, err
}

// finishAlone hashes all the rest as a single stream.
func (s *stream) finishAlone(ctx context.Context) (err error) {
	defer recoverInto(&err, s.path)
	sum := s.state.Resume()
	err = consume(s.path, nil, false, syntax.Cancellable(ctx, s.content), sum, nil)
	s.file.SHA256 = digest.Hex(sum)
	return cmp.Or(err, s.close())
}

func (s *stream) close() (err error) {
	defer recoverInto(&err, s.path)
	closer := s.closer
	s.closer = nil
	return closer.Close()
}

func (s *stream) isClosed() bool { return s.closer == nil }
