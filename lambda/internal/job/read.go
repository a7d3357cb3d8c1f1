package job

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/readahead"
)

// folderWorkers read a folder's objects at once, since each request waits far longer than it works.
const folderWorkers = 32

func (r *Runner) verify(ctx context.Context, in core.Input, workers int) (*core.Report, error) {
	policy, err := r.Policy(ctx)
	if err != nil {
		return nil, err
	}
	verified, err := core.Verify(ctx, in, core.Options{Policy: policy, Workers: workers})
	if err != nil {
		return nil, err
	}
	return verified.Report, nil
}

func (r *Runner) verifyStored(ctx context.Context, u Upload) (report *core.Report, err error) {
	object, err := r.Bucket.Stat(ctx, u)
	switch {
	case err != nil:
	case object.Irregular:
		err = refuseIrregular(object)
	case isFolderMarker(u.Key):
		report, err = r.verifyFolder(ctx, object)
	default:
		report, err = r.verifyObject(ctx, object)
	}
	if errors.Is(err, ErrGone) {
		return nil, &core.Refusal{Path: u.Key, Reason: ErrGone.Error()}
	}
	return report, unnamed(err)
}

func refuseIrregular(object Object) error {
	return &core.Refusal{Path: object.Key, Reason: "it is a link, a special file, or a folder that cannot be listed; send the bundle with assay submit"}
}

// unnamed drops the name of the file inside the bundle from a fault. It goes to the log, and names are evidence.
func unnamed(err error) error {
	if fault, ok := errors.AsType[readFault](err); ok {
		return fault.error
	}
	return err
}

type readFault struct{ error }

func (f readFault) Unwrap() error { return f.error }

func (r *Runner) open(ctx context.Context, object Object) *readahead.Reader {
	return readahead.New(ctx, object.Size, func(ctx context.Context, p []byte, off int64) error {
		if err := r.Bucket.ReadRange(ctx, object.Upload, p, off); err != nil {
			return readFault{err}
		}
		return nil
	})
}

func (r *Runner) verifyObject(ctx context.Context, object Object) (*core.Report, error) {
	content := r.open(ctx, object)
	file := core.File{Path: path.Base(object.Key), Size: object.Size, Open: func() (core.Content, error) { return keptOpen{content}, nil }}
	report, err := r.verify(ctx, core.Input{Files: []core.File{file}, Loose: true}, 0)
	// A broken connection can look like an archive that was cut short, and must never be recorded as one.
	if fault := content.Close(); fault != nil {
		return nil, fault
	}
	return report, err
}

// keptOpen lets the core's second read use the blocks that its first one fetched.
type keptOpen struct{ io.ReaderAt }

func (keptOpen) Close() error { return nil }

// verifyFolder takes the folder as it stood when its marker arrived, so that a retry or a late event sees the same files.
func (r *Runner) verifyFolder(ctx context.Context, marker Object) (*core.Report, error) {
	prefix := strings.TrimSuffix(marker.Key, FolderMarker) + "/"
	objects, err := r.Bucket.List(ctx, prefix, marker.Modified)
	if err != nil {
		return nil, err
	}
	memory := semaphore.NewWeighted(readahead.MostHeld)
	var in core.Input
	for _, object := range objects {
		name := strings.TrimPrefix(object.Key, prefix)
		if object.Key == marker.Key || object.Size == 0 && strings.HasSuffix(object.Key, "/") {
			continue
		}
		if object.Irregular {
			return nil, refuseIrregular(object)
		}
		if !fs.ValidPath(name) {
			return nil, &core.Refusal{Path: object.Key, Reason: "no folder could hold a file of this name, so the bundle is ambiguous; remove the object"}
		}
		in.Files = append(in.Files, core.File{Path: name, Size: object.Size, Open: func() (core.Content, error) {
			held := min(object.Size, readahead.MostHeld)
			if err := memory.Acquire(ctx, held); err != nil {
				return nil, err
			}
			return budgeted{r.open(ctx, object), func() { memory.Release(held) }}, nil
		}})
	}
	return r.verify(ctx, in, folderWorkers)
}

type budgeted struct {
	*readahead.Reader
	release func()
}

func (b budgeted) Close() error {
	defer b.release()
	return b.Reader.Close()
}
