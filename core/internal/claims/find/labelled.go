package find

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// parseLabelBetween reads "DIGEST (SHA1): NAME", as download pages print it.
func parseLabelBetween(line string) (entry, bool) {
	hex, rest, _ := strings.Cut(line, " ")
	if rest = strings.TrimLeft(rest, " \t"); !strings.HasPrefix(rest, "(") || !digest.Is(hex) {
		return entry{}, false
	}
	tag, name, _ := strings.Cut(rest[1:], ")")
	name, isSeparated := strings.CutPrefix(name, ":")
	e := entry{hex: hex, name: strings.TrimSpace(name), label: digest.Named(tag), byTool: true}
	// Without the colon, and spaced as sha256sum writes it, "(md5) notes.txt" is a file's name.
	isSeparated = isSeparated || strings.HasPrefix(line[len(hex):], " (") && strings.HasPrefix(name, " ")
	isLabel := e.label != "" && digestWords.HasAny(words.Of(tag)) && (!e.label.Computed() || e.label.Fits(hex))
	return e, isSeparated && isLabel && e.name != ""
}
