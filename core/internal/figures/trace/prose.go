package trace

import (
	"math"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// membersForProse returns the values that a figure in a sentence may be a wrong copy of.
func (t *tracer) membersForProse(f *figure, across []*tally) (members []index.Ref) {
	// A number that the write-up states twice is more likely from another source than wrong twice.
	if f.digits < aligned || !f.IsAsserted() || f.IsChange || t.stated[math.Abs(f.Value)] > 1 && !f.origin.isDeclared {
		return nil
	}
	members = t.appendClose(nil, f, t.locator.nearby(f))
	for _, v := range across {
		members = t.appendClose(members, f, []index.Scope{t.index.Files[v.member.File].Scope})
	}
	for _, key := range t.keysNamedBy(f.Own) {
		if len(key.Values) == 1 {
			members = append(members, key.Values[0])
		}
	}
	return members
}

// closeRatio is the largest factor between a wrong figure in a sentence and its value. A figure that is further off is
// more likely about something else.
const closeRatio = 1.3

// appendClose appends the values of about the figure's size whose keys match a word next to the figure.
func (t *tracer) appendClose(members []index.Ref, f *figure, scopes []index.Scope) []index.Ref {
	factors := terms.AllScales(f.Unit)
	for _, scope := range scopes {
		for _, factor := range factors {
			size := math.Abs(f.Value) / factor
			if entries := t.index.Sorted(scope).Between(size/closeRatio, size*closeRatio); len(members)+len(entries) <= maxMembers {
				for _, e := range entries {
					if _, ofKey := terms.Match(f.Own, &t.index.KeyOf(e.Ref).Name); ofKey != 0 {
						members = append(members, e.Ref)
					}
				}
			}
		}
	}
	return members
}

// isMeantInProse is isMeant for a sentence. It is stricter, because a sentence is often about another run, a limit or a
// difference, and not about the value that its words suggest.
func (t *tracer) isMeantInProse(f *figure, c *candidate) bool {
	const fewRivals, fewRecords = 7 * bit, 64
	n, withSameKey := c.naming, len(t.index.KeyOf(c.Ref).Values)
	hasUnit := f.Unit.Dimension == terms.Time || f.Unit.Dimension == terms.Size
	switch {
	case c.penalty > 0 || n.keyByOwn == 0 || hasUnit && t.index.UnitOf(c.Ref).Dimension == terms.None && n.key < mostly:
		return false
	case f.closeness(c) != decisive:
		isFullyNamed := n.keyByOwn == 100 && n.own >= half && withSameKey == 1 && !f.block.traced[c.Ref]
		return isFullyNamed && (f.closeness(c) > 0 || math.IsNaN(c.value)) && t.locator.isVeryNear(f, c.File)
	case f.digits >= longDigits:
		isNarrowed := n.key >= half && t.rivals(f, c) <= fewRivals && t.fitness(f, c) >= decisive
		return !looksLikeSetting(c.value) && (isNarrowed || n.keyByOwn >= mostly && t.isSingledOut(f, c) && t.locator.rivalsIn(f, c.File) <= nearbyRivals)
	}
	// If another figure is already traced to the value, then extra words here probably name another subject.
	isOnlyOne := withSameKey <= 2 && (!f.block.traced[c.Ref] || n.own == 100) || n.namesRecord && 1 < withSameKey && withSameKey <= fewRecords
	isInSentencesRecord := c.across.isAligned() && c.across.group.Kind == index.Record && n.keyByOwn >= mostly
	return n.keyByOwn >= half && (n.key >= mostly || n.namesRecord) && t.isSingledOut(f, c) && (isOnlyOne && t.locator.isVeryNear(f, c.File) || isInSentencesRecord)
}

// looksLikeSetting is true of a value such as 4,096 or 300,000, which was chosen and not measured.
func looksLikeSetting(value float64) bool {
	return value == math.Trunc(value) && (math.Mod(value, 256) == 0 || math.Mod(value, 1000) == 0)
}
