package tree

import (
	"context"
	"io"
	"strings"
)

// A finiteReader gives its source with NaN and Infinity, outside strings, as
// numbers of the same length. The tree still points at the original spelling.
type finiteReader struct {
	sipReader
	standIn           string // what is left of the number that is being given
	inString, escaped bool
}

func (r *finiteReader) Read(p []byte) (int, error) {
	source := r.source
	n, err := r.sipReader.Read(p)
	for i, c := range p[:n] {
		switch {
		case r.escaped:
			r.escaped = false
		case r.inString:
			r.escaped, r.inString = c == '\\', c != '"'
		case c == '"':
			r.inString = true
		case strings.HasPrefix(source[i:], "NaN"):
			r.standIn = "0.0"
		case strings.HasPrefix(source[i:], "Infinity"):
			r.standIn = "0.000000"
		}
		if r.standIn != "" {
			p[i], r.standIn = r.standIn[0], r.standIn[1:]
		}
	}
	return n, err
}

// A sipReader gives its source in small pieces, since a decoder that has grown
// its buffer would otherwise copy far past the end of a short value.
type sipReader struct {
	ctx    context.Context
	source string
}

func (r *sipReader) Read(p []byte) (int, error) {
	if r.source == "" || r.ctx.Err() != nil {
		return 0, io.EOF
	}
	const sip = 4096
	n := copy(p[:min(len(p), sip)], r.source)
	r.source = r.source[n:]
	return n, nil
}
