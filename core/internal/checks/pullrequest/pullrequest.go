// Package pullrequest checks the text that comes with a result: a pull request's, pasted beside its file.
package pullrequest

import (
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed/llmbench"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

// Checks lists this package's checks.
var Checks = []*check.Check{statedArithmetic, statedCells, laterCorrection}

const number = `(\d{1,3}(?:,\d{3})+|\d+)`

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

var numberWords = []string{"two", "three", "four", "five", "six", "seven", "eight"}

// valueOf gives 0 for a number too large to multiply.
func valueOf(written string) int64 {
	if i := slices.Index(numberWords, written); i >= 0 {
		return int64(i + 2)
	}
	n, err := strconv.ParseInt(strings.ReplaceAll(written, ",", ""), 10, 64)
	if err != nil || n > 1e15 {
		return 0
	}
	return n
}

// products are the ways of writing one, each with the places of its total and its factors.
var products = []struct {
	pattern     func() *regexp.Regexp
	total, a, b int
}{
	{lazily(`(?:^|[\s:])` + number + `(?: [a-z]+){0,2} total \(` + number + ` ?[×x*] ?` + number + `\)`), 1, 2, 3},
	{lazily(`\b(` + strings.Join(numberWords, "|") + `)(?: [a-z]+)? ` + number + `-token(?: [a-z]+){1,2} \(` + number + ` total\)`), 3, 1, 2},
	{lazily(`(?:^|[:(]\s?|[a-z]{2} )` + number + ` × ` + number + ` = ` + number + `(?:$|\)|[.,;](?: |$)| (?:tokens|requests|cells))`), 3, 1, 2},
}

var quotesAMistake = words.SetOf(`wrong wrongly incorrect incorrectly mistake answer answered replied said claimed`)

var statedArithmetic = &check.Check{
	ID:        "stated-arithmetic",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Write-ups whose arithmetic is wrong",
	Remedy:    "One of the numbers was mistyped or edited. Ask the author which.",
	Doc: `A write-up spells out a product of whole numbers, as in "4,096 tokens total (2 × 2,048)" or "2 × 2,048 = 4,096", and the
product is wrong. Other forms of arithmetic are not checked here.`,
	Scan: func(s *check.Scan) {
		for at, line := range linesWith(s, " total (", " total)", " × ") {
			if quotesAMistake.HasAny(words.Of(line)) {
				continue
			}
			for _, product := range products {
				for _, m := range product.pattern().FindAllStringSubmatch(line, -1) {
					total, a, b := valueOf(m[product.total]), valueOf(m[product.a]), valueOf(m[product.b])
					if min(total, a, b) == 0 || a > math.MaxInt64/b {
						continue
					}
					if s.Examined(); a*b != total {
						s.Reportf(check.Line(at, total, a, b), "the text gives %s for %s × %s, which is %s", m[product.total], phrase.Number(a), m[product.b], phrase.Number(a*b))
					}
				}
			}
		}
	},
}

// cellCounts are the counts that a text states.
type cellCounts []cellCount

type cellCount struct {
	line, count int
	kind        string
}

// cellsPattern fits a count that ends its clause. "3 sustained cells were slow" counts only some.
var cellsPattern = lazily(`(?i)(?:^|[\s:(])(\d{1,6}) (sustained(?: decode)?|burst(?:/e2e)?) cells(?:$|[.,;)]| and\b| in\b)`)

var statedCells = &check.Check{
	ID:        "stated-cells",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Write-ups that miscount the cells of their result file",
	Remedy:    "The text describes a different result file. Ask the author for that file.",
	Doc: `In llm-inference-bench results, a cell is one combination of context size and concurrency. A count such as "25 sustained
cells" or "25 burst cells" is compared with the result file whose checksum the text states or, if it states none, with the only
one in the bundle. The text may count all cells, or only the measured ones.`,
	Scan: func(s *check.Scan) {
		for at, line := range linesWith(s, " cells") {
			for _, m := range cellsPattern().FindAllStringSubmatch(line, -1) {
				evidence.Update(s.Facts, func(counts *cellCounts) {
					*counts = append(*counts, cellCount{at, int(valueOf(m[1])), strings.Clone(m[2])})
				})
			}
		}
	},
	Run: func(p *check.Pass) {
		for file, counts := range evidence.With[cellCounts](p.Bundle) {
			data := resultsOf(p.Bundle, file)
			if data == nil {
				continue
			}
			p.Examined()
			for _, stated := range *counts {
				all, measured := evidence.Fact[llmbench.Results](data).Count(strings.HasPrefix(strings.ToLower(stated.kind), "burst"))
				if stated.count != all && stated.count != measured {
					p.Reportf(file, check.Line(stated.line, stated.kind, stated.count, all), "the text says %d %s cells, but %s has %d", stated.count, stated.kind, file.RelPath(data), all)
				}
			}
		}
	},
}

// resultsOf gives the one result file that a text is about, or nil.
func resultsOf(bundle *evidence.Bundle, text *evidence.File) *evidence.File {
	candidates := map[*evidence.File]bool{}
	for _, c := range bundle.ClaimsOf(text) {
		if evidence.Fact[llmbench.Results](c.Target) != nil {
			candidates[c.Target] = true
		}
	}
	if len(text.Claims) == 0 {
		for file := range evidence.With[llmbench.Results](bundle) {
			candidates[file] = true
		}
	}
	if len(candidates) != 1 {
		return nil
	}
	return slices.Collect(maps.Keys(candidates))[0]
}
