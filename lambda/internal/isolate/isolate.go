// Package isolate verifies a bundle in a worker process, because a Go program cannot recover from running out of memory.
//
// A worker is the same executable, started with its memory budget in the environment. It has no storage of its own:
// it asks its parent for the bytes of each file, in gob messages on its standard output, and ends when its standard input does.
package isolate

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/assay-verify/assay/core"
)

// Report is a report in its JSON form, with the fields that a result repeats.
type Report struct {
	JSON                       []byte
	Verdict                    core.Verdict
	BundleDigest, PolicyDigest string
}

// Crash is the error for a bundle that kills its worker. Retrying would not help.
type Crash struct {
	// Reason tells the sender of the bundle what happened and what to do.
	Reason string
	// Detail is the worker's exit status and the first line that it printed, for the log.
	Detail string
}

func (c *Crash) Error() string { return c.Reason }

func verifyTo(ctx context.Context, w io.Writer, in core.Input, options core.Options) (*Report, error) {
	verified, err := core.Verify(ctx, in, options)
	if err != nil {
		return nil, err
	}
	report := verified.Report
	if err := core.WriteJSON(w, report); err != nil {
		return nil, fmt.Errorf("encode the report: %w", err)
	}
	return &Report{Verdict: report.Verdict, BundleDigest: report.Bundle.Digest, PolicyDigest: report.PolicyDigest}, nil
}

func verifyInProcess(ctx context.Context, in core.Input, options core.Options) (*Report, error) {
	var encoded bytes.Buffer
	report, err := verifyTo(ctx, &encoded, in, options)
	if err == nil {
		report.JSON = encoded.Bytes()
	}
	return report, err
}
