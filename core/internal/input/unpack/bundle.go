package unpack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
)

// Member is one file of a bundle while it is visited.
type Member struct {
	// Index is the same each time that the bundle is read.
	Index int
	// Path still has the folder that may wrap an archive.
	Path  string
	Size  int64
	Added bool
	// Open may be called once. The reader gives Size bytes, or an error that names the file.
	Open func() (io.ReadCloser, error)
	// SHA256 asks the host for the digest. It is nil if the host cannot supply one.
	SHA256 func() ([32]byte, error)
	// MayStayOpen says that the reader can be used after the visit, and holds little memory.
	MayStayOpen bool

	kind kind
	// target is a symbolic link's target as written, or the path of the member that a hard link refers to.
	target string
	// hasBytes says that the member can be opened.
	hasBytes bool
	// mustBeRead says that the archive is fully checked only once this member has been read.
	mustBeRead bool
	// randomAccess opens the bytes for reading in any order, and is nil where they are compressed.
	randomAccess func() (bundle.Content, error)
	// digest asks the host for a digest of any algorithm. It may be nil.
	digest func(algorithm string) ([]byte, error)
	// inTurn says that the member must be read before the next one is listed.
	inTurn bool
}

type kind uint8

const (
	regular kind = iota
	// A directory is an archive's entry for a folder. It has no index, and is never visited.
	directory
	hardLink
	special
	symbolicLink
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

// A Visitor belongs to one worker.
type Visitor struct {
	Visit func(Member) error
	// Finish, unless it is nil, is called after the worker's last visit. After a failure it is called with a cancelled
	// context.
	Finish func(context.Context) error
}

// Each visits the wanted members, several at once. Each worker has the visitor that newVisitor made for it.
// The first call also checks the rest of an archive.
func (b *Bundle) Each(ctx context.Context, want func(Member) bool, newVisitor func() Visitor) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// With a short queue, workers would sleep between small files, and waking one takes longer than reading such a file.
	// An archive's queue stays short, because its members wait in it with their bytes.
	waiting := 256
	if b.Archive() != nil {
		waiting = b.workers
	}
	type task struct {
		Member
		isWanted bool
	}
	queue := make(chan task, waiting)
	finish := func(v Visitor) {
		if v.Finish == nil {
			return
		}
		if err := v.Finish(ctx); err != nil {
			stop(err)
		}
	}
	var workers sync.WaitGroup
	for range b.workers {
		workers.Go(func() {
			visitor := newVisitor()
			defer finish(visitor)
			for next := range queue {
				var err error
				switch {
				case ctx.Err() != nil:
				case next.isWanted:
					err = visitor.Visit(next.Member)
				default:
					err = readThrough(ctx, next.Member)
				}
				if err != nil {
					stop(err)
				}
			}
		})
	}

	var inTurn Visitor
	isFirst := b.listing == nil
	if f, isFolder := b.container.(folder); isFirst && isFolder {
		b.listing = make([]Member, len(f.files))
	}
	err := b.list(want, func(m Member) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if isFirst {
			b.record(m)
		}
		switch isWanted := m.hasBytes && want(m); {
		case isWanted && m.inTurn:
			if inTurn.Visit == nil {
				inTurn = newVisitor()
			}
			return inTurn.Visit(m)
		case isWanted || m.mustBeRead && !b.isChecked:
			queue <- task{m, isWanted}
		}
		return nil
	})
	if err != nil {
		stop(err)
	}
	close(queue)
	finish(inTurn)
	workers.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	b.isChecked = true
	// A buffered reader may have swallowed a storage error and retried.
	if b.archive != nil && b.archive.fault.Load() != nil {
		return b.archive.fault.Load()
	}
	b.progress.finish()
	return nil
}

// readThrough reads a member and discards it, so that its checksum and its headers are checked.
func readThrough(ctx context.Context, m Member) error {
	content, err := m.Open()
	if err != nil {
		return err
	}
	for err == nil && ctx.Err() == nil {
		_, err = io.CopyN(io.Discard, content, 1<<20)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return cmp.Or(err, content.Close())
}

// list turns the panic of an archive's decoder into an error, so that the workers still end.
func (b *Bundle) list(want func(Member) bool, yield func(Member) error) (err error) {
	if b.archive != nil {
		defer b.archive.recoverInto(&err)
	}
	return b.container.list(want, yield)
}

func (b *Bundle) record(m Member) {
	if m.kind != directory {
		m.Open, m.SHA256 = nil, nil   // they may hold the member's bytes
		if m.Index < len(b.listing) { // a folder's listing is allocated beforehand, and filled in any order
			b.listing[m.Index] = m
		} else {
			b.listing = append(b.listing, m)
		}
	} else if m.Path != "." && m.Path != "/" {
		b.folders = append(b.folders, m.Path)
	}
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
	return &bundle.Refusal{IsPastLimit: true, Reason: fmt.Sprintf("the bundle has more than %s, which is the limit (--max-files)",
		phrase.Count(limits.Files, "file", "files"))}
}
