package trace

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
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

// poolFor returns the values that a figure may be meant to be, or nil if it is already well traced. The slice is valid
// until the next call.
func (t *tracer) poolFor(b *block, f *figure, isByNames bool) []candidate {
	f.excludeOwnVotes()
	across, mostAcross := f.across.leading(f)
	down, mostDown := f.down.leading(f)
	if c := f.settled; c != nil && (!b.isTable() || 2*c.across.bits >= mostAcross && 2*c.down.bits >= mostDown && !b.isClaimedByAnother(f, c.Ref)) {
		return nil
	}
	members := t.members[:0]
	if b.isTable() {
		for _, v := range slices.Concat(across, down) {
			members = t.index.Members(members, v.Group, v.member)
		}
		if f.digits >= votingDigits && f.isUntraced() && (isByNames || mostAcross < aligned && mostDown < aligned) {
			members = t.appendNamed(members, f)
		}
	} else {
		members = t.membersForProse(f, across)
	}
	slices.SortFunc(members, func(a, b index.Ref) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Node, b.Node)) })
	t.members, t.pool = members, t.pool[:0]
	for _, at := range slices.Compact(members) {
		if c, fits := t.candidateAt(f, at); fits && t.locator.admits(f, at.File) {
			t.setSupport(f, &c)
			t.pool = append(t.pool, c)
		}
	}
	return t.pool
}

// appendNamed appends the values whose keys match the figure's heading or row label. It searches the nearby files, and
// the files that are named like the other label.
func (t *tracer) appendNamed(members []index.Ref, f *figure) []index.Ref {
	start := len(members)
	for _, labels := range [][2]*terms.Name{{f.Own, f.Row.Label}, {f.Row.Label, f.Own}} {
		keys := t.keysNamedBy(labels[0])
		if len(keys) == 0 {
			continue
		}
		for _, scope := range slices.Concat(t.locator.nearby(f), t.filesNamedLike(labels[1])) {
			for _, key := range keys {
				if values := index.Within(key.Values, scope); len(members)-start+len(values) <= maxNamed {
					members = append(members, values...)
				}
			}
		}
	}
	return members
}

// filesNamedLike returns the files whose names match the largest share of a label. That share must be at least half, and
// the files must be few.
func (t *tracer) filesNamedLike(label *terms.Name) []index.Scope {
	const maxFiles, maxCompared = 16, 256
	scopes, isKnown := t.filesByLabel[label]
	if isKnown {
		return scopes
	}
	most := int16(half)
	for _, term := range label.Terms {
		files := t.index.FilesWith(term.Text)
		for i := 0; i < len(files) && len(files) <= maxCompared; i++ {
			file := &t.index.Files[files[i]]
			ofLabel, _ := terms.Match(label, file.Name)
			if _, _, share := t.names.labelOf(label).weigh(ofLabel); share > most {
				scopes, most = append(scopes[:0], file.Scope), share
			} else if share == most && !slices.Contains(scopes, file.Scope) {
				scopes = append(scopes, file.Scope)
			}
		}
	}
	if len(scopes) > maxFiles {
		scopes = nil
	}
	t.filesByLabel[label] = scopes
	return scopes
}

// keysNamedBy returns the keys of which a label matches at least half of the terms.
func (t *tracer) keysNamedBy(label *terms.Name) []*index.Key {
	const maxKeys = 200
	keys, isKnown := t.keys[label]
	if isKnown {
		return keys
	}
	spellings := []string{label.Initials()}
	for _, term := range label.Terms {
		spellings = append(spellings, term.Text)
	}
	for _, spelling := range spellings {
		found := t.index.KeysWith(spelling)
		for _, key := range found[:min(len(found), maxKeys)] {
			if _, ofKey := terms.Match(label, &key.Name); 2*ofKey.Len() >= len(key.Terms) && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	t.keys[label] = keys
	return keys
}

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
