package input

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/phrase/secret"
)

// Value is one value of a data file, with as much of its line as helps to recognise it.
type Value struct {
	Before string `json:"before"`
	Text   string `json:"text"`
	After  string `json:"after"`
}

// Sought is the position of a value in a file. The column counts code points from 1.
type Sought struct {
	Line, Column int
	// Field is set if the position is the start of some rows. The field's name is then highlighted instead of one value.
	Field string
}

var (
	valuePattern = regexp.MustCompile(`^\s*(?:"[^"]{0,80}"|[^\s,;|<)\]}]{1,80})`)
	numberStart  = regexp.MustCompile(`^-?\.?\d`)
)

// valueIn returns the sought value in its line, or nil if the line is too short or the value is part of a secret.
func (s Sought) valueIn(line string) *Value {
	const context = 160
	start := 0
	for column := s.Column; column > 1 && start < len(line); column-- {
		_, size := utf8.DecodeRuneInString(line[start:])
		start += size
	}
	// Redacting shifts the columns, and half a secret is not recognised. So the part before the value is redacted on its
	// own, and must be a prefix of the redacted line.
	before := secret.Redact(line[:start])
	rest, isOutsideSecret := strings.CutPrefix(secret.Redact(line), before)
	if !isOutsideSecret || rest == "" {
		return nil
	}
	value := valuePattern.FindString(rest)
	if s.Field != "" && !numberStart.MatchString(rest) {
		value = ""
		if at := indexOfName(rest, s.Field); at >= 0 {
			before, value, rest = before+rest[:at], s.Field, rest[at:]
		}
	}
	return &Value{phrase.Valid(endOf(before, context)), phrase.Valid(value), phrase.Valid(phrase.Clip(rest[len(value):], context))}
}

// indexOfName returns the index of a name as a whole word in text, or -1.
func indexOfName(text, name string) int {
	found := regexp.MustCompile(`(?:^|[^\pL\pN_])(` + regexp.QuoteMeta(phrase.Valid(name)) + `)(?:$|[^\pL\pN_])`).FindStringSubmatchIndex(text)
	if found == nil {
		return -1
	}
	return found[2]
}

// endOf returns at most so many characters from the end of s.
func endOf(s string, most int) string {
	start := len(s)
	for ; most > 0 && start > 0; most-- {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	if start == 0 {
		return s
	}
	return "…" + s[start:]
}
