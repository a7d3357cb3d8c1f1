package unpack

import (
	"errors"
	"fmt"
	"io"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/phrase"
)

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
	return a.refuse(format+", so tools would unpack the archive in different ways; create the archive again, or unpack it yourself and verify the folder", args...)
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
	return a.pastLimit("the archive unpacks to more than %s, which is the limit (--max-unpack-ratio, --max-unpack-bytes); raise the limit if you trust the archive", phrase.Size(a.maxUnpacked()))
}
