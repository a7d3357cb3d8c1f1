package unpack

import (
	"cmp"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// fold normalises a key, so that all keys which some system or tool treats as the same become equal.
func fold(key string) string {
	folded := strings.Map(significant, key)
	if !isASCII(folded) {
		// Upper-casing first merges the letters that have two lower-case forms. macOS also decomposes ligatures.
		folded = strings.ReplaceAll(strings.ToLower(strings.ToUpper(norm.NFKD.String(folded))), "ß", "ss")
	}
	folded = strings.ToLower(folded)
	if folded == key && !strings.Contains(key, "./") && !strings.Contains(key, " /") && !strings.Contains(key, ";") {
		return key
	}
	parts := strings.Split(folded, "/")
	for i, part := range parts {
		// Windows drops dots and spaces at the end of a name, and unzip drops a VMS version such as ";1".
		if stem, hasVersion := strings.CutSuffix(strings.TrimRight(part, "0123456789"), ";"); hasVersion {
			part = stem
		}
		parts[i] = cmp.Or(strings.TrimRight(part, ". "), parts[i])
	}
	return path.Clean(strings.Join(parts, "/")) + "/"
}

// significant drops the characters that unzip or macOS ignores in a name, and reads a backslash as Windows does.
func significant(r rune) rune {
	switch {
	case r == '\\':
		return '/'
	case r < ' ' || r == 0x7f || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r):
		return -1
	}
	return r
}

func isASCII(s string) bool { return !strings.ContainsFunc(s, isNotASCII) }

func isNotASCII(r rune) bool { return r >= utf8.RuneSelf }
