package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/report"
)

// A proposal is an outcome for a figure that has not been accepted yet.
type proposal struct {
	f      *figure
	c      *candidate
	status report.FigureStatus
}

// identify finds the value that each doubtful figure is meant to be, from its lines, its labels and the files near it.
// This step finds most figures that differ.
func (t *tracer) identify(b *block) {
	var proposals []proposal
	isByNames := isMostlyUntraced(b.figures)
	b.untracedColumns = make([]bool, len(b.columns))
	for i, column := range b.columns {
		b.untracedColumns[i] = isMostlyUntraced(column)
	}
	for _, f := range b.figures {
		if t.ctx.Err() != nil {
			return
		}
		pool := t.poolFor(b, f, isByNames || b.isTable() && b.untracedColumns[f.column])
		if c, status := t.choose(b, f, pool); c != nil {
			proposals = append(proposals, proposal{f, new(*c), status})
		}
	}
	proposals = t.withoutOtherRuns(b, proposals)
	for _, r := range proposals {
		if r.status == report.Traced {
			b.settle(r.f, r.c, r.status)
		}
	}
	// If two figures would differ from the same value, at least one is misread, so neither is reported.
	differing := map[index.Ref]int{}
	for _, r := range proposals {
		if r.status == report.Differs {
			differing[r.c.Ref]++
		}
	}
	for _, r := range proposals {
		if r.status == report.Differs && differing[r.c.Ref] == 1 && !b.isClaimedByAnother(r.f, r.c.Ref) {
			b.settle(r.f, r.c, r.status)
		}
	}
	b.checkSigns()
}

// withoutOtherRuns drops the proposals that rest on names alone, unless the data lies near the write-up or most rows
// lead to one folder. Other runs have the same keys, so a table whose data was never published would otherwise be
// compared with theirs.
func (t *tracer) withoutOtherRuns(b *block, proposals []proposal) []proposal {
	isByNames := func(r proposal) bool { return b.isTable() && !r.c.across.isAligned() && !r.c.down.isStrong() }
	rows := map[*index.Folder]map[int]bool{}
	for _, r := range proposals {
		if folder := t.index.Files[r.c.File].Folder; r.c.naming.rowHasWords {
			if rows[folder] == nil {
				rows[folder] = map[int]bool{}
			}
			rows[folder][r.f.row] = true
		}
	}
	return slices.DeleteFunc(proposals, func(r proposal) bool {
		inFolder := len(rows[t.index.Files[r.c.File].Folder])
		switch {
		case !isByNames(r):
			return false
		case len(r.f.Row.Label.Terms) > 0 && !r.c.naming.rowHasWords && r.c.across.agreeing+r.c.down.agreeing == 0: // a label such as "1" matches in every file
			return true
		case t.locator.rivalsIn(r.f, r.c.File) <= nearbyRivals && (!b.untracedColumns[r.f.column] || t.isOnlyRun(r.c) || rivalsInScopes(r.f.origin.named, r.c.File) <= nearbyRivals):
			return false
		}
		return inFolder < 2 || 2*inFolder <= len(b.rows) || !b.untracedColumns[r.f.column] || r.f.origin.namesMissing
	})
}

// isOnlyRun reports whether all the values with a candidate's key lie in one folder.
func (t *tracer) isOnlyRun(c *candidate) bool {
	values := t.index.KeyOf(c.Ref).Values
	return len(values) == 0 || t.index.Files[values[0].File].Folder == t.index.Files[values[len(values)-1].File].Folder
}

// isMostlyUntraced reports whether at least half of the figures are untraced. It ignores those with too few digits to
// vote.
func isMostlyUntraced(figures []*figure) bool {
	untraced, all := 0, 0
	for _, f := range figures {
		if f.digits >= votingDigits {
			if all++; f.isUntraced() {
				untraced++
			}
		}
	}
	return 2*untraced >= all
}
