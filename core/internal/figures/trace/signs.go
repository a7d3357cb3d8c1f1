package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/report"
)

// checkSigns marks a figure as differing if only its sign is wrong, and the rest of its column has the signs of the
// data.
func (b *block) checkSigns() {
	for _, column := range b.columns {
		var flipped []*figure
		same, negative := 0, false
		for _, f := range column {
			if f.Status == report.Traced && f.settled.isFlipped {
				flipped = append(flipped, f)
			} else if f.Status == report.Traced && f.Value != 0 {
				same, negative = same+1, negative || f.IsSigned
			}
		}
		for _, f := range flipped {
			isSigned := func(c candidate) bool { return !c.isFlipped && c.across.isAligned() }
			if negative && !slices.ContainsFunc(f.agreeing, isSigned) && same >= 2*len(flipped) && f.settled.down.isAligned() && f.settled.naming.own > 0 && (f.settled.across.bits > 0 || f.settled.naming.row > 0) {
				b.settle(f, f.settled, report.Differs)
			}
		}
	}
}
