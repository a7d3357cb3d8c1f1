package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// Encode writes the report in its one JSON form, the bytes that verifiers compare.
func Encode(w io.Writer, r *Report) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(r)
}

// Decode reads a stored report.
func Decode(data []byte) (*Report, error) {
	r := new(Report)
	if err := json.Unmarshal([]byte(text.Decode(data)), r); err != nil {
		return nil, fmt.Errorf("it is not a report of assay's: %w", err)
	}
	if r.Schema != Schema {
		return nil, fmt.Errorf("its schema is %q, and this version of assay reads reports of %q", r.Schema, Schema)
	}
	statuses := []FileStatus{FileChanged, FileRedacted, FileExplained, FileUncovered, FileRoot, FileCovered}
	if !slices.Contains([]Verdict{Fail, Unproven, Qualified, Pass}, r.Verdict) ||
		slices.ContainsFunc(r.Files, func(f File) bool { return !slices.Contains(statuses, f.Status) }) {
		return nil, errors.New("the report has a verdict or a status that this version of assay does not know")
	}
	return r, nil
}
