package summary

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// noise is the relative error that a program's own arithmetic may have, even in single precision.
const noise = 1e-6

// samples are the numbers of one group in one column.
type samples struct {
	stats.Samples
	group
	column *column
	cells  []cell
	// rounding is how far a written sample may be from the exact one that the summary was computed from.
	rounding          float64
	smallest, largest float64
	// summaries counts the summaries that are matched to these samples, and searches the differences for which another
	// explanation was sought.
	summaries, searches int
	nonzero             *samples
}

func (s *samples) values() []float64 {
	values := make([]float64, len(s.cells))
	for i, cell := range s.cells {
		values[i] = s.column.table.source.Nodes[cell.node].Value
	}
	return values
}

func (s *samples) measure() {
	values := s.values()
	s.smallest, s.largest, s.Samples = slices.Min(values), slices.Max(values), stats.Of(values)
	// Programs drop trailing zeros, so the longest number shows the precision. That may be a number of decimals or of
	// significant digits.
	step, steps, isBinary := math.Inf(1), 1.0, true
	for _, cell := range s.cells {
		n := s.column.table.source.Nodes[cell.node]
		step, steps, isBinary = min(step, lastDigit(n)), max(steps, math.Abs(n.Value)/lastDigit(n)), isBinary && (n.Value == 0 || n.Value == 1)
	}
	digits := 10.0
	for digits <= steps {
		digits *= 10
	}
	for step*digits <= max(s.largest, -s.smallest) {
		step *= 10
	}
	if !isBinary {
		s.rounding = step / 2
	}
}

// lastDigit returns the place value of a number's last written digit.
func lastDigit(n data.Node) float64 { return math.Pow10(-int(n.Decimals)) }

// isRound is true of a number that a person may have chosen: a whole one, or one of two digits.
func isRound(n data.Node) bool {
	return n.Value == math.Trunc(n.Value) || math.Abs(n.Value) < 100*lastDigit(n)
}

type outcome uint8

const (
	// inconclusive means that the rounding of the samples could explain the difference, but it is too large to confirm.
	inconclusive outcome = iota
	agrees
	disagrees
)

// A comparison is the result of comparing one statement with some samples.
type comparison struct {
	statement
	outcome  outcome
	computed float64
	// rarity says that about one in so many unrelated numbers would agree as well.
	rarity float64
}

// compare recomputes a statement from the samples. factor converts the samples' unit to the statement's.
func (s *samples) compare(st statement, stated data.Node, factor float64) comparison {
	values := s.Values(st.statistic)
	if len(values) == 0 {
		return comparison{statement: st}
	}
	c, distance := comparison{statement: st, computed: values[0]}, math.Inf(1)
	nearest := values[0]
	for _, v := range values {
		if d := math.Abs(float64(v*factor) - stated.Value); d < distance {
			nearest, distance = v, d
		}
	}
	size, rounding := math.Abs(stated.Value), float64(s.rounding*factor)
	switch st.statistic.Kind {
	case stats.Sum:
		rounding = float64(rounding * float64(s.Len()))
	case stats.Deviation:
		rounding = float64(rounding * math.Sqrt2)
	case stats.StandardError:
		rounding /= math.Sqrt(float64(s.Len() - 1))
	}
	exact := float64(lastDigit(stated)/2) + float64(noise*size)
	// Coarse samples, such as whole numbers, are usually exact, so their possible rounding may not be used to confirm a
	// statement.
	const finest = 1e-3
	switch {
	case distance <= exact:
		c.outcome, c.computed, c.rarity = agrees, nearest, size/(2*exact*float64(len(values)))
	case distance <= exact+rounding && rounding <= max(finest*size, lastDigit(stated)):
		c.outcome, c.computed, c.rarity = agrees, nearest, size/(2*(exact+rounding)*float64(len(values)))
	// Truncation errs twice as much as rounding, and a small deviation inherits the floating-point noise of large
	// samples.
	case distance > exact+exact+rounding+float64(noise*factor*max(s.largest, -s.smallest)):
		c.outcome = disagrees
	}
	return c
}
