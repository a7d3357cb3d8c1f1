package figures

import (
	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// tally derives a report's counts, findings and headline from its figures.
func tally(r *report.Figures, isSummary map[string]bool, files []data.Named) {
	r.WriteUps, r.Counts = []report.WriteUp{}, report.FigureCounts{}
	for _, f := range r.Figures {
		if len(r.WriteUps) == 0 || r.WriteUps[len(r.WriteUps)-1].Path != f.Source {
			r.WriteUps = append(r.WriteUps, report.WriteUp{Path: f.Source, IsSummary: isSummary[f.Source]})
		}
		count(&r.WriteUps[len(r.WriteUps)-1].Counts, f)
		count(&r.Counts, f)
	}
	r.Findings, r.Headline = findingsIn(r.Figures, isSummary, files), Headline(r.Counts)
}

func count(counts *report.FigureCounts, f report.Figure) {
	switch counts.Stated++; {
	case f.Exempt:
		counts.Exempt++
	case f.Status == report.Differs:
		counts.Differs++
	case f.Status == report.Untraced:
		counts.Untraced++
	case f.Consistent:
		counts.Consistent++
	default:
		counts.Traced++
	}
}

// Headline returns the sentence that sums up the counts.
func Headline(c report.FigureCounts) string {
	switch {
	case c.Stated == 0:
		return "No write-up here reports a number, so none was compared with the data."
	case c.Exempt == c.Stated:
		return phrase.Count(c.Stated, "reported number is", "reported numbers are") + " exempted, so none was compared with the data."
	case c.Traced+c.Consistent+c.Differs == 0:
		return phrase.Count(c.Stated, "number is", "numbers are") + " reported, and none could be compared with the data."
	}
	parts := []string{phrase.Count(c.Traced, "is", "are") + " traced to the data", phrase.Count(c.Differs, "differs", "differ")}
	for _, more := range []struct {
		count     int
		one, many string
	}{
		{c.Consistent, "agrees only with other numbers", "agree only with other numbers"},
		{c.Untraced, "could not be compared", "could not be compared"},
		{c.Exempt, "is exempted", "are exempted"},
	} {
		if more.count > 0 {
			parts = append(parts, phrase.Count(more.count, more.one, more.many))
		}
	}
	return "Of " + phrase.Count(c.Stated, "reported number", "reported numbers") + ", " + phrase.List(parts, len(parts)) + "."
}
