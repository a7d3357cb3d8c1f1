// Package summary checks the statistics that data files state against the samples that they were computed from.
//
//	{"ttft_ms": [41.2, 44.9, 39.5, 47.1], "min_ttft_ms": 39.5, "mean_ttft_ms": 43.175, "max_ttft_ms": 47.1}
//
// A word in a key, such as mean or p95, names a statistic, and the key's other words name its subject, here ttft. Each
// such number is a statement, and the statements of one object about one subject form a summary. A table's row whose
// label ends in such a word is a summary of the rows around it.
//
// A summary's candidates are the arrays and columns near it: in the same object, in the enclosing objects and in the
// files beside it, narrowed to the rows that its labels select. Names only propose candidates. The values choose among
// them, because several statistics do not agree by chance. A match is the summary compared with one candidate.
//
// A statement differs only if its samples are beyond doubt and no usual way of leaving some out explains it, or if it
// lies outside a minimum and a maximum that the samples confirm. A statement that is neither traced nor differs is not
// reported.
package summary

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// maxTried limits each list of alternatives, which keeps the cost linear. With more alternatives than this, names could
// not identify the samples anyway.
const maxTried = 32

// A source is a data file, with what has been learnt of it so far.
type source struct {
	data.Named
	folder *folder
	keys   keyCache
	scopes map[int32]*scope
	tables map[int32]*table
	facts  map[int32]facts
	// These are nil until they are asked for.
	stem      []string
	leavesOut *bool
}

// Compare returns a figure for each statistic whose samples are among the files, which are sorted by path.
func Compare(ctx context.Context, files []data.Named) []report.Figure {
	folders, keys, sources := map[string]*folder{}, keyCache{}, make([]*source, len(files))
	for i, file := range files {
		dir := path.Dir(file.Path)
		if folders[dir] == nil {
			folders[dir] = &folder{}
		}
		sources[i] = &source{Named: file, folder: folders[dir], keys: keys, scopes: map[int32]*scope{}, tables: map[int32]*table{}, facts: map[int32]facts{}}
		folders[dir].sources = append(folders[dir].sources, sources[i])
	}
	var matches []*match
	for _, src := range sources {
		for s := range src.summaries() {
			if ctx.Err() != nil {
				return nil
			}
			if m := bestMatch(s, s.candidates()); m != nil {
				m.summaries++
				matches = append(matches, m)
			}
		}
		matches = append(matches, src.aggregateRowMatches(ctx)...)
	}
	var figures []report.Figure
	for _, m := range matches {
		figures = append(figures, m.figures()...)
	}
	return withoutDuplicates(figures)
}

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
