// Package compression recognises compressed streams by their first bytes, and opens them.
package compression

import (
	"bytes"
	"compress/bzip2"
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

// Methods lists those that assay reads.
var Methods = []Method{
	{"gzip", ".gz", "\x1f\x8b\x08", func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{"zstd", ".zst", "\x28\xb5\x2f\xfd", func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}},
	{"xz", ".xz", "\xfd7zXZ\x00", func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := xz.NewReader(r)
		return io.NopCloser(decoder), err
	}},
	{"bzip2", ".bz2", "BZh", func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }},
}

// Of gives the method of a stream that starts with head, or nil.
func Of(head []byte) *Method {
	for i, m := range Methods {
		if bytes.HasPrefix(head, []byte(m.magic)) {
			return &Methods[i]
		}
	}
	return nil
}
