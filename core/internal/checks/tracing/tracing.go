// Package tracing makes findings of what the tracer of figures concluded, so that a policy can tune them.
package tracing

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed/llmbench"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/report"
)

// Checks lists this package's checks.
var Checks = []*check.Check{tableFigure, matrixFigure, proseFigure, summaryFigure, noWriteUp, incompleteTracing}

const askTheAuthor = "Ask the author which is right, and whether the conclusion still stands."

var tableFigure = &check.Check{
	ID:       figures.TableCheck,
	Severity: report.Warning,
	Title:    "Figures in a table that are not those of its data",
	Remedy:   askTheAuthor,
	Doc: `A figure's row and column identify one value of the data, an aggregate of it, or a formula that the other rows follow, and
that gives another number, allowing for rounding and for units. Both are shown. A table that differs as a whole is one finding. assay
stays quiet unless it can tell which value is meant.`,
	Run: adopt(figures.TableCheck, inTable),
}

var matrixFigure = &check.Check{
	ID:       figures.MatrixCheck,
	Severity: report.Warning,
	Title:    "Throughput in a write-up that is not that of the result file",
	Remedy:   askTheAuthor,
	Doc: `The same as table-figure, for a table whose data is a file of llm-inference-bench results, such as one of throughput by
context and concurrency.`,
	Run: adopt(figures.MatrixCheck, func(p *check.Pass, f *report.Figure) bool { return inTable(p, f) && isMatrix(p.At(f.Target)) }),
}

var proseFigure = &check.Check{
	ID:       figures.ProseCheck,
	Severity: report.Warning,
	Title:    "Figures in a sentence that are not those of the data",
	Remedy:   askTheAuthor,
	Doc: `The words and the other figures of a sentence identify one value of the data, or the sentence's own arithmetic gives one,
and the sentence states another. A figure that cannot be tied to a value is only counted as untraced.`,
	Run: adopt(figures.ProseCheck, func(p *check.Pass, f *report.Figure) bool { return f.Table == 0 && !inSummary(p, f) }),
}

var summaryFigure = &check.Check{
	ID:       figures.SummaryCheck,
	Severity: report.Warning,
	Title:    "Statistics that are not those of their samples",
	Remedy:   "Ask the author whether the summary was computed from these samples.",
	Doc: `A data file states a statistic, such as a mean or a percentile, whose samples are in the bundle. None of the usual
definitions of that statistic gives the stated value.`,
	Run: adopt(figures.SummaryCheck, inSummary),
}

// adopt reports the tracer's findings of one check. That check has examined something if a figure of its kind was compared.
func adopt(id string, isOfKind func(*check.Pass, *report.Figure) bool) func(*check.Pass) {
	return func(p *check.Pass) {
		for i := range p.Figures.Figures {
			if f := &p.Figures.Figures[i]; f.Status != report.Untraced && isOfKind(p, f) {
				p.Examined()
				break
			}
		}
		for _, finding := range p.Figures.Findings {
			if finding.Check == id {
				p.Adopt(finding)
			}
		}
	}
}

func inTable(_ *check.Pass, f *report.Figure) bool { return f.Table > 0 }

func inSummary(p *check.Pass, f *report.Figure) bool {
	i, isFound := slices.BinarySearchFunc(p.Figures.WriteUps, f.Source, func(w report.WriteUp, path string) int { return strings.Compare(w.Path, path) })
	return isFound && p.Figures.WriteUps[i].IsSummary
}

func isMatrix(f *evidence.File) bool { return evidence.Fact[llmbench.Results](f) != nil }

var noWriteUp = &check.Check{
	ID:       "no-write-up",
	Severity: report.Note,
	Title:    "No write-up to compare with the data",
	Remedy:   "If a report or a pull request quotes these results, add it, and its figures are compared too.",
	Doc: `The bundle has JSON, and no write-up in Markdown, LaTeX or plain text. Whatever was written about the data has therefore
not been compared with it.`,
	Run: func(p *check.Pass) {
		if !slices.ContainsFunc(p.Files, isJSON) {
			return
		}
		if p.Examined(); !p.HasWriteUp {
			p.Reportf(nil, check.Line(0), "there is JSON here but no write-up, so nothing that was written about it was compared with it")
		}
	},
}

func isJSON(f *evidence.File) bool { return strings.HasSuffix(strings.ToLower(f.Path), ".json") }

var incompleteTracing = &check.Check{
	ID:       "incomplete-tracing",
	Severity: report.Note,
	Title:    "Left out when figures were traced",
	Remedy:   "Add the data that a comment names. Past a limit, run assay figures on one write-up and the folder of its data.",
	Doc: `Tracing figures has limits of its own, which keep its time and memory small. A write-up or a data file past them is
verified like any file, but its figures or values are not read, or only in part. A comment that points at data which is not here
is noted too.`,
	Run: func(p *check.Pass) {
		for _, note := range p.Figures.Notes {
			p.Reportf(nil, check.Line(0, note), "%s", note)
		}
	},
}
