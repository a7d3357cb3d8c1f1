package stated

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// A scanner finds the numbers in one passage.
type scanner struct {
	passage writeup.Passage
	// written is the passage's text. text is the same with any decimal commas turned into points.
	written, text string
	// span is the index of the span that spanAt last returned, and spanStart is its offset in the text.
	span, spanStart int
}

func newScanner(passage writeup.Passage, hasDecimalCommas bool) *scanner {
	s := &scanner{passage: passage, written: passage.String()}
	if s.text = s.written; hasDecimalCommas {
		s.text = withDecimalPoints(s.written)
	}
	return s
}

// spanAt returns the span that holds an offset. Offsets must not decrease from call to call.
func (s *scanner) spanAt(at int) *writeup.Span {
	for at >= s.spanStart+len(s.passage[s.span].Text) {
		s.span, s.spanStart = s.span+1, s.spanStart+len(s.passage[s.span].Text)
	}
	return &s.passage[s.span]
}

// figures returns each number that is not part of a name, a date, a version or the like.
func (s *scanner) figures() []*Figure {
	var found []*Figure
	for at := 0; at < len(s.text); at++ {
		if !isDigit(s.text[at]) && (s.text[at] != '.' || !isDigit(byteAt(s.text, at+1))) {
			continue
		}
		f, end := s.figureAt(at)
		if at = end - 1; f == nil {
			continue
		}
		if len(found) > 0 {
			f.Connector = connectorOf(s.text[found[len(found)-1].end:f.start])
		}
		found = append(found, f)
	}
	shareUnits(found)
	for _, f := range found {
		f.Text = s.written[f.start : f.start+len(f.Text)]
	}
	return found
}

// figureAt reads the number whose digits start at an offset, and returns the offset at which to continue. The figure is
// nil if the number is not one.
func (s *scanner) figureAt(digits int) (*Figure, int) {
	f := &Figure{start: signBefore(s.text, digits), Step: 1}
	span := s.spanAt(f.start)
	f.Offset = span.Offset + min(f.start-s.spanStart, len(span.Text)-1)
	span = s.spanAt(digits)
	end, spanEnd := numberEnd(s.text, digits), s.spanStart+len(span.Text)
	// The mark of a footnote is no digit of the number before it.
	if end > spanEnd && s.passage[s.span+1].Style&writeup.Script != 0 {
		end = spanEnd
	}
	f.Text, f.IsSigned = s.text[f.start:end], f.start < digits
	if length := doiLength(s.text, digits, end); length > 0 {
		return nil, digits + length
	}
	plain := plainDigits.Replace(f.Text)
	mantissa, exponent, _ := strings.Cut(strings.ToLower(plain), "e")
	power, _ := strconv.Atoi(cmp.Or(exponent, "0")) // numberEnd admits only a number
	if m := powerOfTenIn(s.text[end:min(len(s.text), end+16)]); m != nil && strings.Contains(mantissa, ".") {
		power, _ = strconv.Atoi(plainDigits.Replace(m[1])) // the pattern admits only a number
		end += len(m[0])
	}
	_, decimals, _ := strings.Cut(mantissa, ".")
	value, err := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(power), 64)
	f.Value, f.Step, f.end = value, math.Pow10(power-len(decimals)), end
	isAttached := s.readUnit(f)
	isCode := span.Style&writeup.Literal != 0 && (f.start > s.spanStart || f.end < spanEnd)
	if err != nil || f.Step == 0 || isCode || span.Style&(writeup.Struck|writeup.Script|writeup.Image) != 0 || isAttached || isIdentifier(s.text, f) {
		if f.IsWhole() && byteAt(s.text, end) == '/' && (len(f.Text) == len("2026") || hasMonthAndYear(s.text[end:])) {
			end = len(s.text) - len(strings.TrimLeft(s.text[end:], "/0123456789")) // the rest of a date
		}
		return nil, wordEnd(s.text, end)
	}
	f.IsApproximate, f.IsChange = isApproximate(s.text[:f.start], s.text[f.end:]), isChange(s.text[:f.start], s.text[f.end:])
	return f, f.end
}

