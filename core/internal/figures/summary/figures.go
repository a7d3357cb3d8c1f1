package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// withoutDuplicates sorts the figures, and keeps one for each number. If a key can be read in two ways, it keeps the
// reading that is traced.
func withoutDuplicates(figures []report.Figure) []report.Figure {
	byPlace := func(a, b report.Figure) int {
		// Where the syntax keeps no columns, the passage tells the figures of a line apart.
		return cmp.Or(cmp.Compare(a.Source, b.Source), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Passage, b.Passage))
	}
	slices.SortStableFunc(figures, func(a, b report.Figure) int { return cmp.Or(byPlace(a, b), cmp.Compare(b.Status, a.Status)) })
	figures = slices.CompactFunc(figures, func(a, b report.Figure) bool { return byPlace(a, b) == 0 })
	for i := range figures {
		if figures[i].Status == report.Traced {
			figures[i].Passage = ""
		}
	}
	return figures
}

func (m *match) figures() (figures []report.Figure) {
	isTraceable, isCertain := m.isTraceable(), m.isCertain()
	for _, c := range m.comparisons {
		switch {
		case c.outcome == agrees && (isTraceable || isCertain) && (!c.mayBeSetting || m.agreeing > 1):
			figures = append(figures, m.figure(c, report.Traced))
		case c.outcome == disagrees && (isCertain || m.isImpossible(c)) && !m.hasOtherExplanation(c):
			figures = append(figures, m.figure(c, report.Differs))
		}
	}
	return figures
}

func (m *match) figure(c comparison, status report.FigureStatus) report.Figure {
	src, column := m.summary.source, m.column
	stated, first := src.Nodes[c.node], column.table.source.Nodes[m.samples.cells[0].node]
	value, written := stats.Rounded(c.computed), src.Written(c.node)
	return report.Figure{
		Source: src.Path, Line: int(stated.Line), Column: int(stated.Column), Text: written,
		Status: status, How: report.ByAggregate,
		Computed: fmt.Sprintf("the %s of the %s values of %s%s", c.statistic, phrase.Number(m.Len()), column.field(), m.condition),
		Target:   column.table.source.Path, TargetLine: int(first.Line), TargetColumn: int(first.Column), Field: column.field(),
		Value: &value, Shown: formatLike(c.computed*m.factor, stated),
		Passage: src.File.Path(c.node) + ": " + written,
	}
}

// formatLike formats a value with the decimals of the stated one, without floating-point noise.
func formatLike(value float64, stated data.Node) string {
	if stated.Decimals == 0 && math.Abs(value) < 1 { // A stated 1 may be 1.000 without its zeros.
		return phrase.Figure(value)
	}
	alike := strconv.FormatFloat(value, 'f', max(int(stated.Decimals), 0), 64)
	if rounded := strconv.FormatFloat(stats.Rounded(value), 'f', -1, 64); len(rounded) < len(alike) && math.Abs(value) > lastDigit(stated)/noise {
		return rounded
	}
	return alike
}
