package summary

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// A candidate is a set of samples that a summary may have been computed from.
type candidate struct {
	*samples
	// isNamed says that the summary's subject is the column's name.
	isNamed bool
	// matchesContext says that nothing in the summary's keys, labels or file name points to other rows than these.
	matchesContext bool
	// labels counts the summary's labels that the table has too.
	labels int
}

// contextWords returns the words of the file's name, and of the keys and labels around the summary.
func (s *summary) contextWords() []string {
	src := s.source
	words := src.stemWords()
	for node := s.object; node > 0; node = src.Nodes[node].Parent {
		words = append(words, strings.Fields(src.keys.of(src.Key(node)).text)...)
	}
	for _, label := range src.factsOf(s.object).labels {
		words = append(words, strings.Fields(src.keys.of(src.Text(label)).text)...)
	}
	return words
}

// candidates returns the samples that the summary may have been computed from, the nearest first.
func (s *summary) candidates() (found []candidate) {
	src := s.source
	tried := make([]*column, 0, 2*maxTried)
	try := func(columns []*column, name, rest string) {
		for _, c := range columns[:min(len(columns), maxTried)] {
			if len(tried) < 2*maxTried && !s.isRowOf(c.table) && !slices.Contains(tried, c) {
				tried = append(tried, c)
				if cand := s.candidateIn(c, name, rest); cand.samples != nil {
					found = append(found, cand)
				}
			}
		}
	}
	names := splits(s.subject.text)
	if s.isBare && s.subject.unit != 0 {
		names = append(names, [2]string{timeName, ""})
	}
	for _, split := range names {
		name, rest := split[0], split[1]
		for node := s.object; node >= 0; node = src.Nodes[node].Parent {
			try(src.scopeAt(node).byName[name], name, rest)
		}
		if name != "" {
			inFile := len(found)
			try(src.folder.columns(name, s), name, rest)
			// Several files may repeat the same rows, so the one that matches the most labels goes first.
			slices.SortStableFunc(found[inFile:], func(a, b candidate) int { return b.labels - a.labels })
		}
	}
	// An array directly beside the summary may hold its samples under any name, as "times" does beside "mean".
	try(src.scopeAt(s.object).own, s.subject.text, "")
	if parent := src.Nodes[s.object].Parent; parent >= 0 && (s.isBare || src.keys.of(src.Key(s.object)).text == "") {
		try(src.scopeAt(parent).own, s.subject.text, "")
	}
	return found
}

// splits returns the ways to split a subject into a column's name and a label before or after it. The longest names come
// first.
func splits(subject string) [][2]string {
	words, all := strings.Fields(subject), [][2]string{{subject, ""}}
	for i := 1; i < len(words); i++ {
		last := len(words) - i
		all = append(all,
			[2]string{strings.Join(words[:last], " "), strings.Join(words[last:], " ")},
			[2]string{strings.Join(words[i:], " "), strings.Join(words[:i], " ")})
	}
	return all
}

func (s *summary) isRowOf(t *table) bool {
	return t.source.Nodes[t.node].Kind == data.Array && t.isInside(s.source, t.node, s.object)
}

// isInside reports whether src is the table's file, and the node inner is outer or lies inside it.
func (t *table) isInside(src *source, outer, inner int32) bool {
	return t.source == src && outer <= inner && inner < src.Nodes[outer].End
}

// candidateIn selects the rows of a column by the rest of the subject, and by the keys and labels around the summary.
func (s *summary) candidateIn(c *column, name, rest string) candidate {
	src, t := s.source, c.table
	sel := selection{group: t.allRows(), table: t, used: []*column{c}}
	// A bare "mean" beside a list of times or of "values" can only refer to that list.
	isNamed := c.text == name || s.isBare && t.source == src && t.node == s.object && (c.isBare || c.text == timeName)
	isNamed = (rest == "" || sel.byName(rest, "")) && isNamed
	matchesContext := t.source == src || s.hasMatchingName(t.source)
	for node := s.object; node >= 0 && !t.isInside(src, node, t.node); node = src.Nodes[node].Parent {
		isLabelled := false
		for _, label := range src.factsOf(node).labels {
			isSelected, isMissing := sel.byLabel(src, label)
			isLabelled, matchesContext = isLabelled || isSelected, matchesContext && !isMissing
		}
		switch key := src.keys.of(src.Key(node)).text; {
		case src.Nodes[node].Key < 0:
			matchesContext = matchesContext && (isLabelled || node == 0)
		case key == "" || node == s.object && s.isBare && key == c.text || sel.byName(src.Key(node), "") || sel.byName(key, "") || sel.byNumber(src.Key(node)):
		case slices.ContainsFunc(sel.used, func(c *column) bool { return c.text == key }): // such as a key "models" above the rows' column "model"
		default:
			matchesContext = matchesContext && t.source != src && isSubset(strings.Fields(key), t.source.stemWords())
		}
	}
	if sel.isEmpty {
		return candidate{}
	}
	return candidate{sel.samplesOf(c), isNamed, matchesContext, len(sel.used) - 1}
}

// hasMatchingName reports whether another file is named like the summary's file, apart from filler words and the
// summary's own labels.
func (s *summary) hasMatchingName(other *source) bool {
	return isSubset(s.source.stemWords(), other.stemWords()) && isSubset(other.stemWords(), s.contextWords())
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
}
