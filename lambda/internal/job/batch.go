package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/readahead"
)

// HashBatch hashes as much of a batch as one invocation has time for, and reports whether the batch is done. It saves
// its progress even if it fails.
func (r *Runner) HashBatch(ctx context.Context, id string, n int) (isDone bool, err error) {
	batch, err := r.loadWork(ctx, batchKey(id, n))
	if err != nil {
		return false, err
	}
	reading, cancel := withEarlierDeadline(ctx, timeToSave)
	defer cancel()
	var hashed int64
	for batch.Done < len(batch.Objects) && hashed < r.FanOut.Bytes && err == nil {
		var more int64
		more, err = r.hashNext(reading, &batch, r.FanOut.Bytes-hashed)
		hashed += more
	}
	if hashed > 0 && errors.Is(reading.Err(), context.DeadlineExceeded) {
		err = nil
	}
	if saveErr := r.saveWork(ctx, batchKey(id, n), batch); saveErr != nil {
		return false, saveErr
	}
	return batch.Done == len(batch.Objects), errors.Join(withoutFileName(err), r.FanOut.Count(ctx, id, hashed))
}

// hashNext hashes up to most bytes of the batch's first unfinished object.
func (r *Runner) hashNext(ctx context.Context, batch *work, most int64) (int64, error) {
	object, digest := &batch.Objects[batch.Done], core.NewHash(cmp.Or(batch.Algorithm, sha256Name))
	if digest == nil {
		return 0, fmt.Errorf("the batch asks for %q, which this version of assay does not compute", batch.Algorithm)
	}
	if batch.Offset > 0 {
		if err := digest.UnmarshalBinary(batch.State); err != nil {
			return 0, err
		}
	}
	content := readahead.New(ctx, object.Size, r.fetcher(*object))
	hashed, err := io.CopyBuffer(digest, io.NewSectionReader(content, batch.Offset, min(most, object.Size-batch.Offset)), make([]byte, 1<<20))
	_ = content.Close() // it only repeats the read's error
	switch batch.Offset += hashed; {
	case errors.Is(err, ErrGone): // Judge will find the digest missing, and refuse the bundle
	case batch.Offset == object.Size:
		batch.keep(object, digest.Sum(nil))
	default:
		var stateErr error
		batch.State, stateErr = digest.MarshalBinary()
		return hashed, errors.Join(err, stateErr)
	}
	batch.Done, batch.Offset, batch.State = batch.Done+1, 0, nil
	return hashed, nil
}

func (w *work) keep(object *Object, sum []byte) {
	switch {
	case w.Algorithm == "":
		object.SHA256 = sum
	case w.Digests == nil:
		w.Digests = map[string][]byte{object.Key: sum}
	default:
		w.Digests[object.Key] = sum
	}
}
