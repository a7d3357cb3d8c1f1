package input

import (
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/input/unpack"
)

// recoverInto must be deferred. It turns a panic into an error that names the file, since a panic in a worker would end
// the whole process.
func recoverInto(err *error, path string) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s cannot be examined: internal error: %v", path, cause)
	}
}

// recoverHost is [recoverInto] for a call to the host. Package unpack adds the file's name to the error.
func recoverHost(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error: %v", cause)
	}
}

// recovering wraps a visitor so that its panics become errors.
func recovering(visit func(unpack.Member) error) func(unpack.Member) error {
	return func(m unpack.Member) (err error) {
		defer recoverInto(&err, m.Path)
		return visit(m)
	}
}

// Guard turns panics in the host's Open, ReadAt and Close into errors, for the files that may be an archive. An archive
// is opened, listed and closed outside any visit, where recovering does not apply.
func Guard(in bundle.Input) bundle.Input {
	if !in.Loose {
		return in
	}
	in.Files = slices.Clone(in.Files)
	for i, file := range in.Files {
		in.Files[i].Open = func() (_ bundle.Content, err error) {
			defer recoverHost(&err)
			content, err := file.Open()
			return guardedContent{content}, err
		}
	}
	return in
}

type guardedContent struct{ content bundle.Content }

func (c guardedContent) ReadAt(p []byte, offset int64) (_ int, err error) {
	defer recoverHost(&err)
	return c.content.ReadAt(p, offset)
}

func (c guardedContent) Close() (err error) {
	defer recoverHost(&err)
	return c.content.Close()
}
