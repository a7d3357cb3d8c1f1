package explain

import (
	"bytes"
	"hash"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// A textTrial tries each line ending, with and without a byte order mark and a final newline.
type textTrial struct {
	*inquiry
	hasBOM   bool
	skip     int // what is left of the byte order mark
	variants []textVariant
	// held is the stream's last bytes, which may turn out to be its final newline.
	held      []byte
	converted []byte
}

type textVariant struct {
	newline string // "" keeps each line's own
	bom     bool
	hash    hash.Hash
}

func newTextTrial(q *inquiry, head []byte) *textTrial {
	t := &textTrial{inquiry: q, hasBOM: bytes.HasPrefix(head, []byte(text.BOM))}
	if t.hasBOM {
		t.skip = len(text.BOM)
	}
	for _, newline := range []string{"", "\n", "\r\n"} {
		for _, bom := range []bool{t.hasBOM, !t.hasBOM} {
			v := textVariant{newline, bom, q.algorithm.New()}
			if bom {
				v.hash.Write([]byte(text.BOM))
			}
			t.variants = append(t.variants, v)
		}
	}
	return t
}

func (t *textTrial) Write(p []byte) (int, error) {
	skipped := min(t.skip, len(p))
	t.skip -= skipped
	t.held = append(t.held, p[skipped:]...)
	body := bytes.TrimSuffix(bytes.TrimSuffix(t.held, []byte("\n")), []byte("\r"))
	for i, v := range t.variants {
		if i == 0 || v.newline != t.variants[i-1].newline {
			t.converted = withNewlines(t.converted[:0], body, v.newline)
		}
		v.hash.Write(t.converted)
	}
	t.held = append(t.held[:0], t.held[len(body):]...)
	return len(p), nil
}

func withNewlines(out, data []byte, newline string) []byte {
	if newline == "" {
		return append(out, data...)
	}
	for line := range bytes.Lines(data) {
		content, ended := bytes.CutSuffix(line, []byte("\n"))
		if ended {
			out = append(append(out, bytes.TrimSuffix(content, []byte("\r"))...), newline...)
		} else {
			out = append(out, line...)
		}
	}
	return out
}

func (t *textTrial) finish() {
	end := string(t.held)
	// Conversions with the final newline left as it is come first, being simpler.
	for _, v := range t.variants {
		t.try(v, string(withNewlines(nil, t.held, v.newline)), "")
	}
	for _, v := range t.variants {
		if strings.HasSuffix(end, "\n") {
			t.try(v, "", "it was hashed without the final newline that it now has")
		}
		for _, newline := range []string{"\n", "\r\n"} {
			t.try(v, string(withNewlines(nil, t.held, v.newline))+newline, "it was hashed with a final newline that it now lacks")
		}
	}
}

func (t *textTrial) try(v textVariant, ending, aboutEnding string) {
	h := v.hash
	if ending != "" {
		h, _ = h.(hash.Cloner).Clone() // every hash of package digest can be cloned
		h.Write([]byte(ending))
	}
	if !t.asksFor(h) {
		return
	}

	var cause report.Cause
	var details []string
	differs := func(c report.Cause, detail string) { cause, details = c, append([]string{detail}, details...) }
	if aboutEnding != "" {
		differs(report.FinalNewline, aboutEnding)
	}
	if v.bom && !t.hasBOM {
		differs(report.BOM, "it was hashed with a byte order mark that it now lacks")
	} else if !v.bom && t.hasBOM {
		differs(report.BOM, "it was hashed without the byte order mark that it now has")
	}
	switch v.newline {
	case "\n":
		differs(report.LineEndings, "it was hashed with LF and now has CRLF")
	case "\r\n":
		differs(report.LineEndings, "it was hashed with CRLF and now has LF")
	}
	if cause != "" {
		t.offer(digest.Hex(h), cause, func() string { return "differs only in " + subjects[cause] + ": " + strings.Join(details, "; ") })
	}
}

var subjects = map[report.Cause]string{
	report.LineEndings:  "line endings",
	report.BOM:          "its byte order mark",
	report.FinalNewline: "its final newline",
}
