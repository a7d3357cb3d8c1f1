package trace

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/report"
)

// bestAgreeing returns the agreeing value that fits best, or nil if chance could explain the agreement.
func (t *tracer) bestAgreeing(f *figure) (bestAgreeing *candidate) {
	const maxCompared, namesCanNarrow = 8, 2 * maxForTerm
	type ranked struct {
		*candidate
		bits index.Bits
	}
	order := make([]ranked, 0, 4*maxCompared)
	for i := range f.agreeing {
		if c := &f.agreeing[i]; f.digits-c.penalty-max(t.rivals(f, c)-namesCanNarrow, 0) >= enoughEvidence || f.Connector == stated.PlusMinus {
			order = append(order, ranked{c, t.structure(f, c)})
		}
	}
	// Names are the slowest to compare, so only the leading candidates are compared by name.
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(b.bits, a.bits) })
	most := index.Bits(0)
	for i, r := range order {
		isBehind := r.bits+namesCanNarrow < order[0].bits || bestAgreeing != nil && bestAgreeing.naming.keyByOwn == 100 && bestAgreeing.naming.row == 100 && r.bits < order[0].bits
		if i == 3*maxCompared || bestAgreeing != nil && (i >= maxCompared || isBehind) {
			break
		}
		if fitness := t.fitness(f, r.candidate); t.certainty(f, r.candidate) >= enoughEvidence && (bestAgreeing == nil || fitness > most) {
			bestAgreeing, most = r.candidate, fitness
		}
	}
	return bestAgreeing
}

// guessSources finds the figures that digits, lines and location alone can trace. They show which files the write-up
// uses.
func (t *tracer) guessSources(b *block) {
	for _, f := range b.figures {
		most := enoughEvidence - 1
		for i := range f.agreeing {
			c := &f.agreeing[i]
			if certainty := f.digits - c.penalty - t.rivals(f, c); certainty > most {
				f.firstGuess, most = c, certainty
			}
		}
	}
	t.guessed = append(t.guessed, b.figures...)
}

// traceValues traces each figure to the agreeing value that fits best. Its first call records the first guesses of all
// blocks, which are held back until then so that the order of the blocks does not affect them.
func (t *tracer) traceValues(b *block) {
	for _, f := range t.guessed {
		if f.firstGuess != nil {
			f.origin.recordUse(f.firstGuess.File)
		}
	}
	t.guessed = nil
	for _, f := range b.figures {
		if c := t.bestAgreeing(f); c != nil {
			b.settle(f, c, report.Traced)
		}
	}
}

// settle sets a figure's outcome to a single value.
func (b *block) settle(f *figure, c *candidate, status report.FigureStatus) {
	b.unsettle(f)
	f.Outcome, f.settled = Outcome{Status: status, How: report.ByValue, At: c.Ref, Found: c.value, Scale: c.scale}, c
	if status == report.Traced && len(b.claimed[c.Ref]) < 4 {
		b.claimed[c.Ref], b.traced[c.Ref] = append(b.claimed[c.Ref], f), true
	}
}

// unsettle makes a figure untraced again.
func (b *block) unsettle(f *figure) {
	if f.Status == report.Traced {
		b.claimed[f.At] = slices.DeleteFunc(b.claimed[f.At], func(other *figure) bool { return other == f })
	}
	f.Outcome, f.settled, f.computation = Outcome{Status: report.Untraced}, nil, nil
}

// isClaimedByAnother reports whether another figure of the block is traced to a value.
func (b *block) isClaimedByAnother(f *figure, at index.Ref) bool {
	return slices.ContainsFunc(b.claimed[at], func(other *figure) bool { return other != f })
}
