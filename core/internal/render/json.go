package render

import (
	"encoding/json"
	"io"

	"github.com/assay-verify/assay/core/report"
)

// JSON writes the report in its one JSON form, the bytes that verifiers compare.
func JSON(w io.Writer, r *report.Report) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(r)
}
