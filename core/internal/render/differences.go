package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// rankedDifferences puts the differences that a baseline lacks before those that it knows, and slight ones after larger ones.
func rankedDifferences(r *report.Figures, baseline *verdict.Baseline) []*difference {
	differences := differencesOf(r)
	var areNew []bool
	if baseline != nil {
		areNew = verdict.AreNewDifferences(baseline, r)
	}
	for _, d := range differences {
		d.isKnown = areNew != nil && !areNew[d.index]
		d.isSlight = len(d.figures) > 0 && !slices.ContainsFunc(d.figures, func(f *report.Figure) bool { return !isSlight(f) })
	}
	slices.SortStableFunc(differences, func(a, b *difference) int {
		if a.isKnown != b.isKnown {
			return trueFirst(b.isKnown, a.isKnown)
		}
		return trueFirst(b.isSlight, a.isSlight)
	})
	return differences
}

// isSlight reports whether a figure is within 1% of its value.
func isSlight(f *report.Figure) bool {
	written, isNumber := numberIn(f.Text)
	value, hasValue := numberIn(f.Shown)
	return isNumber && hasValue && math.Abs(written-value)*100 < math.Abs(value)
}

var plainNumber = strings.NewReplacer(",", "", "−", "-")

// numberIn reads the number that a text starts with.
func numberIn(text string) (float64, bool) {
	number, _, _ := strings.Cut(plainNumber.Replace(text), " ")
	value, err := strconv.ParseFloat(strings.TrimRightFunc(number, func(r rune) bool { return !unicode.IsDigit(r) }), 64)
	return value, err == nil
}

// messageAndFigures gives a difference's message and the figures to list under it, so that no figure appears twice.
// If a whole table differs, the message ends with one figure as an example. A short list then leaves that figure
// out. A full list includes it, and the example is cut from the message.
func (d *difference) messageAndFigures(all bool) (message string, figures []*report.Figure) {
	lead, _, hasExample := strings.Cut(d.Message, beforeExample)
	if !hasExample || len(d.figures) < 2 {
		return d.Message, d.figures
	}
	if all {
		return lead, d.figures
	}
	i := d.example()
	if i < 0 {
		return d.Message, d.figures
	}
	return d.Message, slices.Delete(slices.Clone(d.figures), i, i+1)
}

const beforeExample = "; for example, it says "

// example gives the index of the figure that the message ends with, or -1.
func (d *difference) example() int {
	_, example, _ := strings.Cut(d.Message, beforeExample)
	return slices.IndexFunc(d.figures, func(f *report.Figure) bool {
		return strings.HasPrefix(example, f.Text) && strings.Contains(example+" ", " is "+f.Shown+" ") &&
			(f.TargetLine == 0 || strings.HasSuffix(example, ":"+strconv.Itoa(f.TargetLine)))
	})
}

// knownMark follows the message of a difference that the baseline has.
func (d *difference) knownMark() string {
	if d.isKnown {
		return " (known to the baseline)"
	}
	return ""
}

// A difference is a finding about figures that differ, together with those figures.
type difference struct {
	report.Finding
	// index is the finding's place in the report.
	index   int
	figures []*report.Figure
	// isKnown says that the baseline has it, and isSlight that each figure is within 1% of its value.
	isKnown, isSlight bool
}

// differencesOf gives the findings with their figures, in the order in which a reader meets them.
func differencesOf(r *report.Figures) []*difference {
	type key struct{ file, identity string }
	differences := make([]*difference, len(r.Findings))
	for i, f := range r.Findings {
		differences[i] = &difference{Finding: f, index: i}
	}
	slices.SortStableFunc(differences, func(a, b *difference) int {
		return cmp.Or(byProminence(a.File, b.File), strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	byKey := map[key][]*difference{}
	for _, d := range differences {
		byKey[key{d.File, d.Identity}] = append(byKey[key{d.File, d.Identity}], d)
	}
	for i := range r.Figures {
		f := &r.Figures[i]
		k := key{f.Source, f.Finding}
		if f.Status != report.Differs || byKey[k] == nil {
			continue
		}
		// A statement that is repeated has one identity, so the line tells its findings apart.
		for same := byKey[k]; len(same) > 1 && len(same[0].figures) > 0 && same[1].Line <= f.Line; same = byKey[k] {
			byKey[k] = same[1:]
		}
		byKey[k][0].figures = append(byKey[k][0].figures, f)
	}
	return differences
}
