package pullrequest

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed/llmbench"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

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
