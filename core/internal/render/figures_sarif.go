package render

import (
	"io"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// FiguresSARIF writes each difference at its first figure, with the data and any further figures as related places.
// The fingerprints are those that a verification gives.
func FiguresSARIF(w io.Writer, r *report.Figures, checks []check.Description, style Style) error {
	problems, run := verdict.FindingProblems(r.Findings), newSARIFRun(checks, style)
	if style.Baseline != nil {
		run.areNew = verdict.AreNewDifferences(style.Baseline, r)
	}
	for i, fingerprint := range verdict.Fingerprints(new(report.Report), problems) {
		run.add(problems[i], problems[i].File, fingerprint)
	}
	for _, d := range differencesOf(r) {
		if len(d.figures) > 0 && !style.InArchive {
			run.results[d.index].Locations, run.results[d.index].Related = style.sarifFigures(d.figures)
		}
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
			at.ID, at.Message = len(related)+1, sarifMessage("The write-up also says "+stated(f))
			related = append(related, at)
		}
		if f.Target != "" {
			value := s.sarifLocation(f.Target, f.TargetLine)
			value.ID, value.Message, value.Physical.Region.StartColumn = len(related)+1, sarifMessage(origin(f)), f.TargetColumn
			related = append(related, value)
		}
	}
	return first, related
}
