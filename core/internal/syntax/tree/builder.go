package tree

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// Builder makes a tree from a document that is not JSON, by writing JSON with
// each value on the line where the document has it. Keys count only in objects.
type Builder struct {
	out      []byte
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
	b.out, b.closers = append(b.out, b.closers[last]), b.closers[:last]
}

// String adds a string that stands on a line.
func (b *Builder) String(key, value string, line int) {
	b.member(key)
	for ; b.newlines+1 < line; b.newlines++ {
		b.out = append(b.out, '\n')
	}
	b.quote(value)
}

// Finish closes what is open, and gives the tree.
func (b *Builder) Finish(maxDepth int) (Node, *SyntaxError) {
	for len(b.closers) > 0 {
		b.Close()
	}
	root, _, err := Parse(string(b.out), 1, maxDepth)
	return root, err
}

func (b *Builder) open(key string, opener, closer byte) {
	b.member(key)
	b.out, b.closers = append(b.out, opener), append(b.closers, closer)
}

func (b *Builder) member(key string) {
	if len(b.closers) == 0 {
		return
	}
	if last := b.out[len(b.out)-1]; last != '{' && last != '[' {
		b.out = append(b.out, ',')
	}
	if b.closers[len(b.closers)-1] == '}' {
		b.quote(key)
		b.out = append(b.out, ':')
	}
}

func (b *Builder) quote(s string) {
	b.out, _ = jsontext.AppendQuote(b.out, []byte(text.FromWindows(s))) // fails only on what is not UTF-8
}
