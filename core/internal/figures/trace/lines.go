package trace

import (
	"cmp"
	"hash/maphash"
	"math"
	mathbits "math/bits"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
)

// A line is figures that should come from one group of values: a row, a column, a sentence or a paragraph.
type line struct {
	// votes holds the groups that have a value for some of its figures.
	votes []vote
	// slots finds a vote by its group's ID. Each holds a place in votes, counted from 1, or is free.
	// A map would cost more than all else that a line does.
	slots []int32
	// voters counts its different figures that have enough digits to vote.
	voters int32
	// best holds the groups with the most evidence.
	best []*vote
}

type vote struct {
	index.Group
	// member is one value of the group.
	member index.Ref
	bits   index.Bits
	voters int32
	// last is the number of the figure that voted last, or that was last left out, and share is what it gave.
	last  int32
	share index.Bits
}

// A ballot is what one figure gave to one of a line's votes.
type ballot struct {
	vote int32
	bits index.Bits
}

// A poll is the room in which the lines of one block after another are drawn.
type poll struct {
	// groups holds those of each value that agrees with a figure. Those of value i lie from starts[i] to starts[i+1].
	groups []index.Group
	starts []int
	// firstValue is the place in starts of each figure's first value.
	firstValue []int
	votes      []vote
	ballots    []ballot
}

// groupsOf gives the groups of some of the values that agree with a figure.
func (p *poll) groupsOf(f *figure, first, end int) []index.Group {
	starts := p.starts[p.firstValue[f.number-1]:]
	return p.groups[starts[first]:starts[end]]
}

// support is what the other figures of a line say for a value.
type support struct {
	bits  index.Bits
	group index.Group
	// agreeing of so many voters are in that group.
	agreeing, voters int32
}

// isAligned reports whether the value is plainly on the line that most of the other figures are on.
func (s support) isAligned() bool { return s.bits >= aligned && 2*s.agreeing >= s.voters }

// isFirm is true of a line that can stand alone. Two runs often share one value, such as that of a control.
func (s support) isFirm() bool { return s.isAligned() && (s.agreeing > 1 || s.voters == 1) }

// firmBits charges again for each figure that is not in the group, unless the line is plain.
func (s support) firmBits() index.Bits {
	if s.isAligned() {
		return s.bits
	}
	return max(s.bits-2*missed*index.Bits(s.voters-s.agreeing), 0)
}

// drawLines counts the votes of a block's figures, and sets what they say for each value that agrees.
func (t *tracer) drawLines(b *block) {
	if len(b.figures) < 2 {
		return
	}
	p := &t.poll
	p.groups, p.starts, p.firstValue = p.groups[:0], append(p.starts[:0], 0), p.firstValue[:0]
	for _, f := range b.figures {
		p.firstValue = append(p.firstValue, len(p.starts)-1)
		for i := range f.agreeing {
			p.groups = t.index.GroupsOf(p.groups, f.agreeing[i].Ref)
			p.starts = append(p.starts, len(p.groups))
		}
	}
	for _, row := range b.rows {
		p.draw(row, func(f *figure, l *line, ballots []ballot) { f.across, f.acrossBallots = l, ballots })
	}
	downs := b.columns
	if !b.isTable() && len(b.rows) > 1 {
		downs = [][]*figure{b.figures}
	}
	for _, column := range downs {
		p.draw(column, func(f *figure, l *line, ballots []ballot) { f.down, f.downBallots = l, ballots })
	}
	for _, f := range b.figures {
		f.standAside()
		for i := range f.agreeing {
			c, groups := &f.agreeing[i], p.groupsOf(f, i, i+1)
			c.across, c.down = f.across.supportOf(f, groups), f.down.supportOf(f, groups)
		}
	}
}

