package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
)

// half and mostly are thresholds for the share of a label that matches, in percent.
const half, mostly = 50, 70

// minKeyShare returns the share of a value's key, in percent, that the figure's labels must match. It is a quick filter,
// and must never be stricter than isMeant and isMeantInProse.
func (f *figure) minKeyShare(c *candidate) int16 {
	switch across, down := c.across.isAligned(), c.down.isAligned(); {
	case f.Column == nil && f.closeness(c) != decisive:
		return 100
	case f.Column == nil:
		return half
	case across && down:
		return 0
	case !c.agrees && (f.closeness(c) == 0 || f.digits < aligned):
		return 100
	case across || down:
		return 0
	}
	return mostly
}

// isMeant reports whether the figure's lines and labels identify both the record and the field of a candidate, without
// help from the figure's digits.
func (t *tracer) isMeant(b *block, f *figure, c *candidate) bool {
	// Most candidates fail on their key, which is much cheaper to compare than their path and record.
	if needed := f.minKeyShare(c); needed > 0 && shareOfKey(t.index.KeyOf(c.Ref), f.Own, f.Row.Label) < needed {
		return false
	}
	n := t.namingOf(f, c)
	if !b.isTable() {
		return t.isMeantInProse(f, c)
	}
	across, down := c.across.isAligned(), c.down.isAligned()
	hasOwn, hasRow := len(f.Own.Terms) > 0, len(f.Row.Label.Terms) > 0
	isFullyNamed := n.key == 100 && (n.own == 100 && n.keyByOwn%100 == 0 || !hasOwn && n.row == 100)
	// A value that is far off, or is no number, is more likely another quantity, and needs more evidence. So does any
	// value for a figure of one or two digits.
	switch isFar := f.closeness(c) == 0; {
	case c.agrees:
	case isFar && (f.Value == 0 || !across && !(isFullyNamed && (math.IsNaN(c.value) || t.locator.isVeryNear(f, c.File)))):
		return false
	case across && down && (isFar || f.digits < aligned):
		return n.own >= half && n.foreign == 0
	case (isFar || f.digits < aligned) && (!isFullyNamed || c.value == 0), f.digits < aligned && (!across || f.IsWhole() && f.Value < 10):
		return false
	}
	switch isLong := f.digits >= longDigits && f.closeness(c) == decisive && n.key >= half; {
	case across && down:
		return true
	case n.foreign > 0:
		return false
	case isLong && across && (n.own >= half && n.keyByOwn > 0 || n.keyByOwn == 100), isLong && c.down.isStrong() && n.namesRecord && n.own > 0:
		return true
	case across:
		return n.own >= mostly && (n.key >= half || c.across.group.Kind != index.Record)
	case down && (c.across.agreeing > 0 || isMostlyUntraced(b.rows[f.row])):
		return n.row >= mostly && (n.key >= half || c.down.group.Kind != index.Record && c.down.bits >= 2*aligned) || t.isNamedByRow(f, c.File)
	}
	return (n.own >= mostly || !hasOwn) && (n.row >= half || !hasRow && t.isNamedByRow(f, c.File)) && n.key >= mostly && t.isSingledOut(f, c)
}

// isSingledOut reports whether the matching words are enough evidence to rule out all of the candidate's rivals.
func (t *tracer) isSingledOut(f *figure, c *candidate) bool {
	return t.rivals(f, c)+enoughEvidence <= c.naming.bits-c.naming.unnamed/2+t.smallBundleBonus()
}

// smallBundleBonus lowers the evidence that names must give in a bundle of fewer than 1,024 values, where no word can be
// rare.
func (t *tracer) smallBundleBonus() index.Bits { return max(10*bit-index.Among(t.index.Values), 0) }

// isNamedByRow reports whether the figure's row links the value's file.
func (t *tracer) isNamedByRow(f *figure, file int32) bool {
	return slices.ContainsFunc(t.locator.resolve(f.Row, f.Row.Paths), func(s index.Scope) bool { return s.Has(file) })
}
