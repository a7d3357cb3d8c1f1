package find

import (
	"iter"
	"strings"
)

// nameSpans yields the start and end of each link, quoted text and word of a passage.
// A regular expression would search the rest of the passage slowly for each bracket that is not closed.
func nameSpans(passage string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(passage); {
			length := nameLength(passage[start:])
			if length > 0 && !yield(start, start+length) {
				return
			}
			start += max(length, 1)
		}
	}
}

const spaces = " \t\n\f\r"

// nameLength gives the length of the link, quoted text or word that s starts with, or 0.
func nameLength(s string) int {
	switch s[0] {
	case '[':
		_, _, length := cutLink(s)
		return length
	case '`', '"':
		if end := 1 + strings.IndexByte(s[1:], s[0]); end > 1 && !strings.Contains(s[:end], "\n") {
			return end + 1
		}
		return 0
	}
	if end := strings.IndexAny(s, spaces+"`\"'*()<>[]{}|,;="); end >= 0 {
		return end
	}
	return len(s)
}

// cutLink reads the [label](destination) that s starts with. The length is 0 where there is none.
func cutLink(s string) (label, destination string, length int) {
	if !strings.HasPrefix(s, "[") {
		return "", "", 0
	}
	label, rest, _ := strings.Cut(s[1:], "]")
	rest, ok := strings.CutPrefix(rest, "(")
	if !ok {
		return "", "", 0
	}
	end := strings.IndexByte(rest, '>') + 1
	if !strings.HasPrefix(rest, "<") || end == 0 || !strings.HasPrefix(rest[end:], ")") {
		if end = strings.IndexAny(rest, spaces+")"); end < 0 || rest[end] != ')' {
			return "", "", 0
		}
	}
	return label, rest[:end], len(s) - len(rest) + end + 1
}
