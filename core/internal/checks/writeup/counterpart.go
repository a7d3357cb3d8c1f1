package writeup

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// fieldOf names what a number is: by its key, and by the one above where that alone says little, as "p95" does.
func fieldOf(n number) string {
	if len(words.Of(n.Key())) == 1 && len(n.Key()) <= len("mean") {
		return n.Parent().Key() + "." + n.Key()
	}
	return n.Key()
}

// columnKeys gives the fields that every other row's figure in the same place agrees with, if most rows have one.
func columnKeys(rows []*row, missing figure) map[string]bool {
	votes, voters, all, precise := map[string]int{}, 0, 0, false
	for _, r := range rows {
		i := slices.IndexFunc(r.figures, func(f figure) bool { return f.slot == missing.slot })
		if i < 0 {
			continue
		}
		if all++; len(r.found[i]) == 0 || !r.figures[i].isDistinctive() {
			continue
		}
		voters, precise = voters+1, math.Abs(r.figures[i].value)/r.figures[i].step >= 1000
		fields := map[string]bool{}
		for _, n := range r.found[i] {
			fields[fieldOf(n)] = true
		}
		for field := range fields {
			votes[field]++
		}
	}
	keys := map[string]bool{}
	for field, n := range votes {
		// One row can agree with a field by chance, and a time is no count of tokens.
		terms := words.Of(field)
		isEchoed := slices.ContainsFunc(terms, func(term string) bool { return term == missing.unit || slices.Contains(missing.label, term) })
		isCount := missing.unit != "" && missing.unit != "k" && len(terms) > 0 && terms[len(terms)-1] == "tokens"
		if n == voters && 2*voters >= all && (voters > 1 || isEchoed || precise) && !isCount {
			keys[field] = true
		}
	}
	return keys
}

// counterpart finds the one number of the data that a figure stands for.
func (r *row) counterpart(f figure, columnKeys map[string]bool) (number, bool) {
	var candidates []number
	for _, n := range r.numbers {
		if columnKeys[fieldOf(n)] || len(columnKeys) == 0 && isLabelled(n, f.label) {
			candidates = append(candidates, n)
		}
	}
	// Of several, it is the one that stands closest to the row's other figures.
	holds := map[tree.Node]map[int]bool{}
	for i, found := range r.found {
		for _, n := range found {
			for _, holder := range []tree.Node{n.Parent(), n.Parent().Parent()} {
				if holds[holder] == nil {
					holds[holder] = map[int]bool{}
				}
				holds[holder][i] = true
			}
		}
	}
	closeness := func(n number) int {
		if n.Parent().Parent().Kind() != tree.Object {
			return 2 * len(holds[n.Parent()])
		}
		return len(holds[n.Parent()]) + len(holds[n.Parent().Parent()])
	}
	slices.SortStableFunc(candidates, func(a, b number) int { return cmp.Compare(closeness(b), closeness(a)) })
	if len(candidates) == 0 || closeness(candidates[0])+r.misplaced < 2 ||
		slices.ContainsFunc(candidates, func(n number) bool { return closeness(n) == closeness(candidates[0]) && n.value != candidates[0].value }) {
		return number{}, false
	}
	return candidates[0], true
}

// synonyms brings the spellings of one word together.
var synonyms = map[string]string{"tokens": "tok", "token": "tok", "tps": "tok", "median": "p50", "average": "mean", "avg": "mean"}

// isLabelled reports whether a number's field says what a column's heading says, and nothing else but a unit.
func isLabelled(n number, label []string) bool {
	canonical := func(terms []string) []string {
		terms = idleWords.RemoveFrom(terms)
		for i, term := range terms {
			terms[i] = cmp.Or(synonyms[term], term)
		}
		slices.Sort(terms)
		return slices.Compact(slices.DeleteFunc(terms, func(term string) bool { return term == "second" || term == "latency" && len(terms) > 1 }))
	}
	return len(label) > 0 && slices.Equal(canonical(words.Of(fieldOf(n))), canonical(label))
}
