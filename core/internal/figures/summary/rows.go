package summary

import (
	"context"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// An aggregate is the label of a row that summarises other rows, such as Total or BM_Sort/64_mean.
type aggregate struct {
	node      int32
	statistic stats.Statistic
	// of is the label of those rows. It is empty for all rows.
	of string
}

// aggregateLabel returns the aggregate that the first text of a row names, if it names one.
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

// aggregateRowMatches compares each column of the aggregate rows with the same column of the rows that they summarise.
func (src *source) aggregateRowMatches(ctx context.Context) (matches []*match) {
	for node := range int32(len(src.Nodes)) {
		if !src.isRows(node) {
			continue
		}
		var order []string
		byLabel := map[string][]aggregate{}
		for row := range src.Children(node) {
			if a, ok := src.aggregateLabel(row); ok && len(byLabel[a.of]) < maxTried {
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
			matches = append(matches, src.tableAt(node).matchesOf(byLabel[label])...)
		}
	}
	return matches
}

// matchesOf does that for the aggregates of one group of rows.
func (t *table) matchesOf(aggregates []aggregate) (matches []*match) {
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
			if s := byColumn[c]; len(s.statements) < maxTried {
				s.statements = append(s.statements, statement{node: node, statistic: a.statistic})
			}
		}
	}
	confirmed := 0
	for _, c := range order {
		if s := rows.samplesOf(c); s != nil && s.smallest < s.largest {
			m := newMatch(byColumn[c], candidate{samples: s, isNamed: true, matchesContext: true}, 1, 1)
			if matches = append(matches, m); m.isTraceable() && m.disagreeing == 0 {
				confirmed++
			}
		}
	}
	for _, m := range matches {
		// Some programs write the number of rows in place of a statistic.
		isCount := src.Nodes[m.comparisons[0].node].Value == float64(m.Len())
		m.isConfirmedByRow = confirmed > 1 && 2*confirmed > len(matches) && m.isInRange() && !isCount
	}
	return matches
}
