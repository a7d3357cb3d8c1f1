package trace

import (
	"cmp"
	"hash/maphash"
	"math"
	mathbits "math/bits"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
)

// A line is a row, a column, a sentence or a paragraph: figures that probably come from one group of values. Each figure
// votes for the groups that have a value which agrees with it.
type line struct {
	// tallies holds one entry for each group that got a vote.
	tallies []tally
	// slots is an open-addressing hash table from a group's ID to its index in tallies plus 1. Zero marks a free slot. A
	// Go map would take longer than all the rest of the counting.
	slots []int32
	// voters counts the distinct figures that have enough digits to vote.
	voters int32
	// best holds the groups with the most evidence.
	best []*tally
}

// A tally is the sum of the votes for one group.
type tally struct {
	index.Group
	// member is one value of the group.
	member index.Ref
	bits   index.Bits
	voters int32
	// last is the number of the figure that last voted or was last excluded, and lastBits is that figure's vote.
	last     int32
	lastBits index.Bits
}

// A ballot is one figure's vote for one of a line's tallies.
type ballot struct {
	tally int32
	bits  index.Bits
}

// voteBuffers is the scratch space for counting votes. It is reused from block to block.
type voteBuffers struct {
	// groups holds the groups of every agreeing value. Those of value i run from starts[i] to starts[i+1].
	groups []index.Group
	starts []int
	// firstValue holds, for each figure, the index in starts of its first agreeing value.
	firstValue []int
	tallies    []tally
	ballots    []ballot
}

// groupsOf returns the groups of the values f.agreeing[first:end].
func (p *voteBuffers) groupsOf(f *figure, first, end int) []index.Group {
	starts := p.starts[p.firstValue[f.number-1]:]
	return p.groups[starts[first]:starts[end]]
}

// support is the evidence that the other figures of a line give for a value, by voting for one of its groups.
type support struct {
	bits  index.Bits
	group index.Group
	// agreeing counts the other figures that voted for the group, and voters all that could have.
	agreeing, voters int32
}

// isAligned reports whether the support is strong, and comes from at least half of the line's other figures.
func (s support) isAligned() bool { return s.bits >= aligned && 2*s.agreeing >= s.voters }

// isStrong reports whether the support is enough by itself. One agreeing figure among several is not, because two runs
// often share one value, such as that of a control.
func (s support) isStrong() bool { return s.isAligned() && (s.agreeing > 1 || s.voters == 1) }

// discountedBits returns the support, less a further penalty for each missing figure unless it is aligned.
func (s support) discountedBits() index.Bits {
	if s.isAligned() {
		return s.bits
	}
	return max(s.bits-2*missCost*index.Bits(s.voters-s.agreeing), 0)
}

// voteOnLines counts the votes on each line of a block, and sets the support of every agreeing value.
func (t *tracer) voteOnLines(b *block) {
	if len(b.figures) < 2 {
		return
	}
	p := &t.votes
	p.groups, p.starts, p.firstValue = p.groups[:0], append(p.starts[:0], 0), p.firstValue[:0]
	for _, f := range b.figures {
		p.firstValue = append(p.firstValue, len(p.starts)-1)
		for i := range f.agreeing {
			p.groups = t.index.GroupsOf(p.groups, f.agreeing[i].Ref)
			p.starts = append(p.starts, len(p.groups))
		}
	}
	for _, row := range b.rows {
		p.countLine(row, func(f *figure, l *line, ballots []ballot) { f.across, f.acrossBallots = l, ballots })
	}
	downs := b.columns
	if !b.isTable() && len(b.rows) > 1 {
		downs = [][]*figure{b.figures}
	}
	for _, column := range downs {
		p.countLine(column, func(f *figure, l *line, ballots []ballot) { f.down, f.downBallots = l, ballots })
	}
	for _, f := range b.figures {
		f.excludeOwnVotes()
		for i := range f.agreeing {
			c, groups := &f.agreeing[i], p.groupsOf(f, i, i+1)
			c.across, c.down = f.across.supportOf(f, groups), f.down.supportOf(f, groups)
		}
	}
}

// countLine counts the votes of some figures, and calls put with each figure's line and ballots. A single figure forms
// no line.
func (p *voteBuffers) countLine(figures []*figure, put func(*figure, *line, []ballot)) {
	if len(figures) < 2 {
		return
	}
	groups := 0
	for _, f := range figures {
		if f.digits >= votingDigits {
			groups += len(p.groupsOf(f, 0, len(f.agreeing)))
		}
	}
	l, seen := &line{tallies: p.tallies[:0], slots: make([]int32, 1<<mathbits.Len(uint(groups+groups/2)))}, map[[2]float64][]ballot{}
	for _, f := range figures {
		// A repeated figure is no further evidence, so it votes once.
		same := [2]float64{math.Abs(f.Value), f.Step}
		ballots, isSeen := seen[same]
		if f.digits < votingDigits {
			ballots = nil
		} else if !isSeen {
			ballots = p.castVotes(l, f)
			seen[same], l.voters = ballots, l.voters+1
		}
		put(f, l, ballots)
	}
	p.tallies, l.tallies = l.tallies, append([]tally(nil), l.tallies...)
	for i := range l.tallies {
		v := &l.tallies[i]
		if v.last = 0; v.Size <= maxMembers && v.Kind != index.Field && v.bits-missCost*index.Bits(l.voters-v.voters) >= votingDigits {
			l.rank(v)
		}
	}
}

