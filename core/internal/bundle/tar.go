package bundle

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/internal/compression"
)

const (
	tarBlock = 512
	// A member up to this size is copied out, so that it can be examined while the stream goes on.
	largestCopied = 1 << 20
)

type tarArchive struct {
	archive *archive
	method  *compression.Method // nil for a plain tar
}

func (t *tarArchive) open() (io.ReadCloser, error) {
	stream := buffered(t.archive.stream(), t.archive.file.Size)
	if t.method == nil {
		return io.NopCloser(stream), nil
	}
	return t.method.Open(stream)
}

// probe reports why the file does not start as a tar does.
func (t *tarArchive) probe() error {
	stream, err := t.open()
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close() }() // it only frees memory
	_, err = tar.NewReader(stream).Next()
	if errors.Is(err, tar.ErrHeader) || t.method == nil && err != nil && !errors.Is(err, tar.ErrInsecurePath) {
		return errors.New("it starts as neither a zip nor a tar")
	}
	if errors.Is(err, tar.ErrInsecurePath) {
		return nil
	}
	return err
}

func (t *tarArchive) list(want func(Member) bool, yield func(Member) error) error {
	stream, err := t.open()
	if err != nil {
		return t.archive.damaged(err)
	}
	defer func() { _ = stream.Close() }() // it only frees memory
	watched := &endWatcher{Reader: stream}
	entries, gate := tar.NewReader(watched), t.archive.newGate()
	for index := 0; ; {
		header, err := entries.Next()
		switch {
		case errors.Is(err, io.EOF) && watched.starved:
			// Cut between two entries, a tar looks whole but for its end marker.
			return t.archive.damaged(io.ErrUnexpectedEOF)
		case errors.Is(err, io.EOF):
			return t.drain(stream, gate)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return t.archive.damaged(err)
		case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		m := Member{Index: index, Size: header.Size, link: tarLink(header)}
		if m.Path, err = gate.admit(header.Name, header.Size); err != nil {
			return err
		}
		if m.link == "" && want(m) {
			if err := t.makeReadable(&m, entries); err != nil {
				return err
			}
		}
		if err := yield(m); err != nil {
			return err
		}
		index++
	}
}

func (t *tarArchive) makeReadable(m *Member, entries *tar.Reader) error {
	var content io.ReadCloser = memberReader{io.NopCloser(entries), t.archive, m.Path}
	if m.inTurn = m.Size > largestCopied; !m.inTurn {
		data := make([]byte, m.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return err
		}
		content = io.NopCloser(bytes.NewReader(data))
	}
	m.Open = func() (io.ReadCloser, error) { return content, nil }
	return nil
}

// tarLink gives the member that an entry stands for, or "" for a file of its own.
func tarLink(header *tar.Header) string {
	switch header.Typeflag {
	case tar.TypeLink:
		return path.Clean(header.Linkname)
	case tar.TypeSymlink:
		return symlinkTarget(header.Name, header.Linkname)
	case tar.TypeChar, tar.TypeBlock, tar.TypeFifo:
		return nowhere
	}
	return ""
}

// drain reads past the end marker: that checks the compression's checksum, and shows that nothing hides there.
func (t *tarArchive) drain(stream io.Reader, gate *gate) error {
	for padding := make([]byte, 32<<10); ; {
		n, err := stream.Read(padding)
		if slices.ContainsFunc(padding[:n], func(c byte) bool { return c != 0 }) {
			return t.archive.refuse("there is data after the end of the archive, so it is ambiguous; pack it anew")
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return t.archive.damaged(err)
		}
		if err := gate.spend(int64(n)); err != nil {
			return err
		}
	}
}

// An endWatcher notes whether the stream ended while more was wanted of it.
type endWatcher struct {
	io.Reader
	starved bool
}

func (w *endWatcher) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.starved = w.starved || n < len(p) && errors.Is(err, io.EOF)
	return n, err
}
