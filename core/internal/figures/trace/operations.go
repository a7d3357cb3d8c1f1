package trace

import (
	"cmp"
	"fmt"
	"math"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/report"
)

// An operation computes a figure from two others.
type operation struct {
	// format describes the operation in a message, with a %s for each operand.
	format string
	apply  func(a, b float64) float64
	// keepsUnit says that the result has the unit of the operands. Otherwise it is a plain number or a share.
	keepsUnit bool
	// isShare says that the result is usually written in percent.
	isShare bool
}

var (
	ratio      = &operation{format: "%s ÷ %s", apply: func(a, b float64) float64 { return a / b }}
	difference = &operation{format: "%s − %s", apply: func(a, b float64) float64 { return a - b }, keepsUnit: true}
	change     = &operation{format: "the change to %s from %s", apply: func(a, b float64) float64 { return (a - b) / math.Abs(b) }, isShare: true}
	total      = &operation{format: "%s + %s", apply: func(a, b float64) float64 { return a + b }, keepsUnit: true}
	share      = &operation{format: "the share of %s in its sum with %s", apply: func(a, b float64) float64 { return a / (a + b) }, isShare: true}

	operations = []*operation{ratio, difference, change, total, share}
)

// A result is an operation applied to two figures, and compared with a third.
type result struct {
	*operation
	a, b *figure
	// value is in the third figure's unit. A negative change is made positive if that figure has no sign.
	value float64
	// bits is how unlikely the figure is to agree by chance, given the rounding of the operands.
	bits   index.Bits
	agrees bool
}

// inBaseUnit returns a figure in seconds, in bytes or as a plain number, and its largest rounding error. A small count
// is exact.
func (f *figure) inBaseUnit() (value, reach float64) {
	factor := cmp.Or(f.Unit.Factor, 1)
	if f.IsWhole() && f.Unit.Dimension == terms.None && math.Abs(f.Value) < 1000 {
		return f.Value, 0
	}
	return float64(f.Value * factor), float64(f.Step*factor) / 2
}

// compare applies the operation to a and b, and compares the result with f. It returns false if the units do not fit, or
// the result would prove nothing.
func (o *operation) compare(a, b, f *figure) (r result, ok bool) {
	unit := f.Unit.Dimension
	switch {
	case a.Unit.Dimension != b.Unit.Dimension && (o != ratio || a.Unit.Dimension != terms.None && b.Unit.Dimension != terms.None && b.Unit.Dimension != terms.Time):
		return r, false
	case o.keepsUnit && unit != a.Unit.Dimension && unit != terms.None && (unit != terms.Share || a.Unit.Dimension != terms.None):
		return r, false
	case o.isShare && unit != terms.Share, o == ratio && a.Unit.Dimension == b.Unit.Dimension && (unit == terms.Time || unit == terms.Size):
		return r, false
	case (o == total || o == share) && (a.Value < 0 || b.Value < 0), o == total && a.Offset > b.Offset:
		return r, false
	}
	x, reachX := a.inBaseUnit()
	y, reachY := b.inBaseUnit()
	factor := cmp.Or(f.Unit.Factor, 1)
	if o.keepsUnit && unit == terms.None {
		factor = cmp.Or(a.Unit.Factor, 1)
	}
	r = result{operation: o, a: a, b: b, value: o.apply(x, y) / factor}
	low, high := r.value, r.value
	for _, corner := range [...][2]float64{{x - reachX, y - reachY}, {x - reachX, y + reachY}, {x + reachX, y - reachY}, {x + reachX, y + reachY}} {
		value := o.apply(corner[0], corner[1]) / factor
		low, high = min(low, value), max(high, value)
	}
	if math.IsNaN(high-low) || math.IsInf(high-low, 0) {
		return r, false
	}
	// A fall may be written "12% faster" or "−12%".
	if (o == change || o == difference) && !f.IsSigned && r.value < 0 {
		r.value, low, high = -r.value, -high, -low
	}
	reach := float64(tolerance * f.Step)
	r.agrees = low-reach <= f.Value && f.Value <= high+reach
	if r.agrees {
		r.bits = digitsOf(f.Figure) - index.Log2(1+(high-low)/f.Step)
	}
	// Adding zero or dividing by one only repeats an operand.
	return r, x != 0 && y != 0 && (o != ratio || y != 1)
}

func (r result) outcome(status report.FigureStatus) Outcome {
	written := func(f *figure) string { return f.Text + f.UnitText }
	lacksData := func(f *figure) bool { return f.Status != report.Traced || f.IsConsistent }
	return Outcome{Status: status, How: report.ByArithmetic, Found: stats.Rounded(r.value), Scale: 1,
		Computed: fmt.Sprintf(r.format, written(r.a), written(r.b)), IsConsistent: status == report.Traced && (lacksData(r.a) || lacksData(r.b))}
}

// isSound is false if an operand itself differs from the data.
func (r result) isSound() bool { return r.a.Status != report.Differs && r.b.Status != report.Differs }
