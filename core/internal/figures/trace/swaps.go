package trace

import (
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/report"
)

// findSwaps finds two figures of a table that have changed places: each agrees with the value that belongs in the
// other's cell.
func (t *tracer) findSwaps(b *block) {
	const maxRows = 64
	if !b.isTable() {
		return
	}
	for _, row := range b.rows {
		t.findSwapsIn(row[:min(len(row), maxOperands)], t.fitsColumn)
	}
	for _, column := range b.columns {
		t.findSwapsIn(column[:min(len(column), maxRows)], t.fitsRow)
	}
}

// A fit is how well a value belongs in a figure's cell.
type fit struct {
	line       support
	isLabelled bool
}

// beats ranks labels above lines, since a figure's neighbours may have been moved with it.
func (a fit) beats(b fit) bool {
	return !b.isLabelled && (a.isLabelled || a.line.isStrong() && a.line.bits > b.line.bits+bit)
}

func (t *tracer) fitsColumn(f *figure, c *candidate) fit {
	return fit{c.down, t.namingOf(f, c).own == 100}
}

func (t *tracer) fitsRow(f *figure, c *candidate) fit {
	n := t.namingOf(f, c)
	return fit{c.across, n.row == 100 && n.rowHasWords}
}

func (t *tracer) findSwapsIn(line []*figure, fits func(*figure, *candidate) fit) {
	// better returns the other figure's value if it fits f's cell better than f's own value does.
	better := func(f, other *figure) *candidate {
		c, ok := t.candidateAt(f, other.At)
		if !ok || c.agrees || c.penalty > f.settled.penalty {
			return nil
		}
		f.excludeOwnVotes()
		t.setSupport(f, &c)
		if !fits(f, &c).beats(fits(f, f.settled)) {
			return nil
		}
		return new(c)
	}
	var unlabelled []*figure
	for _, f := range line {
		if f.Status == report.Traced && f.How == report.ByValue && f.digits >= aligned && !fits(f, f.settled).isLabelled {
			unlabelled = append(unlabelled, f)
		}
	}
	for i, f := range unlabelled {
		for _, g := range unlabelled[:i] {
			// Most figures whose label does not match in full are still in the right cell.
			if f.Status != report.Traced || g.Status != report.Traced || f.isInRightCell() && g.isInRightCell() {
				continue
			}
			if forF := better(f, g); forF != nil && f.mayDifferFrom(forF) {
				if forG := better(g, f); forG != nil && g.mayDifferFrom(forG) {
					f.block.settle(f, forF, report.Differs)
					g.block.settle(g, forG, report.Differs)
				}
			}
		}
	}
}

// isInRightCell reports whether the lines and the labels of a traced figure all support its value.
func (f *figure) isInRightCell() bool {
	c := f.settled
	return c.across.isAligned() && c.down.isAligned() && c.down.group.Kind != index.Field && c.naming.foreign == 0 && c.naming.row > 0
}
