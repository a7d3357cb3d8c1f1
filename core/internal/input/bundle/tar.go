package bundle

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/internal/input/compression"
)

const (
	tarBlock                   = 512
	gnuDumpDir, gnuVolumeLabel = 'D', 'V'
	// A member up to this size is copied out, so that it can be examined while the stream goes on.
	largestCopied = 1 << 20
)

type tarArchive struct {
	archive *archive
	method  *compression.Method // nil for a plain tar
}

// A tarStream is the tar as it is unpacked, held to the limit: its headers and padding can be a bomb too.
type tarStream struct {
	io.ReadCloser
	packed *bufio.Reader
	left   int64
	// starved says that the stream ended while more was wanted of it.
	starved bool
}

var errPastLimit = errors.New("past the limit")

func (s *tarStream) Read(p []byte) (int, error) {
	if s.left < 0 {
		return 0, errPastLimit
	}
	n, err := s.ReadCloser.Read(p)
	s.left, s.starved = s.left-int64(n), s.starved || n < len(p) && errors.Is(err, io.EOF)
	return n, err
}

func (t *tarArchive) open() (stream *tarStream, err error) {
	// The gate holds the files to the limit exactly. As much again is room for what stands between them.
	stream = &tarStream{packed: buffered(t.archive.stream(), t.archive.file.Size), left: 2 * min(max(t.archive.mostUnpacked(), t.archive.file.Size, 1<<20), math.MaxInt64/2)}
	if stream.ReadCloser = io.NopCloser(stream.packed); t.method != nil {
		stream.ReadCloser, err = t.method.Open(stream.packed)
	}
	return stream, err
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
	entries, gate := tar.NewReader(stream), t.archive.newGate()
	for index := 0; ; {
		header, err := entries.Next()
		switch {
		case errors.Is(err, io.EOF) && stream.starved:
			// Cut between two entries, a tar looks whole but for its end marker.
			return t.archive.damaged(io.ErrUnexpectedEOF)
		case errors.Is(err, io.EOF):
			return t.drain(stream)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return t.archive.damaged(err)
		case slices.Contains([]byte{tar.TypeDir, tar.TypeXGlobalHeader, gnuDumpDir, gnuVolumeLabel}, header.Typeflag):
			continue
		}
		m := Member{Index: index, Size: header.Size}
		m.kind, m.target = tarKind(header)
		m.hasBytes = m.kind == regular
		if m.Path, err = gate.admit(header.Name, header.Size); err != nil {
			return err
		}
		if m.hasBytes && want(m) {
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

func tarKind(header *tar.Header) (k kind, target string) {
	switch header.Typeflag {
	case tar.TypeLink:
		return hardLink, path.Clean(header.Linkname)
	case tar.TypeSymlink:
		return symbolicLink, header.Linkname
	case tar.TypeChar, tar.TypeBlock, tar.TypeFifo:
		return special, ""
	}
	return regular, ""
}

// drain reads past the end marker: that checks the compression's checksum, and shows that nothing hides there.
func (t *tarArchive) drain(stream *tarStream) error {
	isBlank, err := onlyZeros(stream)
	// bsdtar pads what it writes to a pipe, which the decoder takes for the start of another stream.
	if compression.IsBadStart(err) {
		isBlank, err = onlyZeros(stream.packed)
	}
	if err != nil {
		return t.archive.damaged(err)
	} else if !isBlank {
		return t.archive.refuse("there is data after the end of the archive, so it is ambiguous; pack it anew")
	}
	return nil
}

func onlyZeros(r io.Reader) (bool, error) {
	for padding := make([]byte, 32<<10); ; {
		n, err := r.Read(padding)
		switch {
		case bytes.Count(padding[:n], []byte{0}) < n:
			return false, nil
		case errors.Is(err, io.EOF):
			return true, nil
		case err != nil:
			return false, err
		}
	}
}
