package summary

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// A candidate is samples that a summary may be of.
type candidate struct {
	*samples
	// isNamed says that the summary's subject is the column's name.
	isNamed bool
	// isPlaced says that nothing in the summary's keys, labels or file name points to other rows than these.
	isPlaced bool
	// labels counts the summary's labels that the table has too.
	labels int
}

// contextWords gives the words of the file's name, and of the keys and labels around the summary.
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

// candidates gives the nearest first.
func (s *summary) candidates() (found []candidate) {
	src := s.source
	tried := make([]*column, 0, 2*mostTried)
	try := func(columns []*column, name, rest string) {
		for _, c := range columns[:min(len(columns), mostTried)] {
			if len(tried) < 2*mostTried && !s.isRowOf(c.table) && !slices.Contains(tried, c) {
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
			// Several files may repeat the same rows, so the one that has most of the labels is first.
			slices.SortStableFunc(found[inFile:], func(a, b candidate) int { return b.labels - a.labels })
		}
	}
	// What lies right beside the summary may be its samples under any name, as times is for mean.
	try(src.scopeAt(s.object).own, s.subject.text, "")
	if parent := src.Nodes[s.object].Parent; parent >= 0 && (s.isBare || src.keys.of(src.Key(s.object)).text == "") {
		try(src.scopeAt(parent).own, s.subject.text, "")
	}
	return found
}

// splits gives the ways to read a subject as a column's name, with a label before or after it. The longest names are first.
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

// isInside reports whether a node of the table's file is, or lies in, another.
func (t *table) isInside(src *source, outer, inner int32) bool {
	return t.source == src && outer <= inner && inner < src.Nodes[outer].End
}

// candidateIn selects the rows of a column by the rest of the subject, and by the keys and labels around the summary.
func (s *summary) candidateIn(c *column, name, rest string) candidate {
	src, t := s.source, c.table
	sel := selection{group: t.allRows(), table: t, used: []*column{c}}
	// A list of times is all that a benchmark has to sum up.
	isNamed := c.text == name || s.isBare && t.source == src && t.node == s.object && (c.isBare || c.text == timeName)
	isNamed = (rest == "" || sel.byName(rest, "")) && isNamed
	isPlaced := t.source == src || s.isNamesake(t.source)
	for node := s.object; node >= 0 && !t.isInside(src, node, t.node); node = src.Nodes[node].Parent {
		isLabelled := false
		for _, label := range src.factsOf(node).labels {
			isSelected, isMissing := sel.byLabel(src, label)
			isLabelled, isPlaced = isLabelled || isSelected, isPlaced && !isMissing
		}
		switch key := src.keys.of(src.Key(node)).text; {
		case src.Nodes[node].Key < 0:
			isPlaced = isPlaced && (isLabelled || node == 0)
		case key == "" || node == s.object && s.isBare && key == c.text || sel.byName(src.Key(node), "") || sel.byName(key, "") || sel.byNumber(src.Key(node)):
		case slices.ContainsFunc(sel.used, func(c *column) bool { return c.text == key }): // as models is around each model
		default:
			isPlaced = isPlaced && t.source != src && isSubset(strings.Fields(key), t.source.stemWords())
		}
	}
	if sel.isEmpty {
		return candidate{}
	}
	return candidate{sel.samplesOf(c), isNamed, isPlaced, len(sel.used) - 1}
}

// isNamesake reports whether another file's name is that of the summary's, but for fillers and the summary's own labels.
func (s *summary) isNamesake(other *source) bool {
	return isSubset(s.source.stemWords(), other.stemWords()) && isSubset(other.stemWords(), s.contextWords())
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
}
