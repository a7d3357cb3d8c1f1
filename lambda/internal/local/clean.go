package local

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// stalledAfter is how long a PUT may send nothing before what it has sent is deleted.
const stalledAfter = time.Hour

// StartCleaning cleans the folder periodically until stop is called. If keep is 0, verified uploads are never deleted.
func (f *Folder) StartCleaning(keep time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ticker, stopped := time.NewTicker(time.Minute), make(chan struct{})
	if keep > 0 {
		ticker.Reset(min(max(keep, time.Second), time.Minute))
	}
	go func() {
		defer close(stopped)
		for ctx.Err() == nil {
			if err := f.clean(ctx, keep, time.Now()); err != nil {
				f.log.Error("cleaning failed", "error", err)
			}
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	}()
	return func() { cancel(); ticker.Stop(); <-stopped }
}

func (f *Folder) clean(ctx context.Context, keep time.Duration, now time.Time) error {
	unlock, err := lockAsService(f.path, cleanLock, false)
	if errors.Is(err, errLocked) {
		return nil // a backup is under way
	} else if err != nil {
		return err
	}
	defer unlock()
	f.Bucket.forgetExpired(now)
	if err = f.cleanStaged(ctx, now); keep > 0 {
		err = errors.Join(err, f.cleanUploads(ctx, now.Add(-keep)))
	}
	return err
}

// cleanStaged deletes the uploads that can no longer be completed.
func (f *Folder) cleanStaged(ctx context.Context, now time.Time) error {
	objects, failure := f.Bucket.List(ctx, "staged/", now)
	for _, object := range objects {
		name, age := path.Base(object.Key), now.Sub(object.Modified)
		record, err := f.Records.Get(ctx, name)
		switch {
		case isPartial(name) && (age > stalledAfter || object.Modified.Before(f.Bucket.opened)):
			err = f.deleteObject(object, "", "its PUT was cut off")
		case errors.Is(err, result.ErrNotFound) && age > job.UploadLifetime:
			err = f.deleteObject(object, "", "no result waits for it")
		case errors.Is(err, result.ErrNotFound):
			err = nil
		case err == nil && record.State != result.Waiting:
			err = f.deleteObject(object, record.ID, "its result no longer waits for it")
		}
		failure = errors.Join(failure, err)
	}
	return failure
}

// cleanUploads deletes the bytes of the results that were final before a time. It leaves a file that has no record.
func (f *Folder) cleanUploads(ctx context.Context, before time.Time) error {
	objects, failure := f.Bucket.List(ctx, "uploads/", before)
	if errors.Is(failure, job.ErrGone) {
		failure = nil
	}
	for _, object := range objects {
		id, _, _ := strings.Cut(strings.TrimPrefix(object.Key, "uploads/"), "/")
		record, err := f.Records.Get(ctx, id)
		if err != nil && !errors.Is(err, result.ErrNotFound) || ctx.Err() != nil {
			return errors.Join(failure, err)
		}
		if record.Source == object.Key && record.Final() && record.Finished.Before(before) {
			failure = errors.Join(failure, f.deleteObject(object, id, "it is older than --keep-uploads"))
			_ = f.Bucket.root.Remove(path.Dir(object.Key)) // it stays if something else is in it
		}
	}
	return failure
}

func (f *Folder) deleteObject(object job.Object, id, reason string) error {
	err := f.Bucket.root.Remove(object.Key)
	if err == nil {
		f.log.Info("upload deleted", "id", id, "bytes", object.Size, "reason", reason)
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return goneOr(err)
}
