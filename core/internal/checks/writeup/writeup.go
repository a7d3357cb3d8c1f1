// Package writeup checks whether a write-up agrees with its data.
package writeup

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax/markdown"
	"github.com/assay-verify/assay/core/report"
)

// Checks lists this package's checks.
var Checks = []*check.Check{tableFigure, matrixFigure, noWriteUp}

var noWriteUp = &check.Check{
	ID:       "no-write-up",
	Severity: report.Note,
	Title:    "No write-up to compare with the data",
	Remedy:   "If a report or a pull request quotes these results, add it, and its figures are compared too.",
	Doc: `The bundle has JSON, and no Markdown or text with a table. Whatever was written about the data has therefore not been
compared with it.`,
	Run: func(p *check.Pass) {
		if !slices.ContainsFunc(p.Files, isJSON) {
			return
		}
		p.Examined()
		for range evidence.With[markdown.Outline](p.Bundle) {
			return
		}
		p.Reportf(nil, check.Line(0), "there is JSON here but no write-up, so no stated figure was compared with the data")
	},
}

func isJSON(f *evidence.File) bool {
	return f != nil && strings.HasSuffix(strings.ToLower(f.Path), ".json")
}