// draw puts some figures on a line, each with its ballots. A lone figure is on none.
func (p *poll) draw(figures []*figure, put func(*figure, *line, []ballot)) {
	if len(figures) < 2 {
		return
	}
	groups := 0
	for _, f := range figures {
		if f.digits >= telling {
			groups += len(p.groupsOf(f, 0, len(f.agreeing)))
		}
	}
	l, seen := &line{votes: p.votes[:0], slots: make([]int32, 1<<mathbits.Len(uint(groups+groups/2)))}, map[[2]float64][]ballot{}
	for _, f := range figures {
		// A figure that is repeated is not found twice by independent chances.
		same := [2]float64{math.Abs(f.Value), f.Step}
		ballots, isSeen := seen[same]
		if f.digits < telling {
			ballots = nil
		} else if !isSeen {
			ballots = p.count(l, f)
			seen[same], l.voters = ballots, l.voters+1
		}
		put(f, l, ballots)
	}
	p.votes, l.votes = l.votes, append([]vote(nil), l.votes...)
	for i := range l.votes {
		v := &l.votes[i]
		if v.last = 0; v.Size <= mostMembers && v.Kind != index.Field && v.bits-missed*index.Bits(l.voters-v.voters) >= telling {
			l.rank(v)
		}
	}
}

// scatter is chosen anew for each run, so that no data can be made to crowd the slots. No outcome depends on it.
var scatter = maphash.String(maphash.MakeSeed(), "") | 1

// slotOf gives the slot that has a group's vote, or else the free one that is to have it.
func (l *line) slotOf(id uint64) *int32 {
	for at := id * scatter >> 32; ; at++ {
		if slot := &l.slots[at&uint64(len(l.slots)-1)]; *slot == 0 || l.votes[*slot-1].ID == id {
			return slot
		}
	}
}

// rank puts a group among the best, if it is one of them. The same values are often in several files, so there is room for ties.
func (l *line) rank(v *vote) {
	const most = 8 * mostGroups
	order := func(a, b *vote) int {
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

func (p *poll) count(l *line, f *figure) []ballot {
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
				l.votes = append(l.votes, vote{Group: g, member: c.Ref})
				*slot = int32(len(l.votes))
			}
			if v := &l.votes[*slot-1]; v.last != f.number {
				v.bits, v.voters, v.last = v.bits+bits, v.voters+1, f.number
				p.ballots = append(p.ballots, ballot{*slot - 1, bits})
			}
		}
	}
	return slices.Clone(p.ballots)
}

// voteOf is how unlikely a group of its size is to have a value for the figure by chance.
func voteOf(f *figure, c *candidate, g index.Group) index.Bits {
	return f.digits - c.doubt - index.Among(int(g.Size))
}

// standAside marks what a figure has itself given to each group, which must not count in its favour. It holds until another figure does so.
func (f *figure) standAside() {
	f.across.leaveOut(f, f.acrossBallots)
	f.down.leaveOut(f, f.downBallots)
}

func (l *line) leaveOut(f *figure, ballots []ballot) {
	for _, b := range ballots {
		l.votes[b.vote].last, l.votes[b.vote].share = f.number, b.bits
	}
}

// without gives a vote as the line's other figures cast it.
func (l *line) without(f *figure, v *vote) support {
	s := support{bits: v.bits, group: v.Group, agreeing: v.voters, voters: l.voters}
	if v.last == f.number {
		s.bits, s.agreeing = s.bits-v.share, s.agreeing-1
	}
	if f.digits >= telling {
		s.voters--
	}
	if s.bits -= missed * index.Bits(s.voters-s.agreeing); s.agreeing <= 0 {
		s.bits = 0
	}
	return s
}

// hasVotes reports whether the line can speak for any value.
func (l *line) hasVotes() bool { return l != nil && len(l.votes) > 0 }

// supportOf gives the best that the line's other figures say for any group of a value.
func (l *line) supportOf(f *figure, groups []index.Group) (best support) {
	if !l.hasVotes() {
		return best
	}
	for _, g := range groups {
		if slot := *l.slotOf(g.ID); slot != 0 && l.votes[slot-1].bits > best.bits {
			if s := l.without(f, &l.votes[slot-1]); s.bits > best.bits {
				best = s
			}
		}
	}
	return best
}

// leading gives the groups that the line's other figures are most likely from.
func (l *line) leading(f *figure) (votes []*vote, most index.Bits) {
	if l == nil {
		return nil, 0
	}
	const small = 32 // a larger group must be plain to be searched
	for _, v := range l.best {
		s := l.without(f, v)
		if s.bits >= telling && (s.isAligned() || v.Size <= small) && len(votes) < 2*mostGroups && (len(votes) < mostGroups || s.bits+decisive >= most) {
			votes, most = append(votes, v), max(most, s.bits)
		}
	}
	return votes, most
}
