// Package input reads a bundle's bytes. The first read computes each file's SHA-256, and passes each text to the later
// stages. Further reads visit only the files that those stages ask for.
//
// "The host" is the program that calls the core and supplies the files: the command, the page or the service.
package input

import (
	"context"
	"hash"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/input/lanes"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// Reader reads one bundle.
type Reader struct {
	Bundle *unpack.Bundle
	// Nesting is the deepest that a document's tree may be.
	Nesting int
	// NewSHA256 is nil if no digests are wanted. The first read then reads only the start of a file that is not
	// examined.
	NewSHA256 func() hash.Hash
	// Kernel, unless it is nil, lets the first read hash several files at once on one core.
	Kernel *lanes.Kernel
	// SharingCores is how many workers share the hashing of large files. If it is 0, each worker has one file open at a
	// time.
	SharingCores int
}

// First hashes every file, and asks plan what else to do with it. It calls plan for several files at once.
func (r *Reader) First(ctx context.Context, plan func(Head) Examination) (*Contents, error) {
	var mu sync.Mutex
	var found []*File // by content
	systemFiles := map[int]bool{}
	outsideGit := func(m unpack.Member) bool { return !unpack.InGit(m.Path) }
	if r.SharingCores > 1 {
		r.Bundle.StartWithLarge(largestBatched)
	}
	large := newScheduler(r.Kernel, r.SharingCores, r.Bundle.Archive() != nil)
	defer large.close()
	err := r.Bundle.Each(ctx, outsideGit, func() unpack.Visitor {
		w := &worker{Reader: r, plan: plan, small: batch{kernel: r.Kernel}, large: large}
		if r.NewSHA256 != nil {
			w.hash = r.NewSHA256()
		}
		large.join()
		return unpack.Visitor{Finish: w.finish, Visit: recovering(func(m unpack.Member) error {
			file, isSystemFile, err := w.visit(ctx, m)
			mu.Lock()
			defer mu.Unlock()
			found = append(found, make([]*File, max(m.Index+1-len(found), 0))...)
			if found[m.Index] = file; isSystemFile {
				systemFiles[m.Index] = true
			}
			return err
		})}
	})
	if err != nil {
		return nil, err
	}

	entries := r.Bundle.Layout(func(index int) bool { return systemFiles[index] })
	contents, isTaken := &Contents{Files: make([]*File, 0, len(entries))}, make([]bool, len(found))
	slices.SortFunc(entries, func(a, b unpack.Entry) int { return strings.Compare(a.Path, b.Path) })
	for i, entry := range entries {
		if i > 0 && entry.Path == entries[i-1].Path {
			return nil, &bundle.Refusal{Path: entry.Path, Reason: "the bundle has a file of that name already; rename the one that you added, or remove it"}
		}
		var file *File
		wasRead := entry.Content >= 0 && entry.Content < len(found) && found[entry.Content] != nil
		switch {
		case !wasRead:
			file = new(File)
		case isTaken[entry.Content]:
			file = new(*found[entry.Content]) // a link shares its content with another path
		default:
			file, isTaken[entry.Content] = found[entry.Content], true
		}
		file.Path, file.Content, file.Added = entry.Path, entry.Content, entry.Added
		if entry.Link != "" || entry.Special {
			contents.Links = append(contents.Links, Link{entry.Path, entry.Link})
		}
		switch {
		case entry.Content < 0:
			contents.Hollow = append(contents.Hollow, entry.Path)
		case !wasRead || systemFiles[entry.Content]:
			file.WasLeftOut, contents.Aside = true, append(contents.Aside, file)
		default:
			contents.Files = append(contents.Files, file)
		}
	}
	return contents, nil
}

// Source reads the whole of a text file's content.
func (r *Reader) Source(ctx context.Context, f *File, content io.Reader) (*syntax.Source, error) {
	data, _, err := fill(content, make([]byte, f.Size))
	return syntax.ParseContext(ctx, path.Base(f.Path), text.Decode(data), r.Nesting), err
}

// ArchiveDigests returns the digests of the archive that holds the bundle, or nil for a folder.
func (r *Reader) ArchiveDigests(ctx context.Context, algorithms []digest.Algorithm) (map[digest.Algorithm]string, error) {
	archive := r.Bundle.Archive()
	if archive == nil || len(algorithms) == 0 {
		return nil, nil
	}
	hashes, writers := make([]hash.Hash, len(algorithms)), make([]io.Writer, len(algorithms))
	for i, algorithm := range algorithms {
		if hashes[i] = algorithm.New(); algorithm == digest.SHA256 {
			hashes[i] = r.NewSHA256()
		}
		writers[i] = hashes[i]
	}
	_, err := Copy(io.MultiWriter(writers...), syntax.Cancellable(ctx, archive))
	digests := map[digest.Algorithm]string{}
	for i, algorithm := range algorithms {
		digests[algorithm] = digest.Hex(hashes[i])
	}
	return digests, err
}