// hashMultiplier is random, so that no input can be crafted to cause collisions in slots. No outcome depends on it.
var hashMultiplier = maphash.String(maphash.MakeSeed(), "") | 1

// slotOf returns the slot of a group's tally, or the free slot where it belongs.
func (l *line) slotOf(id uint64) *int32 {
	for at := id * hashMultiplier >> 32; ; at++ {
		if slot := &l.slots[at&uint64(len(l.slots)-1)]; *slot == 0 || l.tallies[*slot-1].ID == id {
			return slot
		}
	}
}

// rank inserts a tally into l.best if it is among the highest. The list leaves room for ties, because several files
// often repeat the same values.
func (l *line) rank(v *tally) {
	const most = 8 * maxGroups
	order := func(a, b *tally) int {
		if a.bits != b.bits {
			return cmp.Compare(b.bits, a.bits)
		}
		return cmp.Or(cmp.Compare(a.member.File, b.member.File), cmp.Compare(a.member.Node, b.member.Node), cmp.Compare(a.ID, b.ID))
	}
	if len(l.best) < most || order(v, l.best[most-1]) < 0 {
		at, _ := slices.BinarySearchFunc(l.best, v, order)
		l.best = slices.Insert(l.best[:min(len(l.best), most-1)], at, v)
	}
}

func (p *voteBuffers) castVotes(l *line, f *figure) []ballot {
	p.ballots = p.ballots[:0]
	for i := range f.agreeing {
		c := &f.agreeing[i]
		for _, g := range p.groupsOf(f, i, i+1) {
			bits := voteOf(f, c, g)
			if bits <= 0 {
				continue
			}
			slot := l.slotOf(g.ID)
			if *slot == 0 {
				l.tallies = append(l.tallies, tally{Group: g, member: c.Ref})
				*slot = int32(len(l.tallies))
			}
			if v := &l.tallies[*slot-1]; v.last != f.number {
				v.bits, v.voters, v.last = v.bits+bits, v.voters+1, f.number
				p.ballots = append(p.ballots, ballot{*slot - 1, bits})
			}
		}
	}
	return slices.Clone(p.ballots)
}

// voteOf returns how unlikely a group of this size is to have a value that agrees with the figure by chance.
func voteOf(f *figure, c *candidate, g index.Group) index.Bits {
	return f.digits - c.penalty - index.Among(int(g.Size))
}

// excludeOwnVotes marks the figure's votes so that they do not count as support for the figure itself. The marks last
// until it is called for another figure.
func (f *figure) excludeOwnVotes() {
	f.across.leaveOut(f, f.acrossBallots)
	f.down.leaveOut(f, f.downBallots)
}

func (l *line) leaveOut(f *figure, ballots []ballot) {
	for _, b := range ballots {
		l.tallies[b.tally].last, l.tallies[b.tally].lastBits = f.number, b.bits
	}
}

// without returns the support that a tally gives to f, which leaves out f's own vote.
func (l *line) without(f *figure, v *tally) support {
	s := support{bits: v.bits, group: v.Group, agreeing: v.voters, voters: l.voters}
	if v.last == f.number {
		s.bits, s.agreeing = s.bits-v.lastBits, s.agreeing-1
	}
	if f.digits >= votingDigits {
		s.voters--
	}
	if s.bits -= missCost * index.Bits(s.voters-s.agreeing); s.agreeing <= 0 {
		s.bits = 0
	}
	return s
}

// hasVotes reports whether any group got a vote. The line may be nil.
func (l *line) hasVotes() bool { return l != nil && len(l.tallies) > 0 }

// supportOf returns the best support that the line's other figures give to any of a value's groups.
func (l *line) supportOf(f *figure, groups []index.Group) (best support) {
	if !l.hasVotes() {
		return best
	}
	for _, g := range groups {
		if slot := *l.slotOf(g.ID); slot != 0 && l.tallies[slot-1].bits > best.bits {
			if s := l.without(f, &l.tallies[slot-1]); s.bits > best.bits {
				best = s
			}
		}
	}
	return best
}

// leading returns the groups that the line's other figures most likely come from, and the best support among them.
func (l *line) leading(f *figure) (tallies []*tally, most index.Bits) {
	if l == nil {
		return nil, 0
	}
	const small = 32 // a larger group is searched only if it is aligned
	for _, v := range l.best {
		s := l.without(f, v)
		if s.bits >= votingDigits && (s.isAligned() || v.Size <= small) && len(tallies) < 2*maxGroups && (len(tallies) < maxGroups || s.bits+decisive >= most) {
			tallies, most = append(tallies, v), max(most, s.bits)
		}
	}
	return tallies, most
}
