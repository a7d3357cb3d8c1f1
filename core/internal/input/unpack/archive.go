package unpack

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/policy"
)

// An archive is the one file that holds a bundle.
type archive struct {
	file     bundle.File
	content  hostFile
	limits   policy.Limits
	progress *progress
	// fault is the first error of the host's storage. It is kept here because decoders do not always pass errors on.
	fault atomic.Pointer[hostError]
}

// openArchive opens a file as an archive. The container is nil if the file is not one.
func openArchive(file bundle.File, limits policy.Limits, counter *progress) (*archive, container, error) {
	content, err := openHost(&file)
	if err != nil {
		return nil, nil, unreadable(file.Path, err)
	}
	a := &archive{file: file, content: content, limits: limits, progress: new(progress)} // reads for detecting the format do not count as progress
	inside, err := func() (_ container, err error) {
		defer a.recoverInto(&err)
		return a.recognise()
	}()
	if inside == nil {
		return nil, nil, errors.Join(err, a.close())
	}
	a.progress = counter
	return a, inside, nil
}

func (a *archive) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 || offset > a.file.Size {
		return 0, errors.New("it has an offset outside the file")
	}
	n, err := a.content.ReadAt(p, offset)
	a.progress.add(int64(n))
	if err != nil && (!errors.Is(err, io.EOF) || offset+int64(n) < a.file.Size) {
		if errors.Is(err, io.EOF) {
			err = errChanged
		}
		a.fault.CompareAndSwap(nil, &hostError{a.file.Path, err})
		return n, a.fault.Load()
	}
	return n, err
}

func (a *archive) stream() io.Reader { return io.NewSectionReader(a, 0, a.file.Size) }

const largestBuffer = 256 << 10

// buffered keeps a decoder's small reads from reaching the host.
func buffered(r io.Reader, size int64) *bufio.Reader {
	return bufio.NewReaderSize(r, int(min(size, largestBuffer)))
}

func (a *archive) recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s cannot be read because of an internal error in assay: %v", a.file.Path, cause)
	}
}

func (a *archive) close() error { return unreadable(a.file.Path, a.content.Close()) }
