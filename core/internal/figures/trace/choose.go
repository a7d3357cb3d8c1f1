package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/report"
)

// The shares of a label, in percent, from which it is borne out in part and in the main.
const half, mostly = 50, 70

// namesCanGain is about the most by which its names lift one value over another. Those further behind are not compared by name.
const namesCanGain = 20 * bit

// choose gives the value that a pool singles out for a figure, and whether the figure is traced to it or differs. It gives nil where there is doubt.
func (t *tracer) choose(b *block, f *figure, pool []candidate) (*candidate, report.FigureStatus) {
	first, lead := t.frontRunner(b, f, pool)
	if first == nil {
		return nil, ""
	}
	if first.agrees {
		return first, report.Traced
	}
	isStated := func(mate *figure) bool { return mate.agrees(float64(first.value * first.scale)) }
	// A long figure that is not in the data is wrong, even where a second value comes close to being the one that is meant.
	needed := decisive
	if f.digits >= copied+decisive {
		needed = decisive - bit
	}
	if lead < needed || !f.mayDifferFrom(first) || f.digits < aligned && slices.ContainsFunc(b.rows[f.row], isStated) {
		return nil, ""
	}
	if t.hasNamesakeCloser(f, first) {
		return nil, ""
	}
	// A value that agrees may still be the better reading, unless it is one that could have been copied from next door.
	for i := range f.agreeing {
		c := &f.agreeing[i]
		gain := f.digits + mistaken
		if b.isTable() && b.isTaken(f, c) {
			gain = 0
		}
		if math.IsNaN(first.value) && t.namingOf(f, c).key >= mostly && c.naming.bits >= first.naming.bits/2 { // one file lacks what another has
			return nil, ""
		}
		toBeat := t.fitness(f, first) - first.surplus() + c.surplus() - gain
		if t.structure(f, c)+namesCanGain > toBeat && t.fitness(f, c) > toBeat {
			return nil, ""
		}
	}
	return first, report.Differs
}

// hasNamesakeCloser reports whether a value is from another run than the one beside the write-up, with no more than one figure to say so.
func (t *tracer) hasNamesakeCloser(f *figure, c *candidate) bool {
	own := t.places.folder
	return !own.Has(c.File) && c.across.agreeing < 2 && c.down.agreeing < 2 && crowdIn(f.place.nearby, c.File) > closeAtHand &&
		len(index.Within(t.index.KeyOf(c.Ref).Values, own.Scope)) > 0
}

// mayDifferFrom is false where the write-up does not claim the value, or may have given it after all.
func (f *figure) mayDifferFrom(c *candidate) bool {
	// Where its row and its column are both the data's, even a bound or an old figure was taken from there.
	isCopied := f.Column != nil && c.across.isAligned() && c.down.isAligned() && c.down.agreeing == c.down.voters && (f.digits >= copied || !f.IsLoose && f.digits >= aligned)
	return (isCopied || f.IsAsserted()) && !f.isNearly(float64(c.value*c.scale))
}

// frontRunner gives the value that fits best, and its lead over the best of those that a reader would tell from it.
func (t *tracer) frontRunner(b *block, f *figure, pool []candidate) (first *candidate, lead index.Bits) {
	fitness, most := make([]index.Bits, len(pool)), index.Bits(math.MinInt32)
	for i := range pool {
		c := &pool[i]
		fitness[i] = t.structure(f, c)
		most = max(most, min(fitness[i], mostForLine))
	}
	top, isMeant := -1, make([]bool, len(pool))
	isInReach := func(i int) bool { return fitness[i]+namesCanGain >= most }
	for i := range pool {
		if isMeant[i] = isInReach(i) && t.isMeant(b, f, &pool[i]); isMeant[i] {
			if fitness[i] = t.fitnessInBlock(b, f, &pool[i]); top < 0 || fitness[i] > fitness[top] {
				top = i
			}
		}
	}
	if top < 0 {
		return nil, 0
	}
	first, lead = &pool[top], 100*bit
	for i := range pool {
		c := &pool[i]
		distance := math.Abs(float64(c.value*c.scale) - float64(first.value*first.scale))
		switch {
		case distance <= f.Step/2 || math.IsNaN(c.value) && math.IsNaN(first.value):
		case isMeant[i]:
			lead = min(lead, fitness[top]-fitness[i])
		case !b.isTable() && isInReach(i):
			lead = min(lead, fitness[top]-t.fitnessInBlock(b, f, c))
		}
	}
	return first, lead
}

