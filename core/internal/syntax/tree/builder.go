package tree

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// Builder makes a tree from a document that is not JSON. It writes JSON with each value on the line where the document
// has it, and parses that. It ignores the key of a value that is not in an object.
type Builder struct {
	// SkippedLines is the number of lines above the first value. No newlines are written for them.
	SkippedLines int

	out      strings.Builder
	quoted   []byte
	newlines int
	closers  []byte
}

// Object opens an object.
func (b *Builder) Object(key string) { b.open(key, '{', '}') }

// Array opens an array.
func (b *Builder) Array(key string) { b.open(key, '[', ']') }

// Close ends the innermost object or array.
func (b *Builder) Close() {
	last := len(b.closers) - 1
	b.out.WriteByte(b.closers[last])
	b.closers = b.closers[:last]
}

// String adds a string that stands on a line.
func (b *Builder) String(key, value string, line int) {
	b.member(key)
	for ; b.SkippedLines+b.newlines+1 < line; b.newlines++ {
		b.out.WriteByte('\n')
	}
	b.quote(value)
}

// Finish closes what is open, and gives the tree.
func (b *Builder) Finish(ctx context.Context, maxDepth int) (Node, *SyntaxError) {
	for len(b.closers) > 0 {
		b.Close()
	}
	root, _, err := ParseContext(ctx, b.out.String(), b.SkippedLines+1, maxDepth)
	return root, err
}

func (b *Builder) open(key string, opener, closer byte) {
	b.member(key)
	b.out.WriteByte(opener)
	b.closers = append(b.closers, closer)
}

func (b *Builder) member(key string) {
	if len(b.closers) == 0 {
		return
	}
	if last := b.out.String()[b.out.Len()-1]; last != '{' && last != '[' {
		b.out.WriteByte(',')
	}
	if b.closers[len(b.closers)-1] == '}' {
		b.quote(key)
		b.out.WriteByte(':')
	}
}

func (b *Builder) quote(s string) {
	b.quoted, _ = jsontext.AppendQuote(b.quoted[:0], []byte(text.FromWindows(s))) // fails only on what is not UTF-8
	b.out.Write(b.quoted)
}
