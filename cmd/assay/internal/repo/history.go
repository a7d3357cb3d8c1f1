package repo

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/assay-verify/assay/core/bundle"
)

// History offers the earlier versions of the files in a folder. It opens the repository only when it is asked for some.
type History struct {
	Folder string
	// Revision is the commit that the files are from, in full, or empty for the working copy.
	Revision string
}

// Versions implements [bundle.History]. Its error is [ErrNone] outside a repository.
func (h History) Versions(ctx context.Context, paths []string, visit func(bundle.Version) bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("history cannot be read: %v", cause)
		}
	}()
	r, err := Around(h.Folder)
	if errors.Is(err, ErrNone) {
		return err
	} else if err != nil {
		return fmt.Errorf("history was not searched, because %w", err)
	}
	err = r.searchHistory(ctx, h.Revision, paths, visit)
	for _, worded := range []error{nil, errObjectMissing, errObjectLarge, errBytesSpent, errCommitsSpent, errShallowClone} {
		if errors.Is(err, worded) {
			return err
		}
	}
	return fmt.Errorf("history cannot be read: %w", err)
}

func (r *Repository) searchHistory(ctx context.Context, revision string, paths []string, visit func(bundle.Version) bool) error {
	start := plumbing.NewHash(revision)
	if revision == "" {
		head, err := r.git.Head()
		if errors.Is(err, plumbing.ErrReferenceNotFound) { // nothing is committed yet
			return nil
		} else if err != nil {
			return err
		}
		start = head.Hash()
	}
	shallow, err := r.git.Storer.Shallow()
	if err != nil {
		return err
	}
	objects, err := openObjects(filepath.Join(r.common, "objects"))
	defer objects.close()
	if err != nil {
		return err
	}
	tip, err := objects.readCommit(start)
	if err != nil {
		return err
	}
	w := newHistoryWalk(objects, r.Prefix, paths, visit)
	if err := w.start(tip, func(path string, id plumbing.Hash) bool { return revision != "" || r.workingCopyHas(path, id) }); err != nil {
		return err
	}
	return w.run(ctx, tip, shallow)
}

// workingCopyHas reports whether a file on disk has the content of a blob.
func (r *Repository) workingCopyHas(path string, id plumbing.Hash) bool {
	content, err := readRegular(filepath.Join(r.Root, filepath.FromSlash(path)), largestObject)
	return err == nil && plumbing.ComputeHash(plumbing.BlobObject, content) == id
}
