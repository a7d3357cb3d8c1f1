package data

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A line is a line of a program's output.
type line struct {
	text   string
	number int
}

// A field is a value on a line, under its name.
type field struct {
	key, unit string
	// text is the value in plain form, and written is the value as the line has it.
	text, written string
	at            place
	isNumber      bool
}

func (l line) field(key, text string, offset int) field {
	return field{key: key, text: text, written: text, at: place{l.number, utf8.RuneCountInString(l.text[:offset]) + 1}}
}

func (f field) keyWithUnit() string {
	if f.unit == "" {
		return f.key
	}
	return f.key + " (" + f.unit + ")"
}

// skip returns the offset of the next character that is not in chars.
func (l line) skip(offset int, chars string) int {
	return len(l.text) - len(strings.TrimLeft(l.text[offset:], chars))
}

func (l line) skipSpaces(offset int) int {
	return len(l.text) - len(strings.TrimLeftFunc(l.text[offset:], unicode.IsSpace))
}

// wordAt returns the text up to the next space, or to the mark that ends a value.
func (l line) wordAt(offset int) string {
	rest := l.text[offset:]
	if end := strings.IndexAny(rest, " \t,;|)]}"); end >= 0 {
		return rest[:end]
	}
	return rest
}

var exponents = map[string]string{"k": "e3", "M": "e6", "G": "e9", "T": "e12"}

// numberAt reads the number after any spaces, with its unit. Where there is none, the field is the zero value.
func (l line) numberAt(offset int) (f field, end int) {
	start := l.skipSpaces(offset)
	written := l.wordAt(start)
	for end = start + len(written); isThousandsComma(l.text[end:]); end = start + len(written) {
		written = l.text[start : end+1+len(l.wordAt(end+1))]
	}
	length := len(written) - len(strings.TrimLeft(written, digits+",.+-"))
	if plain, _ := numberPrefix(written); plain > length {
		length = plain
	}
	f = l.field("", written[:length], start)
	f.text, f.unit = layout{}.plainNumber(f.written), written[length:]
	if n, _, _ := parseScalar(f.text); n.Kind != Number {
		return field{}, offset
	}
	if next := l.skip(end, " ["); f.unit == "" && isUnit(l.wordAt(next)) {
		f.unit = l.wordAt(next)
		end = l.skip(next+len(f.unit), "]")
	} else if prefix, per, _ := strings.Cut(f.unit, "/"); exponents[prefix] != "" {
		// The prefix changes from row to row, so it goes into the value and not into the key.
		f.text += exponents[prefix]
		f.written, f.unit = f.written+prefix, ""
		if per != "" {
			f.unit = "1/" + per
		}
	} else if f.unit != "" && !isUnit(f.unit) {
		return field{}, offset
	}
	f.isNumber = true
	return f, end
}

func isThousandsComma(rest string) bool {
	return strings.HasPrefix(rest, ",") && len(rest)-len(strings.TrimLeft(rest[1:], digits)) == len(",000")
}

// namedValues reads the pairs from an offset on, each "name: value unit" or "name = value". It returns nil for a sentence.
func namedValues(l line, offset int) (fields []field) {
	end := offset
	for at := l.separatorAfter(end); at >= 0; at = l.separatorAfter(end) {
		name := l.text[end:at]
		if quoted, ok := strings.CutSuffix(name, `"`); ok { // This is JSON among other output.
			name = quoted[strings.LastIndexByte(quoted, '"')+1:]
		}
		name = strings.Trim(name, " \t,;|*-=>[]{}\"'")
		if len(fields) > 0 {
			name = strings.TrimLeft(name, "() ")
		}
		if !strings.ContainsFunc(name, unicode.IsLetter) || len(strings.Fields(name)) > longestName {
			return fields
		}
		var values []field
		values, end = l.valuesAt(at+1, name)
		fields = append(fields, values...)
	}
	if len(fields) == 0 {
		return nil
	}
	last, rest := &fields[len(fields)-1], strings.Trim(l.text[end:], " \t,;|.]}")
	count, countEnd := l.numberAt(end)
	switch words := strings.Fields(rest); {
	case count.isNumber && len(words) == 2 && count.unit == "": // such as "10 runs"
		count.key = strings.TrimSpace(l.text[countEnd:])
		return append(fields, count)
	case strings.HasPrefix(rest, "("): // a remark in brackets may be all that distinguishes two names
		if !strings.ContainsAny(rest, digits) {
			last.key += " " + rest
		}
	case len(words) > 2:
		return nil
	case len(words) == 1 && last.unit == "" && startsWithLetter(rest):
		last.unit = rest
	}
	return fields
}

// separatorAfter returns the offset of the next colon or equals sign that ends a name, or -1.
// Those in times, addresses and comparisons do not.
func (l line) separatorAfter(offset int) int {
	for i := max(offset, 1); i < len(l.text)-1; i++ {
		before, after := l.text[i-1], l.text[i+1]
		if l.text[i] == ':' && (after == ' ' || after == '\t') || l.text[i] == '=' && after != '=' && strings.IndexByte("=<>!~", before) < 0 {
			return i
		}
	}
	return -1
}

// valuesAt reads what follows a name: a text, a number, or two numbers as in "Time (mean ± σ): 2.1 s ± 0.3 s".
func (l line) valuesAt(offset int, name string) (fields []field, end int) {
	first, end := l.numberAt(offset)
	if !first.isNumber {
		start := l.skipSpaces(offset)
		text := l.text[start:]
		if inside, _, ok := strings.Cut(strings.TrimPrefix(text, `"`), `"`); ok && text[0] == '"' {
			text = `"` + inside + `"`
		} else if strings.HasPrefix(text, "{") {
			return nil, start
		} else if l.separatorAfter(start) >= 0 {
			text = l.wordAt(start)
		}
		// In "Benchmark 2: ls" the number only counts the records.
		if word, count, _ := strings.Cut(name, " "); strings.Trim(count, digits+"#") == "" {
			name = word
		}
		return []field{l.field(name, strings.Trim(text, `"',`), start)}, start + len(text)
	}
	first.key = name
	linkAt := l.skipSpaces(end)
	link := l.wordAt(linkAt)
	second, secondEnd := l.numberAt(linkAt + len(link))
	if !second.isNumber || link != "±" && link != "+/-" && link != "…" {
		return []field{first}, end
	}
	second.key = name + " " + link
	subject, parts, _ := strings.Cut(strings.TrimSuffix(name, ")"), "(")
	if one, other, ok := strings.Cut(parts, " "+link+" "); ok {
		first.key, second.key = subject+one, subject+other
	}
	return []field{first, second}, secondEnd
}

func startsWithLetter(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first)
}
