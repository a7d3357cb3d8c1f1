package unpack

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"path"
	"strings"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/input/compression"
)

const (
	tarBlock = 512
	// maxHeaderBytes is room for a pax header, two long names and a sparse map, at package tar's limit of 1 MiB each.
	maxHeaderBytes = 5 << 20
	// A member up to this size is copied out, so that it can be examined while the stream goes on.
	largestCopied = 1 << 20
)

type tarArchive struct {
	archive *archive
	method  *compression.Method // nil for a plain tar
	// zipEnd is where a reader of zips would find an end record in the file, or -1.
	zipEnd int64
}

// A tarStream is the decompressed tar. It enforces the size limit, since headers and padding can be a bomb too.
type tarStream struct {
	io.Closer
	packed, unpacked *bufio.Reader
	left             int64
	// endedEarly says that the stream ended in the middle of a read.
	endedEarly bool
	// headers records the bytes from offset headersAt on, while the next entry's headers are read.
	headers           []byte
	offset, headersAt int64
}

var errPastLimit = errors.New("past the limit")

func (s *tarStream) Read(p []byte) (int, error) {
	if s.left < 0 {
		return 0, errPastLimit
	}
	n, err := s.unpacked.Read(p)
	s.left, s.endedEarly = s.left-int64(n), s.endedEarly || n < len(p) && errors.Is(err, io.EOF)
	if s.offset += int64(n); s.offset > s.headersAt {
		s.headers = append(s.headers, p[max(0, int64(n)-(s.offset-s.headersAt)):n]...)
	}
	if len(s.headers) > maxHeaderBytes {
		return 0, errors.New("the headers of an entry are too long")
	}
	return n, err
}

// next returns the next header and the blocks that it was read from, which are valid until the next call.
func (s *tarStream) next(entries *tar.Reader, at int64) (*tar.Header, []byte, error) {
	s.headers, s.headersAt = s.headers[:0], at
	header, err := entries.Next()
	if s.headersAt = math.MaxInt64; errors.Is(err, tar.ErrInsecurePath) {
		err = nil // the gate checks names
	}
	if err == nil && header.Typeflag == tar.TypeXGlobalHeader {
		// Package tar leaves the padding of this header for later, but it has to be checked now.
		var padding []byte
		padding, err = s.unpacked.Peek(-len(s.headers) & (tarBlock - 1))
		s.headers = append(s.headers, padding...)
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
	}
	return header, s.headers, err
}

func (t *tarArchive) open() (stream *tarStream, err error) {
	// The gate enforces the exact limit on the files. The stream may be twice as long, to leave room for headers and
	// padding.
	stream = &tarStream{headersAt: math.MaxInt64, packed: buffered(t.archive.stream(), t.archive.file.Size), left: 2 * min(max(t.archive.maxUnpacked(), t.archive.file.Size, 1<<20), math.MaxInt64/2)}
	if t.method == nil {
		stream.Closer, stream.unpacked = io.NopCloser(nil), stream.packed
		return stream, nil
	}
	decoder, err := t.method.Open(stream.packed)
	stream.Closer, stream.unpacked = decoder, bufio.NewReaderSize(decoder, tarBlock)
	return stream, err
}

// probe returns an error if the file does not start like a tar.
func (t *tarArchive) probe() error {
	stream, err := t.open()
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close() }() // it only frees memory
	_, _, err = stream.next(tar.NewReader(stream), 0)
	if errors.Is(err, tar.ErrHeader) || t.method == nil && err != nil {
		return errors.New("it starts like neither a zip nor a tar")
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
	for index, at := 0, int64(0); ; {
		header, blocks, err := stream.next(entries, at)
		if err != nil {
			return t.finish(stream, gate, blocks, err)
		}
		if at == 0 && startsAsAnotherFormat(blocks) {
			return t.archive.bothFormats("tar", "an archive of another kind")
		}
		stored, err := checkTarHeaders(blocks, header)
		if err != nil {
			return t.archive.ambiguousEntry(header.Name, err)
		}
		data := at + int64(len(blocks))
		if at = data + toBlocks(stored); header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		m, err := admitTarEntry(gate, header)
		if err != nil {
			return err
		}
		if data <= t.zipEnd && t.zipEnd < data+stored && !isLeftOutByName(m.Path) {
			t.zipEnd = -1 // the bundle has a zip among its files
		}
		if m.Index = index; m.kind != directory {
			index++
		}
		if m.hasBytes && t.method == nil && isStoredAsItIs(header) {
			m.randomAccess = func() (bundle.Content, error) { return section{io.NewSectionReader(t.archive, data, stored)}, nil }
		}
		if m.hasBytes && want(m) {
			if err := t.makeReadable(&m, entries); err != nil {
				return err
			}
		}
		if err := yield(m); err != nil {
			return err
		}
	}
}

func admitTarEntry(g *gate, header *tar.Header) (Member, error) {
	// The target may be part of a long pax header, which would otherwise stay in memory with it.
	m, target := Member{Size: header.Size}, strings.Clone(header.Linkname)
	switch header.Typeflag {
	case tar.TypeDir:
		m.kind = directory
	case tar.TypeLink:
		m.kind, m.target = hardLink, path.Clean(target)
	case tar.TypeSymlink:
		m.kind, m.target = symbolicLink, target
	case tar.TypeChar, tar.TypeBlock, tar.TypeFifo:
		m.kind = special
	default:
		m.hasBytes = true
	}
	if !m.hasBytes && m.Size != 0 {
		return m, g.archive.ambiguousEntry(header.Name, errHasData)
	}
	if err := g.admit(&m, header.Name); err != nil || m.kind != hardLink && m.kind != symbolicLink {
		return m, err
	}
	return m, g.checkTarget(&m, target)
}

// finish checks the end of the archive. err is the error that ended the entries, and blocks is what was read for it.
func (t *tarArchive) finish(stream *tarStream, g *gate, blocks []byte, err error) error {
	switch {
	case errors.Is(err, tar.ErrHeader) && len(blocks) > tarBlock && isBlank(blocks[:tarBlock]):
		return t.archive.dataAfterEnd() // most tools take one blank block for the end
	case !errors.Is(err, io.EOF):
		return t.archive.damaged(err)
	case stream.endedEarly:
		// A tar that is cut between two entries lacks only its end marker.
		return t.archive.damaged(io.ErrUnexpectedEOF)
	}
	if err := t.drain(stream); err != nil {
		return err
	}
	if t.method == nil && t.zipEnd >= 0 {
		return t.archive.bothFormats("tar", "a zip")
	}
	return g.checkTogether()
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

// drain reads past the end marker: that checks the compression's checksum, and shows that nothing hides there.
func (t *tarArchive) drain(stream *tarStream) error {
	isPadding, err := onlyZeros(stream)
	// bsdtar pads what it writes to a pipe, which the decoder takes for the start of another stream.
	if compression.IsBadStart(err) {
		isPadding, err = onlyZeros(stream.packed)
	}
	if err != nil {
		return t.archive.damaged(err)
	} else if !isPadding {
		return t.archive.dataAfterEnd()
	}
	return nil
}

func onlyZeros(r io.Reader) (bool, error) {
	for padding := make([]byte, 32<<10); ; {
		n, err := r.Read(padding)
		switch {
		case !isBlank(padding[:n]):
			return false, nil
		case errors.Is(err, io.EOF):
			return true, nil
		case err != nil:
			return false, err
		}
	}
}
