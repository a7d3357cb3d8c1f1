package verdict

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// parseEitherReport reads a stored report of assay verify or assay figures. The latter becomes a report with only
// counts and findings, and its figures are returned beside that.
func parseEitherReport(data []byte) (*report.Report, []report.Figure, error) {
	r, err := ParseReport(data)
	var f report.Figures
	if err != nil && json.Unmarshal([]byte(text.Decode(data)), &f) == nil && f.Schema == report.FiguresSchema {
		return &report.Report{Figures: &f.Counts, Findings: f.Findings}, f.Figures, nil
	}
	return r, nil, err
}

// ParseReport reads a stored report.
func ParseReport(data []byte) (*report.Report, error) {
	r := new(report.Report)
	if err := json.Unmarshal([]byte(text.Decode(data)), r); err != nil {
		return nil, fmt.Errorf("it is not a JSON report written by assay: %w", err)
	}
	if r.Schema != report.Schema {
		return nil, fmt.Errorf("its schema is %q, and this version of assay reads reports of %q", r.Schema, report.Schema)
	}
	statuses := []report.FileStatus{report.FileChanged, report.FileRedacted, report.FileExplained, report.FileUncovered, report.FileRoot, report.FileCovered}
	if !slices.Contains([]report.Verdict{report.Fail, report.Unproven, report.Qualified, report.Pass}, r.Verdict) ||
		slices.ContainsFunc(r.Files, func(f report.File) bool { return !slices.Contains(statuses, f.Status) }) {
		return nil, errors.New("the report has a verdict or a status that this version of assay does not know")
	}
	return r, nil
}
