package digest

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

// printed is a parsed text that should hold a checksum, as a website or a tool prints it.
type printed struct {
	words  []word
	values []value
}

// A value is a part of the text that is meant as one digest.
type value struct {
	hex   string
	label Algorithm
	// words is the number of words that it is made of.
	words int
	// fault says why it cannot be read, or is "".
	fault string
}

func (v value) checksum() Checksum {
	return Checksum{cmp.Or(v.label.sized(len(v.hex)), ByLength(len(v.hex))), v.hex}
}

func (v value) isWhole() bool { return v.checksum().Algorithm.Fits(v.hex) }

// isForeign reports whether the label clearly names an algorithm that assay does not compute.
func (v value) isForeign() bool {
	return !v.label.Computed() && !slices.Contains([]Algorithm{"", unknown, anyBLAKE2, anyBLAKE2b, anySHA3}, v.label)
}

// shortestAttempt is the length from which a word counts as a digest, even if it is a malformed one.
const shortestAttempt = 20

func scan(text string) *printed {
	p := &printed{words: wordsOf(text)}
	if table := scanTable(p.words); table != nil {
		return table
	}
	for i := 0; i < len(p.words); {
		i = p.pastTaggedName(i)
		v := p.valueAt(i)
		if v.words == 0 {
			i++
			continue
		}
		p.values = append(p.values, v)
		isFirst := p.words[i].startsLine()
		for range v.words {
			p.words[i].isValue, i = true, i+1
		}
		// What follows on a line of sha256sum is a name, even if it looks like a digest or a label.
		if isFirst && i < len(p.words) && p.words[i].followsAsName() {
			for ; i < len(p.words) && !p.words[i].startsLine(); i++ {
				p.words[i].label = ""
			}
		}
	}
	return p
}

// scanTable reads a row of several labels above as many values. It returns nil for any other text.
func scanTable(words []word) *printed {
	p := &printed{words: slices.Clone(words)}
	var heading []Algorithm
	for i := range words {
		if words[i].label != "" {
			heading, p.words[i].label = append(heading, words[i].label), ""
		}
	}
	for i := 0; i < len(words) && len(heading) > 1; {
		v := p.valueAt(i)
		if words[i].label != "" && len(p.values) > 0 || v.words > 0 && len(p.values) == len(heading) {
			return nil
		}
		if v.words > 0 {
			v.label = heading[len(p.values)]
			p.values = append(p.values, v)
		}
		for at := i; at < i+v.words; at++ {
			p.words[at].isValue = true
		}
		p.words[i].label = words[i].label
		i += max(v.words, 1)
	}
	if len(heading) < 2 || len(p.values) != len(heading) || slices.ContainsFunc(p.values, func(v value) bool { return !v.isWhole() && !v.isForeign() }) {
		return nil
	}
	return p
}

// pastTaggedName skips the name in "SHA256 (name) = DIGEST", which may look like a digest.
func (p *printed) pastTaggedName(i int) int {
	if i == 0 || p.words[i-1].label == "" || strings.TrimSpace(p.words[i].gap) != "(" {
		return i
	}
	for at := i + 1; at < len(p.words) && !p.words[at].startsLine(); at++ {
		if strings.Contains(strings.ReplaceAll(p.words[at].gap, " ", ""), ")=") {
			return at
		}
	}
	return i
}

// valueAt reads the value that starts at word i. If none does, the result has 0 words.
func (p *printed) valueAt(i int) value {
	w := p.words[i]
	switch {
	case w.label != "":
		return value{}
	case w.hex() != "":
		return hexValue(p.words[i:], p.labelFor(i))
	case len(w.text) < shortestAttempt || strings.Contains(w.text, "."):
		return value{}
	case w.hexShare() > 0.9 && !strings.ContainsAny(w.text, "-_/"):
		return value{words: 1, fault: "it has a character that is not a hex digit; copy it again"}
	}
	isAnnounced := i > 0 && p.words[i-1].label != "" && strings.ContainsAny(w.gap, ":=")
	return base64Value(p.words[i:], p.labelFor(i), isAnnounced || len(p.words) == 1)
}

