package input

import (
	"fmt"

	"github.com/assay-verify/assay/core/internal/input/unpack"
)

// recoverInto must be deferred. It turns a panic into an error that names the file, since a panic in a worker would end
// the whole process.
func recoverInto(err *error, path string) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s cannot be examined: internal error: %v", path, cause)
	}
}

// recovering wraps a visitor so that its panics become errors.
func recovering(visit func(unpack.Member) error) func(unpack.Member) error {
	return func(m unpack.Member) (err error) {
		defer recoverInto(&err, m.Path)
		return visit(m)
	}
}
