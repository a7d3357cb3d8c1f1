package unpack

import (
	"bufio"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/input/deflate64"
)

const zipStored, zipDeflated = 0, 8

// zipDecoders holds the decoders by method. Each reads one stream, and no byte beyond it without an error.
var zipDecoders = map[uint16]func(*bufio.Reader) (io.ReadCloser, error){
	zipDeflated: inflate,
	9:           inflate64,
	12:          compression.OneBzip2,
	93:          compression.OneZstd,
	95:          compression.OneXZ,
}

// openZipData decompresses the data at the front of source. A tool that reads a zip from a pipe knows no sizes, and
// looks for the next entry wherever the data seems to end. So the data must not seem to end before it does.
func openZipData(e *zipEntry, source *bufio.Reader) (io.ReadCloser, error) {
	limited := &io.LimitedReader{R: source, N: int64(e.packed)}
	switch {
	case e.method == zipStored && e.flags&zipHasDescriptor != 0:
		return io.NopCloser(&streamedData{source: source, left: e.packed, mayBeSkipped: isLeftOutByName(e.member.Path)}), nil
	// Some writers state a method for an empty entry, and write no stream.
	case e.method == zipStored || e.packed == 0 && e.flags&zipHasDescriptor == 0:
		return io.NopCloser(limited), nil
	}
	packed := packedBuffers.get(e, limited, int64(e.packed))
	content, err := zipDecoders[e.method](packed)
	return compressedData{content, e, packed}, err
}

type compressedData struct {
	io.ReadCloser
	entry  *zipEntry
	packed *bufio.Reader
}

func (d compressedData) Close() error {
	defer packedBuffers.put(d.entry, d.packed)
	return d.ReadCloser.Close()
}

func (d compressedData) Read(p []byte) (int, error) {
	n, err := d.ReadCloser.Read(p)
	if errors.Is(err, io.EOF) {
		if _, end := d.packed.Peek(1); end == nil {
			err = errLeftOver
		}
	} else if errors.Is(err, compression.ErrSecondStream) || errors.Is(err, deflate64.ErrTrailing) {
		err = errLeftOver
	}
	return n, err
}

// streamedData is stored data before a descriptor. bsdtar ends it at the first
// descriptor with the checksum of what came before, or at any one if it skips the entry.
type streamedData struct {
	source *bufio.Reader
	left   uint64
	crc    uint32
	// mayBeSkipped is set for an entry that goes unverified. Its name could be one that cannot be created, which makes
	// bsdtar skip it.
	mayBeSkipped, mayHaveEnded bool
}

func (d *streamedData) Read(p []byte) (int, error) {
	const lookahead = len(zipDescriptorMagic) + crc32.Size
	if d.left == 0 {
		return 0, io.EOF
	}
	// Asking for no more than is buffered keeps the buffer from being filled in small steps.
	n := int(min(uint64(min(len(p), max(d.source.Buffered()-lookahead, 1))), d.left))
	window, err := d.source.Peek(n + lookahead)
	if err != nil {
		return 0, errDescriptor
	}
	summed := 0
	for at := 0; ; at++ {
		next := bytes.Index(window[at:n+1], []byte("PK"))
		if next < 0 {
			break
		}
		switch at += next; string(window[at : at+4]) {
		case zipDescriptorMagic:
			d.crc, summed = crc32.Update(d.crc, crc32.IEEETable, window[summed:at]), at
			if d.mayHaveEnded = d.mayBeSkipped; le32(window[at+4:]) == d.crc {
				return 0, errEarlyEnd
			}
		case zipLocalMagic:
			if d.mayHaveEnded {
				return 0, errEarlyEnd
			}
		}
	}
	d.crc, d.left = crc32.Update(d.crc, crc32.IEEETable, window[summed:n]), d.left-uint64(n)
	return d.source.Read(p[:n])
}

func inflate64(r *bufio.Reader) (io.ReadCloser, error) { //nolint:unparam // it has the signature of every decoder
	return io.NopCloser(deflate64.NewReader(r)), nil
}

// An inflater is reused, since making one costs more than unpacking a small file.
type inflater struct{ io.Reader }

var inflaters = sync.Pool{New: func() any { return &inflater{flate.NewReader(nil)} }}

func inflate(r *bufio.Reader) (io.ReadCloser, error) {
	i := inflaters.Get().(*inflater)
	return i, i.Reader.(flate.Resetter).Reset(r, nil)
}

func (i *inflater) Close() error {
	inflaters.Put(i)
	return nil
}
