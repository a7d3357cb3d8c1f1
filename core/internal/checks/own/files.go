package own

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/policy"
)

// A fileReader reads files for one check. It remembers a failure that is not the check's own, since the check may drop it.
type fileReader struct {
	Subject
	mu      sync.Mutex
	failure error
}

func (r *fileReader) readFile(path string) (data []byte, err error) {
	file := r.fileNamed(path)
	if file == nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	err = r.read([]*evidence.File{file}, func(_ string, content io.Reader) (err error) {
		data, err = io.ReadAll(content)
		return err
	})
	if err != nil {
		return nil, err
	}
	return data, nil
}

func (r *fileReader) readFiles(glob string, visit func(string, io.Reader) error) error {
	scope, err := policy.Policy{Only: []string{glob}}.Canonical()
	if err != nil {
		return r.remember(fmt.Errorf(`%q is not a glob that ReadFiles takes; write one such as "*.json" or "runs/**/*.log", from the bundle's root`, glob))
	}
	return r.read(slices.DeleteFunc(slices.Clone(r.Files), func(f *evidence.File) bool { return !scope.InScope(f.Path) }), visit)
}

// read hashes each file again, so that a check never judges other bytes than the report describes.
func (r *fileReader) read(files []*evidence.File, visit func(string, io.Reader) error) error {
	var visitErr error
	err := readOnThisGoroutine(r.Read, files, func(f *evidence.File, content io.Reader) error {
		if visitErr != nil {
			return errStopped
		}
		hash := sha256.New()
		visitErr = lend(io.TeeReader(content, hash), func(lent io.Reader) error { return visit(r.Report.Files[f.Index()].Path, lent) })
		if _, err := input.Copy(hash, content); err != nil {
			return err
		} else if digest.Hex(hash) != f.SHA256 {
			return errors.New(f.Path + " changed while it was read")
		} else if visitErr != nil {
			return errStopped
		}
		return nil
	})
	if errors.Is(err, errStopped) {
		return visitErr
	}
	return r.remember(err)
}

func (r *fileReader) remember(err error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = cmp.Or(r.failure, err)
	return err
}
