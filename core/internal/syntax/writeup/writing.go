package writeup

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax/table"
)

var (
	// writeUpWords mark a file without an extension as a write-up.
	writeUpWords = strings.Fields("readme results result report findings summary notes benchmarks evaluation analysis")
	// otherNames start the names of text files that are settings or legal texts.
	otherNames = strings.Fields("requirements constraints cmakelists cmakecache robots license licence copying notice")
	// outputWords mark a name as that of a program's output.
	outputWords = strings.Fields("log logs stdout stderr")
	// licencePhrases occur near the start of the usual licences.
	licencePhrases = []string{
		"permission is hereby granted", "terms and conditions", "redistribution and use in source", "general public license",
		"mozilla public license", "creative commons", "permission to use, copy, modify", "free and unencumbered software",
		"this licence", "this license",
	}
	logLevels = strings.Fields("TRACE DEBUG INFO WARN WARNING ERROR FATAL CRITICAL Traceback")
)

// isPlainName reports whether a name may be that of a write-up in plain text.
func isPlainName(name string) bool {
	name = strings.ToLower(name)
	ending := path.Ext(name)
	if ending != "" && ending != ".txt" && ending != ".text" {
		return false
	}
	words := strings.FieldsFunc(strings.TrimSuffix(name, ending), func(c rune) bool { return !unicode.IsLetter(c) })
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(outputWords, word) }) {
		return false
	}
	if ending == "" {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(writeUpWords, word) })
	}
	return len(words) == 0 || !slices.Contains(otherNames, words[0])
}

// isWrittenByPerson distinguishes a write-up from a program's output, by the kinds of line at its start.
func isWrittenByPerson(text string) bool {
	const headSize, titleSize = 16 << 10, 600
	title := strings.ToLower(text[:min(len(text), titleSize)])
	if slices.ContainsFunc(licencePhrases, func(phrase string) bool { return strings.Contains(title, phrase) }) {
		return false
	}
	// A "name: value" line is short, so it is weighted like a short sentence.
	const shortLine = 40
	var sentences, printed, rows, other int // in bytes
	var inFence, inSentence, hasPipeTable, hasHeader bool
	for raw := range strings.Lines(text[:min(len(text), headSize)]) {
		content := strings.Trim(raw, spaces)
		isFence := strings.HasPrefix(content, "```")
		inFence = inFence != isFence
		// A program's messages are words too, but they seldom start or end as a sentence does.
		first, _ := utf8.DecodeRuneInString(content)
		mayBeSentence := inSentence || isItem(content) || strings.HasSuffix(content, ".") || unicode.IsLetter(first) && !unicode.IsLower(first)
		inSentence = false
		switch {
		case inFence || isFence || strings.HasPrefix(content, "<!--"):
		case isBorder(content):
			hasPipeTable = hasPipeTable || table.IsRule(content)
		case strings.HasSuffix(content, ":"):
			// Both people and programs introduce what follows with a colon.
		case isPrinted(content):
			printed += max(len(content), shortLine)
		case mayBeSentence && isSentence(content):
			sentences, inSentence = sentences+len(content), true
		case isDrawnRow(content) || isAlignedRow(content):
			rows += len(content)
			hasHeader = hasHeader || strings.ContainsFunc(content, unicode.IsLetter)
		default:
			other += len(content)
		}
	}
	// Titles, paths and commands count as other, and may make up most of a short write-up.
	const otherPerSentence = 3
	return sentences > printed && otherPerSentence*sentences >= printed+other ||
		hasPipeTable && sentences+rows > printed ||
		hasHeader && printed == 0 && rows > other
}

// isPrinted reports whether a line looks like a log's, a checksum, JSON, or a name with its value.
func isPrinted(text string) bool {
	if text == "" || isItem(text) {
		return false
	}
	first, _, _ := strings.Cut(text, " ")
	const shortestDigest = 32
	switch {
	case strings.ContainsAny(text[:1], "{}]"), strings.HasPrefix(text, `["`), strings.HasPrefix(text, "[{"), strings.Contains(text, `": `):
		return true
	case len(first) >= shortestDigest && strings.Trim(first, "0123456789abcdefABCDEF") == "":
		return true
	case hasLogPrefix(text), strings.HasSuffix(text, "..."):
		return true
	}
	at := strings.IndexAny(text, ":=")
	if at <= 0 || strings.HasPrefix(text[at:], "://") || isDrawnRow(text[:at]) {
		return false
	}
	// A sentence may hold a colon too, but it has more words on one side, or a full stop.
	const longestName, longestValue = 5, 4
	name, value := strings.Fields(text[:at]), strings.Fields(text[at+1:])
	return len(name) <= longestName && len(value) > 0 && !strings.HasSuffix(text, ".") &&
		(len(value) <= longestValue || !isSentence(text[at+1:]))
}

// hasLogPrefix looks for a time of day or a level among the first words.
func hasLogPrefix(text string) bool {
	const prefixSize = 40
	prefix := text[:min(len(text), prefixSize)]
	for i := 2; i+5 < len(prefix); i++ {
		if prefix[i] == ':' && prefix[i+3] == ':' && isDigit(prefix[i-1]) && isDigit(prefix[i+1]) && isDigit(prefix[i+4]) {
			return true
		}
	}
	for word := range strings.FieldsFuncSeq(prefix, func(c rune) bool { return !unicode.IsLetter(c) }) {
		if slices.Contains(logLevels, word) {
			return true
		}
	}
	return false
}

// isSentence reports whether a line is mostly words, and is long or ends as a sentence does.
func isSentence(text string) bool {
	if strings.Contains(text, "   ") || strings.ContainsAny(text, bars+"\t") {
		return false
	}
	if strings.ContainsAny(text, "。，") {
		return true // Chinese and Japanese have no spaces between words.
	}
	var words, all int
	for field := range strings.FieldsSeq(text) {
		field = strings.Trim(field, `.,;:!?()"'*`)
		if all++; field != "" && !strings.ContainsFunc(field, func(c rune) bool { return !unicode.IsLetter(c) && c != '-' && c != '\'' }) {
			words++
		}
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	isClosed := strings.ContainsRune(".!?", last)
	return 2*words >= all && (words >= 4 || words >= 2 && isClosed)
}
