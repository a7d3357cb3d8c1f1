package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/aggregate"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// A formula is a way to compute a figure from rows of data, such as "the mean of latency, grouped by model". One formula
// can hold for a whole column of figures.
type formula struct {
	// set is nil if each row of the write-up's table names its own data file.
	set *aggregate.Dataset
	// column and groupedBy are paths within a row of the data.
	column    string
	groupedBy [len(aggregate.Group{})]string
	statistic stats.Statistic
}

// A computation is the result of a formula for one figure.
type computation struct {
	formula
	reading
	dataset *aggregate.Dataset
	group   aggregate.Group
	rows    int
	isFlag  bool
	// isFullyNamed says that the figure's labels name both the column and the statistic.
	isFullyNamed bool
}

// traceAggregates compares figures with the counts, shares and statistics of the data columns that their labels name.
func (t *tracer) traceAggregates(b *block) {
	computed := map[*figure][]computation{}
	for _, line := range slices.Concat(b.columns, b.rows) {
		isWanted := slices.ContainsFunc(line, (*figure).isUntraced)
		for _, f := range line {
			// A figure in a sentence has no column to support it, so its own digits must be evidence enough.
			if _, isDone := computed[f]; !isDone && isWanted && !f.isClearlyOneValue() && (b.isTable() || f.isUntraced() && f.digits >= aligned) && t.ctx.Err() == nil {
				computed[f] = t.computationsFor(f)
			}
		}
	}
	for _, f := range b.figures {
		for i := range computed[f] {
			if c := &computed[f][i]; f.isUntraced() && c.agrees && !c.isFlipped && f.digits-c.penalty-index.Among(len(computed[f])) >= enoughEvidence+bit {
				f.settleOnAggregate(c, report.Traced)
			}
		}
	}
	for _, column := range b.columns {
		b.followFormula(column, computed)
	}
	// A small table has too few rows for a column to prove anything, but all its columns may follow one formula.
	for _, joint := range []stated.Connector{stated.Apart, stated.PlusMinus} {
		if b.isTable() {
			b.followFormula(slices.DeleteFunc(slices.Clone(b.figures), func(f *figure) bool { return f.Connector != joint }), computed)
		}
	}
	t.checkNamedStatistics(b, computed)
	b.traceSpreads(computed)
}

// traceSpreads handles the b of "a ± b", where a is the mean of some rows. The b has too few digits to be traced alone,
// so it is compared with the spread of those same rows.
func (b *block) traceSpreads(computed map[*figure][]computation) {
	holds, failing := map[stats.Statistic]int{}, map[*figure][]*computation{}
	for i, f := range b.figures {
		if f.Connector != stated.PlusMinus || i == 0 || b.figures[i-1].computation == nil || f.digits >= longDigits && !f.isUntraced() {
			continue
		}
		mean := b.figures[i-1].computation
		for j := range computed[f] {
			c := &computed[f][j]
			if c.dataset != mean.dataset || c.group != mean.group || c.column != mean.column {
				continue
			}
			if c.scale, c.agrees = mean.scale, c.agrees && c.scale == mean.scale; !c.agrees {
				failing[f] = append(failing[f], c)
			} else if holds[c.statistic]++; f.isUntraced() || f.How == report.ByValue {
				f.settleOnAggregate(c, report.Traced)
			}
		}
	}
	const minHolding = 3
	for f, computations := range failing {
		for _, c := range computations {
			if f.isUntraced() && holds[c.statistic] >= minHolding && f.IsAsserted() && math.Abs(float64(c.value*c.scale)-f.Value) > 2*f.Step {
				f.settleOnAggregate(c, report.Differs)
			}
		}
	}
}

func (f *figure) settleOnAggregate(c *computation, status report.FigureStatus) {
	f.Outcome, f.computation = c.outcome(status), c
}

// followFormula finds the formula that most of a column follows, and compares the whole column with it.
func (b *block) followFormula(column []*figure, computed map[*figure][]computation) {
	type score struct {
		formula        *formula
		bits           index.Bits
		holds, applies int
	}
	scores := map[formula]*score{}
	var best *score
	seen := map[float64]bool{}
	for _, f := range column {
		if seen[f.Value] { // a repeated figure is no further evidence
			continue
		}
		seen[f.Value] = true
		for i := range computed[f] {
			c := &computed[f][i]
			v := scores[c.formula]
			if v == nil {
				v = &score{formula: &c.formula, bits: -index.Among(len(computed[f]))}
				scores[c.formula] = v
			}
			if v.applies++; c.agrees {
				v.holds, v.bits = v.holds+1, v.bits+f.digits-c.penalty
			}
			if best == nil || v.bits > best.bits {
				best = v
			}
		}
	}
	if best == nil || best.bits < enoughEvidence || 2*best.holds < best.applies {
		return
	}
	for _, f := range column {
		for i := range computed[f] {
			switch c := &computed[f][i]; {
			// A single sample often equals the mean by chance, so a formula that holds for the column overrides a trace
			// to a single value.
			case c.formula != *best.formula || !f.isUntraced() && (f.How != report.ByValue || f.isClearlyOneValue() || best.bits < 2*enoughEvidence):
			case c.agrees:
				f.settleOnAggregate(c, report.Traced)
			case best.holds >= 2 && 3*best.holds >= 2*best.applies && best.bits >= 2*enoughEvidence && c.mayContradict(f) && !b.countsOtherRows(f, computed):
				f.settleOnAggregate(c, report.Differs)
			}
		}
	}
}

