package trace

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/report"
)

// weighUp sets what the figure's lines say for a candidate.
func (t *tracer) weighUp(f *figure, c *candidate) {
	if f.across.hasVotes() || f.down.hasVotes() {
		t.groups = t.index.GroupsOf(t.groups[:0], c.Ref)
		c.across, c.down = f.across.supportOf(f, t.groups), f.down.supportOf(f, t.groups)
	}
}

func (t *tracer) namingOf(f *figure, c *candidate) naming {
	if !c.naming.isKnown {
		c.naming = t.names.nameOf(f, c.Ref)
	}
	return c.naming
}

// rivals gives among how many values a candidate stands, once its place and its lines have narrowed them down.
func (t *tracer) rivals(f *figure, c *candidate) index.Bits {
	narrow := func(crowd index.Bits, s support) index.Bits {
		return max(min(crowd, index.Among(int(s.group.Size))), crowd-s.bits)
	}
	first, second := c.across, c.down
	if second.bits > first.bits {
		first, second = second, first
	}
	crowd := t.places.crowd(f, c.File)
	// Among thousands of groups some have a few of any line's figures, so a line that most of them are not on counts for less.
	first.bits, second.bits = first.firmBits(), second.firmBits()
	if first.bits > 0 {
		crowd = narrow(crowd, first)
	}
	if second.bits > 0 && f.Column != nil && first.group.Crosses(second.group) {
		return max(crowd-second.bits, 0)
	} else if second.bits > 0 {
		return narrow(crowd, second)
	}
	return crowd
}

// certainty is how unlikely the figure is to agree by chance with a value that fits it so well.
func (t *tracer) certainty(f *figure, c *candidate) index.Bits {
	n := t.namingOf(f, c)
	narrowing := n.narrowing
	if !c.across.isAligned() && !c.down.isAligned() { // each word of its path that the labels lack leaves namesakes standing
		narrowing = max(narrowing-n.unnamed, narrowing/2)
	}
	// The b of "a ± b" lies beside its a, under a key that says so.
	if f.Joint == stated.PlusMinus && n.keyByOwn == 100 && c.across.isAligned() {
		return sure
	}
	return f.digits - c.doubt - max(t.rivals(f, c)-narrowing+t.against(f, c), 0)
}

// fitness ranks the values that a figure may stand for, whatever its digits are.
func (t *tracer) fitness(f *figure, c *candidate) index.Bits {
	n := t.namingOf(f, c)
	fitness := t.structure(f, c) + n.bits - n.unnamed - t.against(f, c)
	if n.own == 100 && n.keyByOwn == 100 && f.Column == nil { // the words next to it are the key, and no more
		fitness += decisive
	}
	if c.isFlipped && f.IsSigned {
		fitness -= decisive
	}
	return fitness
}

// against is what a table's labels say against a value: it is called what another row or column is, or the data has the heading's name elsewhere.
func (t *tracer) against(f *figure, c *candidate) index.Bits {
	n := t.namingOf(f, c)
	cost := contrary * index.Bits(min(n.foreign, 2))
	if f.Column != nil && n.own == 0 && n.key == 0 && len(t.keysNamedBy(f.Own)) > 0 || c.doubt > 0 && n.key == 0 && f.Unit.Dimension > terms.Share {
		cost += contrary
	}
	return cost
}

func (t *tracer) structure(f *figure, c *candidate) index.Bits {
	lines := c.across.bits + c.down.bits
	if f.Column == nil { // a sentence is part of its paragraph, so the two are not independent
		lines = max(c.across.bits, c.down.bits) + min(c.across.bits, c.down.bits)/2
	}
	return lines - t.places.crowd(f, c.File) - c.doubt
}

// surplus is the part of the lines' evidence that tells groups apart, but cannot make a figure's own digits count for less.
func (c *candidate) surplus() index.Bits {
	return max(c.across.bits-mostForLine, 0) + max(c.down.bits-mostForLine, 0)
}

// best gives the agreeing value that fits best, or nil where chance could explain it.
func (t *tracer) best(f *figure) (best *candidate) {
	const mostCompared, namesCanNarrow = 8, 2 * mostForTerm
	type ranked struct {
		*candidate
		bits index.Bits
	}
	order := make([]ranked, 0, 4*mostCompared)
	for i := range f.agreeing {
		if c := &f.agreeing[i]; f.digits-c.doubt-max(t.rivals(f, c)-namesCanNarrow, 0) >= sure || f.Joint == stated.PlusMinus {
			order = append(order, ranked{c, t.structure(f, c)})
		}
	}
	// Names cost the most to compare, so that is done for those in front.
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(b.bits, a.bits) })
	most := index.Bits(0)
	for i, r := range order {
		isBehind := r.bits+namesCanNarrow < order[0].bits || best != nil && best.naming.keyByOwn == 100 && best.naming.row == 100 && r.bits < order[0].bits
		if i == 3*mostCompared || best != nil && (i >= mostCompared || isBehind) {
			break
		}
		if fitness := t.fitness(f, r.candidate); t.certainty(f, r.candidate) >= sure && (best == nil || fitness > most) {
			best, most = r.candidate, fitness
		}
	}
	return best
}

// learn notes the files that the block's figures are surely from.
func (t *tracer) learn(b *block) {
	for _, f := range b.figures {
		most := sure - 1
		for i := range f.agreeing {
			c := &f.agreeing[i]
			if certainty := f.digits - c.doubt - t.rivals(f, c); certainty > most {
				f.chosen, most = c, certainty
			}
		}
	}
	t.learnt = append(t.learnt, b.figures...)
}

func (t *tracer) traceValues(b *block) {
	for _, f := range t.learnt {
		if f.chosen != nil {
			f.place.note(f.chosen.File)
		}
	}
	t.learnt = nil
	for _, f := range b.figures {
		if c := t.best(f); c != nil {
			b.settle(f, c, report.Traced)
		}
	}
}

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
