// Package terms matches the words of a write-up with the names in data.
//
// A term is one word, lower-cased, stemmed and with synonyms merged. A [Name] is the terms of a key, a label or a
// phrase, without filler words and with its unit kept apart. Two terms match if they are equal, or if one is an
// abbreviation or the initials of the other:
//
//	"Macro F1"          matches  macro_f1
//	"Median TTFT (ms)"  matches  ttft_p50_ms
//	"FPR"               matches  false_positive_rate
package terms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// Term is one word in normalised form.
type Term struct {
	Text string
	// Numbers holds what a word such as "16k" or "C8" may stand for. It is nil for any other word.
	Numbers []float64
	// prefix packs its first three letters, and is 0 for a number. Matching terms have the same prefix.
	prefix uint32
}

// Name is the terms of a key, a label or a phrase.
type Name struct {
	Terms []Term
	// Unit is the one that it states, as in "TTFT (ms)" or ttft_ms.
	Unit Unit

	// These filters show quickly that most pairs of names have nothing in common. They hold the prefix of each term, the
	// initials of each two consecutive terms, and the first two letters of each term that could be an acronym.
	prefixes, initials, acronyms sketch
}

// maxTerms lets a set of terms fit in one machine word.
const maxTerms = 64

// stopWords say nothing about which value is meant. One is kept if it is the whole label, since the arms of a trial may
// be "with" and "without".
var stopWords = words.SetOf(`a an the of for and or to in on at by with per is are was were be been it its this that these those as from
	has have had we our than then vs versus`)

// genericWords are dropped even if they are the whole label.
var genericWords = words.SetOf(`value values result results metric metrics json jsonl csv tsv`)

// synonyms maps the spellings of one thing to a single term.
var synonyms = map[string]string{
	"median": "p50", "med": "p50", "avg": "mean", "average": "mean", "sd": "std", "stddev": "std", "stdev": "std", "deviation": "std",
	"minimum": "min", "maximum": "max", "n": "count", "num": "count", "number": "count", "tokens": "tok", "token": "tok",
	"lo": "low", "lower": "low", "hi": "high", "upper": "high", "Δ": "delta", "δ": "delta", "diff": "delta", "difference": "delta",
}

// Of splits a key or a phrase into its terms and its unit.
func Of(text string) Name {
	var name Name
	if statesPercent(text) {
		name.Unit = Percent
	}
	parts := words.Append(make([]string, 0, maxTerms), withPer(withNamesWhole(text)))
	name.Terms = make([]Term, 0, min(len(parts), maxTerms))
	for i, word := range parts {
		// A unit after "per" is not the value's own. A one-letter unit counts only as the last word, as in time_s.
		unit, isUnit := unitsOfNames[word]
		switch {
		case isUnit && i > 0 && parts[i-1] == "per":
			name.add(unit.Symbol)
		case isUnit && (len(word) > 1 || i > 0 && i == len(parts)-1 && !strings.Contains(text, "'")):
			name.Unit = unit
		case !genericWords[word] && (!stopWords[word] || len(parts) == 1):
			name.addWord(word)
		}
	}
	return name
}

// statesPercent reports whether a text has a percent sign that is not that of a number in it, as in "95% interval".
func statesPercent(text string) bool {
	for before, after, found := strings.Cut(text, "%"); found; before, after, found = strings.Cut(after, "%") {
		rest := strings.TrimRight(before, "0123456789.")
		if isOwnNumber := rest != before && (rest == "" || strings.ContainsAny(rest[len(rest)-1:], " ([")); !isOwnNumber {
			return true
		}
	}
	return false
}