var (
	plainDigits = strings.NewReplacer(",", "", "\u202f", "", "\u2009", "", "\u00a0", "", "−", "-", "–", "-")
	powerOfTen  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ ?[×·] ?10\^?([-−]?\d{1,2})\b`) })
)

// powerOfTenIn matches the "× 10^3" that a text starts with.
func powerOfTenIn(text string) []string {
	if !strings.Contains(text, "10") {
		return nil
	}
	return powerOfTen().FindStringSubmatch(text)
}

// A DOI is told from two figures around a slash by the word before it, or else by a suffix that no figure or unit has.
var (
	doiLabel  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bdoi(\.org/|:? ?)$`) })
	doiSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{7}|[A-Za-z][\w.-]*[.-]\w*\d)`) })
)

// doiLength returns the length of the DOI, such as 10.1145/3580305.3599803, that starts with the number at text[start:end], or 0.
func doiLength(text string, start, end int) int {
	const shortestPrefix, longestSuffix, longestLabel = len("10.1000"), 200, len(" doi.org/")
	if !strings.HasPrefix(text[start:], "10.") || end-start < shortestPrefix || byteAt(text, end) != '/' {
		return 0
	}
	suffix := text[end+1 : min(end+1+longestSuffix, len(text))]
	if stop := strings.IndexFunc(suffix, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }); stop >= 0 {
		suffix = suffix[:stop]
	}
	if doiLabel().MatchString(text[max(start-longestLabel, 0):start]) || doiSuffix().MatchString(suffix) {
		return end + 1 + len(suffix) - start
	}
	return 0
}

// signBefore returns where a number starts. A dash after a word or another number is no sign.
func signBefore(text string, digits int) int {
	sign, size := utf8.DecodeLastRuneInString(text[:digits])
	before, _ := utf8.DecodeLastRuneInString(text[:digits-size])
	if (sign == '+' || sign == '-' || sign == '−') && (digits == size || unicode.IsSpace(before) || strings.ContainsRune("([{=:,/~≈$", before)) {
		return digits - size
	}
	return digits
}

func numberEnd(text string, start int) int {
	digitsFrom := func(i int) int {
		for isDigit(byteAt(text, i)) {
			i++
		}
		return i
	}
	const group = 3
	end := digitsFrom(start)
	for canGroup := end-start <= group && end > start && text[start] != '0'; canGroup; {
		mark, size := utf8.DecodeRuneInString(text[end:])
		if canGroup = strings.ContainsRune(",\u202f\u2009\u00a0", mark) && digitsFrom(end+size)-end-size == group; canGroup {
			end += size + group
		}
	}
	if byteAt(text, end) == '.' && isDigit(byteAt(text, end+1)) {
		end = digitsFrom(end + 1)
	}
	if exponent := end + 1; byteAt(text, end)|0x20 == 'e' {
		if byteAt(text, exponent) == '-' || byteAt(text, exponent) == '+' {
			exponent++
		}
		if last := digitsFrom(exponent); last > exponent && last-exponent <= 2 && !isLetter(byteAt(text, last)) {
			end = last
		}
	}
	return end
}

// readUnit reads the unit after a figure. It returns true if other letters are attached to the number, as in 27B or 3rd.
func (s *scanner) readUnit(f *Figure) (isAttached bool) {
	rest := strings.TrimLeft(s.text[f.end:], " \u00a0\u202f\u2009")
	isSpaced := len(rest) < len(s.text)-f.end
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
	for _, symbol := range []string{"%", "×"} {
		if strings.HasPrefix(rest, symbol) {
			word = symbol
		}
	}
	after := rest[len(word):]
	unit, isUnit := terms.UnitOf(word)
	switch {
	case isUnit && unit.Dimension == terms.Ratio && isDigit(byteAt(strings.TrimLeft(after, " "), 0)): // a product, such as 2 × 512
		return !isSpaced
	case isUnit && (word == "%" || word == "×" || !isDigit(byteAt(after, 0)) && byteAt(after, 0) != '_'):
		f.Unit, f.UnitText, f.end = unit, word, len(s.text)-len(after)
	case word == "W" || word == "J" || word == "B" && isSpaced:
		f.UnitText, f.end = word, len(s.text)-len(after)
	default:
		return !isSpaced && (word != "" || byteAt(rest, 0) == '_')
	}
	return false
}

func connectorOf(between string) Connector {
	switch strings.TrimSpace(between) {
	case "/":
		return Slash
	case "of", "out of", "of the":
		return OutOf
	case "±", "+/-", "+-", "(±":
		return PlusMinus
	case "→", "->", "⇒", "to":
		return Arrow
	case "–", "-", "—", "..":
		return Range
	case "(", "=", "[":
		return Bracket
	}
	return Apart
}

// shareUnits gives a unit that is written once, as in "0.5 / 0.6 s", to both figures.
func shareUnits(figures []*Figure) {
	for i := len(figures) - 1; i > 0; i-- {
		first, second := figures[i-1], figures[i]
		if second.Connector == Apart || second.Connector == Bracket {
			continue
		}
		if first.UnitText == "" && second.Unit.Dimension != terms.Multiple {
			first.Unit = second.Unit
		} else if second.Connector == PlusMinus && second.UnitText == "" {
			second.Unit = first.Unit
		}
	}
}

func wordEnd(text string, at int) int {
	for at < len(text) && (isDigit(text[at]) || isLetter(text[at]) || strings.IndexByte("_.:-", text[at]) >= 0 && isDigit(byteAt(text, at+1))) {
		at++
	}
	return at
}

func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
