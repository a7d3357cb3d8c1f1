// Package job verifies bundles and records the results.
//
// A job may run twice, at once or after a crash, so each step can be repeated:
// an upload has one record, a report is stored under its own digest before a
// record names it, and of two jobs that finish one record the first counts.
package job

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/readahead"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// ErrGone says that an upload's bytes no longer exist.
var ErrGone = errors.New("the upload was deleted or replaced before it was read; upload it again")

// Upload is one version of one object.
type Upload struct {
	Key     string
	Version string
	// ETag stands in for Version where the bucket keeps no versions.
	ETag string
}

// Uploads holds the bundles. Both methods return [ErrGone] rather than tell of another version.
type Uploads interface {
	Size(ctx context.Context, u Upload) (int64, error)
	// ReadRange fills p with the upload's bytes from off on.
	ReadRange(ctx context.Context, u Upload, p []byte, off int64) error
}

// Reports holds reports by their digests.
type Reports interface {
	PutReport(ctx context.Context, digest string, report []byte) error
}

// Results holds the records.
type Results interface {
	// Begin stores r as the upload's result unless it has one, and returns the one that it has then.
	Begin(ctx context.Context, u Upload, r result.Result) (result.Result, error)
	// Finish stores r, unless a final result has its ID.
	Finish(ctx context.Context, r result.Result) error
}

// Runner runs jobs. Its errors are faults of the service, worth another try:
// a bundle that is itself at fault gets a refused result.
type Runner struct {
	Uploads Uploads
	Reports Reports
	Results Results
	Log     *slog.Logger
}

// VerifyUpload gives an upload its one result.
func (r *Runner) VerifyUpload(ctx context.Context, u Upload) error {
	record, err := result.New(u.Key, u.Version)
	if err != nil {
		return err
	}
	record, err = r.Results.Begin(ctx, u, record)
	if err != nil || record.Final() {
		return err
	}
	report, err := r.readUpload(ctx, u)
	if errors.Is(err, ErrGone) {
		err = &core.Refusal{Path: u.Key, Reason: ErrGone.Error()}
	}
	return r.finish(ctx, &record, report, err)
}

// VerifyFile verifies one archive or document, and returns its final result.
// Nothing is recorded before that, so a failed call leaves no result running.
func (r *Runner) VerifyFile(ctx context.Context, name string, data []byte) (result.Result, error) {
	record, err := result.New(name, "")
	if err != nil {
		return record, err
	}
	report, err := verify(ctx, name, bytes.NewReader(data), int64(len(data)))
	err = r.finish(ctx, &record, report, err)
	return record, err
}

func (r *Runner) readUpload(ctx context.Context, u Upload) (*core.Report, error) {
	size, err := r.Uploads.Size(ctx, u)
	if err != nil {
		return nil, err
	}
	content := readahead.New(ctx, size, func(ctx context.Context, p []byte, off int64) error {
		return r.Uploads.ReadRange(ctx, u, p, off)
	})
	report, err := verify(ctx, path.Base(u.Key), content, size)
	// A broken connection can look like an archive that was cut short, and must never be recorded as one.
	if fault := content.Close(); fault != nil {
		return nil, fault
	}
	return report, err
}

// finish records how a verification ended, unless it ended in a fault.
func (r *Runner) finish(ctx context.Context, record *result.Result, report *core.Report, failure error) error {
	var refusal *core.Refusal
	switch {
	case errors.As(failure, &refusal):
		record.Refuse(refusal.Error())
	case failure != nil:
		return failure
	default:
		if err := r.storeReport(ctx, record, report); err != nil {
			return err
		}
		record.Finish(result.Done)
	}
	if err := r.Results.Finish(ctx, *record); err != nil {
		return err
	}
	r.Log.InfoContext(ctx, "finished", "id", record.ID, "state", record.State, "verdict", record.Verdict)
	return nil
}

func (r *Runner) storeReport(ctx context.Context, record *result.Result, report *core.Report) error {
	var encoded bytes.Buffer
	if err := core.WriteJSON(&encoded, report); err != nil {
		return fmt.Errorf("encode the report: %w", err)
	}
	digest := sha256.Sum256(encoded.Bytes())
	record.Verdict = report.Verdict
	record.BundleDigest = report.Bundle.Digest
	record.ReportDigest = hex.EncodeToString(digest[:])
	record.ReportBytes = int64(encoded.Len())
	return r.Reports.PutReport(ctx, record.ReportDigest, encoded.Bytes())
}

// verify judges one file, as the command line would if it were given alone.
func verify(ctx context.Context, name string, content io.ReaderAt, size int64) (*core.Report, error) {
	file := core.File{Path: name, Size: size, Open: func() (core.Content, error) { return keptOpen{content}, nil }}
	verified, err := core.Verify(ctx, core.Input{Files: []core.File{file}, Loose: true}, core.Options{})
	if err != nil {
		return nil, err
	}
	return verified.Report, nil
}

// keptOpen lets the core's second read use the blocks that its first one fetched.
type keptOpen struct{ io.ReaderAt }

func (keptOpen) Close() error { return nil }
