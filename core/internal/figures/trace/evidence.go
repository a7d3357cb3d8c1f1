package trace

import (
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// setSupport sets the support that the figure's lines give to a candidate.
func (t *tracer) setSupport(f *figure, c *candidate) {
	if f.across.hasVotes() || f.down.hasVotes() {
		t.groups = t.index.GroupsOf(t.groups[:0], c.Ref)
		c.across, c.down = f.across.supportOf(f, t.groups), f.down.supportOf(f, t.groups)
	}
}

func (t *tracer) namingOf(f *figure, c *candidate) naming {
	if !c.naming.isKnown {
		c.naming = t.names.compareNames(f, c.Ref)
	}
	return c.naming
}

// rivals returns, in bits, how many values fit the figure as well as the candidate does, judging by location and lines.
func (t *tracer) rivals(f *figure, c *candidate) index.Bits {
	narrow := func(count index.Bits, s support) index.Bits {
		return max(min(count, index.Among(int(s.group.Size))), count-s.bits)
	}
	first, second := c.across, c.down
	if second.bits > first.bits {
		first, second = second, first
	}
	count := t.locator.rivalsIn(f, c.File)
	// Among thousands of groups, some match a few of a line's figures by chance, so weak support is discounted.
	first.bits, second.bits = first.discountedBits(), second.discountedBits()
	if first.bits > 0 {
		count = narrow(count, first)
	}
	if second.bits > 0 && f.Column != nil && first.group.Crosses(second.group) {
		return max(count-second.bits, 0)
	} else if second.bits > 0 {
		return narrow(count, second)
	}
	return count
}

// certainty returns the evidence that the figure is the candidate: its digits, less the rivals that names do not rule
// out.
func (t *tracer) certainty(f *figure, c *candidate) index.Bits {
	n := t.namingOf(f, c)
	narrowing := n.narrowing
	if !c.across.isAligned() && !c.down.isAligned() { // an unmatched word of the path leaves similar values as rivals
		narrowing = max(narrowing-n.unnamed, narrowing/2)
	}
	// The b of "a ± b" needs no digits if it lies beside the a, under a key such as std.
	if f.Connector == stated.PlusMinus && n.keyByOwn == 100 && c.across.isAligned() {
		return enoughEvidence
	}
	return f.digits - c.penalty - max(t.rivals(f, c)-narrowing+t.labelPenalty(f, c), 0)
}

// fitness ranks the values that a figure may stand for. It ignores the figure's digits, so it also works for a wrong
// figure.
func (t *tracer) fitness(f *figure, c *candidate) index.Bits {
	n := t.namingOf(f, c)
	fitness := t.structure(f, c) + n.bits - n.unnamed - t.labelPenalty(f, c)
	if n.own == 100 && n.keyByOwn == 100 && f.Column == nil { // the words next to the figure are exactly the key
		fitness += decisive
	}
	if c.isFlipped && f.IsSigned {
		fitness -= decisive
	}
	return fitness
}

// labelPenalty returns the evidence against a value from a table's labels: the value is named like another row or
// column, or the heading names some other key of the data.
func (t *tracer) labelPenalty(f *figure, c *candidate) index.Bits {
	n := t.namingOf(f, c)
	cost := wrongLabelCost * index.Bits(min(n.foreign, 2))
	if f.Column != nil && n.own == 0 && n.key == 0 && len(t.keysNamedBy(f.Own)) > 0 || c.penalty > 0 && n.key == 0 && f.Unit.Dimension > terms.Share {
		cost += wrongLabelCost
	}
	return cost
}

// structure returns the part of a candidate's fitness that is cheap to compute: lines and location, without names.
func (t *tracer) structure(f *figure, c *candidate) index.Bits {
	lines := c.across.bits + c.down.bits
	if f.Column == nil { // a sentence is part of its paragraph, so the two are not independent
		lines = max(c.across.bits, c.down.bits) + min(c.across.bits, c.down.bits)/2
	}
	return lines - t.locator.rivalsIn(f, c.File) - c.penalty
}

// surplus returns the lines' support beyond maxForLine. It helps to rank groups, but must not outweigh a figure's own
// digits.
func (c *candidate) surplus() index.Bits {
	return max(c.across.bits-maxForLine, 0) + max(c.down.bits-maxForLine, 0)
}
