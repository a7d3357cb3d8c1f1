package writeup

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/util"
)

// A notation is a set of the marks that running text may hold.
type notation uint8

const (
	// entities are those of HTML, such as &plusmn;.
	entities notation = 1 << iota
	// escapes are backslashes before punctuation.
	escapes
)

// prose adds running text, in which a run of spaces counts as one and a bare address is a link.
func (b *builder) prose(from, to int, marks notation) {
	source := b.source[:to]
	if from < to && isSpace(source[from]) {
		b.space(from)
		from, _ = trim(source, from, to)
	}
	for at := from; at < to; at++ {
		switch c := source[at]; c {
		case ' ', '\t', '\r', '\n':
			if c == ' ' && at > from && (at+1 == to || !isSpace(source[at+1])) {
				continue
			}
			b.text(from, at)
			b.space(at)
			from = at + 1
		case '\\':
			if marks&escapes != 0 && at+1 < to && util.IsPunct(source[at+1]) {
				b.text(from, at)
				at++
				from = at
			}
		case '&':
			if text, size := entity(source[at:]); marks&entities != 0 && size > 0 {
				b.text(from, at)
				b.symbol(text, at)
				from = at + size
				at = from - 1
			}
		case 'h', 'w':
			if at > from && isAlphanumeric(source[at-1]) {
				continue
			}
			if size := urlLength(source[at:]); size > 0 {
				b.text(from, at)
				b.url(at, at+size)
				from = at + size
				at = from - 1
			}
		}
	}
	b.text(from, to)
}

// entity decodes the one at the start of a text. One that stands for a digit is left as it
// is written, since that digit would have no place in the source.
func entity(text string) (decoded string, size int) {
	const longest = 33
	size = 1 + strings.IndexByte(text[:min(len(text), longest)], ';')
	if size < 3 || strings.ContainsAny(text[1:size], "& ") {
		return "", 0
	}
	decoded = string(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(text[:size]))))
	switch {
	case decoded == text[:size], strings.ContainsFunc(decoded, unicode.IsDigit):
		return "", 0
	case decoded == "\u00a0":
		return " ", size
	}
	return decoded, size
}

// urlLength measures the address at the start of a text, less the punctuation of the sentence around it.
func urlLength(text string) int {
	if !strings.HasPrefix(text, "https://") && !strings.HasPrefix(text, "http://") && !strings.HasPrefix(text, "www.") {
		return 0
	}
	end := strings.IndexAny(text, spaces+`<>"|`)
	if end < 0 {
		end = len(text)
	}
	closers := ".,;:!?*'])"
	if strings.Contains(text[:end], "(") {
		closers = strings.TrimSuffix(closers, ")")
	}
	return len(strings.TrimRight(text[:end], closers))
}
