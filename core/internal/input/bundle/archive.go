package bundle

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
)

// An archive is the one file that holds a bundle.
type archive struct {
	file     File
	content  Content
	limits   policy.Limits
	progress *progress
	// fault is the host's error. It is kept here since decoders do not always pass one on.
	fault atomic.Pointer[hostError]
}

// longestName is as long as a path gets on any system that people use.
const longestName = 4096

var archiveEndings = []string{".zip", ".tar", ".tgz", ".tzst", ".txz", ".tbz2", ".tar.gz", ".tar.zst", ".tar.xz", ".tar.bz2"}

// openArchive gives a nil container where the file is no archive.
func openArchive(file File, limits policy.Limits, counter *progress) (*archive, container, error) {
	content, err := file.Open()
	if err != nil {
		return nil, nil, unreadable(file.Path, err)
	}
	a := &archive{file: file, content: content, limits: limits, progress: new(progress)} // recognising it is no progress
	inside, err := a.recognise()
	if inside == nil {
		return nil, nil, errors.Join(err, a.close())
	}
	a.progress = counter
	return a, inside, nil
}

func (a *archive) recognise() (container, error) {
	head := make([]byte, min(a.file.Size, tarBlock))
	if _, err := io.ReadFull(a.stream(), head); err != nil {
		return nil, a.damaged(err)
	}
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06")) {
		return openZip(a)
	}
	candidate := &tarArchive{archive: a, method: compression.Of(head)}
	err := candidate.probe()
	if err == nil {
		return candidate, nil
	}
	name := strings.ToLower(a.file.Path)
	if a.fault.Load() != nil || slices.ContainsFunc(archiveEndings, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
		return nil, a.damaged(err)
	}
	return nil, nil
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

// buffered keeps a decoder's small reads from reaching the host.
func buffered(r io.Reader, size int64) *bufio.Reader {
	return bufio.NewReaderSize(r, int(min(size, 256<<10)))
}

func (a *archive) close() error { return unreadable(a.file.Path, a.content.Close()) }

func (a *archive) refuse(format string, args ...any) error {
	return &Refusal{Path: a.file.Path, Reason: fmt.Sprintf(format, args...)}
}

// damaged blames the archive for an error, unless the host is at fault.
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

// memberReader blames the archive for errors in one of its members.
type memberReader struct {
	io.ReadCloser
	archive *archive
	name    string
}

func (r memberReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it is cut short")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = r.archive.damaged(fmt.Errorf("in %s: %w", r.name, err))
	}
	return n, err
}

// A gate admits an archive's entries one by one.
type gate struct {
	archive *archive
	seen    map[string]bool
	files   int
	left    int64
}

func (a *archive) newGate() *gate {
	return &gate{archive: a, seen: map[string]bool{}, left: a.mostUnpacked()}
}

func (a *archive) mostUnpacked() int64 { return mostUnpacked(a.file.Size, a.limits) }

func mostUnpacked(size int64, limits policy.Limits) int64 {
	byRatio := min(size, math.MaxInt64/limits.UnpackRatio) * limits.UnpackRatio
	return max(byRatio, limits.UnpackBytes)
}

// admit gives an entry's clean path.
func (g *gate) admit(name string, size int64) (string, error) {
	clean := path.Clean(name)
	if !InGit(clean) {
		g.files++
	}
	switch {
	case g.files > g.archive.limits.Files:
		return "", tooManyFiles(g.archive.limits)
	case len(name) > longestName:
		return "", g.archive.refuse("the entry %s has a name of more than %d bytes, which no system can unpack", phrase.Clip(name, 60), longestName)
	case path.IsAbs(clean):
		return "", g.archive.refuse("the entry %s has an absolute path, and so climbs out of the archive; pack the folder from inside", name)
	case clean == "." || slices.Contains(strings.Split(name, "/"), ".."):
		return "", g.archive.refuse("the entry %s climbs out of the archive, so it is ambiguous; pack the folder from inside", name)
	case g.seen[clean]:
		return "", g.archive.refuse("the archive has two entries named %s, so it is ambiguous; pack it anew", clean)
	}
	g.seen[clean] = true
	return clean, g.spend(size)
}

func (g *gate) spend(size int64) error {
	if size < 0 || size > g.left {
		return g.archive.tooLarge()
	}
	g.left -= size
	return nil
}

func (a *archive) tooLarge() error {
	return a.refuse("the archive unpacks to more than %s, which is the limit (--max-unpack-ratio, --max-unpack-bytes)", phrase.Size(a.mostUnpacked()))
}
