package tree

import (
	"context"
	"io"
	"strings"
)

// A finiteReader replaces NaN and Infinity outside strings with numbers of the same length, so that the decoder accepts
// them. The tree still points at the original text.
type finiteReader struct {
	chunkReader
	standIn           string // the unread rest of the replacement
	inString, escaped bool
}

func (r *finiteReader) Read(p []byte) (int, error) {
	source := r.source
	n, err := r.chunkReader.Read(p)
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

// A chunkReader returns its source in small pieces. A decoder with a large buffer would otherwise copy far past the end
// of a short value.
type chunkReader struct {
	ctx    context.Context
	source string
}

func (r *chunkReader) Read(p []byte) (int, error) {
	if r.source == "" || r.ctx.Err() != nil {
		return 0, io.EOF
	}
	const chunkSize = 4096
	n := copy(p[:min(len(p), chunkSize)], r.source)
	r.source = r.source[n:]
	return n, nil
}
