package compression

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// The decoders in this file read exactly one stream, as other tools do with an entry of a zip.

// ErrSecondStream says that another stream follows the first.
var ErrSecondStream = errors.New("a second compressed stream follows the first")

// OneXZ reads one stream of xz, and fails if anything follows it.
func OneXZ(r *bufio.Reader) (io.ReadCloser, error) {
	decoder, err := xz.ReaderConfig{SingleStream: true}.NewReader(r)
	return io.NopCloser(decoder), err
}

// OneBzip2 reads one stream of bzip2, and fails if anything follows it.
func OneBzip2(r *bufio.Reader) (io.ReadCloser, error) {
	return io.NopCloser(bzip2.NewReader(&bzip2Stream{Reader: r})), nil
}

// IsBzip2 reports whether data starts with all of bzip2's magic: that of the stream, and that of a block or of the end.
func IsBzip2(data []byte) bool {
	return len(data) >= 10 && bytes.HasPrefix(data, []byte("BZh")) && (string(data[4:10]) == "1AY&SY" || string(data[4:10]) == "\x17\x72\x45\x38\x50\x90")
}

// A bzip2Stream detects a second stream, which the standard decoder would silently append to the first.
type bzip2Stream struct {
	*bufio.Reader
	started bool
}

func (s *bzip2Stream) ReadByte() (byte, error) {
	if next, _ := s.Peek(10); s.started && IsBzip2(next) { // an error comes again below
		return 0, ErrSecondStream
	}
	s.started = true
	return s.Reader.ReadByte()
}

// OneZstd reads one frame of zstd, and leaves what follows it unread.
func OneZstd(r *bufio.Reader) (io.ReadCloser, error) {
	var header zstd.Header
	start, _ := r.Peek(zstd.HeaderMaxSize) // a short frame has fewer bytes
	if err := header.Decode(start); err != nil {
		return nil, err
	} else if header.Skippable {
		return nil, ErrSecondStream
	}
	return openZstd(&zstdFrame{source: r, left: header.HeaderSize, hasChecksum: header.HasCheckSum})
}

// A zstdFrame passes on the blocks up to the one that is marked as the last.
type zstdFrame struct {
	source              *bufio.Reader
	left                int
	isLast, hasChecksum bool
}

func (f *zstdFrame) Read(p []byte) (int, error) {
	const headerSize, checksumSize, repeatedByte = 3, 4, 1
	if f.left == 0 {
		if f.isLast {
			return 0, io.EOF
		}
		next, err := f.source.Peek(headerSize)
		if err != nil {
			return 0, io.ErrUnexpectedEOF
		}
		header := int(binary.LittleEndian.Uint16(next)) | int(next[2])<<16
		if f.isLast, f.left = header&1 != 0, headerSize+header>>3; header>>1&3 == repeatedByte {
			f.left = headerSize + 1
		}
		if f.isLast && f.hasChecksum {
			f.left += checksumSize
		}
	}
	n, err := f.source.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, err
}
