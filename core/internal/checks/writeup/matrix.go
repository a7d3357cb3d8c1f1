package writeup

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed/llmbench"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax/markdown"
	"github.com/assay-verify/assay/core/report"
)

var matrixFigure = &check.Check{
	ID:       "matrix-figure",
	Severity: report.Warning,
	Title:    "Throughput in a write-up that is not that of the result file",
	Remedy:   "Ask the author which is right, and whether the conclusion still stands.",
	Doc: `A table of throughput by context and concurrency, either way round, is compared with the llm-inference-bench results in the
bundle, and taken to be of the one that it agrees with best. Where most cells agree and one does not, both values are given.`,
	Scan: (*check.Scan).Outline,
	Run: func(p *check.Pass) {
		for file, outline := range evidence.With[markdown.Outline](p.Bundle) {
			for _, table := range outline.Tables {
				if best := bestMatrix(p.Bundle, table); best.agreeing >= 2 && best.isAggregate && best.agreeing > len(best.differing) {
					p.Examined()
					for _, d := range best.differing {
						p.Reportf(file, check.Line(d.line, d.written, d.measured), "the table says %s tokens/s for %s, but %s has %s", d.written, d.cell, file.RelPath(best.file), d.show(d.measured, ""))
					}
				}
			}
		}
	},
}

type comparison struct {
	file     *evidence.File
	agreeing int
	// isAggregate tells the table from one of speeds for each user, which agrees at concurrency 1.
	isAggregate bool
	differing   []difference
}

type difference struct {
	figure
	line     int
	cell     llmbench.Cell
	measured float64
}

func bestMatrix(bundle *evidence.Bundle, table markdown.Table) comparison {
	var best comparison
	for file, results := range evidence.With[llmbench.Results](bundle) {
		for _, matrix := range results.Matrices() {
			for _, transposed := range []bool{false, true} {
				if c := compareMatrix(table, matrix, transposed); c.agreeing > best.agreeing {
					best, best.file = c, file
				}
			}
		}
	}
	return best
}

func compareMatrix(table markdown.Table, matrix llmbench.Matrix, transposed bool) comparison {
	var c comparison
	for _, row := range table.Rows {
		for column := 1; column < len(row.Cells); column++ {
			context, concurrency := row.Cells[0].Text, table.Header.Cells[column].Text
			if transposed {
				context, concurrency = concurrency, context
			}
			cell, measured, ok := lookUp(matrix, context, concurrency)
			if !ok {
				continue
			}
			text := strings.TrimSpace(row.Cells[column].Text)
			switch figures := figuresIn(text, "", column); {
			case len(figures) == 0 || !strings.HasPrefix(text, figures[0].written):
			case figures[0].agrees(measured, ""):
				c.agreeing, c.isAggregate = c.agreeing+1, c.isAggregate || cell.Concurrency > 1
			default:
				c.differing = append(c.differing, difference{figures[0], row.Line, cell, measured})
			}
		}
	}
	return c
}

var axisPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*(?:c|cc|conc|concurrency|ctx|context)?[ =]*(\d[\d,]*) ?(k?)(?: ctx| context| tokens| users?)?\s*$`)
})

// lookUp reads labels such as "16k" and "C8".
func lookUp(matrix llmbench.Matrix, context, concurrency string) (llmbench.Cell, float64, bool) {
	size, users := axisPattern().FindStringSubmatch(context), axisPattern().FindStringSubmatch(concurrency)
	if size == nil || users == nil {
		return llmbench.Cell{}, 0, false
	}
	tokens, _ := strconv.Atoi(digitGroups.Replace(size[1])) // too large a number finds no cell
	atOnce, _ := strconv.Atoi(digitGroups.Replace(users[1]))
	factors := []int{1}
	if size[2] != "" {
		factors = []int{1024, 1000}
	}
	for _, factor := range factors {
		cell := llmbench.Cell{Context: tokens * factor, Concurrency: atOnce}
		if measured, ok := matrix[cell]; ok {
			return cell, measured, true
		}
	}
	return llmbench.Cell{}, 0, false
}
