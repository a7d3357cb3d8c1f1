package summary

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// These are the odds against chance that an agreement must have. They are multiplied by the number of matches tried.
const (
	// oddsIfNamed is enough if the names match too. A number of two digits reaches it.
	oddsIfNamed = 10
	// oddsIfUnnamed is enough without names. It takes five digits, in one statistic or over several.
	oddsIfUnnamed = 1e4
	// oddsIfPicked is enough for a statistic of every sample, if the extremes or other statistics agree too.
	oddsIfPicked = 1e3
)

// A match is a summary compared with one candidate, in one unit.
type match struct {
	summary *summary
	candidate
	factor      float64
	comparisons []comparison
	// agreeing and disagreeing count the statements. Those that may be settings count as neither.
	agreeing, disagreeing int
	// rarity is the product of the rarities of the statements that agree.
	rarity float64
	// tries counts the matches that were tried, up to this one.
	tries int
	// isOnlyCandidate says that names and context leave no other samples.
	isOnlyCandidate bool
	// isConfirmedByRow says that most other columns of an aggregate row agree with the same rows.
	isConfirmedByRow bool
}

func newMatch(s *summary, c candidate, factor float64, tries int) *match {
	m := &match{summary: s, candidate: c, factor: factor, rarity: 1, tries: tries, comparisons: make([]comparison, 0, len(s.statements))}
	seen := make([]float64, 0, maxTried)
	for _, st := range s.statements {
		stated := s.source.Nodes[st.node]
		compared := c.compare(st, stated, factor)
		m.comparisons = append(m.comparisons, compared)
		switch {
		case st.mayBeSetting:
		case compared.outcome == disagrees:
			m.disagreeing++
		case compared.outcome == agrees:
			// With few samples p95 equals the maximum, and is no further evidence.
			if m.agreeing++; !slices.Contains(seen, stated.Value) {
				m.rarity, seen = m.rarity*max(compared.rarity, 1), append(seen, stated.Value)
			}
		}
	}
	return m
}

// bestMatch returns the match in which the most statements agree or, if there is none, the only one that the names
// allow.
func bestMatch(s *summary, candidates []candidate) *match {
	var best *match
	var inContext []*match
	tries := 0
	try := func(c candidate) (inRange *match) {
		// Samples that are all equal are probably a setting, and most statistics of them are the same.
		if c.samples == nil || c.smallest == c.largest {
			return nil
		}
		for _, factor := range factors(s.subject.unit, c.samples) {
			if m := newMatch(s, c, factor, tries+1); m.agreeing > 0 || m.isInRange() {
				if tries++; inRange == nil || m.agreeing > inRange.agreeing {
					inRange = m
				}
				if m.isTraceable() && (best == nil || m.agreeing > best.agreeing) {
					best = m
				}
			}
		}
		return inRange
	}
	isSettled := func() bool { return best != nil && best.disagreeing == 0 }
	for _, c := range candidates {
		if m := try(c); m != nil && c.isNamed && c.matchesContext {
			inContext = append(inContext, m)
		}
		if isSettled() {
			return best
		}
	}
	for _, c := range candidates {
		if !c.isNamed || !c.matchesContext && c.column.table.source != s.source {
			continue
		}
		for subset := range c.subsets() {
			if try(candidate{samples: subset, matchesContext: c.matchesContext}); isSettled() {
				return best
			}
		}
	}
	if len(inContext) == 1 && (best == nil || best == inContext[0]) {
		best, inContext[0].isOnlyCandidate = inContext[0], true
	}
	return best
}

// factors returns the possible conversions from the samples' unit to a summary's.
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

// isInRange reports whether every statement is within a factor of ten of its computed value. One that is not is probably
// in another unit.
func (m *match) isInRange() bool {
	return !slices.ContainsFunc(m.comparisons, func(c comparison) bool {
		stated, computed := math.Abs(m.stated(c).Value), math.Abs(c.computed*m.factor)
		return c.outcome == disagrees && !c.mayBeSetting && (stated >= 10*computed || computed >= 10*stated)
	})
}

