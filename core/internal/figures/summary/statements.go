package summary

import (
	"iter"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// A summary is the statistics that one object states of one subject.
type summary struct {
	source     *source
	object     int32
	subject    name
	statements []statement
	// isBare says that the keys name only statistics, so the subject comes from the object's own key.
	isBare bool
}

// A statement is a number whose key names a statistic.
type statement struct {
	node      int32
	statistic stats.Statistic
	// mayBeSetting is true of a whole or round number under a key like max_tokens.
	mayBeSetting bool
	// isImplied is true of acc beside acc_stderr, which is taken for a mean.
	isImplied bool
}

// summaries yields the file's summaries in order.
func (src *source) summaries() iter.Seq[*summary] {
	return func(yield func(*summary) bool) {
		keys := make([]*key, len(src.Texts))
		var objects []int32
		for _, n := range src.Nodes {
			if n.Kind != data.Number || n.Key < 0 {
				continue
			}
			if keys[n.Key] == nil {
				keys[n.Key] = src.keys.of(src.Texts[n.Key])
			}
			if len(keys[n.Key].readings) > 0 {
				objects = append(objects, n.Parent)
			}
		}
		slices.Sort(objects)
		for _, object := range slices.Compact(objects) {
			for _, s := range src.summariesIn(object, keys) {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// summariesIn returns the summaries of one object. keys is parallel to the file's Texts.
func (src *source) summariesIn(object int32, keys []*key) (summaries []*summary) {
	bySubject := map[name]*summary{}
	for node := range src.numbersIn(object) {
		n := src.Nodes[node]
		for _, r := range keys[n.Key].readings {
			s := bySubject[r.subject]
			if s == nil {
				s = &summary{source: src, object: object, subject: r.subject, isBare: r.subject.text == ""}
				if s.isBare {
					s.subject = r.subject.inside(src.keys.of(src.Key(object)).name)
				}
				bySubject[r.subject], summaries = s, append(summaries, s)
			}
			isLimit := r.isLeading && (r.statistic.Kind == stats.Minimum || r.statistic.Kind == stats.Maximum)
			if len(s.statements) < maxTried {
				s.statements = append(s.statements, statement{node: node, statistic: r.statistic, mayBeSetting: isLimit && isRound(n)})
			}
		}
	}
	for node := range src.numbersIn(object) {
		if s := bySubject[keys[src.Nodes[node].Key].name]; s != nil && !s.isBare && s.states(stats.Deviation, stats.StandardError) && !s.states(stats.Mean) {
			s.statements = append(s.statements, statement{node: node, statistic: stats.Statistic{Kind: stats.Mean}, isImplied: true})
		}
	}
	return summaries
}

func (src *source) numbersIn(object int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for node := range src.Children(object) {
			if src.Nodes[node].Kind == data.Number && !yield(node) {
				return
			}
		}
	}
}

func (s *summary) states(kinds ...stats.Kind) bool {
	return slices.ContainsFunc(s.statements, func(st statement) bool { return slices.Contains(kinds, st.statistic.Kind) })
}

// facts are what an object says besides its statistics.
type facts struct {
	// labels are the texts and numbers that may select rows.
	labels []int32
	// counts are the numbers that may say how many samples there are.
	counts []float64
	// countsByKey has the counts that are kept in a separate object, as in "n-samples": {"task": {"effective": 200}}.
	countsByKey map[string][]float64
}

func (src *source) factsOf(object int32) facts {
	f, isKnown := src.facts[object]
	if isKnown || src.Nodes[object].Kind != data.Object {
		return f
	}
	for node := range src.Children(object) {
		switch n, k := src.Nodes[node], src.keys.of(src.Key(node)); {
		case n.Kind == data.Number && k.isCount && len(f.counts) < maxTried:
			f.counts = append(f.counts, n.Value)
		case (n.Kind == data.Text || n.Kind == data.Flag || n.Kind == data.Number && k.readings == nil) && len(f.labels) < maxTried:
			f.labels = append(f.labels, node)
		case n.Kind == data.Object && k.isCount && object == 0:
			if f.countsByKey == nil {
				f.countsByKey = map[string][]float64{}
			}
			for entry := range src.Children(node) {
				for _, count := range src.Nodes[entry:src.Nodes[entry].End] {
					if counts := f.countsByKey[src.Key(entry)]; count.Kind == data.Number && len(counts) < maxTried {
						f.countsByKey[src.Key(entry)] = append(counts, count.Value)
					}
				}
			}
		}
	}
	src.facts[object] = f
	return f
}

// counts returns the numbers nearest to the summary that may be its number of samples.
func (s *summary) counts() []float64 {
	src := s.source
	counts := slices.Concat(src.factsOf(s.object).counts, src.factsOf(0).countsByKey[src.Key(s.object)])
	if parent := src.Nodes[s.object].Parent; len(counts) == 0 && parent >= 0 {
		return src.factsOf(parent).counts
	}
	return counts
}
