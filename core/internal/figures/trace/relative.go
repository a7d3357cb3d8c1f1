package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
)

// traceRelatives finds a column that compares each row with one of them, as a speed-up over a baseline does.
func (b *block) traceRelatives() {
	columns := b.columns[:min(len(b.columns), maxOperands)]
	for _, target := range columns {
		if !slices.ContainsFunc(target, (*figure).isUntraced) {
			continue
		}
		var best rule
		var bestRows []tableRow
		for _, source := range columns {
			if baseline := baselineOf(target, source); baseline != nil {
				rows := rowsAgainst(baseline, target, source)
				for _, o := range []*operation{ratio, change, difference} {
					for _, order := range [][2]int{{0, 1}, {1, 0}} {
						if r := (rule{operation: o, a: order[0], b: order[1], target: 2}).scored(rows); r.bits > best.bits {
							best, bestRows = r, rows
						}
					}
				}
			}
		}
		// The baseline's own 1.00 is a row for which the rule holds.
		isOne := func(f *figure) bool { return f.Value == 1 && bestRows != nil && f.row == bestRows[0][1].row }
		if at := slices.IndexFunc(target, isOne); at >= 0 && best.operation == ratio {
			best.holds, best.bits = best.holds+1, best.bits+enoughEvidence
			bestRows = append(bestRows, tableRow{0: bestRows[0][1], 1: bestRows[0][1], 2: target[at]})
		}
		if best.bits-index.Among(3*len(columns)) >= enoughEvidence {
			best.apply(bestRows, false)
		}
	}
}

// baselineOf returns the figure of the source column that is the baseline: the first whose row has 1, 0 or nothing in
// the target column.
func baselineOf(target, source []*figure) *figure {
	const maxRows = 64
	if target[0].column == source[0].column || len(source) > maxRows {
		return nil
	}
	for _, f := range source {
		at := slices.IndexFunc(target, func(in *figure) bool { return in.row == f.row })
		if at < 0 || target[at].Value == 1 || target[at].Value == 0 {
			return f
		}
	}
	return nil
}

// rowsAgainst returns, for each row but the baseline's, its source figure, the baseline and its target figure.
func rowsAgainst(baseline *figure, target, source []*figure) (rows []tableRow) {
	for _, f := range source {
		if at := slices.IndexFunc(target, func(in *figure) bool { return in.row == f.row }); at >= 0 && f != baseline {
			rows = append(rows, tableRow{0: f, 1: baseline, 2: target[at]})
		}
	}
	return rows
}
