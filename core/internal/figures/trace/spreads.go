package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/report"
)

// traceSpreads compares the b of "a ± b" with the deviation that lies beside the value of a. A deviation has too few
// digits to be found by itself.
func (t *tracer) traceSpreads(b *block) {
	for i, f := range b.figures {
		if i == 0 || f.Connector != stated.PlusMinus {
			continue
		}
		c := t.deviationBeside(b.figures[i-1], f)
		if c != nil && f.Status == report.Traced && f.At.File == c.File && f.At != c.Ref && t.index.KeyOf(f.At) == t.index.KeyOf(c.Ref) {
			b.unsettle(f) // it agrees by chance with the deviation of another mean
		}
		switch {
		case c == nil || !f.isUntraced():
		case c.agrees:
			b.settle(f, c, report.Traced)
		case f.mayDifferFrom(c) && !b.isClaimedByAnother(f, c.Ref):
			b.settle(f, c, report.Differs)
		}
	}
	t.acquitSpreads(b)
}

// acquitSpreads withdraws the difference of a ± unless the rest of its column shows that it is the value it was compared
// with. A ± may as well be a standard error, an interval, or a deviation by the other definition.
func (t *tracer) acquitSpreads(b *block) {
	type source struct {
		column int
		// key is that of a single value, and field the column of an aggregate.
		key   *index.Key
		field string
	}
	sourceOf := func(f *figure) source {
		if f.How == report.ByValue {
			return source{column: f.column, key: t.index.KeyOf(f.At)}
		}
		return source{column: f.column, field: f.Field}
	}
	isShown := map[source]bool{}
	for i, f := range b.figures {
		if i == 0 || f.Connector != stated.PlusMinus || f.Status != report.Differs {
			continue
		}
		from := sourceOf(f)
		if _, isKnown := isShown[from]; !isKnown && b.isTable() {
			alike := slices.DeleteFunc(slices.Clone(b.columns[f.column]), func(other *figure) bool { return other.isUntraced() || sourceOf(other) != from })
			isShown[from] = 2*countTelling(alike) >= max(len(b.columns[f.column])-1, 1) && !isOneMultiple(alike)
		}
		if isRelative := f.Unit != b.figures[i-1].Unit; isRelative || !isShown[from] {
			b.unsettle(f)
		}
	}
}

// countTelling counts the traced figures with two digits or more. One digit agrees with any spread of about its size.
func countTelling(figures []*figure) (n int) {
	for _, f := range figures {
		if f.Status == report.Traced && math.Abs(f.Value) > 9.5*f.Step {
			n++
		}
	}
	return n
}

// isOneMultiple reports whether one factor turns the values into the figures throughout a column, as it turns deviations
// into standard errors. Short figures then agree with some of the values only through rounding.
func isOneMultiple(column []*figure) bool {
	least, most := 0.0, math.Inf(1)
	for _, f := range column {
		if value := math.Abs(float64(f.Found * f.Scale)); value > 0 {
			reach := float64(tolerance * f.Step)
			least, most = max(least, (math.Abs(f.Value)-reach)/value), min(most, (math.Abs(f.Value)+reach)/value)
		}
	}
	return least <= most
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
