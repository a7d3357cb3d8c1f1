package trace

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/report"
)

// A ruling is what a figure is about to become.
type ruling struct {
	f      *figure
	c      *candidate
	status report.FigureStatus
}

// identify looks, for each figure that is not plainly on its lines, for the one value that its place and its labels mean.
func (t *tracer) identify(b *block) {
	var rulings []ruling
	isByNames := isMostlyOpen(b.figures)
	b.openColumns = make([]bool, len(b.columns))
	for i, column := range b.columns {
		b.openColumns[i] = isMostlyOpen(column)
	}
	for _, f := range b.figures {
		if t.ctx.Err() != nil {
			return
		}
		pool := t.poolFor(b, f, isByNames || b.isTable() && b.openColumns[f.column])
		if c, status := t.choose(b, f, pool); c != nil {
			rulings = append(rulings, ruling{f, new(*c), status})
		}
	}
	rulings = t.withoutStrays(b, rulings)
	for _, r := range rulings {
		if r.status == report.Traced {
			b.settle(r.f, r.c, r.status)
		}
	}
	// Two figures that would differ from one value cannot both be about it.
	accused := map[index.Ref]int{}
	for _, r := range rulings {
		if r.status == report.Differs {
			accused[r.c.Ref]++
		}
	}
	for _, r := range rulings {
		if r.status == report.Differs && accused[r.c.Ref] == 1 && !b.isClaimedByAnother(r.f, r.c.Ref) {
			b.settle(r.f, r.c, r.status)
		}
	}
	b.checkSigns()
}

// withoutStrays drops the rulings that rest on names alone, unless the data lies close at hand or the names of most rows lead to one folder.
// Other runs have the same keys, so a table whose data was never published would otherwise be held against theirs.
func (t *tracer) withoutStrays(b *block, rulings []ruling) []ruling {
	isByNames := func(r ruling) bool { return b.isTable() && !r.c.across.isAligned() && !r.c.down.isFirm() }
	rows := map[*index.Folder]map[int]bool{}
	for _, r := range rulings {
		if folder := t.index.Files[r.c.File].Folder; r.c.naming.isByWord {
			if rows[folder] == nil {
				rows[folder] = map[int]bool{}
			}
			rows[folder][r.f.row] = true
		}
	}
	return slices.DeleteFunc(rulings, func(r ruling) bool {
		inFolder := len(rows[t.index.Files[r.c.File].Folder])
		switch {
		case !isByNames(r):
			return false
		case len(r.f.Row.Label.Terms) > 0 && !r.c.naming.isByWord && r.c.across.agreeing+r.c.down.agreeing == 0: // every file has a run 1
			return true
		case t.places.crowd(r.f, r.c.File) <= closeAtHand && (!b.openColumns[r.f.column] || t.isOnlyRun(r.c) || crowdIn(r.f.place.nearby, r.c.File) <= closeAtHand):
			return false
		}
		return inFolder < 2 || 2*inFolder <= len(b.rows) || !b.openColumns[r.f.column] || r.f.place.namesMissing
	})
}

// isOnlyRun reports whether all the values with a candidate's key lie in one folder.
func (t *tracer) isOnlyRun(c *candidate) bool {
	values := t.index.KeyOf(c.Ref).Values
	return len(values) == 0 || t.index.Files[values[0].File].Folder == t.index.Files[values[len(values)-1].File].Folder
}

func isMostlyOpen(figures []*figure) bool {
	open, all := 0, 0
	for _, f := range figures {
		if f.digits >= telling {
			if all++; f.isOpen() {
				open++
			}
		}
	}
	return 2*open >= all
}

// poolFor gives the values that a figure may be meant to be, or nil where there is no need to look. They last until the next call.
func (t *tracer) poolFor(b *block, f *figure, isByNames bool) []candidate {
	f.standAside()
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
		if f.digits >= telling && f.isOpen() && (isByNames || mostAcross < aligned && mostDown < aligned) {
			members = t.appendNamed(members, f)
		}
	} else {
		members = t.membersForProse(f, across)
	}
	slices.SortFunc(members, func(a, b index.Ref) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Node, b.Node)) })
	t.members, t.pool = members, t.pool[:0]
	for _, at := range slices.Compact(members) {
		if c, fits := t.read(f, at); fits && t.places.admits(f, at.File) {
			t.weighUp(f, &c)
			t.pool = append(t.pool, c)
		}
	}
	return t.pool
}

// appendNamed adds the values whose keys the figure's heading or row spells out, in the files at hand and in those that are called what its row is.
func (t *tracer) appendNamed(members []index.Ref, f *figure) []index.Ref {
	start := len(members)
	for _, labels := range [][2]*terms.Name{{f.Own, f.Row.Label}, {f.Row.Label, f.Own}} {
		keys := t.keysNamedBy(labels[0])
		if len(keys) == 0 {
			continue
		}
		for _, scope := range slices.Concat(t.places.atHand(f), t.filesCalled(labels[1])) {
			for _, key := range keys {
				if values := index.Within(key.Values, scope); len(members)-start+len(values) <= mostNamed {
					members = append(members, values...)
				}
			}
		}
	}
	return members
}

// filesCalled gives the files whose names bear out the most of a label, if that is half of it and they are few.
func (t *tracer) filesCalled(label *terms.Name) []index.Scope {
	const mostFiles, mostCompared = 16, 256
	scopes, isKnown := t.called[label]
	if isKnown {
		return scopes
	}
	most := int16(half)
	for _, term := range label.Terms {
		files := t.index.FilesWith(term.Text)
		for i := 0; i < len(files) && len(files) <= mostCompared; i++ {
			file := &t.index.Files[files[i]]
			ofLabel, _ := terms.Match(label, file.Name)
			if _, _, share := t.names.labelOf(label).weigh(ofLabel); share > most {
				scopes, most = append(scopes[:0], file.Scope), share
			} else if share == most && !slices.Contains(scopes, file.Scope) {
				scopes = append(scopes, file.Scope)
			}
		}
	}
	if len(scopes) > mostFiles {
		scopes = nil
	}
	t.called[label] = scopes
	return scopes
}

// keysNamedBy gives the keys that a label has at least half of.
func (t *tracer) keysNamedBy(label *terms.Name) []*index.Key {
	const mostKeys = 200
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
		for _, key := range found[:min(len(found), mostKeys)] {
			if _, ofKey := terms.Match(label, &key.Name); 2*ofKey.Len() >= len(key.Terms) && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	t.keys[label] = keys
	return keys
}

// checkSigns finds a figure that agrees but for its sign, in a column whose other signs are those of the data.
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
