package render

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
)

var escapePunctuation = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "~", `\~`, "$", `\$`)

// escapeMarkdown keeps users' text text. No escape stops a forge from making a
// link or a mention of a word, so such words are set as code.
func escapeMarkdown(text string) string {
	parts := strings.Split(phrase.Visible(text), " ")
	for i, word := range parts {
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(word, "www.") {
			parts[i] = codeSpan(word)
		} else {
			parts[i] = escapePunctuation.Replace(word)
		}
	}
	return strings.Join(parts, " ")
}

func codeSpan(text string) string {
	if text == "" {
		return ""
	}
	text, fence := phrase.Visible(text), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