func (m *match) stated(c comparison) data.Node { return m.summary.source.Nodes[c.node] }

// isTraceable reports whether the agreement is too good to be chance.
func (m *match) isTraceable() bool {
	odds := oddsIfUnnamed
	if m.isNamed {
		odds = oddsIfNamed
	}
	mostlyAgrees := m.disagreeing == 0 || m.matchesContext && m.agreeing >= m.disagreeing
	return mostlyAgrees && m.rarity >= odds*float64(m.tries) || m.isPicked()
}

// agreesBeyondExtremes reports whether a statistic other than the minimum and maximum agrees. Those two prove little,
// since other samples often share them.
func (m *match) agreesBeyondExtremes() bool {
	return slices.ContainsFunc(m.comparisons, func(c comparison) bool {
		return c.outcome == agrees && c.statistic.Kind != stats.Minimum && c.statistic.Kind != stats.Maximum
	})
}

// confirmsAllSamples reports whether a statistic that depends on every sample agrees, in enough digits to rule out
// chance.
func (m *match) confirmsAllSamples() bool {
	return m.agreesOnAllSamples(oddsIfUnnamed * float64(m.tries))
}

// isPicked reports whether the statistics together identify the samples, however many were tried. A few samples may
// still have been left out.
func (m *match) isPicked() bool {
	return m.confirmsAllSamples() || m.rarity >= oddsIfUnnamed*oddsIfUnnamed*float64(m.tries) && m.agreesOnAllSamples(oddsIfPicked) && !m.mayBeIncomplete()
}

func (m *match) agreesOnAllSamples(odds float64) bool {
	ofAll := []stats.Kind{stats.Sum, stats.Mean, stats.Deviation, stats.StandardError}
	return slices.ContainsFunc(m.comparisons, func(c comparison) bool {
		return c.outcome == agrees && slices.Contains(ofAll, c.statistic.Kind) && c.rarity >= odds
	})
}

// isCertain reports whether these are the summary's samples, all of them and no others.
func (m *match) isCertain() bool {
	if m.disagreeing == 0 {
		return m.isOnlyCandidate
	}
	if m.isConfirmedByRow || m.isPicked() {
		return true
	}
	if m.mayBeIncomplete() {
		return false
	}
	isCounted, target := len(m.summary.counts()) > 0, m.column.table.source
	return m.matchesContext && m.agreesBeyondExtremes() && m.agreeing > m.disagreeing && m.rarity >= oddsIfUnnamed*float64(m.tries) ||
		m.isOnlyCandidate && isCounted && m.summaries == 1 && !m.summary.source.mayLeaveOut() && !target.mayLeaveOut()
}

// mayBeIncomplete reports whether the samples' file was read only in part, or the summary states another number of
// samples.
func (m *match) mayBeIncomplete() bool {
	counts, target := m.summary.counts(), m.column.table.source
	return target.IsCut || target.IsBroken || len(counts) > 0 && !slices.Contains(counts, float64(m.Len()))
}

// isImpossible is true of a mean or a percentile that lies outside a minimum and a maximum that both agree.
// Other samples may have the same extremes, but none of them gives such a value.
func (m *match) isImpossible(c comparison) bool {
	isConfirmed := func(kind stats.Kind) bool {
		return slices.ContainsFunc(m.comparisons, func(c comparison) bool {
			return c.statistic.Kind == kind && c.outcome == agrees && !c.mayBeSetting
		})
	}
	if kind := c.statistic.Kind; kind != stats.Mean && kind != stats.Percentile || !isConfirmed(stats.Minimum) || !isConfirmed(stats.Maximum) {
		return false
	}
	stated := m.stated(c)
	value, margin := stated.Value/m.factor, lastDigit(stated)/m.factor+m.rounding
	isOutside := value < m.smallest-margin || value > m.largest+margin
	return isOutside && m.matchesContext && m.rarity >= oddsIfUnnamed*float64(m.tries) && m.isInRange() && !m.mayBeIncomplete()
}
