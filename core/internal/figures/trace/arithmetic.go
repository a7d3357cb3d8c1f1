package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/report"
)

// maxOperands limits how many figures of a row or a sentence are combined, since the work grows with the cube of that
// number.
const maxOperands = 16

// traceArithmetic tries to compute each untraced figure from other figures of the write-up.
func (t *tracer) traceArithmetic() {
	var headers []string
	tables := map[string][]*block{}
	for _, b := range t.blocks {
		for _, row := range b.rows {
			traceShares(row)
		}
		if !b.isTable() {
			for _, row := range b.rows {
				traceInSentence(row)
			}
		} else if tables[b.Header] = append(tables[b.Header], b); len(tables[b.Header]) == 1 {
			headers = append(headers, b.Header)
		}
	}
	for _, header := range headers {
		// A formula that holds in one table should hold in another with the same header.
		t.followArithmetic(byRows(tables[header]))
		for _, b := range tables[header] {
			t.followArithmetic(b.byColumns())
			b.traceRelatives()
			b.traceTotals()
		}
	}
}

// A tableRow is one row of a table, indexed by column, or one column of it, indexed by row. Empty cells are nil.
type tableRow [maxOperands]*figure

// byRows returns the rows of tables that have the same header.
func byRows(tables []*block) (rows []tableRow) {
	const maxInCell = 8
	placeOf := func(c *stated.Column) int { return c.Cell*maxInCell + min(c.Place, maxInCell-1) }
	var places []int
	for _, b := range tables {
		for _, column := range b.Columns {
			places = append(places, placeOf(column))
		}
	}
	slices.Sort(places)
	places = slices.Compact(places)
	places = places[:min(len(places), maxOperands)]
	for _, b := range tables {
		for _, row := range b.rows {
			rows = append(rows, tableRow{})
			for _, f := range row {
				if at, isKept := slices.BinarySearch(places, placeOf(f.Column)); isKept {
					rows[len(rows)-1][at] = f
				}
			}
		}
	}
	return rows
}

func (b *block) byColumns() (columns []tableRow) {
	for _, column := range b.columns {
		if len(b.rows) <= maxOperands {
			columns = append(columns, tableRow{})
			for _, f := range column {
				columns[len(columns)-1][f.row] = f
			}
		}
	}
	return columns
}

// followArithmetic looks for columns that are computed from two other columns in most rows. It starts with the last
// column, because derived values usually stand on the right.
func (t *tracer) followArithmetic(rows []tableRow) {
	var places []int
	for place := range maxOperands {
		if slices.ContainsFunc(rows, func(row tableRow) bool { return row[place] != nil }) {
			places = append(places, place)
		}
	}
	// If c is computed from a and b, then a must not in turn be explained by b and c.
	isOperand, isUsed := map[[2]int]bool{}, map[int]bool{}
	for _, target := range slices.Backward(places) {
		if t.ctx.Err() != nil || !slices.ContainsFunc(rows, func(row tableRow) bool { return row[target] != nil && row[target].isUntraced() }) {
			continue
		}
		operands := slices.DeleteFunc(slices.Clone(places), func(place int) bool { return place == target || isOperand[[2]int{target, place}] })
		best := bestRule(rows, target, operands)
		if best.bits -= index.Among(len(operations) * len(places) * len(places) / 2); best.bits >= enoughEvidence {
			best.apply(rows, isUsed[target])
			isUsed[best.a], isUsed[best.b] = true, true
			isOperand[[2]int{best.a, target}], isOperand[[2]int{best.b, target}] = true, true
		}
	}
}

func bestRule(rows []tableRow, target int, operands []int) (best rule) {
	for _, a := range operands {
		for _, b := range operands {
			for i := 0; i < len(operations) && a != b; i++ {
				if r := (rule{operation: operations[i], a: a, b: b, target: target}).scored(rows); r.bits > best.bits {
					best = r
				}
			}
		}
	}
	return best
}

// A rule says that, in each row, the figure at index target is computed from those at a and b.
type rule struct {
	*operation
	a, b, target int
	bits         index.Bits
	holds, fails int
}

func (r rule) resultIn(row *tableRow) (result, bool) {
	if row[r.a] == nil || row[r.b] == nil || row[r.target] == nil {
		return result{}, false
	}
	return r.compare(row[r.a], row[r.b], row[r.target])
}

// scored returns the rule with its evidence from the first rows, or the zero rule if it fails more often than it holds.
func (r rule) scored(rows []tableRow) rule {
	const maxTried = 32
	seen := make([]float64, 0, maxTried)
	for i := range min(len(rows), maxTried) {
		row := &rows[i]
		switch outcome, ok := r.resultIn(row); {
		case !ok || !outcome.isSound():
		case !outcome.agrees:
			if r.fails++; r.fails > r.holds+1 {
				return rule{}
			}
		case !slices.Contains(seen, row[r.target].Value):
			r.holds, r.bits, seen = r.holds+1, r.bits+max(outcome.bits, 0), append(seen, row[r.target].Value)
		}
	}
	if r.fails > r.holds {
		return rule{}
	}
	return r
}

// apply sets the outcome of the rule's untraced targets. isOperand says that another rule has confirmed them as its
// operands, and then none is marked as differing.
func (r rule) apply(rows []tableRow, isOperand bool) {
	mayDiffer := !isOperand && r.holds >= 2 && r.holds >= 2*r.fails && r.bits >= 2*enoughEvidence
	for i := range rows {
		row := &rows[i]
		switch outcome, ok := r.resultIn(row); {
		case !ok || !row[r.target].isUntraced() || !outcome.isSound():
		case outcome.agrees:
			row[r.target].Outcome = outcome.outcome(report.Traced)
		case mayDiffer && outcome.mayContradict(row[r.target]):
			row[r.target].Outcome = outcome.outcome(report.Differs)
		}
	}
}

func (r result) mayContradict(f *figure) bool {
	isExact := f.IsWhole() && r.a.IsWhole() && r.b.IsWhole() && r.keepsUnit
	return f.IsAsserted() && !r.a.IsApproximate && !r.b.IsApproximate && (isExact || math.Abs(r.value-f.Value) > 1.5*f.Step)
}
