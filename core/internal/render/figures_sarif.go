package render

import (
	"io"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// FiguresSARIF writes each difference at its first figure, with the data and any further figures as related places.
// The fingerprints are those that a verification gives. The difference is repeated on each data file that it concerns.
func FiguresSARIF(w io.Writer, r *report.Figures, checks []check.Description, style Style) error {
	problems, run := verdict.FindingProblems(r.Findings), newSARIFRun(checks, style)
	if style.Baseline != nil {
		run.areNew = verdict.AreNewDifferences(style.Baseline, r)
	}
	fingerprints := verdict.Fingerprints(new(report.Report), problems)
	run.results = make([]sarifResult, len(problems))
	for _, d := range differencesOf(r) {
		p, history := problems[d.index], d.history()
		result := run.result(d.index, p, p.File, fingerprints[d.index], history)
		if len(d.figures) > 0 && !style.InArchive {
			result.Locations, result.Related = style.sarifFigures(d.figures)
			seen := map[string]bool{"": true, p.File: true}
			for _, f := range d.figures {
				if !seen[f.Target] {
					seen[f.Target] = true
					run.results = append(run.results, result.repeatedOn(p, f.Target, style.sarifLocation(f.Target, f.TargetLine), history))
				}
			}
		}
		run.results[d.index] = result
	}
	return run.write(w, map[string]any{"figures": r.Counts})
}

func (s Style) sarifFigures(figures []*report.Figure) (first, related []sarifLocation) {
	const mostFigures = 20
	for i, f := range head(figures, mostFigures, s.All) {
		at := s.sarifLocation(f.Source, f.Line)
		if f.Column > 0 {
			at.Physical.Region.StartColumn, at.Physical.Region.EndColumn = f.Column, f.Column+utf8.RuneCountInString(f.Text)
		}
		if i == 0 {
			first = append(first, at)
		} else {
			at.ID, at.Message = len(related)+1, sarifMessage("The write-up also says "+withUnit(f))
			related = append(related, at)
		}
		if f.Target != "" {
			value := s.sarifLocation(f.Target, f.TargetLine)
			value.ID, value.Message, value.Physical.Region.StartColumn = len(related)+1, sarifMessage(describeOrigin(f)), f.TargetColumn
			related = append(related, value)
		}
	}
	return first, related
}
