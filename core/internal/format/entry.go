package format

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/claim"
	"github.com/assay-verify/assay/core/internal/digest"
	"github.com/assay-verify/assay/core/internal/words"
)

// An entry is one line of a checksum list.
type entry struct {
	hex, name, verbatim string
	label               digest.Algorithm
	// byTool says that the line is spaced or tagged just as a checksum tool writes it.
	byTool bool
}

var unescapeName = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r")

// parseEntry reads "DIGEST  NAME", "SHA256 (NAME) = DIGEST", "NAME DIGEST" or a bare digest.
func parseEntry(line string) (entry, bool) {
	line = strings.TrimLeft(line, " \t")
	unmarked, escaped := strings.CutPrefix(line, `\`)
	e, ok := parseDigestFirst(unmarked)
	if !ok {
		e, ok = parseTagged(unmarked)
	}
	if !ok {
		e, ok = parseColumns(line)
	}
	if !ok {
		return parseNameFirst(line)
	}
	if escaped {
		e.name, e.verbatim = unescapeName.Replace(e.name), unescapeName.Replace(e.verbatim)
	}
	if e.name == "-" || e.name == "stdin" && e.label != "" { // the tool read a pipe
		e.name = ""
	}
	return e, true
}

func parseDigestFirst(line string) (e entry, ok bool) {
	end := strings.IndexAny(line, " \t")
	if end < 0 {
		end = len(line)
	}
	if e.hex, e.label, ok = cutDigest(line[:end]); !ok || strings.TrimSpace(line[end:]) == "" {
		return e, ok
	}
	e.name = line[end+1:]
	if e.byTool = e.name[0] == ' ' || e.name[0] == '*'; e.byTool {
		e.name = e.name[1:]
	}
	if name, _, commented := strings.Cut(e.name, " # "); commented && hasExtension(strings.TrimSpace(name)) {
		e.name, e.verbatim = strings.TrimSpace(name), e.name
	}
	return e, true
}

func parseTagged(line string) (entry, bool) {
	tag, rest, _ := strings.Cut(line, "(")
	closing := strings.LastIndexByte(rest, ')')
	if closing < 0 || strings.Contains(strings.TrimSpace(tag), " ") {
		return entry{}, false
	}
	hex, assigned := strings.CutPrefix(strings.TrimSpace(rest[closing+1:]), "=")
	e := entry{hex: strings.TrimSpace(hex), name: rest[:closing], label: digest.Named(tag), byTool: true}
	return e, assigned && e.label != "" && digest.Is(e.hex)
}

// parseColumns reads "SHA256  DIGEST  NAME", a row of Get-FileHash's table.
func parseColumns(line string) (entry, bool) {
	tag, rest, _ := strings.Cut(line, " ")
	e, ok := parseDigestFirst(strings.TrimLeft(rest, " "))
	e.name, e.label = strings.TrimSpace(e.name), digest.Named(tag)
	return e, ok && e.label != "" && tag == strings.ToUpper(tag) && !strings.HasSuffix(tag, ":") && isFileKey(e.name)
}

func parseNameFirst(line string) (e entry, ok bool) {
	line = strings.TrimRight(line, " \t")
	start := strings.LastIndexAny(line, " \t")
	if start < 0 {
		return entry{}, false
	}
	e.hex, e.label, ok = cutDigest(line[start+1:])
	e.name = strings.TrimRight(line[:start], " \t:=")
	// "SHA-256: DIGEST" has a label, and "Model weights: DIGEST" a description, where the name would be.
	return e, ok && (isFileKey(e.name) || !strings.Contains(e.name, " ") && !digestWords.HasAny(words.Of(e.name)) && e.name != "")
}

// unmistakable reports whether the line is an entry even where nothing says that it stands in a list.
func (e entry) unmistakable() bool {
	oneWord := !strings.ContainsAny(strings.TrimSpace(e.name), " \t`\"'=|")
	if needsLabel(e.hex) && e.label == "" {
		return e.byTool && oneWord && hasExtension(e.name) // git log lines have this shape too
	}
	return e.byTool && (oneWord || hasExtension(e.name)) && e.name != "" || oneWord && hasExtension(e.name)
}

func (e entry) claim(line, group int, tie claim.Tie) claim.Claim {
	return claim.Claim{Line: line, Algorithm: digest.Resolve(e.label, len(e.hex)), Digest: e.hex,
		Name: e.name, Verbatim: e.verbatim, Size: claim.NoSize, Tie: tie, Group: group}
}
