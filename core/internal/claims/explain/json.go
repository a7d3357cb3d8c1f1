package explain

import (
	"bytes"
	"encoding/json"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// A jsonTrial lays out the same tokens as common writers do.
type jsonTrial struct {
	*inquiry
	bytes.Buffer
}

func (t *jsonTrial) finish() {
	var compact, indented bytes.Buffer
	if json.Compact(&compact, bytes.TrimPrefix(t.Bytes(), []byte(text.BOM))) != nil {
		return
	}
	t.try(compact.Bytes(), "without spaces")
	t.try(spaced(compact.Bytes()), "on one line")
	for _, indent := range []struct{ unit, name string }{
		{"  ", "two spaces"}, {"    ", "four spaces"}, {"\t", "tabs"}, {" ", "one space"}, {"   ", "three spaces"},
	} {
		indented.Reset()
		if json.Indent(&indented, compact.Bytes(), "", indent.unit) == nil {
			t.try(indented.Bytes(), "indented by "+indent.name)
		}
	}
}

func (t *jsonTrial) try(layout []byte, how string) {
	detail := func() string { return "differs only in JSON formatting: it was hashed " + how }
	for _, newline := range []string{"\n", "\r\n"} {
		h := t.algorithm.New()
		h.Write(bytes.ReplaceAll(layout, []byte("\n"), []byte(newline)))
		t.offer(digest.Hex(h), report.JSONFormatting, detail)
		h.Write([]byte(newline))
		t.offer(digest.Hex(h), report.JSONFormatting, detail)
	}
}

// spaced puts a space after each separator of compact JSON, as Python does by default.
func spaced(compact []byte) []byte {
	var out []byte
	inString, escaped := false, false
	for _, c := range compact {
		out = append(out, c)
		switch {
		case escaped:
			escaped = false
		case c == '\\':
			escaped = true
		case c == '"':
			inString = !inString
		case !inString && (c == ',' || c == ':'):
			out = append(out, ' ')
		}
	}
	return out
}
