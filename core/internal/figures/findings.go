package figures

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// findingsIn returns a finding for each figure that differs, and links the figure to it. A table that mostly differs
// gets one finding for all its figures.
func findingsIn(all []report.Figure, isSummary map[string]bool, files []data.Named) []report.Finding {
	findings := []report.Finding{}
	for start, end := 0, 0; start < len(all); start = end {
		var differing []*report.Figure
		compared := 0
		for ; end == start || end < len(all) && all[start].Table > 0 && all[end].Source == all[start].Source && all[end].Table == all[start].Table; end++ {
			if all[end].Status != report.Untraced {
				compared++
			}
			if all[end].Status == report.Differs {
				differing = append(differing, &all[end])
			}
		}
		const minForWholeTable = 4
		if len(differing) >= minForWholeTable && 2*len(differing) >= compared {
			// Package render cuts this message before its example, and finds the place by these words.
			message := "the table differs from its data in " + phrase.Number(len(differing)) + " of the " + phrase.Number(compared) +
				" figures that could be compared; for example, it " + describeDifference(worstOf(differing))
			findings = append(findings, newFinding(checkOf(differing[0], isSummary, files), differing[0].Table, message, differing))
			continue
		}
		for _, f := range differing {
			check := checkOf(f, isSummary, files)
			findings = append(findings, newFinding(check, f.Line, subjects[check]+" "+describeDifference(f), []*report.Figure{f}))
		}
	}
	return findings
}

var subjects = map[string]string{TableCheck: "the table", MatrixCheck: "the table", ProseCheck: "the text", SummaryCheck: "the summary"}

func checkOf(f *report.Figure, isSummary map[string]bool, files []data.Named) string {
	switch {
	case isSummary[f.Source]:
		return SummaryCheck
	case f.Table == 0:
		return ProseCheck
	case isMatrix(f.Target, files):
		return MatrixCheck
	}
	return TableCheck
}

// isMatrix reports whether a file is the results of llm-inference-bench, whose tables have a check of their own.
func isMatrix(path string, files []data.Named) bool {
	i, isHere := indexOf(files, path)
	if !isHere || files[i].Nodes[0].Kind != data.Object {
		return false
	}
	for member := range files[i].Children(0) {
		if files[i].Key(member) == "summary_table" {
			return true
		}
	}
	return false
}

func newFinding(check string, line int, message string, about []*report.Figure) report.Finding {
	var subject strings.Builder
	for _, f := range about {
		subject.WriteString(f.Text + " " + f.Field + " " + f.Shown + "\n")
	}
	const length = 16
	identity := digest.Sum([]byte(subject.String()))[:length]
	for _, f := range about {
		f.Finding = identity
	}
	return report.Finding{Check: check, Severity: report.Warning, File: about[0].Source, Line: line, Message: message, Identity: identity}
}

// worstOf returns the figure with the largest relative difference from its value.
func worstOf(figures []*report.Figure) *report.Figure {
	distance := func(f *report.Figure) float64 {
		stated, shown := magnitudeIn(f.Text), magnitudeIn(f.Shown)
		return math.Abs(stated-shown) / max(stated, shown, math.SmallestNonzeroFloat64)
	}
	return slices.MaxFunc(figures, func(a, b *report.Figure) int { return cmp.Compare(distance(a), distance(b)) })
}

// magnitudeIn returns the absolute value of the number in a text, or 0 if there is none.
func magnitudeIn(text string) float64 {
	value, _ := strconv.ParseFloat(strings.TrimFunc(strings.ReplaceAll(text, ",", ""), func(r rune) bool { return r != '.' && !unicode.IsDigit(r) }), 64)
	return value
}

// describeDifference returns the part of a message that gives both values, such as "says 97.4%, but recall is 94.7% in
// a.json:3".
func describeDifference(f *report.Figure) string {
	field := f.Field
	if _, column, isInRow := strings.Cut(field, "]."); isInRow && field[0] == '[' && f.TargetLine > 1 { // the line number identifies the row
		field = column
	}
	says := "says " + withUnit(f.Text, f.Unit) + ", but " + cmp.Or(f.Computed, field) + " is " + f.Shown
	if f.Target == "" {
		return says
	}
	// If the value was scaled and no unit shows that, give the digits that the reader will find in the file.
	if shown := magnitudeIn(f.Shown); f.Unit == "" && !strings.Contains(f.Shown, ",") && f.Value != nil && shown != 0 && math.Abs(math.Abs(*f.Value)-shown) > shown/2 {
		says += " (stored as " + strconv.FormatFloat(*f.Value, 'g', 6, 64) + ")"
	}
	return says + " in " + phrase.Place(strings.TrimPrefix(f.Target, path.Dir(f.Source)+"/"), f.TargetLine)
}
