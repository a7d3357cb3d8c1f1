package stated

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax/words"
)

var (
	// referenceWords are followed by a number that is a reference, not a quantity.
	referenceWords = words.SetOf(`section sections sec chapter appendix table tables figure figures fig eq equation page pages line lines step steps
		phase stage item issue issues pr version rule no seed seeds port rfc commit note`)
	months = words.SetOf(`january february march april may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec`)
	// approximateWords make the figure after them approximate, or a bound.
	approximateWords = words.SetOf(`about approximately approx roughly around nearly almost some over under above below least most than within up
		near exceeds exceeding beyond`)
	// targetWords mark a figure as a goal only if it is round, since they also occur in the names of results.
	targetWords = words.SetOf(`target targets aim budget limit cap quota`)
	// A figure after a word of beforeChange, or before a word of afterChange, is a difference between two values.
	beforeChange = words.SetOf(`by add adds added save saves saved gains gained loses lost`)
	afterChange  = words.SetOf(`faster slower lower higher more less fewer better worse longer shorter larger smaller above below`)
	// hedgingWords show that a sentence is about a goal, the past or someone else's result.
	hedgingWords = words.SetOf(`goal slo sla objective requirement previous prior threshold expected expect should would could might if must previously formerly earlier originally old
		paper published claimed claims estimate estimated projected hypothetical example eg assume assuming suppose`)
)

// isIdentifier reports whether a number is part of a name, a version, a date, a time or a reference.
func isIdentifier(text string, f *Figure) bool {
	before, after := text[:f.start], text[f.end:]
	last, size := utf8.DecodeLastRuneInString(before)
	previous, _ := utf8.DecodeLastRuneInString(before[:len(before)-size])
	switch {
	case unicode.IsLetter(last) || unicode.IsDigit(last) || strings.ContainsRune("_#§@\\^", last):
		return true
	case (last == '-' || last == '‑' || last == '.') && unicode.IsLetter(previous):
		return true
	case last == '/' && unicode.IsLetter(previous) && f.IsWhole() && f.UnitText == "", last == ':' && !unicode.IsSpace(previous) && f.IsWhole():
		return true
	case len(after) > 1 && (after[0] == '.' || after[0] == ':') && isDigit(after[1]):
		return true
	case f.IsWhole() && len(f.Text) <= 2 && hasMonthAndYear(after), endsInRequirement(before):
		return true
	case f.UnitText != "" || f.IsSigned || strings.Contains(f.Text, ","):
		return false
	}
	word := lastWord(before)
	return isDate(f, word, after) || referenceWords[strings.ToLower(word)] || isVersion(f, word) || f.IsWhole() && len(f.Text) > 1 && f.Text[0] == '0'
}

var slashedDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^/\d\d?/20[0-3]\d\b`) })

// hasMonthAndYear is true of what follows the day in 14/03/2026.
func hasMonthAndYear(after string) bool {
	return slashedDate().MatchString(after[:min(len(after), len("/03/2026 "))])
}

// endsInRequirement reports whether a text ends in a package name and a comparison, as before the number in numpy>=1.26.
func endsInRequirement(before string) bool {
	name := strings.TrimRight(before, "<>=~")
	return len(before)-len(name) == 2 && len(name)-len(strings.TrimRightFunc(name, unicode.IsLower)) > 2
}

func isDate(f *Figure, wordBefore, after string) bool {
	isYear := f.IsWhole() && len(f.Text) == 4 && 1990 <= f.Value && f.Value <= 2039
	return isYear || f.IsWhole() && f.Value <= 31 && (months[strings.ToLower(wordBefore)] && wordBefore != "may" || months[strings.ToLower(firstWord(after))] && firstWord(after) != "may")
}

// isVersion is true of the small number after a proper name, as in Python 3.11 or Llama 4.
func isVersion(f *Figure, wordBefore string) bool {
	const largest = 30
	first, _ := utf8.DecodeRuneInString(wordBefore)
	return unicode.IsUpper(first) && !startsSentences[strings.ToLower(wordBefore)] && 1 <= f.Value && f.Value < largest && f.Step >= 0.01
}

var startsSentences = words.SetOf(`the all of only in at with on for and about from over after across these those but`)

// lastWord returns the word that stands before a figure with only a space between.
func lastWord(before string) string {
	trimmed := strings.TrimRight(before, " \u00a0")
	if len(trimmed) == len(before) {
		return ""
	}
	for _, short := range []string{"Fig", "Sec", "Eq", "No"} {
		if strings.HasSuffix(trimmed, short+".") {
			return short
		}
	}
	return trimmed[len(strings.TrimRightFunc(trimmed, unicode.IsLetter)):]
}

func firstWord(after string) string {
	after = strings.TrimLeft(after, " ")
	return after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
}

// isQuoted reports whether a figure stands between quotation marks, and so may be someone else's.
func isQuoted(before string) bool {
	return strings.Count(before, `"`)%2 == 1 || strings.LastIndex(before, "“") > strings.LastIndex(before, "”")
}

func isChange(before, after string) bool {
	return beforeChange[strings.ToLower(lastWord(before))] || afterChange[strings.ToLower(firstWord(after))]
}

func isApproximate(before, after string) bool {
	mark, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(strings.TrimRight(before, " \u00a0$"), "="))
	if strings.ContainsRune("~∼≈<>≤≥", mark) && !strings.HasSuffix(strings.TrimSpace(before), "->") || strings.HasPrefix(after, "+") && !strings.HasPrefix(after, "+/") {
		return true
	}
	word := strings.ToLower(lastWord(before))
	return approximateWords[word] || word == "to" && strings.HasSuffix(strings.ToLower(strings.TrimSpace(before)), "up to")
}
