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

// A formula is a way to compute a figure that could hold for a whole line of them.
type formula struct {
	// set is nil where each figure's own row names its file.
	set *aggregate.Dataset
	// column and groupedBy are paths within a row.
	column    string
	groupedBy [len(aggregate.Group{})]string
	statistic stats.Statistic
}

// A computation is a formula as it applies to one figure.
type computation struct {
	formula
	reading
	dataset *aggregate.Dataset
	group   aggregate.Group
	rows    int
	isFlag  bool
	// isSpeltOut says that the labels name both the column and the statistic.
	isSpeltOut bool
}

// traceAggregates tries the counts, shares and statistics of the columns that the figures' labels name.
func (t *tracer) traceAggregates(b *block) {
	computed := map[*figure][]computation{}
	for _, line := range slices.Concat(b.columns, b.rows) {
		isWanted := slices.ContainsFunc(line, (*figure).isOpen)
		for _, f := range line {
			// A figure in a sentence has no line to vouch for it, so it needs the digits itself.
			if _, isDone := computed[f]; !isDone && isWanted && !f.isPlainValue() && (b.isTable() || f.isOpen() && f.digits >= aligned) && t.ctx.Err() == nil {
				computed[f] = t.computationsFor(f)
			}
		}
	}
	for _, f := range b.figures {
		for i := range computed[f] {
			if c := &computed[f][i]; f.isOpen() && c.agrees && !c.isFlipped && f.digits-c.doubt-index.Among(len(computed[f])) >= sure+bit {
				f.take(c, report.Traced)
			}
		}
	}
	for _, column := range b.columns {
		b.followFormula(column, computed)
	}
	// A small table has too few rows for a column to prove anything, but all its columns may follow one formula.
	for _, joint := range []stated.Joint{stated.Apart, stated.PlusMinus} {
		if b.isTable() {
			b.followFormula(slices.DeleteFunc(slices.Clone(b.figures), func(f *figure) bool { return f.Joint != joint }), computed)
		}
	}
	t.holdToNames(b, computed)
	b.traceSpreads(computed)
}

// traceSpreads handles the b of "a ± b", which has too few digits to stand alone, where a is the mean of some rows.
func (b *block) traceSpreads(computed map[*figure][]computation) {
	holds, failing := map[stats.Statistic]int{}, map[*figure][]*computation{}
	for i, f := range b.figures {
		if f.Joint != stated.PlusMinus || i == 0 || b.figures[i-1].computation == nil || f.digits >= copied && !f.isOpen() {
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
			} else if holds[c.statistic]++; f.isOpen() || f.How == report.ByValue {
				f.take(c, report.Traced)
			}
		}
	}
	const fewestHolding = 3
	for f, computations := range failing {
		for _, c := range computations {
			if f.isOpen() && holds[c.statistic] >= fewestHolding && f.IsAsserted() && math.Abs(float64(c.value*c.scale)-f.Value) > 2*f.Step {
				f.take(c, report.Differs)
			}
		}
	}
}

func (f *figure) take(c *computation, status report.FigureStatus) {
	f.Outcome, f.computation = c.outcome(status), c
}

// followFormula finds the formula that most of a column follows, and holds the rest of it to that.
func (b *block) followFormula(column []*figure, computed map[*figure][]computation) {
	type tally struct {
		formula        *formula
		bits           index.Bits
		holds, applies int
	}
	tallies := map[formula]*tally{}
	var best *tally
	seen := map[float64]bool{}
	for _, f := range column {
		if seen[f.Value] { // a figure that is repeated is not found twice by independent chances
			continue
		}
		seen[f.Value] = true
		for i := range computed[f] {
			c := &computed[f][i]
			v := tallies[c.formula]
			if v == nil {
				v = &tally{formula: &c.formula, bits: -index.Among(len(computed[f]))}
				tallies[c.formula] = v
			}
			if v.applies++; c.agrees {
				v.holds, v.bits = v.holds+1, v.bits+f.digits-c.doubt
			}
			if best == nil || v.bits > best.bits {
				best = v
			}
		}
	}
	if best == nil || best.bits < sure || 2*best.holds < best.applies {
		return
	}
	for _, f := range column {
		for i := range computed[f] {
			switch c := &computed[f][i]; {
			// One of many samples is often as large as their mean, so a formula that holds for the column comes before a lone value.
			case c.formula != *best.formula || !f.isOpen() && (f.How != report.ByValue || f.isPlainValue() || best.bits < 2*sure):
			case c.agrees:
				f.take(c, report.Traced)
			case best.holds >= 2 && 3*best.holds >= 2*best.applies && best.bits >= 2*sure && c.mayContradict(f) && !b.countsOtherRows(f, computed):
				f.take(c, report.Differs)
			}
		}
	}
}

func (c *computation) mayContradict(f *figure) bool {
	return f.IsAsserted() && !f.IsChange && (f.digits >= telling || c.isFlag || c.statistic.Kind == stats.Count) && !f.isNearly(float64(c.value*c.scale))
}

// countsOtherRows reports whether the figure's row gives another number of rows than its group has, and so has left some out.
func (b *block) countsOtherRows(f *figure, computed map[*figure][]computation) bool {
	for _, mate := range b.rows[f.row] {
		isCount := func(c computation) bool { return c.statistic.Kind == stats.Count }
		if slices.ContainsFunc(computed[mate], isCount) && !slices.ContainsFunc(computed[mate], func(c computation) bool { return isCount(c) && c.agrees }) {
			return true
		}
	}
	return false
}

// holdToNames lets a figure differ from the one statistic that its labels spell out, where the block has others from the same rows or names the file.
func (t *tracer) holdToNames(b *block, computed map[*figure][]computation) {
	proven := map[source]bool{}
	for f, computations := range computed {
		for _, c := range computations {
			if f.How == report.ByAggregate && f.Status == report.Traced && c.agrees && f.digits >= aligned {
				proven[source{set: c.dataset, group: c.group}] = true
			}
		}
	}
	for _, f := range b.figures {
		// The rows that other figures sum up are as many as this one says.
		for i := range computed[f] {
			if c := &computed[f][i]; f.isOpen() && c.agrees && c.statistic.Kind == stats.Count && proven[source{set: c.dataset, group: c.group}] {
				f.take(c, report.Traced)
			}
		}
		isSpeltOut := func(c computation) bool { return c.isSpeltOut }
		only := slices.IndexFunc(computed[f], isSpeltOut)
		if !f.isOpen() || only < 0 || slices.ContainsFunc(computed[f][only+1:], isSpeltOut) || slices.ContainsFunc(computed[f], func(c computation) bool { return c.agrees }) {
			continue
		}
		c := new(computed[f][only])
		isNamed := crowdIn(f.place.nearby, c.File) == index.Among(t.index.Files[c.File].Scope.Values)+bit/2 || len(t.index.Files) == 1
		if (proven[source{set: c.dataset, group: c.group}] || isNamed) && c.mayContradict(f) && ratioBetween(float64(c.value*c.scale), f.Value) <= 2 && !b.countsOtherRows(f, computed) {
			f.take(c, report.Differs)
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

// isPlainValue reports whether a figure is traced to a value that leaves no doubt: one among those of its neighbours, or one that its labels name.
func (f *figure) isPlainValue() bool {
	c := f.settled
	return c != nil && f.How == report.ByValue && (f.Status == report.Differs || f.digits >= copied || c.across.isAligned() && c.down.isAligned() || (c.across.isAligned() || c.down.isAligned()) && c.naming.keyByOwn >= half)
}
