package find

import (
	"iter"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

const whitespace = " \t\r\n"

func namedJSON(src *Source) bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson"}, src.Extension())
}

func resemblesJSON(head *Source) bool {
	start := strings.TrimLeft(head.Text, whitespace)
	if namedJSON(head) || start == "" {
		return start != ""
	}
	// Logs and INI files start with brackets too.
	if inside, ok := strings.CutPrefix(start, "["); ok {
		start = strings.TrimLeft(inside, whitespace+"[")
	}
	inside, ok := strings.CutPrefix(start, "{")
	return ok && strings.HasPrefix(strings.TrimLeft(inside, whitespace), `"`)
}

// Record is one JSON value of a text. After an error, Root holds what came before that.
type Record struct {
	Root tree.Node
	Line int
	Err  *tree.SyntaxError
	// text is the value as written, and rest what follows it.
	text, rest string
}

// Records yields one JSON value, or several in a row as JSON Lines has them.
func (s *Source) Records() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for rest, line := s.Text, s.FirstLine; ; {
			start := strings.TrimLeft(rest, whitespace)
			if start == "" {
				return
			}
			r := Record{Line: line + strings.Count(rest[:len(rest)-len(start)], "\n")}
			if r.Root, r.rest, r.Err = tree.Parse(start, r.Line, s.Limits.Nesting); r.Err != nil {
				if r.rest = nextRecord(start); r.rest != "" {
					r.Root, _, r.Err = tree.Parse(start[:len(start)-len(r.rest)], r.Line, s.Limits.Nesting)
				}
			}
			if r.text = start[:len(start)-len(r.rest)]; !yield(r) {
				return
			}
			rest, line = r.rest, r.Line+strings.Count(r.text, "\n")
		}
	}
}

func readJSON(src *Source, doc *Document) bool {
	found := Document{IsJSON: true}
	walker, isFirst := newWalker(&found, src.Limits), true
	for r := range src.Records() {
		if r.Err != nil && !namedJSON(src) && (src.Extension() == ".log" || !isFirst && r.text[0] != '{') {
			return false // a log that starts with JSON
		}
		// assay's own report lists every file as it found it, and vouches for none.
		if mayHoldDigest(r.text) && r.Root.Get("schema").Text() != report.Schema {
			walker.walk(r.Root)
		}
		if isFirst && r.Err == nil && strings.TrimLeft(r.rest, whitespace) == "" {
			src.Root = r.Root
		}
		if isFirst = false; r.Err != nil {
			found.MarkUnread(r.Err.Line, unreadJSON(r.Err))
		}
		if len(found.Unread) == mostUnreadLines {
			break
		}
	}
	*doc = found
	return true
}

// ParseJSON sets Root where the text is one JSON value, without looking for claims.
func (s *Source) ParseJSON() {
	if root, rest, err := tree.Parse(s.Text, s.FirstLine, s.Limits.Nesting); err == nil && strings.TrimLeft(rest, whitespace) == "" {
		s.Root = root
	}
}

// nextRecord gives what follows a bad value: the next line, where each line is a record, and otherwise nothing.
func nextRecord(text string) string {
	if first, others, _ := strings.Cut(text, "\n"); len(strings.TrimSpace(first)) > 1 && strings.HasPrefix(others, "{") {
		return others
	}
	return ""
}

func unreadJSON(err *tree.SyntaxError) string {
	if err.TooDeep {
		return err.Reason + " (--max-nesting), so claims past this line were not looked for"
	}
	return err.Reason + ", so claims may have been missed"
}
