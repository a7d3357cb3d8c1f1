// Package pyjson writes a value as Python's json.dumps(value, sort_keys=True)
// does, which is what publishers hash.
//
// No Go library does, and it is not RFC 8785: keys sort by code point, all that
// is not printable ASCII is escaped, a float keeps its ".0" and takes Python's
// shortest form, and an integer has any size.
package pyjson

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// Style holds the arguments of json.dumps that change its output.
type Style struct {
	// Compact is separators=(",", ":").
	Compact bool
	// Unicode is ensure_ascii=False.
	Unicode bool
}

// Append writes the value to out.
func (s Style) Append(out []byte, n tree.Node) []byte {
	switch n.Kind() {
	case tree.Object:
		return s.AppendObject(out, slices.Collect(n.Children()))
	case tree.Array:
		return s.appendElements(out, n.Children())
	case tree.String:
		return s.appendString(out, codePoints(n.Raw()))
	case tree.Number:
		return appendNumber(out, n.Raw())
	default:
		return append(out, n.Raw()...)
	}
}

// AppendArray writes an array of the given elements.
func (s Style) AppendArray(out []byte, elements []tree.Node) []byte {
	return s.appendElements(out, slices.Values(elements))
}

func (s Style) appendElements(out []byte, elements iter.Seq[tree.Node]) []byte {
	out = append(out, '[')
	isFirst := true
	for element := range elements {
		if !isFirst {
			out = s.appendSeparator(out, ',')
		}
		out, isFirst = s.Append(out, element), false
	}
	return append(out, ']')
}

// AppendObject writes an object of the given members. Of a repeated key the last counts.
func (s Style) AppendObject(out []byte, members []tree.Node) []byte {
	type member struct {
		key   []rune
		value tree.Node
	}
	sorted := make([]member, len(members))
	for i, m := range members {
		sorted[len(members)-1-i] = member{codePoints(m.RawKey()), m}
	}
	slices.SortStableFunc(sorted, func(a, b member) int { return slices.Compare(a.key, b.key) })
	sorted = slices.CompactFunc(sorted, func(a, b member) bool { return slices.Equal(a.key, b.key) })

	out = append(out, '{')
	for i, m := range sorted {
		if i > 0 {
			out = s.appendSeparator(out, ',')
		}
		out = s.appendSeparator(s.appendString(out, m.key), ':')
		out = s.Append(out, m.value)
	}
	return append(out, '}')
}

func (s Style) appendSeparator(out []byte, separator byte) []byte {
	if s.Compact {
		return append(out, separator)
	}
	return append(out, separator, ' ')
}

// The characters that have a short escape, and the letter of each.
const (
	escaped       = "\"\\\n\r\t\b\f"
	escapeLetters = `"\nrtbf`
)

func (s Style) appendString(out []byte, text []rune) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch i := strings.IndexRune(escaped, r); {
		case i >= 0:
			out = append(out, '\\', escapeLetters[i])
		case r >= ' ' && (r <= '~' || s.Unicode):
			out = utf8.AppendRune(out, r)
		case r > 0xffff:
			high, low := utf16.EncodeRune(r)
			out = fmt.Appendf(out, `\u%04x\u%04x`, high, low)
		default:
			out = fmt.Appendf(out, `\u%04x`, r)
		}
	}
	return append(out, '"')
}

// codePoints reads a JSON string as Python does, which keeps a lone surrogate.
func codePoints(quoted string) []rune {
	var points []rune
	for s := quoted[1 : len(quoted)-1]; len(s) > 0; {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			r = 0xdc00 + rune(s[0]) // keeps it apart from a real U+FFFD
		case r != '\\':
		case s[1] == 'u':
			unit, _ := strconv.ParseUint(s[2:6], 16, 16) // the parser has checked it
			r, size = rune(unit), 6
			if last := len(points) - 1; last >= 0 && utf16.DecodeRune(points[last], r) != utf8.RuneError {
				r, points = utf16.DecodeRune(points[last], r), points[:last]
			}
		case s[1] == '/':
			r, size = '/', 2
		default:
			r, size = rune(escaped[strings.IndexByte(escapeLetters, s[1])]), 2
		}
		points, s = append(points, r), s[size:]
	}
	return points
}

func appendNumber(out []byte, literal string) []byte {
	if literal == "-0" {
		return append(out, '0')
	}
	if !strings.ContainsAny(literal, ".eE") { // an integer, NaN or Infinity
		return append(out, literal...)
	}
	f, _ := strconv.ParseFloat(literal, 64) // out of range gives infinity, as in Python
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return append(out, "Infinity"...)
	case math.IsInf(f, -1):
		return append(out, "-Infinity"...)
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.AppendFloat(out, f, 'e', -1, 64)
	case f == math.Trunc(f):
		return append(strconv.AppendFloat(out, f, 'f', -1, 64), ".0"...)
	default:
		return strconv.AppendFloat(out, f, 'f', -1, 64)
	}
}
