// Package summary compares the statistics in data files with the samples that they are of.
//
// A word in a key, such as mean or p95, names a statistic, and the key's other words name its samples. The statistics of
// one object that name the same samples form a summary. Its candidates are the arrays and the columns near it: in the
// same object, in those around it, and in the files beside it, over the rows that its labels select. A row whose label
// ends in such a word is a summary of the rows around it.
//
// Names only propose candidates. The values choose among them, because several statistics do not agree by chance. A
// statistic differs only where its samples are beyond doubt and no usual way of leaving some of them out explains it,
// or where it lies outside a minimum and a maximum that the samples confirm.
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

// mostTried bounds each list of alternatives, which keeps the cost linear. Where there are more, the names settle nothing.
const mostTried = 32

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

// Compare gives a figure for each statistic whose samples are among the files, which are sorted by path.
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
	var ties []*tie
	for _, src := range sources {
		for s := range src.summaries() {
			if ctx.Err() != nil {
				return nil
			}
			if t := bestTie(s, s.candidates()); t != nil {
				t.claims++
				ties = append(ties, t)
			}
		}
		ties = append(ties, src.aggregateRowTies(ctx)...)
	}
	var figures []report.Figure
	for _, t := range ties {
		figures = append(figures, t.figures()...)
	}
	return oneForEach(figures)
}

// oneForEach sorts the figures. Of a key that can be read in two ways, it keeps the reading that is traced.
func oneForEach(figures []report.Figure) []report.Figure {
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

func (t *tie) figures() (figures []report.Figure) {
	isTraceable, isCertain := t.isTraceable(), t.isCertain()
	for _, c := range t.comparisons {
		switch {
		case c.outcome == agrees && (isTraceable || isCertain) && (!c.mayBeSetting || t.witnesses > 1):
			figures = append(figures, t.figure(c, report.Traced))
		case c.outcome == disagrees && (isCertain || t.isImpossible(c)) && !t.isExcused(c):
			figures = append(figures, t.figure(c, report.Differs))
		}
	}
	return figures
}

func (t *tie) figure(c comparison, status report.FigureStatus) report.Figure {
	src, column := t.summary.source, t.column
	stated, first := src.Nodes[c.node], column.table.source.Nodes[t.samples.cells[0].node]
	value, written := stats.Rounded(c.computed), src.Written(c.node)
	return report.Figure{
		Source: src.Path, Line: int(stated.Line), Column: int(stated.Column), Text: written,
		Status: status, How: report.ByAggregate,
		Computed: fmt.Sprintf("the %s of the %s values of %s%s", c.statistic, phrase.Number(t.Len()), column.field(), t.condition),
		Target:   column.table.source.Path, TargetLine: int(first.Line), TargetColumn: int(first.Column), Field: column.field(),
		Value: &value, Shown: shown(c.computed*t.factor, stated),
		Passage: src.File.Path(c.node) + ": " + written,
	}
}

// shown writes a value with the decimals of the stated one, but without the noise of summing.
func shown(value float64, stated data.Node) string {
	if stated.Decimals == 0 && math.Abs(value) < 1 { // A stated 1 may be 1.000 without its zeros.
		return phrase.Figure(value)
	}
	alike := strconv.FormatFloat(value, 'f', max(int(stated.Decimals), 0), 64)
	if rounded := strconv.FormatFloat(stats.Rounded(value), 'f', -1, 64); len(rounded) < len(alike) && math.Abs(value) > lastDigit(stated)/noise {
		return rounded
	}
	return alike
}
