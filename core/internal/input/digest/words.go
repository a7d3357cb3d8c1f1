package digest

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A word is a piece of a printed checksum or of what surrounds it.
type word struct {
	text string
	// gap is what stands between it and the word before.
	gap string
	// label is the algorithm, where the word names one and nothing else.
	label Algorithm
	// isPadded says that "=" follows, and isCut that an ellipsis does.
	isPadded, isCut bool
	// isValue says that it is a digest, or part of one.
	isValue bool
}

// respellings rewrite each label as one word that is separate from its value.
var respellings = sync.OnceValue(func() []respelling {
	return []respelling{
		{regexp.MustCompile(`\bshasum(?: +-\S+)*? +(?:-[a-z]*a|--algorithm)[ =]*(\d+)`), "sha$1"},
		{regexp.MustCompile(`(?i)\b(sha-?[23]?|blake2b) (1|224|256|384|512)\b`), "$1-$2"},
		{regexp.MustCompile(`(?i)\b(md5|sha-?\d+(?:[-/](?:224|256|384|512))?|blake\d[a-z]?(?:-\d{3})?)-([\w+/-]{22,}(?:[^\w+/.-]|$))`), "$1:$2"},
	}
})

type respelling struct {
	pattern *regexp.Regexp
	with    string
}

// invisible removes the characters that web pages put into a long word to let it wrap.
var invisible = strings.NewReplacer("\u200b", "", "\u00ad", "", "\u2060", "", "\ufeff", "", "\u200e", "", "\u200f", "", "…", "...")

func isGap(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("=:：;,|\"'`“”‘’()[]{}<>*\\#?&", r)
}

func wordsOf(text string) (words []word) {
	text = "\n" + invisible.Replace(text)
	for _, r := range respellings() {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	for {
		rest := strings.TrimLeftFunc(text, isGap)
		if rest == "" {
			return words
		}
		end := strings.IndexFunc(rest+" ", isGap)
		w := word{gap: text[:len(text)-len(rest)], text: strings.TrimRight(rest[:end], "."), isCut: strings.HasSuffix(rest[:end], "..")}
		text = rest[end:]
		w.isPadded, w.label = strings.HasPrefix(text, "="), labelOf(w.text)
		words = append(words, w)
	}
}

// labelOf returns the algorithm of a word such as SHA-256 or b3sum, and "" for a file's name such as b3sum_linux.
func labelOf(text string) Algorithm {
	label, rest := Named(text), withoutSeparators(text)
	if label == "" || strings.Contains(text, ".") {
		return ""
	}
	if strings.HasPrefix(rest, "hmac") {
		return "hmac"
	}
	for _, l := range labels {
		rest = strings.ReplaceAll(rest, l.spelling, "")
	}
	for _, affix := range []string{"checksum", "sums", "sum", "hash", "digest", "file", "content"} {
		rest = strings.ReplaceAll(rest, affix, "")
	}
	if len(strings.TrimRight(rest, "0123456789")) > len("sm") {
		return ""
	}
	return label
}

func (w word) startsLine() bool { return strings.ContainsAny(w.gap, "\r\n") }

// followsAsName reports whether the word is spaced as sha256sum spaces a name.
func (w word) followsAsName() bool { return w.gap == "  " || w.gap == " *" }

// continues reports whether only white space or a colon separates the word from the previous one.
func (w word) continues() bool {
	return strings.TrimSpace(w.gap) == "" || strings.TrimSpace(w.gap) == ":"
}

// isCaption reports whether the word starts a line that tools and download pages print around a checksum.
func (w word) isCaption() bool {
	return slices.Contains([]string{"", "algorithm", "hash", "path", "certutil", "checksum", "digest", "bundle", "file", "filename", "name", "size", "$", "ps"}, withoutSeparators(w.text))
}

// hex returns the word's hex digits in lower case, or "" if it has other characters. Dashes may separate groups of equal
// length.
func (w word) hex() string {
	groups := strings.Split(strings.TrimPrefix(strings.ToLower(w.text), "0x"), "-")
	for _, group := range groups {
		if HexPrefix(group) < len(group) || len(group) != len(groups[0]) {
			return ""
		}
	}
	return strings.Join(groups, "")
}

// hexShare is the part of the word's characters that are hex digits. In base64 it is about a third.
func (w word) hexShare() float64 {
	n := 0
	for i := range len(w.text) {
		if isHex[w.text[i]] {
			n++
		}
	}
	return float64(n) / float64(max(len(w.text), 1))
}
