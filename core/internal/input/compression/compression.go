// Package compression recognises compressed streams by their first bytes, and opens them.
package compression

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// Method is one way of compressing a stream.
type Method struct {
	Name      string
	Extension string
	magic     string
	// Open gives the decompressed stream.
	Open func(io.Reader) (io.ReadCloser, error)
}

const zstdMagic = "\x28\xb5\x2f\xfd"

// Methods lists those that assay reads.
var Methods = []Method{
	{"gzip", ".gz", "\x1f\x8b\x08", func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{"zstd", ".zst", zstdMagic, openZstd},
	{"xz", ".xz", "\xfd7zXZ\x00", func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := xz.NewReader(r)
		return io.NopCloser(decoder), err
	}},
	{"bzip2", ".bz2", "BZh", func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }},
}

func openZstd(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

// Of returns the method of a stream that starts with head, or nil.
func Of(head []byte) *Method {
	if bytes.HasPrefix(head, []byte("\x50\x2a\x4d\x18")) { // pzstd starts with a frame to be skipped
		head = []byte(zstdMagic)
	}
	for i, m := range Methods {
		if bytes.HasPrefix(head, []byte(m.magic)) {
			return &Methods[i]
		}
	}
	return nil
}

// IsBadStart reports whether a decoder's error is that what follows a whole stream is not another.
func IsBadStart(err error) bool {
	return errors.Is(err, gzip.ErrHeader) || errors.Is(err, zstd.ErrMagicMismatch) || errors.Is(err, bzip2.StructuralError("bad magic value in continuation file"))
}
