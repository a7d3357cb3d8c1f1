package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// A naming is how well a figure's labels agree with a value's key, path and record.
type naming struct {
	// bits is the evidence of the matching words. unnamed is the penalty for words of the value's path that the write-up
	// lacks.
	bits, unnamed index.Bits
	// own and row are the shares, in percent, of the heading and of the row's label that match. An empty label has 0.
	own, row int16
	// key is the share of the value's key that those two match, and keyByOwn the share that the heading alone matches.
	key, keyByOwn int16
	// narrowing is how far the matching words reduce the number of rivals. The words of one label tend to occur
	// together, so only its rarest word counts.
	narrowing index.Bits
	// rowHasWords says that the row's label is more than numbers. namesRecord says that the label, or the sentence, has
	// the full name of the value's record.
	rowHasWords, namesRecord bool
	// foreign counts the words of the value's path that match another row or column of the table instead.
	foreign int16
	isKnown bool
}

// A namer compares the labels of one write-up with the data, and caches the results.
type namer struct {
	index      *index.Index
	containers *containers
	labels     map[*terms.Name]*label
}

// A label is a name in the write-up, with the rarity of each term and its cached matches.
type label struct {
	*terms.Name
	rarities []index.Bits
	matches  map[*container]match
}

// A match is the terms that a label and the path to a container have in common.
type match struct {
	ofLabel, ofPath terms.Set
	// wholeNames counts the containers on the path whose key, file name or label matches in full.
	wholeNames index.Bits
}

func newNamer(all *containers) *namer { return &namer{all.index, all, map[*terms.Name]*label{}} }

func (n *namer) labelOf(name *terms.Name) *label {
	l := n.labels[name]
	if l == nil {
		l = &label{Name: name, rarities: make([]index.Bits, len(name.Terms))}
		for i, term := range name.Terms {
			l.rarities[i] = min(n.index.Rarity(term.Text), maxForTerm)
		}
		n.labels[name] = l
	}
	return l
}

func (l *label) matchOf(h *container) match {
	if h == nil || len(l.Terms) == 0 {
		return match{}
	}
	m, isKnown := l.matches[h]
	if isKnown {
		return m
	}
	m = l.matchOf(h.outer)
	isWhole := false
	for i, name := range h.names {
		ofLabel, ofName := terms.Match(l.Name, name)
		if m.ofLabel |= ofLabel; i == 0 {
			m.ofPath, isWhole = m.ofPath|ofName<<h.first, ofName != 0 && ofName == name.All()
		}
	}
	for _, text := range h.labels {
		// A long text, such as a remark, shares a word with almost anything. It counts only if most of it, or of the
		// label, matches.
		const shortLabel = 5
		if ofLabel, ofText := terms.Match(l.Name, text); len(text.Terms) <= shortLabel || 2*ofText.Len() >= len(text.Terms) || ofLabel.Len() > 1 && 2*ofLabel.Len() > len(l.Terms) {
			m.ofLabel, isWhole = m.ofLabel|ofLabel, isWhole || ofText != 0 && ofText == text.All()
		}
	}
	if isWhole {
		m.wholeNames++
	}
	for i := 0; i < len(h.numbers) && l.HasNumbers(); i++ {
		m.ofLabel |= l.WithNumber(h.numbers[i])
	}
	if l.matches == nil {
		l.matches = map[*container]match{}
	}
	l.matches[h] = m
	return m
}

// weigh returns the evidence of the matched terms, that of the rarest one, and their share of the whole label in
// percent.
func (l *label) weigh(matched terms.Set) (bits, rarest index.Bits, share int16) {
	if matched == 0 {
		return 0, 0, 0
	}
	all := index.Bits(0)
	for i, rarity := range l.rarities {
		if all += max(rarity, minForTerm); matched&(1<<i) != 0 {
			bits, rarest = bits+max(rarity, minForTerm), max(rarest, rarity)
		}
	}
	return bits, rarest, int16(100 * bits / all)
}

// compareNames compares a figure's labels with a value's key, path and record.
func (n *namer) compareNames(f *figure, at index.Ref) naming {
	parent, _ := n.index.Parent(at)
	h, key := n.containers.of(index.Ref{File: at.File, Node: max(parent.Node, 0)}), &n.index.KeyOf(at).Name
	var inKey, inPath terms.Set
	compare := func(name *terms.Name) (bits, rarest index.Bits, share int16) {
		label := n.labelOf(name)
		m := label.matchOf(h)
		ofLabel, ofKey := terms.Match(name, key)
		inKey, inPath = inKey|ofKey, inPath|m.ofPath
		bits, rarest, share = label.weigh(m.ofLabel | ofLabel)
		// "FPR" is a rare word, but it rules out no more values than the false_positive_rate that it stands for.
		if ofLabel&^m.ofLabel != 0 {
			_, inContainers, _ := label.weigh(m.ofLabel &^ ofLabel)
			_, ofItsKey, _ := n.labelOf(key).weigh(ofKey)
			rarest = min(rarest, max(inContainers, ofItsKey))
		}
		return bits, rarest, share
	}
	result := naming{isKnown: true}
	result.bits, result.narrowing, result.own = compare(f.Own)
	result.keyByOwn = shareOf(inKey, key)
	bits, rarest, share := compare(f.Row.Label)
	wholeNames := n.labelOf(f.Row.Label).matchOf(h).wholeNames
	result.namesRecord = wholeNames > 0
	if result.key = shareOf(inKey, key); f.Column != nil {
		result.bits, result.narrowing, result.row = result.bits+bits, result.narrowing+rarest, share
		result.rowHasWords = slices.ContainsFunc(f.Row.Label.Terms, func(term terms.Term) bool { return term.Numbers == nil })
		for _, others := range []*terms.Name{&f.block.headings, &f.block.labels} {
			_, ofKey := terms.Match(others, key)
			result.foreign += int16((ofKey &^ inKey).Len() + (n.labelOf(others).matchOf(h).ofPath &^ inPath).Len())
		}
	} else { // some word of a sentence matches almost anything, but a record's full name seldom does
		result.bits += min(bits/3, maxForTerm) + decisive*(min(wholeNames, 2)+min(n.labelOf(f.Own).matchOf(h).wholeNames, 1))
		result.narrowing += minForTerm * min(wholeNames, 1)
	}
	bits, _, _ = compare(f.Row.Block.Around)
	result.bits += min(bits/3, maxForTerm)
	result.unnamed = unnamedWordCost*index.Bits(len(key.Terms)-inKey.Len()) + unnamedWordCost*index.Bits(max(h.end-inPath.Len(), 0))/3
	return result
}

// shareOfKey returns the share of a key's terms, in percent, that any of the labels match.
func shareOfKey(key *index.Key, labels ...*terms.Name) int16 {
	var matched terms.Set
	for _, label := range labels {
		_, ofKey := terms.Match(label, &key.Name)
		matched |= ofKey
	}
	return shareOf(matched, &key.Name)
}

func shareOf(matched terms.Set, name *terms.Name) int16 {
	return int16(100 * matched.Len() / max(len(name.Terms), 1))
}
