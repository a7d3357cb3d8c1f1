package job

import (
	"context"
	"errors"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// conclude records how a verification ended. After a failure of the service it records nothing, and returns the error.
func (r *Runner) conclude(ctx context.Context, record result.Result, from result.State, report *isolate.Report, failure error) (result.Result, error) {
	refusal, isRefused := errors.AsType[*core.Refusal](failure)
	crash, isCrash := errors.AsType[*isolate.Crash](failure)
	switch {
	case isCrash:
		r.Log.ErrorContext(ctx, "job crashed", "id", record.ID, "source", record.Source, "reason", crash.Reason, "worker", crash.Detail)
		record.Finish(result.Error, crash.Reason)
	case isRefused:
		record.Finish(result.Refused, refusal.Error())
	case failure != nil:
		return record, failure
	default:
		if err := r.storeReport(ctx, &record, report); err != nil {
			return record, err
		}
		record.Finish(result.Done, "")
	}
	if err := r.storeReceipt(ctx, &record); err != nil {
		return record, err
	}
	return r.store(ctx, record, from)
}

// end makes a result final without a verdict. Signing may be what is broken, so it goes on without a receipt if it
// cannot make one.
func (r *Runner) end(ctx context.Context, record result.Result, state result.State, reason string) (err error) {
	if from := record.State; !record.Final() {
		record.Finish(state, reason)
		if err := r.storeReceipt(ctx, &record); err != nil {
			r.Log.ErrorContext(ctx, "no receipt", "id", record.ID, "error", err)
		}
		if record, err = r.store(ctx, record, from); err != nil || !record.Final() {
			return err
		}
	}
	return r.Announce(ctx, record)
}

func (r *Runner) store(ctx context.Context, record result.Result, from result.State) (result.Result, error) {
	record, err := r.Records.Advance(ctx, record, from)
	if err == nil {
		r.Log.InfoContext(ctx, "finished", "id", record.ID, "state", record.State, "verdict", record.Verdict)
	}
	return record, err
}

func (r *Runner) storeReport(ctx context.Context, record *result.Result, report *isolate.Report) error {
	record.Verdict, record.BundleDigest, record.PolicyDigest = report.Verdict, report.BundleDigest, report.PolicyDigest
	record.ReportDigest, record.ReportBytes = Digest(report.JSON), int64(len(report.JSON))
	if record.ClientReportDigest != "" {
		record.Agrees = new(record.ClientReportDigest == record.ReportDigest)
	}
	return r.Bucket.Put(ctx, ReportKey(record.ReportDigest), report.JSON)
}

func (r *Runner) storeReceipt(ctx context.Context, record *result.Result) error {
	key, err := r.Key(ctx)
	if err != nil {
		return err
	}
	receipt, err := core.Receipt{ID: record.ID, State: string(record.State), Verdict: string(record.Verdict), BundleDigest: record.BundleDigest,
		ReportDigest: record.ReportDigest, PolicyDigest: record.PolicyDigest, Version: core.Version, Time: *record.Finished}.Sign(key)
	if err != nil {
		return err
	}
	if err := r.Bucket.Put(ctx, ReceiptKey(Digest(receipt)), receipt); err != nil {
		return err
	}
	record.ReceiptDigest = Digest(receipt)
	return nil
}
