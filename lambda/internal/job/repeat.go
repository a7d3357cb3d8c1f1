package job

import (
	"context"
	"fmt"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// recordUpload stores a waiting result. A client that repeats its request, because the response was lost, gets the first
// request's result with new upload URLs.
func (r *Runner) recordUpload(ctx context.Context, s Submission, record result.Result, parts []Part) (result.Result, []Part, error) {
	if s.RequestKey == "" {
		record, err := r.Records.Advance(ctx, record, "")
		return record, parts, err
	}
	request := Upload{Key: "requests/" + s.RequestKey, Version: fmt.Sprintf("%q %q %d %s", s.By, s.Name, record.Bytes, s.ReportDigest)}
	first, err := r.Records.Begin(ctx, request, record)
	switch {
	case err != nil || first.ID == record.ID:
		return first, parts, err
	case first.State != result.Waiting:
		return first, []Part{}, nil
	}
	if first.Transfer, parts, err = r.Bucket.StartTransfer(ctx, first.Source, first.Bytes); err != nil {
		return first, nil, err
	}
	first, err = r.Records.Advance(ctx, first, result.Waiting)
	return first, parts, err
}
