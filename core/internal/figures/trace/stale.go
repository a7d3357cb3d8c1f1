package trace

import (
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/report"
)

// checkStaleTable finds a table that is out of date as a whole. Its lines give no support, and its figures agree with
// other values only by chance or with a copy of the old run. So it is compared with the values that its labels name in
// full, in the files that it links.
func (t *tracer) checkStaleTable(b *block) {
	if !b.isTable() || len(b.rows) < 2 || !isMostlyOffItsLines(b.figures) {
		return
	}
	var proposals []proposal
	rows, taken := map[int]bool{}, map[index.Ref]int{}
	for _, f := range b.figures {
		if c := t.fullyNamedValue(f); c != nil {
			proposals, rows[f.row] = append(proposals, proposal{f: f, c: c}), true
			taken[c.Ref]++
		}
	}
	if 2*len(rows) <= len(b.rows) {
		return
	}
	for _, r := range proposals {
		switch f, c := r.f, r.c; {
		case taken[c.Ref] > 1 || f.isOnItsLines():
		case c.agrees:
			b.settle(f, c, report.Traced)
		case f.mayDifferFrom(c):
			b.settle(f, c, report.Differs)
		}
	}
}

// isOnItsLines reports whether a figure's value is in the same record as those of its row, or else in the same group as
// those of its column and under matching labels.
func (f *figure) isOnItsLines() bool {
	c := f.settled
	return c != nil && (c.across.isAligned() && c.across.group.Kind == index.Record || c.down.isAligned() && c.naming.row >= mostly && c.naming.own >= mostly)
}

func isMostlyOffItsLines(figures []*figure) bool {
	off := 0
	for _, f := range figures {
		if !f.isOnItsLines() {
			off++
		}
	}
	return 2*off >= len(figures)
}

// fullyNamedValue returns the value, in the files that the table names, whose path has only words of the figure's
// labels. Of several it returns the best match, or nil if two different values match equally well.
func (t *tracer) fullyNamedValue(f *figure) (best *candidate) {
	most, isTied := index.Bits(0), false
	if len(f.origin.named) == 0 {
		return nil
	}
	for _, key := range t.keysNamedBy(f.Own) {
		if shareOfKey(key, f.Own, f.Row.Label, f.Row.Block.Around) < 100 {
			continue
		}
		for _, scope := range f.origin.named {
			values := index.Within(key.Values, scope)
			for _, at := range values[:min(len(values), maxMembers)] {
				c, fits := t.candidateAt(f, at)
				if !fits || best != nil && best.Ref == at || !t.locator.admits(f, at.File) {
					continue
				}
				n := t.namingOf(f, &c)
				switch bits := n.bits - rivalsInScopes(f.origin.named, at.File); {
				case n.unnamed > 0 || n.own < 100 || n.row < half/2 || !n.rowHasWords || n.foreign > 0:
				case best == nil || bits > most:
					best, most, isTied = new(c), bits, false
				case bits == most && c.value != best.value:
					isTied = true
				}
			}
		}
	}
	if isTied {
		return nil
	}
	return best
}
