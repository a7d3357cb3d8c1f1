package unpack

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/assay-verify/assay/core/bundle"
)

var errChanged = errors.New("its size changed while it was read; verify again once nothing writes to it")

// A hostFile is a file that the host has opened. The host's panics become errors, since one in a worker would end the
// whole process.
type hostFile struct {
	content bundle.Content
	size    int64
}

func openHost(file *bundle.File) (_ hostFile, err error) {
	if file.Open == nil {
		return hostFile{}, errors.New("it has no Open function")
	}
	defer RecoverHost(&err)
	content, err := file.Open()
	return hostFile{content, file.Size}, err
}

func (f hostFile) ReadAt(p []byte, offset int64) (_ int, err error) {
	defer RecoverHost(&err)
	return f.content.ReadAt(p, offset)
}

// Close also compares the size where the content can tell it, as an *os.File can. Bytes past the stated size were not hashed.
func (f hostFile) Close() (err error) {
	defer RecoverHost(&err)
	if file, ok := f.content.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if now, statErr := file.Stat(); statErr == nil && now.Mode().IsRegular() && now.Size() != f.size {
			err = errChanged
		}
	}
	return errors.Join(err, f.content.Close())
}

// RecoverHost must be deferred around a call to the host. It turns a panic into an error, to which the caller adds the file's name.
func RecoverHost(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error: %v", cause)
	}
}

// A hostError is a failure of the host's storage. It says nothing about the bundle, so it is not a refusal.
type hostError struct {
	path string
	err  error
}

func (e *hostError) Error() string { return fmt.Sprintf("%s cannot be read: %v", e.path, e.err) }
func (e *hostError) Unwrap() error { return e.err }

func unreadable(path string, err error) error {
	if err == nil {
		return nil
	}
	return &hostError{path, err}
}
