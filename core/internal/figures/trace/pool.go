package trace

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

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
