package trace

import (
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/report"
)

// findSwaps finds two figures of a table that are each in the data, but where the other should be.
func (t *tracer) findSwaps(b *block) {
	const mostRows = 64
	if !b.isTable() {
		return
	}
	for _, row := range b.rows {
		t.findSwapsIn(row[:min(len(row), widest)], t.fitsColumn)
	}
	for _, column := range b.columns {
		t.findSwapsIn(column[:min(len(column), mostRows)], t.fitsRow)
	}
}

// A fit is how well a value belongs where a figure stands.
type fit struct {
	line       support
	isLabelled bool
}

// beats puts the label first, since a figure's neighbours may have been moved with it.
func (a fit) beats(b fit) bool {
	return !b.isLabelled && (a.isLabelled || a.line.isFirm() && a.line.bits > b.line.bits+bit)
}

func (t *tracer) fitsColumn(f *figure, c *candidate) fit {
	return fit{c.down, t.namingOf(f, c).own == 100}
}

func (t *tracer) fitsRow(f *figure, c *candidate) fit {
	n := t.namingOf(f, c)
	return fit{c.across, n.row == 100 && n.isByWord}
}

func (t *tracer) findSwapsIn(line []*figure, fits func(*figure, *candidate) fit) {
	// better gives another figure's value, if it is more at home where this one stands than its own is.
	better := func(f, other *figure) *candidate {
		c, ok := t.read(f, other.At)
		if !ok || c.agrees || c.doubt > f.settled.doubt {
			return nil
		}
		f.standAside()
		t.weighUp(f, &c)
		if !fits(f, &c).beats(fits(f, f.settled)) {
			return nil
		}
		return new(c)
	}
	var astray []*figure
	for _, f := range line {
		if f.Status == report.Traced && f.How == report.ByValue && f.digits >= aligned && !fits(f, f.settled).isLabelled {
			astray = append(astray, f)
		}
	}
	for i, f := range astray {
		for _, g := range astray[:i] {
			// Most figures without a label of their own are simply on their lines.
			if f.Status != report.Traced || g.Status != report.Traced || f.isAtHome() && g.isAtHome() {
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

// isAtHome reports whether nothing speaks against the place of a traced figure.
func (f *figure) isAtHome() bool {
	c := f.settled
	return c.across.isAligned() && c.down.isAligned() && c.down.group.Kind != index.Field && c.naming.foreign == 0 && c.naming.row > 0
}
