package explain

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"
	"slices"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// The most indentation that is tried: as a multiple of the compact form, and in bytes.
const mostIndentRatio, mostIndentBytes = 64, 64 << 20

// A jsonTrial lays out the same tokens as common writers do.
type jsonTrial struct {
	*inquiry
	bytes.Buffer
	ctx context.Context
}

func (t *jsonTrial) finish() {
	var compact, indented bytes.Buffer
	if json.Compact(&compact, bytes.TrimPrefix(t.Bytes(), []byte(text.BOM))) != nil {
		return
	}
	t.try(compact.Bytes(), "without spaces")
	t.try(spaced(compact.Bytes()), "on one line")
	levels := indentLevels(compact.Bytes())
	for _, indent := range []struct{ unit, name string }{
		{"  ", "two spaces"}, {"    ", "four spaces"}, {"\t", "tabs"}, {" ", "one space"}, {"   ", "three spaces"},
	} {
		// Deep nesting makes the indentation quadratic in the file's size.
		indentation := levels * int64(len(indent.unit))
		if t.ctx.Err() != nil || indentation > min(mostIndentRatio*int64(compact.Len()), mostIndentBytes) {
			continue
		}
		indented.Reset()
		indented.Grow(2*compact.Len() + int(indentation))
		if json.Indent(&indented, compact.Bytes(), "", indent.unit) == nil {
			t.try(indented.Bytes(), "indented by "+indent.name)
		}
	}
}

func (t *jsonTrial) try(layout []byte, how string) {
	detail := func() string { return "differs only in JSON formatting: it was hashed " + how }
	for _, newline := range []string{"\n", "\r\n"} {
		h := t.algorithm.New()
		var converted []byte
		for piece := range slices.Chunk(layout, 64<<10) {
			converted = withNewlines(converted[:0], piece, newline)
			h.Write(converted)
		}
		t.offer(digest.Hex(h), report.JSONFormatting, detail)
		h.Write([]byte(newline))
		t.offer(digest.Hex(h), report.JSONFormatting, detail)
	}
}

// spaced puts a space after each separator of compact JSON, as Python does by default.
func spaced(compact []byte) []byte {
	var out []byte
	for c, inString := range tokenBytes(compact) {
		if out = append(out, c); !inString && (c == ',' || c == ':') {
			out = append(out, ' ')
		}
	}
	return out
}

// indentLevels adds up the depths of the lines that compact JSON has once it is indented, or slightly more.
func indentLevels(compact []byte) int64 {
	var depth, levels int64
	for c, inString := range tokenBytes(compact) {
		switch {
		case inString:
			continue
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c != ',':
			continue
		}
		levels += depth
	}
	return levels
}

// tokenBytes yields each byte of JSON, and whether it lies in a string.
func tokenBytes(document []byte) iter.Seq2[byte, bool] {
	return func(yield func(byte, bool) bool) {
		inString, escaped := false, false
		for _, c := range document {
			switch {
			case escaped:
				escaped = false
			case c == '\\':
				escaped = true
			case c == '"':
				inString = !inString
			}
			if !yield(c, inString) {
				return
			}
		}
	}
}
