package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/report"
)

// widest is the most figures of a row or a sentence that are combined, since the ways to do so grow with its cube.
const widest = 16

// traceArithmetic computes the figures that are still open from the others of their row or sentence.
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

// A grid is one row of a table with each figure under the number of its column, or the other way round.
type grid [widest]*figure

// byRows gives the rows of tables that have the same header.
func byRows(tables []*block) (grids []grid) {
	const mostInCell = 8
	placeOf := func(c *stated.Column) int { return c.Cell*mostInCell + min(c.Place, mostInCell-1) }
	var places []int
	for _, b := range tables {
		for _, column := range b.Columns {
			places = append(places, placeOf(column))
		}
	}
	slices.Sort(places)
	places = slices.Compact(places)
	places = places[:min(len(places), widest)]
	for _, b := range tables {
		for _, row := range b.rows {
			grids = append(grids, grid{})
			for _, f := range row {
				if at, isKept := slices.BinarySearch(places, placeOf(f.Column)); isKept {
					grids[len(grids)-1][at] = f
				}
			}
		}
	}
	return grids
}

func (b *block) byColumns() (grids []grid) {
	for _, column := range b.columns {
		if len(b.rows) <= widest {
			grids = append(grids, grid{})
			for _, f := range column {
				grids[len(grids)-1][f.row] = f
			}
		}
	}
	return grids
}

// followArithmetic looks, for each place from the last to the first, for a formula of two other places that holds in most rows.
func (t *tracer) followArithmetic(rows []grid) {
	var places []int
	for place := range widest {
		if slices.ContainsFunc(rows, func(row grid) bool { return row[place] != nil }) {
			places = append(places, place)
		}
	}
	// What is computed from others cannot be what they are computed from.
	isOperand, isUsed := map[[2]int]bool{}, map[int]bool{}
	for _, target := range slices.Backward(places) {
		if t.ctx.Err() != nil || !slices.ContainsFunc(rows, func(row grid) bool { return row[target] != nil && row[target].isOpen() }) {
			continue
		}
		operands := slices.DeleteFunc(slices.Clone(places), func(place int) bool { return place == target || isOperand[[2]int{target, place}] })
		best := bestRule(rows, target, operands)
		if best.bits -= index.Among(len(operations) * len(places) * len(places) / 2); best.bits >= sure {
			best.apply(rows, isUsed[target])
			isUsed[best.a], isUsed[best.b] = true, true
			isOperand[[2]int{best.a, target}], isOperand[[2]int{best.b, target}] = true, true
		}
	}
}

func bestRule(rows []grid, target int, operands []int) (best rule) {
	for _, a := range operands {
		for _, b := range operands {
			for i := 0; i < len(operations) && a != b; i++ {
				if r := (rule{operation: operations[i], a: a, b: b, target: target}).tried(rows); r.bits > best.bits {
					best = r
				}
			}
		}
	}
	return best
}

// A rule says that one place of each row is computed from two others.
type rule struct {
	*operation
	a, b, target int
	bits         index.Bits
	holds, fails int
}

func (r rule) in(row *grid) (result, bool) {
	if row[r.a] == nil || row[r.b] == nil || row[r.target] == nil {
		return result{}, false
	}
	return r.on(row[r.a], row[r.b], row[r.target])
}

// tried weighs the rule by the first rows. It gives it up as soon as it has failed too often.
func (r rule) tried(rows []grid) rule {
	const mostTried = 32
	seen := make([]float64, 0, mostTried)
	for i := range min(len(rows), mostTried) {
		row := &rows[i]
		switch outcome, ok := r.in(row); {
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

// apply accuses no figure that another rule has borne out as its operand.
func (r rule) apply(rows []grid, isUsed bool) {
	mayAccuse := !isUsed && r.holds >= 2 && r.holds >= 2*r.fails && r.bits >= 2*sure
	for i := range rows {
		row := &rows[i]
		switch outcome, ok := r.in(row); {
		case !ok || !row[r.target].isOpen() || !outcome.isSound():
		case outcome.agrees:
			row[r.target].Outcome = outcome.outcome(report.Traced)
		case mayAccuse && outcome.mayContradict(row[r.target]):
			row[r.target].Outcome = outcome.outcome(report.Differs)
		}
	}
}

func (r result) mayContradict(f *figure) bool {
	isExact := f.IsWhole() && r.a.IsWhole() && r.b.IsWhole() && r.keepsUnit
	return f.IsAsserted() && !r.a.IsLoose && !r.b.IsLoose && (isExact || math.Abs(r.value-f.Value) > 1.5*f.Step)
}
