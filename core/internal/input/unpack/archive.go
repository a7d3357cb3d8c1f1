package unpack

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
)

// An archive is the one file that holds a bundle.
type archive struct {
	file     bundle.File
	content  bundle.Content
	limits   policy.Limits
	progress *progress
	// fault is the first error of the host's storage. It is kept here because decoders do not always pass errors on.
	fault atomic.Pointer[hostError]
}

// openArchive opens a file as an archive. The container is nil if the file is not one.
func openArchive(file bundle.File, limits policy.Limits, counter *progress) (*archive, container, error) {
	content, err := file.Open()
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
		return 0, errors.New("it points outside of itself")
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
		*err = fmt.Errorf("%s cannot be read because of a fault in assay: %v", a.file.Path, cause)
	}
}

func (a *archive) close() error { return unreadable(a.file.Path, a.content.Close()) }

func (a *archive) refuse(format string, args ...any) error {
	return &bundle.Refusal{Path: a.file.Path, Reason: fmt.Sprintf(format, args...)}
}

func (a *archive) pastLimit(format string, args ...any) error {
	return &bundle.Refusal{Path: a.file.Path, Reason: fmt.Sprintf(format, args...), IsPastLimit: true}
}

// A disagreement is a defect of one entry that different tools would resolve differently. Its text completes "the entry
// a.txt …".
type disagreement string

func (d disagreement) Error() string { return string(d) }

// ambiguous refuses an archive that tools would unpack in different ways.
func (a *archive) ambiguous(format string, args ...any) error {
	return a.refuse(format+", so tools would unpack the archive in different ways; pack it anew, or unpack it and verify the folder", args...)
}

// ambiguousEntry is ambiguous for one entry. The text of fault completes "the entry a.txt …".
func (a *archive) ambiguousEntry(name string, fault error) error {
	return a.ambiguous("the entry %s %v", phrase.Clip(name, 200), fault)
}

func (a *archive) dataAfterEnd() error {
	return a.ambiguous("there is data after the end of the archive")
}

// errorIn turns an error in reading a member into a refusal that names the member.
func (a *archive) errorIn(name string, err error) error {
	if _, ok := errors.AsType[disagreement](err); ok && a.fault.Load() == nil {
		return a.ambiguousEntry(name, err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it is cut short")
	}
	return a.damaged(fmt.Errorf("in %s: %w", name, err))
}

// damaged turns an error into a refusal of the archive, unless the host's storage caused it.
func (a *archive) damaged(err error) error {
	if fault := a.fault.Load(); fault != nil {
		return fault
	}
	if errors.Is(err, errPastLimit) {
		return a.tooLarge()
	}
	cause := err.Error()
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		cause = "it is cut short"
	}
	return a.refuse("the archive is damaged, or packed in a way that assay does not read (%s); get a fresh copy, or unpack it and verify the folder", cause)
}

// memberReader turns the errors in reading a member into refusals.
type memberReader struct {
	io.ReadCloser
	archive *archive
	name    string
}

func (r memberReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = r.archive.errorIn(r.name, err)
	}
	return n, err
}

func (a *archive) tooLarge() error {
	return a.pastLimit("the archive unpacks to more than %s, which is the limit (--max-unpack-ratio, --max-unpack-bytes)", phrase.Size(a.maxUnpacked()))
}
