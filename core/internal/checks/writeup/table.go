package writeup

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed/llmbench"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/markdown"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

var tableFigure = &check.Check{
	ID:       "table-figure",
	Severity: report.Warning,
	Title:    "Figures in a write-up that are not those of its data",
	Remedy:   "Ask the author which is right, and whether the conclusion still stands.",
	Doc: `Each row of a Markdown table is compared with the JSON that the row links or names, or else the one that stands directly
above or below the table, allowing for rounding and for units. Where most of a row's figures are in the data and one is not, both values
are given. assay stays quiet unless it can tell which field is meant, from the column's other rows or from its heading.`,
	Scan: (*check.Scan).Outline,
	Wants: func(bundle *evidence.Bundle) []*evidence.File {
		var wanted []*evidence.File
		for file, outline := range evidence.With[markdown.Outline](bundle) {
			for _, table := range outline.Tables {
				for _, r := range rowsOf(bundle, file, table) {
					wanted = append(wanted, r.data...)
				}
			}
		}
		return wanted
	},
	Run: func(p *check.Pass) {
		numbers := map[*evidence.File][]number{}
		for file, outline := range evidence.With[markdown.Outline](p.Bundle) {
			for _, table := range outline.Tables {
				rows := rowsOf(p.Bundle, file, table)
				for _, r := range rows {
					r.match(p, numbers)
				}
				compare(p, file, rows)
			}
		}
	},
}

// A number is one of the data.
type number struct {
	tree.Node
	key   string
	value float64
	file  *evidence.File
}

// A row has figures, and data to compare them with.
type row struct {
	line    int
	figures []figure
	data    []*evidence.File
	numbers []number
	// found holds, for each figure, the numbers that it agrees with.
	found [][]number
	// misplaced counts the figures that are in the data, but under another field than their heading names.
	misplaced int
}

func rowsOf(bundle *evidence.Bundle, file *evidence.File, table markdown.Table) []*row {
	const mostRows, mostFiles = 500, 4
	resolve := func(paths []string) (files []*evidence.File) {
		for _, path := range paths {
			if f := bundle.Find(file, path); isJSON(f) && evidence.Fact[llmbench.Results](f) == nil && !slices.Contains(files, f) {
				files = append(files, f)
			}
		}
		return files
	}
	near := resolve(table.Near)
	var rows []*row
	for _, written := range table.Rows[:min(len(table.Rows), mostRows)] {
		r := &row{line: written.Line}
		var paths []string
		for _, cell := range written.Cells {
			paths = append(paths, cell.Paths...)
		}
		if r.data = resolve(paths); len(paths) == 0 {
			r.data = near
		}
		if len(r.data) == 0 || len(r.data) > mostFiles {
			continue
		}
		for column, cell := range written.Cells {
			r.figures = append(r.figures, figuresIn(cell.Text, table.Header.Cells[column].Text, column)...)
		}
		if len(r.figures) >= 3 {
			rows = append(rows, r)
		}
	}
	return rows
}

func (r *row) match(p *check.Pass, cache map[*evidence.File][]number) {
	const mostNumbers = 50_000 // among more, any figure is found by chance
	for _, f := range r.data {
		if _, cached := cache[f]; !cached && p.Source(f) != nil {
			cache[f] = nil
			for node := range p.Source(f).Root.All() {
				if value, ok := node.Float(); ok && len(cache[f]) <= mostNumbers {
					cache[f] = append(cache[f], number{node, node.Key(), value, f})
				}
			}
		}
		if len(cache[f]) <= mostNumbers {
			r.numbers = append(r.numbers, cache[f]...)
		}
	}
	r.found = make([][]number, len(r.figures))
	for i, f := range r.figures {
		for _, n := range r.numbers {
			if f.agrees(n.value, n.key) {
				r.found[i] = append(r.found[i], n)
			}
		}
		// Where the heading names a field, agreeing with another one is no excuse.
		labelled := func(n number) bool { return isLabelled(n, f.label) }
		if len(f.label) > 1 && len(r.found[i]) > 0 && !slices.ContainsFunc(r.found[i], labelled) && slices.ContainsFunc(r.numbers, labelled) {
			r.misplaced++
			r.found[i] = nil
		}
	}
}

// isMostlyFound reports whether the row is plainly taken from its data.
func (r *row) isMostlyFound() bool {
	found, distinctive := r.misplaced, r.misplaced > 1
	for i, f := range r.figures {
		if len(r.found[i]) > 0 {
			found, distinctive = found+1, distinctive || f.isDistinctive()
		}
	}
	return distinctive && 2*found > len(r.figures)
}

func compare(p *check.Pass, file *evidence.File, rows []*row) {
	rows = slices.DeleteFunc(rows, func(r *row) bool { return !r.isMostlyFound() })
	for _, r := range rows {
		p.Examined()
		for i, f := range r.figures {
			if len(r.found[i]) > 0 {
				continue
			}
			if n, ok := r.counterpart(f, columnKeys(rows, f)); ok {
				p.Reportf(file, check.Line(r.line, f.written, n.value), "the table says %s, but %s is %s in %s",
					f, n.Path(), f.show(n.value, n.Key()), phrase.Place(file.RelPath(n.file), n.Line()))
			}
		}
	}
}