// fitnessInBlock adds to a value's fitness how close it is to the figure, and whether the block's other figures have taken it.
func (t *tracer) fitnessInBlock(b *block, f *figure, c *candidate) index.Bits {
	fitness := t.fitness(f, c) + f.closeness(c)
	switch {
	case c.agrees && b.isClaimedByAnother(f, c.Ref): // it may have been copied from next door
	case c.agrees:
		fitness += decisive
	case b.isTaken(f, c): // it is what the author meant by another figure
		fitness -= 2 * decisive
	}
	return fitness
}

// isTaken reports whether another figure of the block is traced to a value, or one of the row to the same number.
func (b *block) isTaken(f *figure, c *candidate) bool {
	return b.isClaimedByAnother(f, c.Ref) || len(b.rows[f.row]) <= widest && slices.ContainsFunc(b.rows[f.row], func(mate *figure) bool {
		return mate != f && mate.Status == report.Traced && mate.Found == c.value && mate.digits >= aligned
	})
}

// closeness favours a value of about the figure's size, since a stale or mistyped figure is seldom far off.
func (f *figure) closeness(c *candidate) index.Bits {
	switch ratio := ratioBetween(float64(c.value*c.scale), f.Value); {
	case ratio <= closeRatio:
		return decisive
	case ratio <= 2:
		return decisive / 2
	}
	return 0
}

// keyNeeded is the least share of a value's key that the labels must have for it to be meant. It follows from the rules below and those for prose.
func (f *figure) keyNeeded(c *candidate) int16 {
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

// isMeant reports whether both the record and the field are told, each by the figure's neighbours or by its labels.
func (t *tracer) isMeant(b *block, f *figure, c *candidate) bool {
	// Most of a pool fails by its key, which costs far less to compare than its path and its record do.
	if needed := f.keyNeeded(c); needed > 0 && shareOfKey(t.index.KeyOf(c.Ref), f.Own, f.Row.Label) < needed {
		return false
	}
	n := t.namingOf(f, c)
	if !b.isTable() {
		return t.isMeantInProse(f, c)
	}
	across, down := c.across.isAligned(), c.down.isAligned()
	hasOwn, hasRow := len(f.Own.Terms) > 0, len(f.Row.Label.Terms) > 0
	isSpeltOut := n.key == 100 && (n.own == 100 && n.keyByOwn%100 == 0 || !hasOwn && n.row == 100)
	// A value that is far off, or no number at all, is more often another quantity. So is one for a figure of a digit or two.
	switch isFar := f.closeness(c) == 0; {
	case c.agrees:
	case isFar && (f.Value == 0 || !across && !(isSpeltOut && (math.IsNaN(c.value) || t.places.isBeside(f, c.File)))):
		return false
	case across && down && (isFar || f.digits < aligned):
		return n.own >= half && n.foreign == 0
	case (isFar || f.digits < aligned) && (!isSpeltOut || c.value == 0), f.digits < aligned && (!across || f.IsWhole() && f.Value < 10):
		return false
	}
	switch isLong := f.digits >= copied && f.closeness(c) == decisive && n.key >= half; {
	case across && down:
		return true
	case n.foreign > 0:
		return false
	case isLong && across && (n.own >= half && n.keyByOwn > 0 || n.keyByOwn == 100), isLong && c.down.isFirm() && n.namesRecord && n.own > 0:
		return true
	case across:
		return n.own >= mostly && (n.key >= half || c.across.group.Kind != index.Record)
	case down && (c.across.agreeing > 0 || isMostlyOpen(b.rows[f.row])):
		return n.row >= mostly && (n.key >= half || c.down.group.Kind != index.Record && c.down.bits >= 2*aligned) || t.isNamedByRow(f, c.File)
	}
	return (n.own >= mostly || !hasOwn) && (n.row >= half || !hasRow && t.isNamedByRow(f, c.File)) && n.key >= mostly && t.isSingledOut(f, c)
}

// isSingledOut reports whether the words that agree leave no room for the value's rivals.
func (t *tracer) isSingledOut(f *figure, c *candidate) bool {
	return t.rivals(f, c)+sure <= c.naming.bits-c.naming.unnamed/2+t.slack()
}

// slack is what a small bundle lacks in rivals for names to rule out.
func (t *tracer) slack() index.Bits { return max(10*bit-index.Among(t.index.Values), 0) }

// isNamedByRow reports whether the figure's row links the value's file.
func (t *tracer) isNamedByRow(f *figure, file int32) bool {
	return slices.ContainsFunc(t.places.resolve(f.Row, f.Row.Paths), func(s index.Scope) bool { return s.Has(file) })
}
