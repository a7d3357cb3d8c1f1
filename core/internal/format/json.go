package format

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/digest"
	"github.com/assay-verify/assay/core/internal/report"
	"github.com/assay-verify/assay/core/internal/tree"
)

const (
	whitespace = " \t\r\n"
	// mostUnreadLines keeps a file of nothing but bad lines from flooding the report.
	mostUnreadLines = 100
)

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

// readJSON reads one JSON value, or several in a row as JSON Lines has them.
func readJSON(src *Source, doc *Document) bool {
	var found Document
	walker := newWalker(&found, src.Limits)
	rest, line := src.Text, src.FirstLine
	for values := 0; ; values++ {
		start := strings.TrimLeft(rest, whitespace)
		if start == "" {
			break
		}
		line += strings.Count(rest[:len(rest)-len(start)], "\n")
		root, after, err := tree.Parse(start, line, src.Limits.Nesting)
		if err != nil && !namedJSON(src) && (src.Extension() == ".log" || values > 0 && start[0] != '{') {
			return false // a log that starts with JSON
		}
		if err != nil {
			if after = nextRecord(start); after != "" {
				root, _, err = tree.Parse(start[:len(start)-len(after)], line, src.Limits.Nesting)
			}
		}
		consumed := start[:len(start)-len(after)]
		// assay's own report lists every file as it found it, and vouches for none.
		if digest.Contains(consumed) && root.Get("schema").Text() != report.Schema {
			walker.walk(root)
		}
		if values == 0 && err == nil && strings.TrimLeft(after, whitespace) == "" {
			src.Root = root
			break
		}
		if err != nil {
			found.unread(err.Line, unreadJSON(err))
			if len(found.Unread) == mostUnreadLines {
				break
			}
		}
		rest, line = after, line+strings.Count(consumed, "\n")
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
