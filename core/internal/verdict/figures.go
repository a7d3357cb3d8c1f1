package verdict

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/report"
)

// IsFigureCheck reports whether a check's findings are figures that differ.
func IsFigureCheck(id string) bool {
	return slices.Contains([]string{figures.TableCheck, figures.MatrixCheck, figures.ProseCheck, figures.SummaryCheck}, id)
}

// LeadsWithFigures reports whether the figures are all that a report has to show, since nothing vouches for any file.
func LeadsWithFigures(r *report.Report) bool {
	_, covered := inScope(r)
	return covered == 0 && r.Figures != nil && r.Figures.Stated > 0
}

// AreNewDifferences tells, for each finding of a report on figures, whether the baseline lacks it.
func AreNewDifferences(b *Baseline, r *report.Figures) []bool {
	// Nothing was hashed, so a baseline that knows a finding only by its line is taken to be of the same files.
	return b.lacks(FindingProblems(r.Findings), b.digestsIfNoFigures)
}

// JudgeFigures describes each difference that the baseline lacks.
func (b *Baseline) JudgeFigures(r *report.Figures) []string {
	var words []string
	problems := FindingProblems(r.Findings)
	for i, isNew := range AreNewDifferences(b, r) {
		if isNew {
			words = append(words, problems[i].words()+" ["+problems[i].ID+"]")
		}
	}
	return words
}