// labelFor returns the algorithm that labels the value at word i. It tries, in order: the first label before it on its
// line, one after it in brackets or behind a pipe, the last one on the lines above, and one directly after it.
func (p *printed) labelFor(i int) Algorithm {
	var onLine, above Algorithm
	isAbove := false
	for at := i - 1; at >= 0 && !p.words[at].isValue; at-- {
		if isAbove = isAbove || p.words[at+1].startsLine(); !isAbove {
			onLine = cmp.Or(p.words[at].label, onLine)
		} else if !p.followsValue(at) {
			above = cmp.Or(above, p.words[at].label)
		}
	}
	for at := i + 1; at < len(p.words) && !p.words[at].startsLine(); at++ {
		if strings.ContainsAny(p.words[at].gap, "([|") {
			onLine = cmp.Or(onLine, p.words[at].label)
		}
	}
	return cmp.Or(onLine, above, p.labelAfter(i))
}

// labelAfter returns the label in "DIGEST BLAKE3", unless that is a file's name or belongs to the next digest.
func (p *printed) labelAfter(i int) Algorithm {
	isOnLine := func(at int) bool { return at < len(p.words) && !p.words[at].startsLine() }
	at := i + 1
	for isOnLine(at) && (p.words[at].text == "-" || p.words[at].hex() != "" && !Is(p.words[at].hex())) {
		at++
	}
	if !isOnLine(at) || p.words[at].followsAsName() || strings.HasSuffix(p.words[at].text, "sum") || isOnLine(at+1) && p.words[at+1].hex() != "" {
		return ""
	}
	return p.words[at].label
}

// followsValue reports whether a value stands earlier on a word's line.
func (p *printed) followsValue(i int) bool {
	for !p.words[i].isValue && !p.words[i].startsLine() {
		i--
	}
	return p.words[i].isValue
}

// hexValue reads hex digits that may stand in groups, or be wrapped over lines.
func hexValue(words []word, label Algorithm) value {
	first := words[0].hex()
	joined := func(n int) value {
		v := value{label: label, words: n}
		for _, w := range words[:n] {
			if v.hex += w.hex(); w.isCut {
				v.fault = "it is cut short where the dots are; copy the whole checksum"
			}
		}
		return v
	}
	count := func(belongs func(word) bool) int {
		n := 1
		for n < len(words) && words[n].hex() != "" && words[n].continues() && belongs(words[n]) {
			n++
		}
		return n
	}
	groups := count(func(w word) bool { return len(w.hex()) == len(first) })
	const shortestLine = 8
	lines := count(func(w word) bool { return len(w.hex()) == len(first) || w.startsLine() && len(first) >= shortestLine })
	if Is(first) {
		// A complete digest continues in the next word only if the label or the line wrapping shows that it does.
		isWrapped := lines > 1 && len(words[1].hex()) <= len(first) && (words[1].startsLine() || len(first) == shortest && words[1].gap != "  ")
		if v := joined(lines); v.isWhole() && (label != "" || isWrapped) {
			return v
		}
		return joined(1)
	}
	withShortLast := min(groups+1, count(func(w word) bool { return len(w.hex()) <= len(first) }))
	for _, n := range []int{lines, groups, withShortLast} {
		if v := joined(n); v.isWhole() {
			return v
		}
	}
	if v := joined(withShortLast); len(v.hex) >= shortestAttempt && strings.Trim(v.hex, "0123456789") != "" {
		return v
	}
	return value{}
}

var toStandardBase64 = strings.NewReplacer("-", "+", "_", "/")

// base64Value reads base64 or base64url, which may be wrapped once. A file name can look like base64, so a short value
// must be padded, or announced by a label.
func base64Value(words []word, label Algorithm, isAnnounced bool) value {
	const sureLength = 43 // a SHA-256
	spellings := []string{words[0].text}
	if len(words) > 1 && words[1].startsLine() && words[1].continues() {
		spellings = append(spellings, words[0].text+words[1].text)
	}
	for last, text := range slices.Backward(spellings) {
		raw, err := base64.RawStdEncoding.Strict().DecodeString(toStandardBase64.Replace(text))
		v := value{hex: hex.EncodeToString(raw), label: label, words: last + 1}
		isMixed := text != strings.ToLower(text) && text != strings.ToUpper(text)
		isPlain := len(text) >= sureLength && (words[0].startsLine() || label != "" || strings.ContainsAny(words[0].gap, ":="))
		if err == nil && isMixed && Is(v.hex) && (last == 0 || v.isWhole()) && (isAnnounced || isPlain || words[last].isPadded) {
			return v
		}
	}
	if isAnnounced && label != "" {
		return value{words: 1, fault: "what follows the label is not a complete " + label.Title() + " in hex or base64, so it may be cut short"}
	}
	return value{}
}
