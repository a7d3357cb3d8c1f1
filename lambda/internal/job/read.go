package job

import (
	"context"
	"errors"
	"io"
	"path"
	"runtime"
	"strings"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/readahead"
	"github.com/assay-verify/assay/lambda/internal/result"
	"golang.org/x/sync/semaphore"
)

// folderWorkers is how many objects of a folder are read at once. It is large because a request mostly waits.
const folderWorkers = 32

func (r *Runner) verify(ctx context.Context, in core.Input, workers int) (*isolate.Report, error) {
	policy, err := r.Policy(ctx)
	if err != nil {
		return nil, err
	}
	return r.Workers.Verify(ctx, in, policy, workers)
}

// asRefusal turns ErrGone into a Refusal, so that the job is not retried.
func asRefusal(record result.Result, err error) error {
	if errors.Is(err, ErrGone) {
		return &core.Refusal{Path: record.Source, Reason: ErrGone.Error()}
	}
	return withoutFileName(err)
}

// withoutFileName removes the name of a bundle's file from a read error. The error is logged, and file names may be
// confidential.
func withoutFileName(err error) error {
	if fault, ok := errors.AsType[readFault](err); ok {
		return fault.error
	}
	return err
}

type readFault struct{ error }

func (f readFault) Unwrap() error { return f.error }

func (r *Runner) fetcher(object Object) readahead.Fetch {
	return func(ctx context.Context, p []byte, off int64) error {
		if err := r.Bucket.ReadRange(ctx, object.Upload, p, off); err != nil {
			return readFault{err}
		}
		return nil
	}
}

func (r *Runner) verifyObjects(ctx context.Context, u Upload, objects []Object) (*isolate.Report, error) {
	allowed := r.newAllowance()
	if isFolderMarker(u.Key) {
		return allowed.overrule(r.verifyFolder(ctx, folderOf(u), objects, allowed))
	}
	return allowed.overrule(r.verifyObject(ctx, objects[0], allowed))
}

func (r *Runner) verifyObject(ctx context.Context, object Object, allowed *allowance) (*isolate.Report, error) {
	content := readahead.New(ctx, object.Size, allowed.charge(object, r.fetcher(object)))
	file := object.offer(path.Base(object.Key), func() (core.Content, error) { return keptOpen{content}, nil })
	// By default the core reads more of a zip's members at once than are worth fetching ahead.
	report, err := r.verify(ctx, core.Input{Files: []core.File{file}, Loose: true}, runtime.GOMAXPROCS(0))
	// A broken connection can look like an archive that was cut short, and must never be recorded as one.
	if fault := content.Close(); fault != nil {
		return nil, fault
	}
	return report, err
}

func (o Object) offer(name string, open func() (core.Content, error)) core.File {
	file := core.File{Path: name, Size: o.Size, Open: open, Digest: o.Digest}
	if len(o.SHA256) == 32 {
		file.SHA256 = func() ([32]byte, error) { return [32]byte(o.SHA256), nil }
	}
	return file
}

// keptOpen lets the core's second read use the blocks that its first one fetched.
type keptOpen struct{ io.ReaderAt }

func (keptOpen) Close() error { return nil }

func (r *Runner) verifyFolder(ctx context.Context, prefix string, objects []Object, allowed *allowance) (*isolate.Report, error) {
	memory := semaphore.NewWeighted(readahead.MostHeld)
	var in core.Input
	for _, object := range objects {
		in.Files = append(in.Files, object.offer(strings.TrimPrefix(object.Key, prefix), func() (core.Content, error) {
			return &folderFile{ctx: ctx, size: object.Size, fetch: allowed.charge(object, r.fetcher(object)), memory: memory}, nil
		}))
	}
	return r.verify(ctx, in, folderWorkers)
}

// A folderFile takes memory for reading ahead only when more than its first bytes are read. That is rare for a file that
// a batch has hashed.
type folderFile struct {
	ctx    context.Context
	size   int64
	fetch  readahead.Fetch
	memory *semaphore.Weighted
	ahead  *readahead.Reader
}

func (f *folderFile) held() int64 { return min(f.size, readahead.MostHeld) }

func (f *folderFile) ReadAt(p []byte, off int64) (int, error) {
	const head = 4096
	if off == 0 && len(p) <= int(min(head, f.size)) {
		if err := f.fetch(f.ctx, p, 0); err != nil {
			return 0, err
		}
		return len(p), nil
	}
	if f.ahead == nil {
		if err := f.memory.Acquire(f.ctx, f.held()); err != nil {
			return 0, err
		}
		f.ahead = readahead.New(f.ctx, f.size, f.fetch)
	}
	return f.ahead.ReadAt(p, off)
}

func (f *folderFile) Close() error {
	if f.ahead == nil {
		return nil
	}
	defer f.memory.Release(f.held())
	return f.ahead.Close()
}
