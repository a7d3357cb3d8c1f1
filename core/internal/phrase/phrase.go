// Package phrase words numbers, sizes, lists and users' text for messages.
package phrase

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/phrase/secret"
)

// Number writes n with thousands separators.
func Number[N int | int64](n N) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count writes n and the words that agree with it: "1 file is", "2 files are".
func Count[N int | int64](n N, one, many string) string {
	return Number(n) + " " + Agree(n, one, many)
}

// Agree picks the words that agree with n.
func Agree[N int | int64](n N, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Size writes a number of bytes in the largest binary unit that fits.
func Size(n int64) string {
	if n < 1024 {
		return Count(n, "byte", "bytes")
	}
	unit, scale := 0, int64(1024)
	for n/scale >= 1024 {
		unit, scale = unit+1, scale*1024
	}
	return strings.TrimSuffix(strconv.FormatFloat(float64(n)/float64(scale), 'f', 1, 64), ".0") + " " + "KMGTPE"[unit:unit+1] + "iB"
}

// Figure writes a measurement with about four digits.
func Figure(value float64) string {
	if math.Abs(value) >= 1000 && math.Abs(value) < 1e15 {
		return Number(int64(math.Round(value)))
	}
	return strconv.FormatFloat(value, 'g', 4, 64)
}

// List joins items with commas and "and". Past most items, the rest are counted.
func List(items []string, most int) string {
	if len(items) > most {
		return strings.Join(items[:most], ", ") + " and " + Number(len(items)-most) + " more"
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Sentence capitalises a message that starts with a word of ours, and ends it.
func Sentence(message string) string { return Capitalised(message) + "." }

// Capitalised raises the first letter of a word of ours.
func Capitalised(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// Place writes a file and a line as editors read them.
func Place(file string, line int) string {
	if line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

// Short abbreviates a digest.
func Short(digest string) string { return digest[:min(len(digest), 12)] + "…" }

// Clip cuts s to at most so many characters. It masks secrets first, since half of one is no longer recognised.
func Clip(s string, most int) string {
	s = secret.Redact(s)
	for i := range s {
		if most--; most < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// Valid writes each byte that is not UTF-8 as \xNN, so that JSON can hold s.
func Valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return escape(s, func(rune) bool { return false })
}

// Visible also escapes what would steer a terminal or reorder a line.
func Visible(s string) string {
	return escape(s, func(r rune) bool {
		return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}

func escape(s string, hidden func(rune) bool) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case hidden(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}
