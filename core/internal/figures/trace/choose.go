package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/report"
)

// maxNameGain is roughly the most evidence that names can add. Names are slow to compare, so candidates that are further
// behind than this are skipped.
const maxNameGain = 20 * bit

// choose returns the candidate that a figure is meant to be, and whether the figure is traced to it or differs from it.
// It returns nil if in doubt.
func (t *tracer) choose(b *block, f *figure, pool []candidate) (*candidate, report.FigureStatus) {
	first, lead := t.frontRunner(b, f, pool)
	if first == nil {
		return nil, ""
	}
	if first.agrees {
		return first, report.Traced
	}
	isStated := func(mate *figure) bool { return mate.agrees(float64(first.value * first.scale)) }
	// A long figure that is nowhere in the data is wrong whichever value was meant, so a smaller lead is enough.
	needed := decisive
	if f.digits >= longDigits+decisive {
		needed = decisive - bit
	}
	if lead < needed || !f.mayDifferFrom(first) || f.digits < aligned && slices.ContainsFunc(b.rows[f.row], isStated) {
		return nil, ""
	}
	if t.hasCloserRun(f, first) {
		return nil, ""
	}
	// A value that agrees with the figure may still be the better explanation. It gets no credit for agreeing if another
	// figure of the table is traced to it, since the author may have copied the wrong cell.
	for i := range f.agreeing {
		c := &f.agreeing[i]
		gain := f.digits + mistakeOdds
		if b.isTable() && b.isTaken(f, c) {
			gain = 0
		}
		if math.IsNaN(first.value) && t.namingOf(f, c).key >= mostly && c.naming.bits >= first.naming.bits/2 { // the value is missing in one file and present in another
			return nil, ""
		}
		toBeat := t.fitness(f, first) - first.surplus() + c.surplus() - gain
		if t.structure(f, c)+maxNameGain > toBeat && t.fitness(f, c) > toBeat {
			return nil, ""
		}
	}
	return first, report.Differs
}

// hasCloserRun reports whether the write-up's own folder has a value under the candidate's key, while the candidate lies
// elsewhere and has little support. The candidate is then probably from another run.
func (t *tracer) hasCloserRun(f *figure, c *candidate) bool {
	own := t.locator.folder
	return !own.Has(c.File) && c.across.agreeing < 2 && c.down.agreeing < 2 && rivalsInScopes(f.origin.named, c.File) > nearbyRivals &&
		len(index.Within(t.index.KeyOf(c.Ref).Values, own.Scope)) > 0
}

// mayDifferFrom is false if the figure is approximate or hedged, or could be a coarser rounding of the value.
func (f *figure) mayDifferFrom(c *candidate) bool {
	// If the rest of its row and column come from the data, then even a bound or a hedged figure was copied from there.
	isCopied := f.Column != nil && c.across.isAligned() && c.down.isAligned() && c.down.agreeing == c.down.voters && (f.digits >= longDigits || !f.IsApproximate && f.digits >= aligned)
	return (isCopied || f.IsAsserted()) && !f.isNearly(float64(c.value*c.scale))
}

// frontRunner returns the best candidate, and its lead over the best one that has a visibly different value.
func (t *tracer) frontRunner(b *block, f *figure, pool []candidate) (first *candidate, lead index.Bits) {
	fitness, most := make([]index.Bits, len(pool)), index.Bits(math.MinInt32)
	for i := range pool {
		c := &pool[i]
		fitness[i] = t.structure(f, c)
		most = max(most, min(fitness[i], maxForLine))
	}
	top, isMeant := -1, make([]bool, len(pool))
	isInReach := func(i int) bool { return fitness[i]+maxNameGain >= most }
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

// fitnessInBlock adjusts a candidate's fitness for its distance from the figure, and for other figures that are traced
// to it.
func (t *tracer) fitnessInBlock(b *block, f *figure, c *candidate) index.Bits {
	fitness := t.fitness(f, c) + f.closeness(c)
	switch {
	case c.agrees && b.isClaimedByAnother(f, c.Ref): // the author may have copied the wrong cell
	case c.agrees:
		fitness += decisive
	case b.isTaken(f, c): // the value belongs to another figure
		fitness -= 2 * decisive
	}
	return fitness
}

// isTaken reports whether another figure of the block is traced to a value, or one of the row to the same number.
func (b *block) isTaken(f *figure, c *candidate) bool {
	return b.isClaimedByAnother(f, c.Ref) || len(b.rows[f.row]) <= maxOperands && slices.ContainsFunc(b.rows[f.row], func(mate *figure) bool {
		return mate != f && mate.Status == report.Traced && mate.Found == c.value && mate.digits >= aligned
	})
}

// closeness is the bonus for a value of about the figure's size, since a stale or mistyped figure is seldom far off.
func (f *figure) closeness(c *candidate) index.Bits {
	switch ratio := ratioBetween(float64(c.value*c.scale), f.Value); {
	case ratio <= closeRatio:
		return decisive
	case ratio <= 2:
		return decisive / 2
	}
	return 0
}
