package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/report"
)

// traceShares handles the forms that show their own arithmetic: "9 of 15 (60%)", "60% (9/15)" and "12 → 9 ms (−25%)".
func traceShares(row []*figure) {
	for i := 1; i < len(row); i++ {
		a, b := row[i-1], row[i]
		// A sequence such as 1/2/3 is a list, not a fraction.
		if b.Connector == stated.Apart || a.Connector == b.Connector || i+1 < len(row) && row[i+1].Connector == b.Connector {
			continue
		}
		var f *figure
		if i+1 < len(row) && row[i+1].Connector == stated.Bracket {
			f = row[i+1]
		} else if i > 1 && a.Connector == stated.Bracket {
			f = row[i-2]
		}
		if f == nil || f.Unit.Dimension != terms.Share && f.Unit.Dimension != terms.Ratio && (f.Step >= 1 || f.Value > 1) {
			continue
		}
		isCounts := a.IsWhole() && b.IsWhole() && a.Unit.Dimension == terms.None && b.Unit.Dimension == terms.None && a.Value <= b.Value
		switch {
		case (b.Connector == stated.Slash || b.Connector == stated.OutOf) && isCounts && f.Unit.Dimension != terms.Ratio:
			compareWithResults(f, f.Unit.Dimension == terms.Share, [][2]*figure{{a, b}}, ratio)
		case b.Connector == stated.Arrow:
			compareWithResults(f, f.Unit.Dimension == terms.Ratio || f.IsSigned && f.UnitText == "%", [][2]*figure{{b, a}, {a, b}}, change, ratio, difference)
		}
	}
}

// compareWithResults traces a figure to the first operation and pair that give it. If none does and mayDiffer is set,
// the figure differs from the closest result.
func compareWithResults(f *figure, mayDiffer bool, pairs [][2]*figure, operations ...*operation) {
	var closest *result
	for _, o := range operations {
		for _, pair := range pairs {
			r, ok := o.compare(pair[0], pair[1], f)
			switch {
			case !ok || !f.isUntraced() || !r.isSound():
			case r.agrees:
				f.Outcome = r.outcome(report.Traced)
			case closest == nil || math.Abs(r.value-f.Value) < math.Abs(closest.value-f.Value):
				closest = &r
			}
		}
	}
	// "3 of 40 failed (92.5%)" gives the share of the others.
	const whole = 100
	if closest != nil && f.isUntraced() && mayDiffer && closest.mayContradict(f) && !f.agrees(whole-closest.value) {
		f.Outcome = closest.outcome(report.Differs)
	}
}

// traceInSentence tries to compute each untraced figure of a sentence from two of its other figures.
func traceInSentence(row []*figure) {
	if len(row) > maxOperands {
		return
	}
	for _, f := range slices.Backward(row) {
		var found []result
		tried := 0
		for _, a := range row {
			for _, b := range row {
				for _, o := range operations {
					// A figure that was itself computed cannot be an operand, or two figures could confirm each other.
					if !f.isUntraced() || a == b || a == f || b == f || a.How == report.ByArithmetic || b.How == report.ByArithmetic {
						continue
					}
					if r, ok := o.compare(a, b, f); ok && r.isSound() {
						if tried++; r.agrees {
							found = append(found, r)
						}
					}
				}
			}
		}
		if len(found) > 0 && found[0].bits-index.Among(tried) >= enoughEvidence-bit {
			f.Outcome = found[0].outcome(report.Traced)
		}
	}
}
