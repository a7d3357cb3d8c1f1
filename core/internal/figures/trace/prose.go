package trace

import (
	"math"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// membersForProse gives the values that a figure in a sentence may be a mistake for.
func (t *tracer) membersForProse(f *figure, across []*vote) (members []index.Ref) {
	// A number that the write-up gives twice is more likely from elsewhere than wrong twice.
	if f.digits < aligned || !f.IsAsserted() || f.IsChange || t.stated[math.Abs(f.Value)] > 1 && !f.place.isPointed {
		return nil
	}
	members = t.appendClose(nil, f, t.places.atHand(f))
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

// closeRatio is how far a mistaken figure in a sentence may lie from its value. One that is further off is more likely about something else.
const closeRatio = 1.3

// appendClose adds the values of about the figure's size in some files, whose keys have one of the words next to it.
func (t *tracer) appendClose(members []index.Ref, f *figure, scopes []index.Scope) []index.Ref {
	factors := terms.AllScales(f.Unit)
	for _, scope := range scopes {
		for _, factor := range factors {
			size := math.Abs(f.Value) / factor
			if entries := t.index.Sorted(scope).Between(size/closeRatio, size*closeRatio); len(members)+len(entries) <= mostMembers {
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

// isMeantInProse is strict, since a sentence is as often about another run, a limit or a difference as about the value that its words suggest.
func (t *tracer) isMeantInProse(f *figure, c *candidate) bool {
	const fewRivals, fewRecords = 7 * bit, 64
	n, namesakes := c.naming, len(t.index.KeyOf(c.Ref).Values)
	hasUnit := f.Unit.Dimension == terms.Time || f.Unit.Dimension == terms.Size
	switch {
	case c.doubt > 0 || n.keyByOwn == 0 || hasUnit && t.index.UnitOf(c.Ref).Dimension == terms.None && n.key < mostly:
		return false
	case f.closeness(c) != decisive:
		isSpeltOut := n.keyByOwn == 100 && n.own >= half && namesakes == 1 && !f.block.traced[c.Ref]
		return isSpeltOut && (f.closeness(c) > 0 || math.IsNaN(c.value)) && t.places.isBeside(f, c.File)
	case f.digits >= copied:
		isNarrowed := n.key >= half && t.rivals(f, c) <= fewRivals && t.fitness(f, c) >= decisive
		return !isChosen(c.value) && (isNarrowed || n.keyByOwn >= mostly && t.isSingledOut(f, c) && t.places.crowd(f, c.File) <= closeAtHand)
	}
	// Where the write-up gives the only such value rightly elsewhere, further words are likely to name another subject.
	isOnlyOne := namesakes <= 2 && (!f.block.traced[c.Ref] || n.own == 100) || n.namesRecord && 1 < namesakes && namesakes <= fewRecords
	isWithMates := c.across.isAligned() && c.across.group.Kind == index.Record && n.keyByOwn >= mostly
	return n.keyByOwn >= half && (n.key >= mostly || n.namesRecord) && t.isSingledOut(f, c) && (isOnlyOne && t.places.isBeside(f, c.File) || isWithMates)
}

// isChosen is true of a value such as 4,096 or 300,000, which is a setting and no measurement.
func isChosen(value float64) bool {
	return value == math.Trunc(value) && (math.Mod(value, 256) == 0 || math.Mod(value, 1000) == 0)
}
