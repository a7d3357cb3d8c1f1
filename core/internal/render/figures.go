package render

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

const figuresCaveat = "A traced figure agrees with the data here, which does not show that the data is honest. An untraced one may well be right."

// outcomeOf is the word for a whole report on figures. It follows the command's exit code.
func outcomeOf(c report.FigureCounts) report.FigureStatus {
	switch {
	case c.Differs > 0:
		return report.Differs
	case c.Traced > 0:
		return report.Traced
	}
	return report.Untraced
}

func isReadme(file string) bool { return strings.HasPrefix(strings.ToLower(path.Base(file)), "readme") }

// byProminence puts the files that lie nearest to the root first, and a README before its neighbours.
func byProminence(a, b string) int {
	return cmp.Or(cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")), trueFirst(isReadme(a), isReadme(b)))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// rankedWriteUps puts those with differences first, and write-ups before summaries.
func rankedWriteUps(r *report.Figures) []report.WriteUp {
	ranked := slices.Clone(r.WriteUps)
	slices.SortStableFunc(ranked, func(a, b report.WriteUp) int {
		return cmp.Or(trueFirst(a.Counts.Differs > 0, b.Counts.Differs > 0), trueFirst(!a.IsSummary, !b.IsSummary),
			byProminence(a.Path, b.Path), cmp.Compare(b.Counts.Stated, a.Counts.Stated))
	})
	return ranked
}

var resultHeadings = words.SetOf(`result results benchmark benchmarks performance evaluation findings leaderboard comparison`)

// untracedLines gives the untraced figures line by line. A README's results come first, since most readers stop there.
func untracedLines(r *report.Figures) [][]*report.Figure {
	var untraced []*report.Figure
	for i := range r.Figures {
		if f := &r.Figures[i]; categoryOf(f) == string(report.Untraced) {
			untraced = append(untraced, f)
		}
	}
	const tiers = 4
	var byTier [tiers][][]*report.Figure
	for _, line := range byLine(untraced) {
		f, tier := line[0], tiers-1
		switch {
		case !isReadme(f.Source):
		case resultHeadings.HasAny(words.Of(f.Section)):
			tier = 0
		case f.Table > 0:
			tier = 1
		default:
			tier = 2
		}
		byTier[tier] = append(byTier[tier], line)
	}
	for _, lines := range byTier {
		slices.SortStableFunc(lines, func(a, b []*report.Figure) int { return byProminence(a[0].Source, b[0].Source) })
	}
	return slices.Concat(byTier[:]...)
}

// byLine groups the figures that stand in one passage on one line.
func byLine(figures []*report.Figure) (lines [][]*report.Figure) {
	for i, f := range figures {
		if i == 0 || f.Source != figures[i-1].Source || f.Line != figures[i-1].Line || f.Passage != figures[i-1].Passage {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], f)
	}
	return lines
}

// withUnit gives a figure as it was written, with its unit.
func withUnit(f *report.Figure) string {
	if slices.Contains([]string{"", "%", "×", "x", "k", "K", "M", "G"}, f.Unit) {
		return f.Text + f.Unit
	}
	return f.Text + " " + f.Unit
}

func listWithUnits(figures []*report.Figure) string {
	const most = 6
	texts := make([]string, len(figures))
	for i, f := range figures {
		texts[i] = withUnit(f)
	}
	return phrase.List(texts, most)
}

// describeOrigin says what a figure was compared with, and where that is.
func describeOrigin(f *report.Figure) string {
	text := cmp.Or(f.Computed, f.Field, "the value")
	if f.Shown != "" {
		text += " is " + f.Shown
	}
	if f.Target != "" {
		text += " in " + phrase.Place(f.Target, f.TargetLine)
	}
	return text
}

const doubtsTitle = "These are less certain than in the baseline, so check them yourself"

func describeDoubt(d verdict.Doubt) string {
	switch figure := withUnit(d.Now); {
	case d.Then == nil:
		return figure + " could not be compared with data"
	case d.Now.Status == report.Untraced:
		return figure + " can no longer be compared with data; in the baseline, " + describeOrigin(d.Then)
	default:
		return figure + " now agrees with another value: " + describeOrigin(d.Now) + "; in the baseline, " + describeOrigin(d.Then)
	}
}

// head gives the first few of a list, or all of it.
func head[T any](list []T, most int, all bool) []T {
	if all {
		return list
	}
	return list[:min(len(list), most)]
}
