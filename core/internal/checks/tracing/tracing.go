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
	Title:    "Numbers in a table that differ from the data",
	Remedy:   askTheAuthor,
	Doc: `A number in a table differs from the data, even after allowing for rounding and units. Its row and column must identify
one value in the data, an aggregate such as a mean, or a formula that the other rows follow. If assay cannot tell which value is
meant, it reports nothing. The finding shows both numbers. A table that differs as a whole is one finding.`,
	Run: adopt(figures.TableCheck, inTable),
}

var matrixFigure = &check.Check{
	ID:       figures.MatrixCheck,
	Severity: report.Warning,
	Title:    "Throughput numbers that differ from the result file",
	Remedy:   askTheAuthor,
	Doc: `This is the check table-figure for a table whose data is a file of llm-inference-bench results, such as a table of
throughput by context size and concurrency.`,
	Run: adopt(figures.MatrixCheck, func(p *check.Pass, f *report.Figure) bool { return inTable(p, f) && isMatrix(p.At(f.Target)) }),
}

var proseFigure = &check.Check{
	ID:       figures.ProseCheck,
	Severity: report.Warning,
	Title:    "Numbers in a sentence that differ from the data",
	Remedy:   askTheAuthor,
	Doc: `A number in a sentence differs from the value that it refers to. The sentence's words and other numbers must identify
one value in the data, or its own arithmetic must give one. If assay cannot tell which value is meant, it counts the number as not
compared (untraced) and reports nothing.`,
	Run: adopt(figures.ProseCheck, func(p *check.Pass, f *report.Figure) bool { return f.Table == 0 && !inSummary(p, f) }),
}

var summaryFigure = &check.Check{
	ID:       figures.SummaryCheck,
	Severity: report.Warning,
	Title:    "Statistics that differ from their samples",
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
	Remedy:   "If a report or a pull request quotes these results, add its text, and assay compares its numbers too.",
	Doc: `The bundle has JSON files, but no write-up: no report in Markdown, LaTeX or plain text. Whatever was written about the
data has therefore not been compared with it.`,
	Run: func(p *check.Pass) {
		if !slices.ContainsFunc(p.Files, isJSON) {
			return
		}
		if p.Examined(); !p.HasWriteUp {
			p.Reportf(nil, check.Line(0), "there is JSON here but no write-up, such as a README, so no reported number was compared with the data")
		}
	},
}

func isJSON(f *evidence.File) bool { return strings.HasSuffix(strings.ToLower(f.Path), ".json") }

var incompleteTracing = &check.Check{
	ID:       "incomplete-tracing",
	Severity: report.Note,
	Title:    "Files left out when numbers were compared with data",
	Remedy:   "If data is missing, add it. If a limit was reached, run assay figures on one write-up and the folder of its data.",
	Doc: `Comparing numbers with data has its own limits on time and memory. A write-up or data file beyond them still has its
checksum verified, but its numbers are read only in part, or not at all. This check also reports a comment in a write-up that
points to data which is not here.`,
	Run: func(p *check.Pass) {
		for _, note := range p.Figures.Notes {
			p.Reportf(nil, check.Line(0, note), "%s", note)
		}
	},
}
