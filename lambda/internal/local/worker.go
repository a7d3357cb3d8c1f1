package local

import (
	"context"
	"errors"
	"path"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// JobsAtOnce is how many jobs run side by side.
const JobsAtOnce = 2

const (
	// maxInterruptions is how often the process may die during one job before the job is given up.
	maxInterruptions = 6

	tries        = 5
	firstBackoff = 200 * time.Millisecond
	watchEvery   = time.Second
	sweepEvery   = 10 * time.Minute
)

// Worker does what SQS, S3's events and the schedule do on AWS. Its queue is the
// results that are running, so a job outlives the process.
type Worker struct {
	jobs     *job.Runner
	ctx      context.Context
	stop     context.CancelFunc
	slots    *semaphore.Weighted
	attempts Attempts
	queued   sync.Map
	running  sync.WaitGroup
}

// StartWorker resumes the unfinished jobs, and becomes the runner's queue.
func StartWorker(jobs *job.Runner, attempts Attempts) (*Worker, error) {
	w := &Worker{jobs: jobs, attempts: attempts, slots: semaphore.NewWeighted(JobsAtOnce)}
	w.ctx, w.stop = context.WithCancel(context.Background())
	jobs.Enqueue = w.enqueue
	w.every(watchEvery, w.watcher())
	w.every(sweepEvery, func() error { return jobs.ExpireUploads(w.ctx, time.Now()) })
	return w, jobs.EachUnfinished(w.ctx, result.Running, func(r result.Result) error {
		jobs.Log.Info("job resumed", "id", r.ID, "source", r.Source, "interruptions", attempts.count(r.ID))
		return w.enqueue(w.ctx, r.ID)
	})
}

// Stop interrupts the running jobs. The next start resumes them.
func (w *Worker) Stop() {
	w.stop()
	w.running.Wait()
}

func (w *Worker) enqueue(_ context.Context, id string) error {
	if _, isQueued := w.queued.LoadOrStore(id, true); isQueued {
		return nil
	}
	w.running.Go(func() {
		defer w.queued.Delete(id)
		for try := range tries {
			err := w.attempt(id)
			if err == nil || !w.logged(err, "id", id) || !w.sleep(firstBackoff<<try) {
				return
			}
		}
		w.logged(w.jobs.Abandon(w.ctx, id), "id", id)
	})
	return nil
}

// attempt runs a job once. The attempt is counted before it starts and taken back when it returns, so only the death of the process uses one up.
func (w *Worker) attempt(id string) error {
	interruptions, slots := w.attempts.count(id), int64(1)
	if interruptions >= maxInterruptions {
		if err := w.jobs.AbandonInterrupted(w.ctx, id, interruptions); err != nil {
			return err
		}
		return w.attempts.set(id, 0)
	}
	if interruptions > 0 {
		slots = JobsAtOnce // it runs alone, so that another crash counts against no other job
	}
	if err := w.slots.Acquire(w.ctx, slots); err != nil {
		return err
	}
	defer w.slots.Release(slots)
	if err := w.attempts.set(id, interruptions+1); err != nil {
		return err
	}
	if err := w.jobs.Resume(w.ctx, id); err != nil {
		return errors.Join(err, w.attempts.set(id, interruptions))
	}
	return w.attempts.set(id, 0)
}

// logged logs an error, and reports whether it did. It ignores the errors caused by Stop.
func (w *Worker) logged(err error, about ...any) bool {
	if err == nil || w.ctx.Err() != nil {
		return false
	}
	w.jobs.Log.Error("job failed", append(about, "error", err)...)
	return true
}

func (w *Worker) sleep(duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-w.ctx.Done():
		return false
	}
}

func (w *Worker) every(interval time.Duration, task func() error) {
	w.running.Go(func() {
		for awake := true; awake; awake = w.sleep(interval) {
			w.logged(task())
		}
	})
}

// watcher makes the task that begins a result for each bundle in the folder, once it has stopped growing.
func (w *Worker) watcher() func() error {
	begun := map[job.Upload]bool{} // false for one that was seen only once
	return func() error {
		bundles, bundlesErr := w.jobs.Bucket.List(w.ctx, "bundles/", time.Now())
		folders, foldersErr := w.jobs.Bucket.List(w.ctx, "folders/", time.Now())
		failures, before := []error{bundlesErr, foldersErr}, begun
		begun = map[job.Upload]bool{}
		for _, object := range append(bundles, folders...) {
			// A copy in progress, as rsync makes it, has a name that starts with a dot.
			if !job.IsBundle(object.Key, object.Size) || strings.HasPrefix(path.Base(object.Key), ".") {
				continue
			}
			wasBegun, wasSeen := before[object.Upload]
			if begun[object.Upload] = wasBegun; wasSeen && !wasBegun {
				id, err := w.jobs.Begin(w.ctx, object.Upload)
				if begun[object.Upload] = err == nil; err == nil {
					err = w.enqueue(w.ctx, id)
				}
				failures = append(failures, err)
			}
		}
		return errors.Join(failures...)
	}
}
