// Package syntax turns a file's bytes into what later stages read: decoded text, a tree
// or a table. It knows nothing of digests, signatures or figures.
package syntax

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// Source is a text file, or a piece of a long one, while it is examined.
type Source struct {
	// Name is the file's base name.
	Name string
	// Text is decoded to UTF-8.
	Text string
	// FirstLine is the line on which Text starts.
	FirstLine int
	// IsPiece says that Text is only a part of the file.
	IsPiece bool
	// Root exists where the text is one JSON value.
	Root tree.Node
	// Nesting is the deepest that a tree may be.
	Nesting int

	// first caches the first JSON value.
	first *Record
	// ctx is nil where the examination cannot be cancelled.
	ctx context.Context
}

// Parse makes the source of a whole file, and sets its Root if it is one JSON value.
func Parse(name, content string, nesting int) *Source {
	return ParseContext(context.Background(), name, content, nesting)
}

// ParseContext is [Parse] for a source whose examination can be cancelled.
func ParseContext(ctx context.Context, name, content string, nesting int) *Source {
	s := &Source{Name: name, Text: content, FirstLine: 1, Nesting: nesting, ctx: ctx}
	if !s.Head().ResemblesJSON() {
		return s
	}
	for first := range s.Records() {
		if s.first = &first; first.Err == nil && strings.TrimLeft(first.rest, whitespace) == "" {
			s.Root = first.Root
		}
		break
	}
	return s
}

// WithContext returns a copy of the source whose examination ends when ctx does.
func (s *Source) WithContext(ctx context.Context) *Source {
	bound := *s
	bound.ctx = ctx
	return &bound
}

// Context returns the context of the examination. Once it is cancelled, a reader of the source may stop early without an
// error, so the caller that cancelled it must discard the results.
func (s *Source) Context() context.Context {
	if s.ctx == nil {
		return context.Background()
	}
	return s.ctx
}

// Cancelled reports whether the examination should stop.
func (s *Source) Cancelled() bool { return s.Context().Err() != nil }

// Head is the start of the text, which decides what kind of document it is.
func (s *Source) Head() *Source {
	return &Source{Name: s.Name, Text: s.Text[:min(len(s.Text), text.HeadSize)], FirstLine: s.FirstLine, Nesting: s.Nesting}
}

// IsMarkdown reports whether the name is that of a Markdown file.
func (s *Source) IsMarkdown() bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, s.Extension())
}

// Extension is the name's ending in lower case, with its dot.
func (s *Source) Extension() string { return strings.ToLower(path.Ext(s.Name)) }

// LineAt returns the line of an offset into Text.
func (s *Source) LineAt(offset int) int { return s.FirstLine + strings.Count(s.Text[:offset], "\n") }
