package unpack

import (
	"io"

	"github.com/assay-verify/assay/core/bundle"
)

// Usage is how much of the limits an archive took.
type Usage struct {
	Files int
	Bytes int64
}

// Usage tells what has been unpacked so far. It is nothing for a folder.
func (b *Bundle) Usage() (used Usage) {
	if b.archive == nil {
		return used
	}
	for _, m := range b.listing {
		used.Files, used.Bytes = used.Files+1, used.Bytes+m.Size
	}
	return used
}

// UnpackBudget is how many bytes the archives among the bundle's files may unpack to, all together.
func (b *Bundle) UnpackBudget() int64 {
	return maxUnpacked(b.progress.total, b.limits) - b.Usage().Bytes
}

// RandomAccess returns a function that opens a member for random access, or nil if it can only be read in order.
func (b *Bundle) RandomAccess(index int) func() (bundle.Content, error) {
	return b.listing[index].randomAccess
}

// HostDigest returns the function that asks the host for a member's digests, or nil, and the member's size.
func (b *Bundle) HostDigest(index int) (func(algorithm string) ([]byte, error), int64) {
	if index >= len(b.listing) { // nothing was listed yet
		return nil, 0
	}
	return b.listing[index].digest, b.listing[index].Size
}

// A section is a member that is stored uncompressed in its archive.
type section struct{ *io.SectionReader }

func (section) Close() error { return nil }
