package own

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Subject is the bundle that the checks examine.
type Subject struct {
	Report  *report.Report
	Figures *report.Figures
	// Files are the report's files, in its order.
	Files []*evidence.File
	// Read reads some of them again, one at a time.
	Read func([]*evidence.File, func(*evidence.File, io.Reader) error) error
}

// pathInBundle gives the real path of a file of the report. The report's own differs where it holds a secret or is not UTF-8.
func (s Subject) pathInBundle(reported string) string {
	if reported == "" || evidence.FileAt(s.Files, reported) != nil {
		return reported
	}
	if i := slices.IndexFunc(s.Report.Files, func(f report.File) bool { return f.Path == reported }); i >= 0 {
		return s.Files[i].Path
	}
	return reported
}

// A fileReader reads files for one check. It remembers a failure that is not the check's own, since the check may drop it.
type fileReader struct {
	Subject
	mu      sync.Mutex
	failure error
}

func (r *fileReader) read(glob string, visit func(string, io.Reader) error) error {
	var visitErr error
	scope, err := policy.Policy{Only: []string{glob}}.Canonical()
	if err == nil {
		matching := slices.DeleteFunc(slices.Clone(r.Files), func(f *evidence.File) bool { return !scope.InScope(f.Path) })
		err = r.Read(matching, func(f *evidence.File, content io.Reader) error {
			hash := sha256.New()
			visitErr = visit(r.Report.Files[f.Index()].Path, io.TeeReader(content, hash))
			if _, err := input.Copy(hash, content); err != nil {
				return err
			} else if digest.Hex(hash) != f.SHA256 {
				return errors.New(f.Path + " changed while it was read")
			} else if visitErr != nil {
				return errStopped
			}
			return nil
		})
	}
	if errors.Is(err, errStopped) {
		return visitErr
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = cmp.Or(r.failure, err)
	return err
}

var errStopped = errors.New("the check stopped reading")
