package report

import (
	"encoding/json"
	"io"
)

// Encode writes the report in its one JSON form, the bytes that verifiers compare.
func Encode(w io.Writer, r *Report) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(r)
}
