package job

import (
	"context"
	"errors"
	"time"

	"github.com/assay-verify/assay/lambda/internal/result"
)

const (
	// TransferLifetime is how long an upload's addresses work.
	TransferLifetime = 6 * time.Hour
	// UploadLifetime is how long an upload can be completed.
	UploadLifetime = 24 * time.Hour
	// longestLife is longer than an upload's lifetime and all tries of its job together.
	longestLife = UploadLifetime + 12*time.Hour
)

// A Submission is what a client says of a bundle that it sends.
type Submission struct {
	// Name is the file's name, and By is the name of the client's token.
	Name, By string
	// ReportDigest is the digest of the client's own report, or "".
	ReportDigest string
	// RequestKey is the same each time that the client repeats one request, or "".
	RequestKey string
}

func (s Submission) record(state result.State) result.Result {
	record := result.New(state, s.Name)
	record.By, record.ClientReportDigest = s.By, s.ReportDigest
	return record
}

// StartUpload records a result that waits for a file of one size.
func (r *Runner) StartUpload(ctx context.Context, s Submission, size int64) (result.Result, []Part, error) {
	record := s.record(result.Waiting)
	record.Source, record.Bytes = "uploads/"+record.ID+"/"+s.Name, size
	transfer, parts, err := r.Bucket.StartTransfer(ctx, record.Source, size)
	if err != nil {
		return record, nil, err
	}
	record.Transfer = transfer
	return r.recordUpload(ctx, s, record, parts)
}

// CompleteUpload records which version was uploaded, and queues its job. It is safe to repeat.
func (r *Runner) CompleteUpload(ctx context.Context, record result.Result) (result.Result, error) {
	if record.State == result.Waiting {
		upload, err := r.Bucket.EndTransfer(ctx, record.Source, record.Transfer, record.Bytes)
		if err != nil {
			return record, err
		}
		record.State, record.Version, record.ETag, record.Transfer = result.Running, upload.Version, upload.ETag, ""
		if record, err = r.Records.Advance(ctx, record, result.Waiting); err != nil {
			return record, err
		}
	}
	if record.Final() {
		return record, nil
	}
	return record, r.Enqueue(ctx, record.ID)
}

// EachUnfinished visits the results that are in a state.
func (r *Runner) EachUnfinished(ctx context.Context, state result.State, visit func(result.Result) error) error {
	var failures []error
	for query := (result.Query{State: state, Limit: 100}); ; {
		page, err := r.Records.List(ctx, query)
		for _, record := range page {
			failures, query.Before = append(failures, visit(record)), record.ID
		}
		if err != nil || len(page) < query.Limit {
			return errors.Join(append(failures, err)...)
		}
	}
}

// ExpireUploads ends the uploads that were never completed.
func (r *Runner) ExpireUploads(ctx context.Context, now time.Time) error {
	return r.endOlder(ctx, result.Waiting, now.Add(-UploadLifetime), result.Refused, "the upload expired before it was completed; start another")
}

// Sweep expires uploads, and ends any result whose job was lost. It is for a queue that can lose one.
func (r *Runner) Sweep(ctx context.Context, now time.Time) error {
	return errors.Join(r.ExpireUploads(ctx, now),
		r.endOlder(ctx, result.Running, now.Add(-longestLife), result.Error, "the job was lost; upload the bundle again"))
}

func (r *Runner) endOlder(ctx context.Context, from result.State, than time.Time, to result.State, reason string) error {
	return r.EachUnfinished(ctx, from, func(record result.Result) error {
		if record.Created.After(than) {
			return nil
		}
		return r.end(ctx, record, to, reason)
	})
}
