package summary

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// hasOtherExplanation reports whether a statement that disagrees with its samples may still be right, because it was
// computed in a slightly different way.
func (m *match) hasOtherExplanation(c comparison) bool {
	stated := m.stated(c)
	fits := func(s *samples, statistic stats.Statistic) bool {
		return s.Len() > 0 && s.compare(statement{statistic: statistic}, stated, m.factor).outcome != disagrees
	}
	switch kind := c.statistic.Kind; {
	// A total may be a count or wall-clock time, and a standard error may be clustered or bootstrapped.
	case c.mayBeSetting, kind == stats.Sum, kind == stats.StandardError,
		kind == stats.Deviation && fits(m.samples, stats.Statistic{Kind: stats.StandardError}),
		c.isImplied && (fits(m.samples, stats.Median) || fits(m.samples, stats.Statistic{Kind: stats.Minimum})),
		kind == stats.Percentile && m.mayBeEstimate(c):
		return true
	}
	// The remaining tests take time in proportion to the samples, so they run a limited number of times. After that, the
	// statement gets the benefit of the doubt.
	if m.searches++; m.searches > maxTried {
		return true
	}
	for subset := range m.subsets() {
		if fits(subset, c.statistic) {
			return true
		}
	}
	// A statistic of every sample that agrees speaks against dropped samples, unless it agrees without them too.
	for values := range shortened(m.values()) {
		rest := &samples{Samples: stats.Of(values), rounding: m.rounding}
		isLost := func(other comparison) bool {
			return (other.outcome == agrees || other.node == c.node) && !other.mayBeSetting && rest.compare(statement{statistic: other.statistic}, m.stated(other), m.factor).outcome != agrees
		}
		if fits(rest, c.statistic) && (!m.confirmsAllSamples() || !slices.ContainsFunc(m.comparisons, isLost)) {
			return true
		}
	}
	return c.statistic.Kind == stats.Mean && slices.ContainsFunc(m.otherMeans(), func(mean float64) bool {
		return fits(&samples{Samples: stats.Of([]float64{mean}), rounding: m.rounding}, c.statistic)
	})
}

// mayBeEstimate reports whether a percentile lies between those of the usual definitions, or within the 1% error of a
// histogram.
func (m *match) mayBeEstimate(c comparison) bool {
	const bucket = 0.01
	values, stated := m.Values(c.statistic), m.stated(c).Value/m.factor
	margin := float64(bucket * math.Abs(stated))
	return slices.Min(values)-margin <= stated && stated <= slices.Max(values)+margin
}

// subsets yields what is left of the samples without failed or excluded rows.
func (s *samples) subsets() iter.Seq[*samples] {
	return func(yield func(*samples) bool) {
		for _, c := range s.column.table.usualSubsets() {
			if c.column == s.column {
				continue
			}
			if g, ok := s.where(c); ok {
				if subset := g.samplesOf(s.column); subset != nil && subset.Len() < s.Len() && !yield(subset) {
					return
				}
			}
		}
		if nonzero := s.withoutZeros(); nonzero != nil {
			yield(nonzero)
		}
	}
}

// withoutZeros leaves out the zeros that failed requests leave behind. It returns nil where there are none.
func (s *samples) withoutZeros() *samples {
	if s.nonzero == nil && s.smallest == 0 && s.largest > 0 && s.rounding > 0 {
		nodes := s.column.table.source.Nodes
		s.nonzero = &samples{column: s.column, group: group{condition: s.condition + " that are not zero"}}
		s.nonzero.cells = slices.DeleteFunc(slices.Clone(s.cells), func(c cell) bool { return nodes[c.node].Value == 0 })
		s.nonzero.measure()
	}
	return s.nonzero
}

// shortened yields the values without the warm-up runs, without the last run, and without the extremes. Each slice is
// valid until the next is yielded.
func shortened(values []float64) iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		n, sorted := len(values), slices.Clone(values)
		slices.Sort(sorted)
		parts := [][]float64{values[:n-1], sorted[:n-1], sorted[1 : n-1], sorted[n/10 : n-n/10]}
		for _, warmUp := range []int{1, 2, 3, 4, 5, 10, n / 10, n / 5} {
			if warmUp <= n/2 {
				parts = append(parts, values[warmUp:])
			}
		}
		buffer := make([]float64, 0, n)
		for _, part := range parts {
			if !yield(append(buffer, part...)) {
				return
			}
		}
	}
}

// otherMeans returns the harmonic mean, and the means weighted by each other column. A ratio of totals is such a
// weighted mean.
func (s *samples) otherMeans() []float64 {
	t := s.column.table
	nodes := t.source.Nodes
	meanBy := func(weight func(cell) float64) float64 {
		sum, total := 0.0, 0.0
		for _, c := range s.cells {
			sum, total = sum+float64(weight(c)*nodes[c.node].Value), total+weight(c)
		}
		return sum / total
	}
	means := []float64{meanBy(func(c cell) float64 { return 1 / nodes[c.node].Value })}
	for _, other := range t.columns[:min(len(t.columns), maxTried)] {
		if other == s.column || !other.hasNumbers {
			continue
		}
		means = append(means, meanBy(func(c cell) float64 { return other.numberAt(c.row) }))
	}
	return slices.DeleteFunc(means, func(mean float64) bool { return math.IsNaN(mean) || math.IsInf(mean, 0) })
}

// numberAt returns 0 for a row without a number.
func (c *column) numberAt(row int32) float64 {
	i, ok := slices.BinarySearchFunc(c.cells, row, func(c cell, row int32) int { return int(c.row - row) })
	if !ok || c.table.source.Nodes[c.cells[i].node].Kind == data.Text {
		return 0
	}
	return c.table.source.Nodes[c.cells[i].node].Value
}

// mayLeaveOut reports whether the file mentions samples that are weighted, trimmed or excluded.
func (src *source) mayLeaveOut() bool {
	if src.leavesOut == nil {
		src.leavesOut = new(slices.ContainsFunc(src.Texts, func(text string) bool {
			return slices.ContainsFunc([]string{"warm", "trim", "outlier", "exclu", "discard", "weight", "truncat"}, func(stem string) bool {
				return strings.Contains(strings.ToLower(text), stem)
			})
		}))
	}
	return *src.leavesOut
}
