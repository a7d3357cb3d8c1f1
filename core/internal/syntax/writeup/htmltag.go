package writeup

import "strings"

// An htmlTag is an opening or a closing tag.
type htmlTag struct {
	// name is in lower case.
	name      string
	isClosing bool
	// start and end enclose the whole tag, and attributes is the offset after its name.
	start, attributes, end int
}

// scanTag reads the tag at an offset. A tag that is never closed takes the rest, as in a browser.
func scanTag(source string, start int) (htmlTag, bool) {
	tag := htmlTag{start: start, isClosing: strings.HasPrefix(source[start:], "</")}
	at := start + 1
	if tag.isClosing {
		at++
	}
	if at >= len(source) || !isLetter(source[at]) && source[at] != '!' && source[at] != '?' {
		return tag, false
	}
	name := at
	for at < len(source) && (isAlphanumeric(source[at]) || source[at] == '-') {
		at++
	}
	tag.name, tag.attributes = strings.ToLower(source[name:at]), at
	for ; at < len(source) && source[at] != '>'; at++ {
		if c := source[at]; (c == '"' || c == '\'') && source[at-1] == '=' {
			at = find(source, at+1, len(source), source[at:at+1])
		}
	}
	tag.end = min(at+1, len(source))
	return tag, true
}

// attribute returns the place of an attribute's value, which is empty if there is none.
func (t htmlTag) attribute(source, name string) (from, to int) {
	source = source[:t.end]
	for at := t.attributes; ; at = min(to+1, t.end) {
		equals := find(source, at, t.end, "=")
		if equals == t.end {
			return t.end, t.end
		}
		from, _ = trim(source, equals+1, t.end)
		if from < t.end && (source[from] == '"' || source[from] == '\'') {
			from, to = from+1, find(source, from+1, t.end, source[from:from+1])
		} else {
			for to = from; to < t.end && !isSpace(source[to]) && source[to] != '>'; {
				to++
			}
		}
		key := strings.TrimRight(source[at:equals], spaces)
		if strings.EqualFold(key[strings.LastIndexAny(key, spaces)+1:], name) {
			return from, to
		}
	}
}

// findClosingTag returns the offset of the tag that closes an element, or else the end of the source.
func findClosingTag(source string, from int, name string) int {
	for at := from; ; at += 2 {
		at = find(source, at, len(source), "</")
		if at+2+len(name) > len(source) {
			return len(source)
		}
		if strings.EqualFold(source[at+2:at+2+len(name)], name) {
			return at
		}
	}
}
