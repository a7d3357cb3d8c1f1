package pullrequest

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

const number = `(\d{1,3}(?:,\d{3})+|\d+)`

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
