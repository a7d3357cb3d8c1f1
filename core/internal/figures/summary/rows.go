package summary

import (
	"context"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// An aggregate is the label of a row that sums up others, such as Total or BM_Sort/64_mean.
type aggregate struct {
	node      int32
	statistic stats.Statistic
	// of is the label of those rows. It is empty for all rows.
	of string
}

// aggregateLabel reads the first text of a row.
func (src *source) aggregateLabel(row int32) (aggregate, bool) {
	for node := range src.Children(row) {
		if text := src.Text(node); text != "" {
			at := max(strings.LastIndexByte(text, '_'), strings.LastIndexByte(text, ' '))
			if len(text)-at-1 > len("deviation") {
				break
			}
			statistic := stats.Named(strings.ToLower(text[at+1:]))
			return aggregate{node, statistic, text[:max(at, 0)]}, statistic.Kind > stats.Count && src.Nodes[node].Key >= 0
		}
	}
	return aggregate{}, false
}

// aggregateRowTies ties each column of the aggregate rows to the same column of the rows that they are of.
func (src *source) aggregateRowTies(ctx context.Context) (ties []*tie) {
	for node := range int32(len(src.Nodes)) {
		if !src.isRows(node) {
			continue
		}
		var order []string
		byLabel := map[string][]aggregate{}
		for row := range src.Children(node) {
			if a, ok := src.aggregateLabel(row); ok && len(byLabel[a.of]) < mostTried {
				if byLabel[a.of] == nil {
					order = append(order, a.of)
				}
				byLabel[a.of] = append(byLabel[a.of], a)
			}
		}
		for _, label := range order {
			if ctx.Err() != nil {
				return nil
			}
			ties = append(ties, src.tableAt(node).tiesOf(byLabel[label])...)
		}
	}
	return ties
}

// tiesOf takes the aggregates of one group of rows.
func (t *table) tiesOf(aggregates []aggregate) (ties []*tie) {
	src, first := t.source, aggregates[0]
	rows := selection{group: t.allRows(), table: t}
	if first.of != "" && !rows.byName(first.of, src.Key(first.node)) || rows.isEmpty {
		return nil
	}
	var order []*column
	byColumn := map[*column]*summary{}
	for _, a := range aggregates {
		row := src.Nodes[a.node].Parent
		for node := range src.numbersIn(row) {
			c := t.byPath[src.Key(node)]
			if c == nil {
				continue
			}
			if byColumn[c] == nil {
				byColumn[c], order = &summary{source: src, object: row, subject: c.name}, append(order, c)
			}
			if s := byColumn[c]; len(s.statements) < mostTried {
				s.statements = append(s.statements, statement{node: node, statistic: a.statistic})
			}
		}
	}
	confirmed := 0
	for _, c := range order {
		if s := rows.samplesOf(c); s != nil && s.smallest < s.largest {
			tie := newTie(byColumn[c], candidate{samples: s, isNamed: true, isPlaced: true}, 1, 1)
			if ties = append(ties, tie); tie.isTraceable() && tie.objections == 0 {
				confirmed++
			}
		}
	}
	for _, tie := range ties {
		// In place of a statistic, some programs write how many rows there were.
		isCount := src.Nodes[tie.comparisons[0].node].Value == float64(tie.Len())
		tie.isVouchedFor = confirmed > 1 && 2*confirmed > len(ties) && tie.isInRange() && !isCount
	}
	return ties
}
