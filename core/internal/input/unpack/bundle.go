package unpack

import (
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
)

// A container lists its members. Only the wanted ones need to be readable.
type container interface {
	list(want func(Member) bool, yield func(Member) error) error
}

// Bundle is an opened Input.
type Bundle struct {
	container container
	archive   *archive // nil for a folder
	limits    policy.Limits
	workers   int
	progress  *progress
	// isChecked says that every member has been read once, wanted or not.
	isChecked bool
	// listing holds every member, once the bundle has been read.
	listing []Member
	// folders holds the folders that an archive lists, since a link may lead through an empty one.
	folders []string
}

// Open opens an input as a folder or, if it is a single archive, as that archive. The caller closes the bundle.
func Open(in bundle.Input, limits policy.Limits, workers int, onProgress func(done, total int64)) (*Bundle, error) {
	b := &Bundle{limits: limits, workers: workers, progress: newProgress(in.Files, onProgress)}
	if countOutsideGit(in.Files) > limits.Files {
		return nil, tooManyFiles(limits)
	}
	b.container = folder{files: in.Files, progress: b.progress}
	isGiven := func(f bundle.File) bool { return !f.Added }
	given := slices.IndexFunc(in.Files, isGiven)
	if !in.Loose || given < 0 || slices.ContainsFunc(in.Files[given+1:], isGiven) || !hasBytes(in.Files[given]) {
		return b, nil
	}
	opened, inside, err := openArchive(in.Files[given], limits, b.progress)
	if inside != nil {
		b.archive, b.container = opened, joined{folder{files: in.Files, progress: b.progress}, inside}
	}
	return b, err
}

// Reopen opens an input that has been verified, to read a few of its files again. It does not check the others once more.
func Reopen(in bundle.Input, limits policy.Limits) (*Bundle, error) {
	b, err := Open(in, limits, 1, nil)
	if b != nil {
		b.isChecked = true
	}
	return b, err
}

// StartWithLarge makes Each visit a folder's files above a size first, so that no long task is left to the end.
func (b *Bundle) StartWithLarge(size int64) {
	if f, isFolder := b.container.(folder); isFolder {
		f.goesFirst = func(each int64) bool { return each > size }
		b.container = f
	}
}

// Close releases the archive, and reports whether it changed while it was read.
func (b *Bundle) Close() error {
	if b.archive == nil {
		return nil
	}
	return b.archive.close()
}

// Archive returns the bytes of the archive that was opened, or nil for a folder.
func (b *Bundle) Archive() io.Reader {
	if b.archive == nil {
		return nil
	}
	return b.archive.stream()
}

// ArchiveName returns the base name of the archive that was opened, and whether that name shows it to be one.
func (b *Bundle) ArchiveName() (name string, isTelling bool) {
	if b.archive == nil {
		return "", false
	}
	return path.Base(b.archive.file.Path), isNamedAsArchive(b.archive.file.Path)
}

func countOutsideGit(files []bundle.File) int {
	n := 0
	for _, f := range files {
		if !InGit(f.Path) {
			n++
		}
	}
	return n
}

func tooManyFiles(limits policy.Limits) error {
	return &bundle.Refusal{IsPastLimit: true, Reason: fmt.Sprintf("the bundle has more than %s, which is the limit (--max-files); verify a part of it, or raise the limit",
		phrase.Count(limits.Files, "file", "files"))}
}
