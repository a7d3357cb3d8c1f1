package stated

import (
	"math"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// readProse adds a row for each sentence that has figures.
func (b *Block) readProse(passage writeup.Passage) {
	s := newScanner(passage, b.hasDecimalCommas)
	figures := withoutSmallCounts(s.figures())
	b.Paths = append(b.Paths, pathsIn(passage)...)
	if len(figures) == 0 {
		return
	}
	for start := 0; len(figures) > 0; {
		end := sentenceEnd(s.text, start)
		count := 0
		for count < len(figures) && figures[count].start < end {
			count++
		}
		if count > 0 {
			end = max(end, figures[count-1].end)
			b.addSentence(s.written[start:end], start, figures[:count:count])
		}
		start, figures = end, figures[count:]
	}
}

func (b *Block) addSentence(sentence string, offset int, figures []*Figure) {
	label := terms.Of(withoutFigures(sentence, offset, figures))
	row := &Row{Figures: figures, Label: &label, Text: strings.TrimSpace(sentence), Block: b, Paths: pathsIn(writeup.Passage{{Text: sentence}})}
	all := words.Append(make([]string, 0, 64), sentence)
	isHedged, namesTarget := hedgingWords.HasAny(all), targetWords.HasAny(all)
	for i, f := range figures {
		own := wordsNear(sentence, offset, figures, i)
		f.Row, f.Own, f.IsHedged = row, &own, isHedged || namesTarget && isSetting(f) || isQuoted(sentence[:f.start-offset])
		if f.Connector == Range {
			f.IsApproximate, figures[max(i-1, 0)].IsApproximate = true, true
		}
	}
	b.Rows = append(b.Rows, row)
}

// withoutSmallCounts drops figures like the 3 of "3 runs", which occur somewhere in any data. It keeps those in a
// fraction.
func withoutSmallCounts(figures []*Figure) (kept []*Figure) {
	const smallest = 10
	isShare := func(i int) bool {
		return i < len(figures) && (figures[i].Connector == Slash || figures[i].Connector == OutOf)
	}
	for i, f := range figures {
		if !f.IsWhole() || f.Unit.Dimension != terms.None || math.Abs(f.Value) >= smallest || isShare(i) || isShare(i+1) {
			kept = append(kept, f)
		} else if i+1 < len(figures) {
			figures[i+1].Connector = Apart
		}
	}
	return kept
}

// sentenceEnd returns the end of the sentence that starts at an offset. A very long one is cut.
func sentenceEnd(text string, start int) int {
	const longest = 1000
	for i := start + 1; i < len(text); i++ {
		isStop := strings.IndexByte(".!?", text[i-1]) >= 0 && !strings.HasSuffix(text[:i], "vs.") && !strings.HasSuffix(text[:i], ".g.") && !strings.HasSuffix(text[:i], ".e.")
		if text[i] == ' ' && (isStop || i-start > longest) {
			return i
		}
	}
	return len(text)
}

func withoutFigures(text string, offset int, figures []*Figure) string {
	var rest strings.Builder
	at := 0
	for _, f := range figures {
		rest.WriteString(text[at:f.start-offset] + " ")
		at = f.end - offset
	}
	return rest.String() + text[at:]
}

// wordsNear returns the words of a figure's own clause: up to six before it and four after it. Connected figures, as in
// "a ± b", share them.
func wordsNear(text string, offset int, figures []*Figure, i int) terms.Name {
	const wordsBefore, wordsAfter = 6, 4
	isJoined := func(f *Figure) bool { return f.Connector != Apart && f.Connector != Bracket }
	first, last := i, i
	for first > 0 && i-first < wordsAfter && isJoined(figures[first]) {
		first--
	}
	for last+1 < len(figures) && last-i < wordsAfter && isJoined(figures[last+1]) {
		last++
	}
	before, after := text[:figures[first].start-offset], text[figures[last].end-offset:]
	if first > 0 {
		before = before[figures[first-1].end-offset:]
		// The words directly after the previous figure belong to that figure.
		if cut := max(strings.LastIndexAny(before, ",;"), strings.LastIndex(before, " and ")); cut >= 0 {
			before = before[cut:]
		}
	}
	if last+1 < len(figures) {
		after = after[:figures[last+1].start-figures[last].end]
	}
	if cut := strings.IndexAny(after, ",;:()—"); cut >= 0 {
		after = after[:cut]
	}
	after, _, _ = strings.Cut(after, " and ")
	leading, trailing := strings.Fields(before), strings.Fields(after)
	near := terms.Of(strings.Join(leading[max(0, len(leading)-wordsBefore):], " ") + " " + strings.Join(trailing[:min(len(trailing), wordsAfter)], " "))
	near.Unit = terms.Unit{}
	near.Add(new(roleOf(figures, i)))
	return near
}

// roleOf returns "mean" for the a and "std" for the b of "a ± b".
func roleOf(figures []*Figure, i int) terms.Name {
	switch {
	case figures[i].Connector == PlusMinus:
		return terms.Of("std")
	case i+1 < len(figures) && figures[i+1].Connector == PlusMinus:
		return terms.Of("mean")
	}
	return terms.Name{}
}
