package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
)

// traceRelatives finds a column that compares each row with one of them, as a speed-up over a baseline does.
func (b *block) traceRelatives() {
	columns := b.columns[:min(len(b.columns), widest)]
	for _, target := range columns {
		if !slices.ContainsFunc(target, (*figure).isOpen) {
			continue
		}
		var best rule
		var bestRows []grid
		for _, source := range columns {
			if baseline := baselineOf(target, source); baseline != nil {
				rows := gridsAgainst(baseline, target, source)
				for _, o := range []*operation{ratio, change, difference} {
					for _, order := range [][2]int{{0, 1}, {1, 0}} {
						if r := (rule{operation: o, a: order[0], b: order[1], target: 2}).tried(rows); r.bits > best.bits {
							best, bestRows = r, rows
						}
					}
				}
			}
		}
		// The baseline's own 1.00 is a row for which the rule holds.
		isOne := func(f *figure) bool { return f.Value == 1 && bestRows != nil && f.row == bestRows[0][1].row }
		if at := slices.IndexFunc(target, isOne); at >= 0 && best.operation == ratio {
			best.holds, best.bits = best.holds+1, best.bits+sure
			bestRows = append(bestRows, grid{0: bestRows[0][1], 1: bestRows[0][1], 2: target[at]})
		}
		if best.bits-index.Among(3*len(columns)) >= sure {
			best.apply(bestRows, false)
		}
	}
}

// baselineOf gives the figure of a column that the others may be compared with: the one whose row says 1, 0 or nothing of it.
func baselineOf(target, source []*figure) *figure {
	const mostRows = 64
	if target[0].column == source[0].column || len(source) > mostRows {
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

// gridsAgainst gives, for each other row, its figure, the baseline and what is said of the two.
func gridsAgainst(baseline *figure, target, source []*figure) (rows []grid) {
	for _, f := range source {
		if at := slices.IndexFunc(target, func(in *figure) bool { return in.row == f.row }); at >= 0 && f != baseline {
			rows = append(rows, grid{0: f, 1: baseline, 2: target[at]})
		}
	}
	return rows
}
