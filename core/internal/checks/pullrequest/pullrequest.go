// Package pullrequest checks the text that comes with a result: a pull request's, pasted beside its file.
package pullrequest

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
)

// Checks lists this package's checks.
var Checks = []*check.Check{statedArithmetic, statedCells, laterCorrection}

func lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// linesWith yields the lines of a written text, as against a log or data, that hold one of the markers.
func linesWith(s *check.Scan, markers ...string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		const longest = 1 << 20
		has := func(text string) bool {
			return slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(text, marker) })
		}
		if s.Root.Exists() || s.Size > longest || !slices.Contains([]string{"", ".md", ".markdown", ".txt"}, s.Extension()) || !has(s.Text) {
			return
		}
		at, inCode := s.FirstLine, false
		for line := range strings.Lines(s.Text) {
			// A code block quotes somebody else, such as a model.
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "```") {
				inCode = !inCode
			}
			if !inCode && has(line) && !yield(at, strings.ReplaceAll(line, "**", "")) {
				return
			}
			at++
		}
	}
}
