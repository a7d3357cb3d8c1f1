package summary

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// These are the odds against chance that agreement must have, for each reading that was tried.
const (
	// likely is enough to trace where the names agree too: a number of two digits has it.
	likely = 10
	// sure needs no help from names: it takes five digits, in one statistic or over several.
	sure = 1e4
)

// A tie is a summary compared with one candidate, in one unit.
type tie struct {
	summary *summary
	candidate
	factor      float64
	comparisons []comparison
	// witnesses are the statements that agree, and objections those that disagree. Possible settings are neither.
	witnesses, objections int
	// rarity is the product of the witnesses'.
	rarity float64
	// tries counts the readings up to this one.
	tries int
	// isOnlyReading says that names and places leave no other samples.
	isOnlyReading bool
	// isVouchedFor says that most other columns of an aggregate row agree with the same rows.
	isVouchedFor bool
}

func newTie(s *summary, c candidate, factor float64, tries int) *tie {
	t := &tie{summary: s, candidate: c, factor: factor, rarity: 1, tries: tries, comparisons: make([]comparison, 0, len(s.statements))}
	seen := make([]float64, 0, mostTried)
	for _, st := range s.statements {
		stated := s.source.Nodes[st.node]
		compared := c.compare(st, stated, factor)
		t.comparisons = append(t.comparisons, compared)
		switch {
		case st.mayBeSetting:
		case compared.outcome == disagrees:
			t.objections++
		case compared.outcome == agrees:
			// With few samples p95 is the maximum, and says nothing more.
			if t.witnesses++; !slices.Contains(seen, stated.Value) {
				t.rarity, seen = t.rarity*max(compared.rarity, 1), append(seen, stated.Value)
			}
		}
	}
	return t
}

// bestTie gives the reading that the values bear out best or, if they bear out none, the only one that the names leave.
func bestTie(s *summary, candidates []candidate) *tie {
	var best *tie
	var placed []*tie
	tries := 0
	try := func(c candidate) (inRange *tie) {
		// Samples that are all the same are a setting, or tell no statistic from another.
		if c.samples == nil || c.smallest == c.largest {
			return nil
		}
		for _, factor := range factors(s.subject.unit, c.samples) {
			if t := newTie(s, c, factor, tries+1); t.witnesses > 0 || t.isInRange() {
				if tries++; inRange == nil || t.witnesses > inRange.witnesses {
					inRange = t
				}
				if t.isTraceable() && (best == nil || t.witnesses > best.witnesses) {
					best = t
				}
			}
		}
		return inRange
	}
	isSettled := func() bool { return best != nil && best.objections == 0 }
	for _, c := range candidates {
		if t := try(c); t != nil && c.isNamed && c.isPlaced {
			placed = append(placed, t)
		}
		if isSettled() {
			return best
		}
	}
	for _, c := range candidates {
		if !c.isNamed || !c.isPlaced && c.column.table.source != s.source {
			continue
		}
		for subset := range c.subsets() {
			if try(candidate{samples: subset, isPlaced: c.isPlaced}); isSettled() {
				return best
			}
		}
	}
	if len(placed) == 1 && (best == nil || best == placed[0]) {
		best, placed[0].isOnlyReading = placed[0], true
	}
	return best
}

// factors gives what samples may have to be multiplied by, to be in a summary's unit.
func factors(unit float64, s *samples) []float64 {
	const second, millisecond = 1e9, 1e6
	switch own := s.column.unit; {
	case unit != 0 && own != 0:
		return []float64{own / unit}
	case unit != 0:
		return slices.Compact([]float64{1, second / unit, millisecond / unit, 1 / unit})
	case own != 0:
		return slices.Compact([]float64{1, own / second, own / millisecond})
	case s.smallest >= 0 && s.largest <= 1:
		return []float64{1, 100}
	}
	return []float64{1}
}

// isInRange reports whether the statements are of the size that the samples give. What is ten times off is in another unit.
func (t *tie) isInRange() bool {
	return !slices.ContainsFunc(t.comparisons, func(c comparison) bool {
		stated, computed := math.Abs(t.stated(c).Value), math.Abs(c.computed*t.factor)
		return c.outcome == disagrees && !c.mayBeSetting && (stated >= 10*computed || computed >= 10*stated)
	})
}

func (t *tie) stated(c comparison) data.Node { return t.summary.source.Nodes[c.node] }

// isTraceable reports whether what agrees does not do so by chance.
func (t *tie) isTraceable() bool {
	odds := sure
	if t.isNamed {
		odds = likely
	}
	isBorneOut := t.objections == 0 || t.isPlaced && t.witnesses >= t.objections
	return isBorneOut && t.rarity >= odds*float64(t.tries) || t.hasWitnessOfAll()
}

// hasInnerWitness reports whether more than the extremes agree. Those prove little, since other samples often have the same.
func (t *tie) hasInnerWitness() bool {
	return slices.ContainsFunc(t.comparisons, func(c comparison) bool {
		return c.outcome == agrees && c.statistic.Kind != stats.Minimum && c.statistic.Kind != stats.Maximum
	})
}

// hasWitnessOfAll reports whether a statistic that depends on every sample agrees, in enough digits to prove them.
func (t *tie) hasWitnessOfAll() bool {
	ofAll := []stats.Kind{stats.Sum, stats.Mean, stats.Deviation, stats.StandardError}
	return slices.ContainsFunc(t.comparisons, func(c comparison) bool {
		return c.outcome == agrees && slices.Contains(ofAll, c.statistic.Kind) && c.rarity >= sure*float64(t.tries)
	})
}

// isCertain reports whether these are the summary's samples, all of them and no others.
func (t *tie) isCertain() bool {
	if t.objections == 0 {
		return t.isOnlyReading
	}
	if t.isVouchedFor || t.hasWitnessOfAll() {
		return true
	}
	if t.mayBeIncomplete() {
		return false
	}
	isCounted, target := len(t.summary.counts()) > 0, t.column.table.source
	return t.isPlaced && t.hasInnerWitness() && t.witnesses > t.objections && t.rarity >= sure*float64(t.tries) ||
		t.isOnlyReading && isCounted && t.claims == 1 && !t.summary.source.mayLeaveOut() && !target.mayLeaveOut()
}

// mayBeIncomplete reports whether the samples' file was read only in part, or the summary counts another number of them.
func (t *tie) mayBeIncomplete() bool {
	counts, target := t.summary.counts(), t.column.table.source
	return target.IsCut || target.IsBroken || len(counts) > 0 && !slices.Contains(counts, float64(t.Len()))
}

// isImpossible is true of a mean or a percentile that lies outside a minimum and a maximum that both agree.
// Other samples may have the same extremes, but none of them gives such a value.
func (t *tie) isImpossible(c comparison) bool {
	isConfirmed := func(kind stats.Kind) bool {
		return slices.ContainsFunc(t.comparisons, func(c comparison) bool {
			return c.statistic.Kind == kind && c.outcome == agrees && !c.mayBeSetting
		})
	}
	if kind := c.statistic.Kind; kind != stats.Mean && kind != stats.Percentile || !isConfirmed(stats.Minimum) || !isConfirmed(stats.Maximum) {
		return false
	}
	stated := t.stated(c)
	value, margin := stated.Value/t.factor, lastDigit(stated)/t.factor+t.rounding
	isOutside := value < t.smallest-margin || value > t.largest+margin
	return isOutside && t.isPlaced && t.rarity >= sure*float64(t.tries) && t.isInRange() && !t.mayBeIncomplete()
}
