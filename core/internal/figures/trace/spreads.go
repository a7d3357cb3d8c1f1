package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/report"
)

// traceSpreads compares the b of "a ± b" with the deviation that lies beside the value of a. A deviation has too few
// digits to be found by itself.
func (t *tracer) traceSpreads(b *block) {
	var disagreeing []proposal
	for i, f := range b.figures {
		if i == 0 || f.Connector != stated.PlusMinus || !f.isUntraced() {
			continue
		}
		switch c := t.deviationBeside(b.figures[i-1], f); {
		case c == nil:
		case c.agrees:
			b.settle(f, c, report.Traced)
		case b.isTable() && f.mayDifferFrom(c):
			disagreeing = append(disagreeing, proposal{f, c, report.Differs})
		}
	}
	// A ± may also stand for a standard error or an interval. Only the rest of its column shows that it is this deviation.
	isLikeItsColumn := map[[2]int]bool{}
	for _, r := range disagreeing {
		key := [2]int{r.f.column, int(r.c.File)}
		if _, isKnown := isLikeItsColumn[key]; !isKnown {
			isLikeItsColumn[key] = t.isMostlyFromDeviations(b.columns[r.f.column], r.c.File)
		}
		if isLikeItsColumn[key] && !b.isClaimedByAnother(r.f, r.c.Ref) {
			b.settle(r.f, r.c, r.status)
		}
	}
}

// deviationBeside returns the value in the record of a traced mean whose key is the mean's own, with std for mean.
func (t *tracer) deviationBeside(mean, f *figure) *candidate {
	if mean.Status != report.Traced || mean.settled == nil {
		return nil
	}
	parent, hasParent := t.index.Parent(mean.At)
	if !hasParent {
		return nil
	}
	subject, seen := subjectOf(t.index.KeyOf(mean.At)), 0
	for node := range t.index.Files[parent.File].Children(parent.Node) {
		at := index.Ref{File: parent.File, Node: node}
		if seen++; seen > maxMembers {
			break
		}
		if key := t.index.KeyOf(at); at == mean.At || !key.Has("std") || t.index.Node(at).Kind != data.Number || !slices.Equal(subjectOf(key), subject) {
			continue
		}
		if c, fits := t.candidateAt(f, at); fits && c.scale == mean.Scale {
			return &c
		}
	}
	return nil
}

// subjectOf returns the words of a key without those that name the statistic.
func subjectOf(key *index.Key) (words []string) {
	for _, term := range key.Terms {
		if term.Text != "mean" && term.Text != "std" {
			words = append(words, term.Text)
		}
	}
	return words
}

// isMostlyFromDeviations reports whether more than half of a column is traced to deviations, of which one is in the file.
func (t *tracer) isMostlyFromDeviations(column []*figure, file int32) bool {
	traced, isInFile := 0, false
	for _, f := range column {
		if f.Status == report.Traced && f.settled != nil && t.index.KeyOf(f.At).Has("std") {
			traced, isInFile = traced+1, isInFile || f.At.File == file
		}
	}
	return isInFile && 2*traced > len(column)
}