func (c *computation) mayContradict(f *figure) bool {
	return f.IsAsserted() && !f.IsChange && (f.digits >= votingDigits || c.isFlag || c.statistic.Kind == stats.Count) && !f.isNearly(float64(c.value*c.scale))
}

// countsOtherRows reports whether the figure's row states a sample count that the data does not have. The author then
// used other rows, and the statistic cannot be expected to agree.
func (b *block) countsOtherRows(f *figure, computed map[*figure][]computation) bool {
	for _, mate := range b.rows[f.row] {
		isCount := func(c computation) bool { return c.statistic.Kind == stats.Count }
		if slices.ContainsFunc(computed[mate], isCount) && !slices.ContainsFunc(computed[mate], func(c computation) bool { return isCount(c) && c.agrees }) {
			return true
		}
	}
	return false
}

// checkNamedStatistics marks a figure as differing if its labels name exactly one statistic and that has another value.
// The rows must be certain: other figures of the block are traced to them, or the block names their file.
func (t *tracer) checkNamedStatistics(b *block, computed map[*figure][]computation) {
	proven := map[rowSelection]bool{}
	for f, computations := range computed {
		for _, c := range computations {
			if f.How == report.ByAggregate && f.Status == report.Traced && c.agrees && f.digits >= aligned {
				proven[rowSelection{set: c.dataset, group: c.group}] = true
			}
		}
	}
	for _, f := range b.figures {
		// A short count is traced if other figures are traced to the rows that it counts.
		for i := range computed[f] {
			if c := &computed[f][i]; f.isUntraced() && c.agrees && c.statistic.Kind == stats.Count && proven[rowSelection{set: c.dataset, group: c.group}] {
				f.settleOnAggregate(c, report.Traced)
			}
		}
		isFullyNamed := func(c computation) bool { return c.isFullyNamed }
		only := slices.IndexFunc(computed[f], isFullyNamed)
		if !f.isUntraced() || only < 0 || slices.ContainsFunc(computed[f][only+1:], isFullyNamed) || slices.ContainsFunc(computed[f], func(c computation) bool { return c.agrees }) {
			continue
		}
		c := new(computed[f][only])
		isNamed := rivalsInScopes(f.origin.named, c.File) == index.Among(t.index.Files[c.File].Scope.Values)+bit/2 || len(t.index.Files) == 1
		if (proven[rowSelection{set: c.dataset, group: c.group}] || isNamed) && c.mayContradict(f) && ratioBetween(float64(c.value*c.scale), f.Value) <= 2 && !b.countsOtherRows(f, computed) {
			f.settleOnAggregate(c, report.Differs)
		}
	}
}

func (c *computation) outcome(status report.FigureStatus) Outcome {
	what := "the " + c.statistic.String() + " of " + cmp.Or(c.column, "the values") + " over "
	switch {
	case c.statistic.Kind == stats.Count:
		what = "the count of "
	case c.isFlag && c.statistic.Kind == stats.Sum:
		what = "the count of " + c.column + " among "
	case c.isFlag && c.statistic.Kind == stats.Mean:
		what = "the share of " + c.column + " among "
	}
	if what += phrase.Count(c.rows, "row", "rows"); c.group != (aggregate.Group{}) {
		what += " in which " + c.group.String()
	}
	return Outcome{Status: status, How: report.ByAggregate, At: c.Ref, Found: stats.Rounded(c.value), Scale: c.scale, Field: c.column, Computed: what}
}

// isClearlyOneValue reports whether a figure clearly stands for a single value, so that no aggregate needs to be tried.
func (f *figure) isClearlyOneValue() bool {
	c := f.settled
	return c != nil && f.How == report.ByValue && (f.Status == report.Differs || f.digits >= longDigits || c.across.isAligned() && c.down.isAligned() || (c.across.isAligned() || c.down.isAligned()) && c.naming.keyByOwn >= half)
}
