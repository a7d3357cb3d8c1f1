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

// tolerance is how far a value may lie from a figure, in steps of its last digit. It is over a half for what was rounded twice.
const tolerance = 0.5501

// A reading is a value as it compares with a figure.
type reading struct {
	index.Ref
	value float64
	// scale leads from the value to the figure's unit, and doubt is the cost of that reading.
	scale float64
	doubt index.Bits
	// agrees says that it rounds to the figure, and isFlipped that it does so only with the other sign.
	agrees, isFlipped bool
}

// A candidate is a value that a figure may stand for.
type candidate struct {
	reading
	// across and down are what the figure's lines say for it, and naming what its labels do.
	across, down support
	naming       naming
}

// agrees reports whether a value, in the figure's unit and whatever its sign, rounds to the figure.
func (f *figure) agrees(value float64) bool {
	return math.Abs(math.Abs(value)-math.Abs(f.Value)) <= float64(tolerance*f.Step)
}

// isNearly reports whether the figure may be the value after all: cut off, or given in round numbers.
func (f *figure) isNearly(value float64) bool {
	distance, step := math.Abs(math.Abs(value)-math.Abs(f.Value)), f.Step
	if f.Step < 1 || value != math.Trunc(value) {
		return distance < step || distance < float64(tolerance*f.roundStep())
	}
	return f.Step < f.roundStep() && math.Abs(f.Value) >= 1000 && distance <= float64(tolerance*f.roundStep()) || distance < step
}

// roundStep is the worth of the last digit of a whole number that is not a zero.
func (f *figure) roundStep() float64 {
	step := f.Step
	for f.Step >= 1 && f.Value != 0 && math.Mod(f.Value, 10*step) == 0 {
		step *= 10
	}
	return step
}

// digitsOf gives how rarely a value of about the figure's size agrees with it. Round numbers are commoner than their length suggests.
func digitsOf(f *stated.Figure) index.Bits {
	steps := math.Round(math.Abs(f.Value) / f.Step)
	bits := index.Log2(steps + 2)
	// Shares crowd just below the whole.
	if size := math.Abs(f.Value); 0.75 < size && size <= 1 || 75 < size && size <= 100 {
		bits -= bit
	}
	if whole := math.Abs(f.Value); whole >= 256 && whole < 1<<53 && math.Mod(whole, 256) == 0 {
		return min(bits, index.Log2(float64(uint64(whole)>>mathbits.TrailingZeros64(uint64(whole))))+3*bit) // such a size was chosen, and not measured
	}
	for ; steps >= 10 && math.Mod(steps, 10) == 0; steps /= 10 {
		bits -= 2 * bit
	}
	return bits
}

// read gives a value as a candidate for a figure, in the unit that brings it closest. It reports whether any unit fits.
func (t *tracer) read(f *figure, at index.Ref) (c candidate, fits bool) {
	node := t.index.Node(at)
	if c.Ref, c.value = at, node.Value; node.Kind == data.Gap {
		c.value = math.NaN()
	}
	fits = f.fit(&c.reading, t.index.UnitOf(at))
	return c, fits
}

// fit sets a reading's scale, and reports whether there is one.
func (f *figure) fit(c *reading, unit terms.Unit) bool {
	var buffer [8]terms.Scale
	closest := math.Inf(1)
	for _, s := range terms.Scales(buffer[:0], f.Unit, unit) {
		distance := ratioBetween(float64(c.value*s.Factor), f.Value)
		if agrees := f.agrees(float64(c.value * s.Factor)); c.scale == 0 || !c.agrees && (agrees || distance < closest) {
			c.scale, c.agrees, c.doubt, closest = s.Factor, agrees, 0, distance
			if s.IsAssumed {
				c.doubt = assumed
			}
		}
	}
	if c.isFlipped = c.agrees && f.Value != 0 && (c.value < 0) != (f.Value < 0); c.isFlipped {
		c.doubt += assumed
	}
	return c.scale != 0
}

// ratioBetween gives how many times the larger magnitude is the smaller.
func ratioBetween(a, b float64) float64 {
	if a == b {
		return 1
	}
	return max(math.Abs(a), math.Abs(b)) / min(math.Abs(a), math.Abs(b))
}

// findAgreeing looks up the values that round to each figure, and then what the lines of the block make of them.
func (t *tracer) findAgreeing(b *block) {
	isLocal := t.isFromOwnFolder(b)
	for _, f := range b.figures {
		f.digits = digitsOf(f.Figure)
		anywhere := 0
		t.pool = t.pool[:0]
		for _, factor := range terms.AllScales(f.Unit) {
			anywhere += t.collect(f, factor, isLocal)
		}
		f.agreeing = slices.Clone(t.pool)
		// A number that the data is full of says less than its digits do.
		if anywhere > mostAgreeing {
			f.digits = min(f.digits, index.Log2(float64(t.index.Values)/float64(anywhere)))
		}
	}
	t.drawLines(b)
}

// isFromOwnFolder reports whether the few values beside the write-up have most of a block's figures.
func (t *tracer) isFromOwnFolder(b *block) bool {
	own, found := t.places.folder, 0
	if own.Parent == nil || index.Among(own.Values) > closeAtHand {
		return false
	}
	for _, f := range b.figures {
		if slices.ContainsFunc(terms.AllScales(f.Unit), func(factor float64) bool { return len(t.near(f, factor, own.Scope)) > 0 }) {
			found++
		}
	}
	return 3*found > 2*len(b.figures)
}

// near gives the values of a scope that may round to a figure by one factor.
func (t *tracer) near(f *figure, factor float64, scope index.Scope) index.Sorted {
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

// collect adds to the pool the values that agree with a figure by one factor, as far around the write-up as they stay few. It counts those in the whole bundle.
func (t *tracer) collect(f *figure, factor float64, isLocal bool) (anywhere int) {
	between := func(scope index.Scope) index.Sorted { return t.near(f, factor, scope) }
	add := func(entries index.Sorted) {
		earlier := t.pool
		for _, e := range entries {
			if t.places.admits(f, e.File) && !isAmong(e.Ref, earlier) {
				if c, _ := t.read(f, e.Ref); c.agrees {
					t.pool = append(t.pool, c)
				}
			}
		}
	}
	all := between(t.index.All())
	if f.digits < telling && len(all) > mostAgreeing/8 {
		if own := between(t.places.folder.Scope); len(own) <= mostAgreeing/8 {
			add(own)
		}
		return len(all) // further away, only its neighbours can lead to it
	}
	most := mostAgreeing
	if isLocal { // a crowd of others from far away then adds nothing
		most = max(2, min(len(between(t.places.folder.Scope)), most))
	}
	if len(all) <= most {
		add(all)
		return len(all)
	}
	var widest index.Sorted
	for folder := t.places.folder; folder.Parent != nil && len(between(folder.Scope)) <= most; folder = folder.Parent {
		widest = between(folder.Scope)
	}
	add(widest)
	for _, scope := range slices.Concat(f.place.nearby, t.places.linked) {
		if entries := between(scope); len(entries) <= mostAgreeing && len(t.pool) < 2*mostAgreeing {
			add(entries)
		}
	}
	return len(all)
}
