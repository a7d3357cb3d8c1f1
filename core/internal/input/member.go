package input

import (
	"context"
	"io"
	"path"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/phrase"
)

// Member returns one file of the bundle as an input of its own, so that it can be opened as an archive. A zip needs
// random access, so a file that is compressed inside another archive is held in memory, up to largestHeld bytes.
func (r *Reader) Member(ctx context.Context, f *File, largestHeld int64) (member bundle.File, err error) {
	name := path.Base(f.Path)
	if open := r.Bundle.RandomAccess(f.Content); open != nil {
		return bundle.File{Path: name, Size: f.Size, Open: open}, nil
	}
	if f.Size > largestHeld {
		return member, &bundle.Refusal{Path: f.Path, IsPastLimit: true, Reason: "it is an archive inside another archive, and is larger than " + phrase.Size(largestHeld) +
			" (--max-document-bytes); unpack the outer archive, and verify the folder"}
	}
	err = r.Again(ctx, []*File{f}, func(_ *File, content io.Reader) error {
		data, _, err := fill(content, make([]byte, f.Size))
		member = unpack.InMemory(name, data)
		return err
	})
	return member, err
}
