package trace

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/report"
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

// bestAgreeing returns the agreeing value that fits best, or nil if chance could explain the agreement.
func (t *tracer) bestAgreeing(f *figure) (bestAgreeing *candidate) {
	const maxCompared, namesCanNarrow = 8, 2 * maxForTerm
	type ranked struct {
		*candidate
		bits index.Bits
	}
	order := make([]ranked, 0, 4*maxCompared)
	for i := range f.agreeing {
		if c := &f.agreeing[i]; f.digits-c.penalty-max(t.rivals(f, c)-namesCanNarrow, 0) >= enoughEvidence || f.Connector == stated.PlusMinus {
			order = append(order, ranked{c, t.structure(f, c)})
		}
	}
	// Names are the slowest to compare, so only the leading candidates are compared by name.
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(b.bits, a.bits) })
	most := index.Bits(0)
	for i, r := range order {
		isBehind := r.bits+namesCanNarrow < order[0].bits || bestAgreeing != nil && bestAgreeing.naming.keyByOwn == 100 && bestAgreeing.naming.row == 100 && r.bits < order[0].bits
		if i == 3*maxCompared || bestAgreeing != nil && (i >= maxCompared || isBehind) {
			break
		}
		if fitness := t.fitness(f, r.candidate); t.certainty(f, r.candidate) >= enoughEvidence && (bestAgreeing == nil || fitness > most) {
			bestAgreeing, most = r.candidate, fitness
		}
	}
	return bestAgreeing
}

// guessSources finds the figures that digits, lines and location alone can trace. They show which files the write-up
// uses.
func (t *tracer) guessSources(b *block) {
	for _, f := range b.figures {
		most := enoughEvidence - 1
		for i := range f.agreeing {
			c := &f.agreeing[i]
			if certainty := f.digits - c.penalty - t.rivals(f, c); certainty > most {
				f.firstGuess, most = c, certainty
			}
		}
	}
	t.guessed = append(t.guessed, b.figures...)
}

// traceValues traces each figure to the agreeing value that fits best. Its first call records the first guesses of all
// blocks, which are held back until then so that the order of the blocks does not affect them.
func (t *tracer) traceValues(b *block) {
	for _, f := range t.guessed {
		if f.firstGuess != nil {
			f.origin.recordUse(f.firstGuess.File)
		}
	}
	t.guessed = nil
	for _, f := range b.figures {
		if c := t.bestAgreeing(f); c != nil {
			b.settle(f, c, report.Traced)
		}
	}
}

// settle sets a figure's outcome to a single value.
func (b *block) settle(f *figure, c *candidate, status report.FigureStatus) {
	if f.Status == report.Traced {
		b.claimed[f.At] = slices.DeleteFunc(b.claimed[f.At], func(other *figure) bool { return other == f })
	}
	f.Outcome, f.settled = Outcome{Status: status, How: report.ByValue, At: c.Ref, Found: c.value, Scale: c.scale}, c
	if status == report.Traced && len(b.claimed[c.Ref]) < 4 {
		b.claimed[c.Ref], b.traced[c.Ref] = append(b.claimed[c.Ref], f), true
	}
}

// isClaimedByAnother reports whether another figure of the block is traced to a value.
func (b *block) isClaimedByAnother(f *figure, at index.Ref) bool {
	return slices.ContainsFunc(b.claimed[at], func(other *figure) bool { return other != f })
}
