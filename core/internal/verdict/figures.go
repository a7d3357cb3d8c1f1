package verdict

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/policy"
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

// NarrowFigures gives the report on the write-ups and summaries in a policy's scope, without a headline.
func NarrowFigures(all *report.Figures, p policy.Policy) *report.Figures {
	r := *all
	r.WriteUps = slices.DeleteFunc(slices.Clone(r.WriteUps), func(w report.WriteUp) bool { return !p.InScope(w.Path) })
	r.Figures = slices.DeleteFunc(slices.Clone(r.Figures), func(f report.Figure) bool { return !p.InScope(f.Source) })
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return !p.InScope(f.File) })
	r.Headline, r.Counts = "", report.FigureCounts{}
	for _, w := range r.WriteUps {
		r.Counts.Stated += w.Counts.Stated
		r.Counts.Traced += w.Counts.Traced
		r.Counts.Consistent += w.Counts.Consistent
		r.Counts.Differs += w.Counts.Differs
		r.Counts.Untraced += w.Counts.Untraced
		r.Counts.Exempt += w.Counts.Exempt
	}
	return &r
}
