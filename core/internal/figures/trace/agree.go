package trace

import (
	"math"
	mathbits "math/bits"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// tolerance is how far a value may lie from a figure, in units of the figure's last digit. It is a little over a half to
// allow for rounding twice, as from 1.449 to 1.45 to 1.5.
const tolerance = 0.5501

// A reading is a value of the data, converted to the unit of a figure.
type reading struct {
	index.Ref
	value float64
	// scale converts the value to the figure's unit. penalty is the evidence lost by assuming a unit or a sign.
	scale   float64
	penalty index.Bits
	// agrees says that the value rounds to the figure, and isFlipped that it does so only with the other sign.
	agrees, isFlipped bool
}

// A candidate is a value that a figure may stand for.
type candidate struct {
	reading
	// across and down are the support from the figure's row and column. naming is the support from its labels.
	across, down support
	naming       naming
}

// agrees reports whether a value, in the figure's unit and whatever its sign, rounds to the figure.
func (f *figure) agrees(value float64) bool {
	return math.Abs(math.Abs(value)-math.Abs(f.Value)) <= float64(tolerance*f.Step)
}

// isNearly reports whether the figure could be the value truncated, or rounded more coarsely than its digits suggest.
func (f *figure) isNearly(value float64) bool {
	distance, step := math.Abs(math.Abs(value)-math.Abs(f.Value)), f.Step
	if f.Step < 1 || value != math.Trunc(value) {
		return distance < step || distance < float64(tolerance*f.roundStep())
	}
	return f.Step < f.roundStep() && math.Abs(f.Value) >= 1000 && distance <= float64(tolerance*f.roundStep()) || distance < step
}

// roundStep returns the place value of a whole number's last nonzero digit: 100 for 5,200.
func (f *figure) roundStep() float64 {
	step := f.Step
	for f.Step >= 1 && f.Value != 0 && math.Mod(f.Value, 10*step) == 0 {
		step *= 10
	}
	return step
}

// digitsOf returns the evidence in a figure's digits: how rarely a value of about its size agrees with it by chance.
// Round numbers are common, so trailing zeros count for little.
func digitsOf(f *stated.Figure) index.Bits {
	steps := math.Round(math.Abs(f.Value) / f.Step)
	bits := index.Log2(steps + 2)
	// Accuracies and other shares cluster just below 1 or 100%, so they agree by chance more often.
	if size := math.Abs(f.Value); 0.75 < size && size <= 1 || 75 < size && size <= 100 {
		bits -= bit
	}
	if whole := math.Abs(f.Value); whole >= 256 && whole < 1<<53 && math.Mod(whole, 256) == 0 {
		return min(bits, index.Log2(float64(uint64(whole)>>mathbits.TrailingZeros64(uint64(whole))))+3*bit) // a multiple of 256 is a setting, not a measurement
	}
	for ; steps >= 10 && math.Mod(steps, 10) == 0; steps /= 10 {
		bits -= 2 * bit
	}
	return bits
}

// candidateAt returns a value as a candidate for a figure, in the unit that brings it closest. It reports whether any
// unit fits.
func (t *tracer) candidateAt(f *figure, at index.Ref) (c candidate, fits bool) {
	node := t.index.Node(at)
	if c.Ref, c.value = at, node.Value; node.Kind == data.Gap {
		c.value = math.NaN()
	}
	fits = f.chooseScale(&c.reading, t.index.UnitOf(at))
	return c, fits
}

// chooseScale sets the unit conversion that brings a reading closest to the figure. It reports whether the units are
// compatible.
func (f *figure) chooseScale(c *reading, unit terms.Unit) bool {
	var buffer [8]terms.Scale
	closest := math.Inf(1)
	for _, s := range terms.Scales(buffer[:0], f.Unit, unit) {
		distance := ratioBetween(float64(c.value*s.Factor), f.Value)
		if agrees := f.agrees(float64(c.value * s.Factor)); c.scale == 0 || !c.agrees && (agrees || distance < closest) {
			c.scale, c.agrees, c.penalty, closest = s.Factor, agrees, 0, distance
			if s.IsAssumed {
				c.penalty = assumptionCost
			}
		}
	}
	if c.isFlipped = c.agrees && f.Value != 0 && (c.value < 0) != (f.Value < 0); c.isFlipped {
		c.penalty += assumptionCost
	}
	return c.scale != 0
}

// ratioBetween returns the larger magnitude divided by the smaller.
func ratioBetween(a, b float64) float64 {
	if a == b {
		return 1
	}
	return max(math.Abs(a), math.Abs(b)) / min(math.Abs(a), math.Abs(b))
}

// findAgreeing looks up the values that round to each figure, and then counts the votes of the block's lines for them.
func (t *tracer) findAgreeing(b *block) {
	isLocal := t.isFromOwnFolder(b)
	for _, f := range b.figures {
		f.digits = digitsOf(f.Figure)
		anywhere := 0
		t.pool = t.pool[:0]
		for _, factor := range terms.AllScales(f.Unit) {
			anywhere += t.collectAgreeing(f, factor, isLocal)
		}
		f.agreeing = slices.Clone(t.pool)
		// A number that occurs all over the data is weaker evidence than its digits suggest.
		if anywhere > maxAgreeing {
			f.digits = min(f.digits, index.Log2(float64(t.index.Values)/float64(anywhere)))
		}
	}
	t.voteOnLines(b)
}

// isFromOwnFolder reports whether the write-up's own folder has few values, and yet has over two thirds of a block's
// figures.
func (t *tracer) isFromOwnFolder(b *block) bool {
	own, found := t.locator.folder, 0
	if own.Parent == nil || index.Among(own.Values) > nearbyRivals {
		return false
	}
	for _, f := range b.figures {
		if slices.ContainsFunc(terms.AllScales(f.Unit), func(factor float64) bool { return len(t.valuesNear(f, factor, own.Scope)) > 0 }) {
			found++
		}
	}
	return 3*found > 2*len(b.figures)
}

// valuesNear returns the values of a scope that may round to a figure when multiplied by factor.
func (t *tracer) valuesNear(f *figure, factor float64, scope index.Scope) index.Sorted {
	reach := float64(tolerance * f.Step)
	return t.index.Sorted(scope).Between((math.Abs(f.Value)-reach)/factor, (math.Abs(f.Value)+reach)/factor)
}

func isAmong(at index.Ref, candidates []candidate) bool {
	for i := range candidates {
		if candidates[i].Ref == at {
			return true
		}
	}
	return false
}

// collectAgreeing adds to the pool the values that round to a figure when multiplied by factor. If there are too many,
// it keeps those nearest to the write-up. It returns their number in the whole bundle.
func (t *tracer) collectAgreeing(f *figure, factor float64, isLocal bool) (anywhere int) {
	between := func(scope index.Scope) index.Sorted { return t.valuesNear(f, factor, scope) }
	add := func(entries index.Sorted) {
		earlier := t.pool
		for _, e := range entries {
			if t.locator.admits(f, e.File) && !isAmong(e.Ref, earlier) {
				if c, _ := t.candidateAt(f, e.Ref); c.agrees {
					t.pool = append(t.pool, c)
				}
			}
		}
	}
	all := between(t.index.All())
	if f.digits < votingDigits && len(all) > maxAgreeing/8 {
		if own := between(t.locator.folder.Scope); len(own) <= maxAgreeing/8 {
			add(own)
		}
		return len(all) // a value further away can still be found through the figure's lines
	}
	most := maxAgreeing
	if isLocal { // many matches from other folders would add nothing
		most = max(2, min(len(between(t.locator.folder.Scope)), most))
	}
	if len(all) <= most {
		add(all)
		return len(all)
	}
	var widest index.Sorted
	for folder := t.locator.folder; folder.Parent != nil && len(between(folder.Scope)) <= most; folder = folder.Parent {
		widest = between(folder.Scope)
	}
	add(widest)
	for _, scope := range slices.Concat(f.origin.named, t.locator.linked) {
		if entries := between(scope); len(entries) <= maxAgreeing && len(t.pool) < 2*maxAgreeing {
			add(entries)
		}
	}
	return len(all)
}
