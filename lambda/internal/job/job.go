// Package job verifies bundles and records the results.
//
// A job may run twice, concurrently or after a crash, so every step is safe to repeat. An upload has one record. A
// report and a receipt are stored under their own digests before a record names them. If two jobs finish the same
// record, the first one wins.
package job

import (
	"cmp"
	"context"
	"crypto"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// Runner runs jobs. Its errors are failures of the service, and are worth a retry. A problem with the bundle itself is
// not an error: it gives a refused result.
type Runner struct {
	Bucket  Bucket
	Records Records
	// Policy returns the deployment's policy, in its canonical form.
	Policy func(context.Context) (core.Policy, error)
	// Key returns the key that signs receipts.
	Key func(context.Context) (crypto.Signer, error)
	// Enqueue queues a job. The queue calls Resume with the ID until that succeeds, or gives up and calls Abandon.
	Enqueue func(ctx context.Context, id string) error
	// Announce tells others of a final result. It is called at least once for each.
	Announce func(context.Context, result.Result) error
	// FanOut is nil where a job has all the time that it needs.
	FanOut *FanOut
	// Workers is nil where bundles are verified in this process, with no memory budget.
	Workers *isolate.Pool
	Log     *slog.Logger
}

// timeToFinish is reserved before a job's deadline, to record that it ran out of time.
const timeToFinish = 5 * time.Second

// Begin returns the ID of an upload's result, and creates the result if there is none.
func (r *Runner) Begin(ctx context.Context, u Upload) (id string, err error) {
	record := result.New(result.Running, u.Key)
	record.Version, record.ETag = u.Version, u.ETag
	record, err = r.Records.Begin(ctx, u, record)
	return record.ID, err
}

// Resume verifies the bundle of a running result, or hands it to the state machine.
func (r *Runner) Resume(ctx context.Context, id string) error {
	return r.finish(ctx, id, func(ctx context.Context, record result.Result) ([]Object, error) {
		objects, err := r.objectsOf(ctx, uploadOf(record))
		if err == nil && r.FanOut.takes(uploadOf(record), objects) {
			err = cmp.Or(r.FanOut.Start(ctx, id), errFannedOut)
		}
		return objects, err
	})
}

// withEarlierDeadline returns a context that ends some time before ctx does.
func withEarlierDeadline(ctx context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithDeadline(ctx, deadline.Add(-by))
	}
	return context.WithCancel(ctx)
}

// finish verifies the objects that find returns and records the result, unless the result is final already.
func (r *Runner) finish(ctx context.Context, id string, find func(context.Context, result.Result) ([]Object, error)) error {
	record, err := r.Records.Get(ctx, id)
	switch {
	case err != nil || record.State == result.Waiting:
		return err
	case record.Final(): // the attempt that finished it may have died before announcing it
		return r.Announce(ctx, record)
	}
	reading, cancel := withEarlierDeadline(ctx, timeToFinish)
	defer cancel()
	var report *isolate.Report
	objects, err := find(reading, record)
	if errors.Is(err, errFannedOut) {
		return nil
	} else if err == nil {
		report, err = r.verifyObjects(reading, uploadOf(record), objects)
	}
	if err != nil && errors.Is(reading.Err(), context.DeadlineExceeded) {
		return r.end(ctx, record, result.Error, "the bundle could not be verified in the time that one job has; split it, or run assay verify on your own machine")
	}
	if record, err = r.conclude(ctx, record, record.State, report, asRefusal(record, err)); err != nil {
		return err
	}
	return r.Announce(ctx, record)
}

// Abandon ends a result whose tries have all failed.
func (r *Runner) Abandon(ctx context.Context, id string) error {
	record, err := r.Records.Get(ctx, id)
	if err != nil {
		return err
	}
	return r.end(ctx, record, result.Error, "the service failed each time that it tried, and its log has the cause; upload the bundle again")
}

// AbandonInterrupted ends a result whose attempts were all cut off by the death of the service.
func (r *Runner) AbandonInterrupted(ctx context.Context, id string, attempts int) error {
	record, err := r.Records.Get(ctx, id)
	if err != nil || record.Final() {
		return err
	}
	reason := fmt.Sprintf("the service crashed or was killed %d times while it verified the bundle, which a lack of memory can cause; split the bundle, run assay verify on your own machine, or upload it again", attempts)
	r.Log.ErrorContext(ctx, "job crashed", "id", id, "source", record.Source, "reason", reason)
	return r.end(ctx, record, result.Error, reason)
}

// VerifyFile verifies one archive or document, and returns its final result.
// Nothing is recorded before that, so a failed call leaves no result running.
func (r *Runner) VerifyFile(ctx context.Context, s Submission, data []byte) (result.Result, error) {
	record := s.record(result.Running)
	report, err := r.verify(ctx, core.Input{Files: []core.File{core.NewFile(s.Name, data)}, Loose: true}, 0)
	if record, err = r.conclude(ctx, record, "", report, err); err != nil {
		return record, err
	}
	// The caller gets the result either way. If the announcement fails, a queued job repeats it.
	if err := r.Announce(ctx, record); err != nil {
		r.Log.ErrorContext(ctx, "announcing failed", "id", record.ID, "error", errors.Join(err, r.Enqueue(ctx, record.ID)))
	}
	return record, nil
}
