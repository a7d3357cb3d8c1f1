// Package words splits keys and phrases into words. Evidence spells the same key in many ways (logSha256, LOG_SHA256),
// so keys are compared by their words.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Of splits a key or a phrase into lower-case words, also where camelCase joins them.
func Of(s string) []string { return Append(make([]string, 0, 4), s) }

// Append is like [Of], but appends to words.
func Append(words []string, s string) []string {
	start, afterUpper := -1, false
	for i, r := range s {
		inWord, isUpper := 'a' <= r && r <= 'z' || '0' <= r && r <= '9', false
		if !inWord && r != '_' && r != ' ' {
			inWord, isUpper = unicode.IsLetter(r) || unicode.IsDigit(r), unicode.IsUpper(r)
		}
		if start >= 0 && (!inWord || isUpper && !afterUpper) {
			words, start = appendWord(words, s[start:i]), -1
		}
		if inWord && start < 0 {
			start = i
		}
		afterUpper = isUpper
	}
	if start >= 0 {
		words = appendWord(words, s[start:])
	}
	return words
}

// appendWord also splits the name of a hash algorithm from adjoining letters, as in LOGSHA256 or sha256hex.
func appendWord(words []string, word string) []string {
	const length = len("sha256")
	word = strings.ToLower(word)
	if len(word) < length+2 {
		return append(words, word)
	}
	i := strings.Index(word, "sha")
	if i < 0 || len(word) < i+length || !slices.Contains([]string{"224", "256", "384", "512"}, word[i+3:i+length]) {
		return append(words, word)
	}
	if i > 0 {
		words = append(words, word[:i])
	}
	if rest := word[i+length:]; len(rest) > 1 && !strings.HasPrefix(rest, "sum") {
		return append(words, word[i:i+length], rest)
	}
	return append(words, word[i:])
}

// Set is some words.
type Set map[string]bool

// SetOf makes a set of the words between spaces.
func SetOf(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// HasAll reports whether each of the words is in the set.
func (s Set) HasAll(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !s[w] })
}

// HasAny reports whether one of the words is in the set.
func (s Set) HasAny(words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return s[w] })
}

// RemoveFrom returns the words that are not in the set.
func (s Set) RemoveFrom(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return s[w] })
}
