package core

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/internal/history"
	"github.com/assay-verify/assay/core/report"
)

// WithHistory gives a copy of the report in which each changed or absent claim names the earlier version
// that has its digest, if there is one. No status and no verdict changes, and the members of an archive have no history.
// The report is complete even with an error, which says why some history was not searched.
func (r *Result) WithHistory(ctx context.Context, h bundle.History) (*Report, error) {
	isOpen := func(c report.Claim) bool { return c.Status == report.Changed || c.Status == report.Absent }
	if r.IsArchive || !slices.ContainsFunc(r.Report.Claims, isOpen) {
		return r.Report, nil
	}
	explained := *r.Report
	explained.Claims = slices.Clone(explained.Claims)
	offered := make(map[string]File, len(r.input.Files))
	for _, f := range r.input.Files {
		offered[f.Path] = f
	}
	return &explained, history.Claims(ctx, h, explained.Claims, func(path string) []byte { return contentToCompare(offered[path]) })
}

// contentToCompare gives nil for a file that is too large or cannot be read. Its changes are then not told.
func contentToCompare(f File) []byte {
	if f.Open == nil || f.Size > history.LargestCompared {
		return nil
	}
	content, err := f.Open()
	if err != nil {
		return nil
	}
	defer content.Close()
	whole := make([]byte, f.Size)
	if _, err := io.ReadFull(io.NewSectionReader(content, 0, f.Size), whole); err != nil {
		return nil
	}
	return whole
}

// traceHistory amends a report on figures by earlier versions of the data. A panic in it must not end the caller's process.
func traceHistory(ctx context.Context, h bundle.History, found figures.Evidence, traced *report.Figures, workers int) (gap error) {
	defer func() {
		if cause := recover(); cause != nil {
			gap = fmt.Errorf("the search of history ended with an internal error: %v", cause)
		}
	}()
	found.Workers = workers
	return history.Figures(ctx, h, found, traced)
}