// withNamesWhole lower-cases the capitals that do not start a word, so that E2E, MiB, RoBERTa and vLLM each stay one
// word.
func withNamesWhole(text string) string {
	var lowered []byte
	isUpper := func(i int) bool { return 0 <= i && i < len(text) && 'A' <= text[i] && text[i] <= 'Z' }
	isLower := func(i int) bool { return 0 <= i && i < len(text) && 'a' <= text[i] && text[i] <= 'z' }
	for i := 1; i < len(text); i++ {
		if !isUpper(i) || isUpper(i-1) {
			continue
		}
		isAfterDigit := '0' <= text[i-1] && text[i-1] <= '9' && !isUpper(i+1) && !isLower(i+1)
		isAfterSyllable := isLower(i-1) && !isLower(i-2) && (isUpper(i-2) || !isLower(i+1))
		if isAfterDigit || isAfterSyllable {
			if lowered == nil {
				lowered = []byte(text)
			}
			for j := i; isUpper(j); j++ {
				lowered[j] |= 0x20
			}
		}
	}
	if lowered == nil {
		return text
	}
	return string(lowered)
}

// withPer spells out the slash of a rate, such as tok/s.
func withPer(text string) string {
	for _, slash := range []string{"/s", "/op"} {
		if at := strings.Index(text, slash); at >= 0 && (at+len(slash) == len(text) || !isLetter(text[at+len(slash)]) || strings.HasPrefix(text[at:], "/sec")) {
			return text[:at] + " per " + text[at+1:]
		}
	}
	return text
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// addWord splits a trailing number off a word, so that tier3 matches "Tier 3". Short words such as F1 and p95 stay
// whole.
func (n *Name) addWord(word string) {
	const shortestWord = 3
	if digits := strings.IndexFunc(word, isDigit); digits >= shortestWord {
		n.add(word[:digits])
		word = word[digits:]
	}
	n.add(word)
}

func (n *Name) add(word string) {
	term := Term{Text: cmp.Or(synonyms[word], stem(word)), Numbers: numbersIn(word)}
	for i := 0; i < min(len(term.Text), shortestAbbreviation) && term.Numbers == nil; i++ {
		term.prefix = term.prefix<<8 | uint32(term.Text[i])
	}
	n.addTerm(term)
}

func (n *Name) addTerm(term Term) {
	if len(n.Terms) == maxTerms || n.Has(term.Text) {
		return
	}
	if n.prefixes.add(term.prefix); len(n.Terms) > 0 {
		n.initials.add(uint32(n.Terms[len(n.Terms)-1].Text[0])<<8 | uint32(term.Text[0]))
	}
	if len(term.Text) > 1 && len(term.Text) <= longestInitials {
		n.acronyms.add(uint32(term.Text[0])<<8 | uint32(term.Text[1]))
	}
	n.Terms = append(n.Terms, term)
}

// Slice returns some of the name's terms.
func (n *Name) Slice(first, end int) (part Name) {
	for _, term := range n.Terms[first:end] {
		part.addTerm(term)
	}
	return part
}

func stem(word string) string {
	const shortestStem = 3
	for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= shortestStem && !strings.HasSuffix(word, "ss") {
			return root
		}
	}
	return word
}

func numbersIn(word string) []float64 {
	digits, isThousands := strings.CutSuffix(strings.TrimLeft(word, "cn"), "k")
	if digits == "" || digits[0] > '9' {
		return nil
	}
	n, err := strconv.Atoi(digits)
	switch {
	case err != nil:
		return nil
	case isThousands:
		return []float64{float64(n) * 1000, float64(n) * 1024}
	}
	return []float64{float64(n)}
}

// Join returns the terms of several names, and the first unit among them.
func Join(names ...Name) (joined Name) {
	for i := range names {
		joined.Add(&names[i])
	}
	return joined
}

// Add appends the terms of another name, and takes its unit if n has none. It may write to memory that copies of n
// share.
func (n *Name) Add(other *Name) {
	n.Unit, n.Terms = cmp.Or(n.Unit, other.Unit), slices.Grow(n.Terms, min(len(other.Terms), maxTerms-len(n.Terms)))
	for _, term := range other.Terms {
		n.addTerm(term)
	}
}

// Has reports whether the name has a term with exactly this text.
func (n *Name) Has(text string) bool {
	for i := range n.Terms {
		if n.Terms[i].Text == text {
			return true
		}
	}
	return false
}

// Initials returns the first letter of each term.
func (n *Name) Initials() string {
	initials := make([]byte, len(n.Terms))
	for i, t := range n.Terms {
		initials[i] = t.Text[0]
	}
	return string(initials)
}
