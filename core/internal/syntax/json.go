package syntax

import (
	"iter"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

const whitespace = " \t\r\n"

// IsNamedJSON reports whether the name is that of JSON or JSON Lines.
func (s *Source) IsNamedJSON() bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson"}, s.Extension())
}

// ResemblesJSON reports whether the file's name or the start of its text suggests JSON.
func (s *Source) ResemblesJSON() bool {
	start := strings.TrimLeft(s.Text, whitespace)
	if s.IsNamedJSON() || start == "" {
		return start != ""
	}
	// Logs and INI files start with brackets too.
	if inside, ok := strings.CutPrefix(start, "["); ok {
		start = strings.TrimLeft(inside, whitespace+"[")
	}
	inside, ok := strings.CutPrefix(start, "{")
	return ok && strings.HasPrefix(strings.TrimLeft(inside, whitespace), `"`)
}

// Record is one JSON value of a text. After an error, Root holds the part before the error.
type Record struct {
	Root tree.Node
	Line int
	Err  *tree.SyntaxError
	// Text is the value as written, and Offset is where it starts in the source. They are unset for YAML and TOML.
	Text   string
	Offset int
	rest   string
}

// Records yields one JSON value, or several in a row as JSON Lines has them.
func (s *Source) Records() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		r := s.first
		if r == nil {
			r = s.recordAt(s.Text, s.FirstLine, false)
		}
		// A bad record may be parsed through many lines before it fails, and each of those lines is then tried again.
		// After this many bad records, each must end on its own line, or the time would be quadratic.
		const maxRunningOn = 100
		for bad := 0; r != nil && !s.Cancelled() && yield(*r); {
			if r.Err != nil {
				bad++
			}
			r = s.recordAt(r.rest, r.Line+strings.Count(r.Text, "\n"), bad > maxRunningOn)
		}
	}
}

// recordAt parses the value that the rest of the text starts with. It returns nil at the end.
func (s *Source) recordAt(rest string, line int, byLine bool) *Record {
	start := strings.TrimLeft(rest, whitespace)
	if start == "" {
		return nil
	}
	r := &Record{Offset: len(s.Text) - len(start), Line: line + strings.Count(rest[:len(rest)-len(start)], "\n")}
	end := len(start)
	if byLine {
		end -= len(nextRecord(start))
	}
	r.Root, r.rest, r.Err = tree.ParseContext(s.Context(), start[:end], r.Line, s.Nesting)
	if r.rest = start[end-len(r.rest):]; r.Err != nil {
		if r.rest = nextRecord(start); r.rest != "" {
			r.Root, _, r.Err = tree.ParseContext(s.Context(), start[:len(start)-len(r.rest)], r.Line, s.Nesting)
		}
	}
	r.Text = start[:len(start)-len(r.rest)]
	return r
}

// nextRecord returns the text after a bad value. That is the next line on if each line is a record, and otherwise
// nothing.
func nextRecord(text string) string {
	if first, others, _ := strings.Cut(text, "\n"); len(strings.TrimSpace(first)) > 1 && strings.HasPrefix(others, "{") {
		return others
	}
	return ""
}

// built finishes a tree that was built from another syntax, and returns it as a record.
func (s *Source) built(builder *tree.Builder) *Record {
	root, err := builder.Finish(s.Context(), s.Nesting)
	return &Record{Root: root, Line: s.FirstLine, Err: err}
}
