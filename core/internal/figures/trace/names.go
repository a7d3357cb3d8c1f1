package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// A naming is how well a figure's labels agree with a value's key, path and record.
type naming struct {
	// bits is the evidence of the words that agree, and unnamed the cost of those in the value's path that the write-up lacks.
	bits, unnamed index.Bits
	// own and row are the shares, in percent, of the heading and of the row's label that the value bears out. An empty label has none.
	own, row int16
	// key is the share of the value's key that those two have, and keyByOwn the share that the heading alone has.
	key, keyByOwn int16
	// narrowing is how far the words that agree thin out the values. Those of one label go together, so only its rarest counts.
	narrowing index.Bits
	// isByWord says that the row's label has more than numbers, and namesRecord that it, or the sentence, has all that the value's record is called.
	isByWord, namesRecord bool
	// foreign counts the words of its path that belong to another row or column of the table.
	foreign int16
	isKnown bool
}

// A namer compares the labels of one write-up with the data. It keeps what it has found of each record.
type namer struct {
	index   *index.Index
	holders *holders
	labels  map[*terms.Name]*label
}

// A label is a name in the write-up, with the worth of each term and what it has in common with each holder so far.
type label struct {
	*terms.Name
	rarities []index.Bits
	matches  map[*holder]match
}

// A match is the terms that a label and the way to a holder have in common, on either side.
type match struct {
	ofLabel, ofPath terms.Set
	// wholes counts the holders on the way whose key, file name or label is there in full.
	wholes index.Bits
}

func newNamer(all *holders) *namer { return &namer{all.index, all, map[*terms.Name]*label{}} }

func (n *namer) labelOf(name *terms.Name) *label {
	l := n.labels[name]
	if l == nil {
		l = &label{Name: name, rarities: make([]index.Bits, len(name.Terms))}
		for i, term := range name.Terms {
			l.rarities[i] = min(n.index.Rarity(term.Text), mostForTerm)
		}
		n.labels[name] = l
	}
	return l
}

func (l *label) matchOf(h *holder) match {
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
		// A remark shares a word with anything. A label is short, or else is mostly what the write-up says.
		const shortLabel = 5
		if ofLabel, ofText := terms.Match(l.Name, text); len(text.Terms) <= shortLabel || 2*ofText.Len() >= len(text.Terms) || ofLabel.Len() > 1 && 2*ofLabel.Len() > len(l.Terms) {
			m.ofLabel, isWhole = m.ofLabel|ofLabel, isWhole || ofText != 0 && ofText == text.All()
		}
	}
	if isWhole {
		m.wholes++
	}
	for i := 0; i < len(h.numbers) && l.HasNumbers(); i++ {
		m.ofLabel |= l.WithNumber(h.numbers[i])
	}
	if l.matches == nil {
		l.matches = map[*holder]match{}
	}
	l.matches[h] = m
	return m
}

// weigh gives the evidence of some of a label's terms, that of the rarest, and their share of the whole label in percent.
func (l *label) weigh(matched terms.Set) (bits, rarest index.Bits, share int16) {
	if matched == 0 {
		return 0, 0, 0
	}
	all := index.Bits(0)
	for i, rarity := range l.rarities {
		if all += max(rarity, leastForTerm); matched&(1<<i) != 0 {
			bits, rarest = bits+max(rarity, leastForTerm), max(rarest, rarity)
		}
	}
	return bits, rarest, int16(100 * bits / all)
}

// nameOf compares a figure's labels with a value.
func (n *namer) nameOf(f *figure, at index.Ref) naming {
	parent, _ := n.index.Parent(at)
	h, key := n.holders.of(index.Ref{File: at.File, Node: max(parent.Node, 0)}), &n.index.KeyOf(at).Name
	var inKey, inPath terms.Set
	compare := func(name *terms.Name) (bits, rarest index.Bits, share int16) {
		label := n.labelOf(name)
		m := label.matchOf(h)
		ofLabel, ofKey := terms.Match(name, key)
		inKey, inPath = inKey|ofKey, inPath|m.ofPath
		bits, rarest, share = label.weigh(m.ofLabel | ofLabel)
		// "FPR" is a rare word, but it thins the values out no more than the false_positive_rate that it stands for.
		if ofLabel&^m.ofLabel != 0 {
			_, inHolders, _ := label.weigh(m.ofLabel &^ ofLabel)
			_, ofItsKey, _ := n.labelOf(key).weigh(ofKey)
			rarest = min(rarest, max(inHolders, ofItsKey))
		}
		return bits, rarest, share
	}
	result := naming{isKnown: true}
	result.bits, result.narrowing, result.own = compare(f.Own)
	result.keyByOwn = shareOf(inKey, key)
	bits, rarest, share := compare(f.Row.Label)
	wholes := n.labelOf(f.Row.Label).matchOf(h).wholes
	result.namesRecord = wholes > 0
	if result.key = shareOf(inKey, key); f.Column != nil {
		result.bits, result.narrowing, result.row = result.bits+bits, result.narrowing+rarest, share
		result.isByWord = slices.ContainsFunc(f.Row.Label.Terms, func(term terms.Term) bool { return term.Numbers == nil })
		for _, others := range []*terms.Name{&f.block.headings, &f.block.labels} {
			_, ofKey := terms.Match(others, key)
			result.foreign += int16((ofKey &^ inKey).Len() + (n.labelOf(others).matchOf(h).ofPath &^ inPath).Len())
		}
	} else { // of the many words of a sentence some agree with anything, but seldom with all that a record is called
		result.bits += min(bits/3, mostForTerm) + decisive*(min(wholes, 2)+min(n.labelOf(f.Own).matchOf(h).wholes, 1))
		result.narrowing += leastForTerm * min(wholes, 1)
	}
	bits, _, _ = compare(f.Row.Block.Around)
	result.bits += min(bits/3, mostForTerm)
	result.unnamed = unnamedInKey*index.Bits(len(key.Terms)-inKey.Len()) + unnamedInKey*index.Bits(max(h.end-inPath.Len(), 0))/3
	return result
}

// shareOfKey gives the share of a key, in percent, that some labels have between them.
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
