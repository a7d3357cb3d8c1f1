package find

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// An entry is what a checksum tool prints for one file.
type entry struct {
	hex, name string
	// verbatim is the name before a remark, a size or quotes were taken off it.
	verbatim string
	label    digest.Algorithm
	// byTool says that the line is spaced or tagged just as a checksum tool writes it.
	byTool bool
	// escaped says that coreutils wrote the name with escapes, so a backslash in it is not a path separator.
	escaped bool
	// below counts the lines between the entry's first and that of its digest.
	below int
}

var unescapeName = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r")

// entryAt reads the entry that starts on line i, and tells how many lines it has; 0 where there is none.
func entryAt(lines []string, i int) (entry, int) {
	for _, parse := range []func([]string) (entry, int){parseCertutil, parseProperties, parseGPG} {
		if e, taken := parse(lines[i:]); taken > 0 {
			return e, taken
		}
	}
	if e, ok := parseEntry(lines[i]); ok && len(e.name) <= claim.LongestName {
		return e, 1
	}
	return entry{}, 0
}

// parseEntry reads "DIGEST  NAME", "SHA256 (NAME) = DIGEST", "NAME DIGEST" or a bare digest.
func parseEntry(line string) (entry, bool) {
	line = strings.TrimLeft(strings.TrimPrefix(line, text.BOM), " \t") // concatenated lists have a byte order mark at the start of each part
	if e, ok := parseLabelBetween(line); ok {
		return e, true
	}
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
	if e.escaped = escaped; escaped {
		e.name, e.verbatim = unescapeName.Replace(e.name), unescapeName.Replace(e.verbatim)
	}
	if e.name == "-" || e.name == "stdin" && e.label != "" { // the tool read a pipe
		e.name = ""
	}
	return e, true
}

func parseDigestFirst(line string) (e entry, ok bool) {
	end := strings.IndexAny(line, " \t,;|")
	if end < 0 {
		end = len(line)
	}
	if e.hex, e.label, ok = cutDigest(strings.TrimSuffix(line[:end], ":")); !ok || len(line) <= end+1 {
		return e, ok
	}
	if e.name = line[end+1:]; strings.TrimSpace(e.name) == "" {
		e.name = ""
		return e, true
	}
	if line[end] == ' ' && (e.name[0] == ' ' || e.name[0] == '*') {
		e.name, e.byTool = e.name[1:], true
	}
	if m := labelFirst().FindStringSubmatch(e.name); m != nil && !e.byTool && digest.Named(m[1]) != "" {
		e.label, e.name = digest.Named(m[1]), m[2] // DIGEST (SHA1): NAME
	}
	e.byTool = e.byTool || line[end] == '\t' && hasExtension(e.name)
	return e.withBareName(), true
}

var (
	sizeRemark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\([\d.,]+ ?(?i:bytes?|[kmgt]i?b|b)\)$`) })
	labelFirst = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\(([\w/-]+)\):? +(\S.*)$`) })
	sizeFirst  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(\d{1,18})[ \t]+(\S.*)$`) })
)

// withBareName strips what people write around a name: a comment, a size, a bullet or quotes.
func (e entry) withBareName() entry {
	name, _, _ := strings.Cut(e.name, " # ")
	if i := strings.LastIndex(name, " ("); i > 0 && sizeRemark().MatchString(name[i+1:]) {
		name = name[:i]
	}
	name = strings.TrimPrefix(strings.TrimSpace(name), "- ")
	if n := len(name); n > 2 && name[0] == name[n-1] && strings.ContainsAny(name[:1], "\"'`") {
		name = name[1 : n-1]
	}
	if name != e.name && hasExtension(name) {
		e.name, e.verbatim = name, e.name
	}
	return e
}

func parseTagged(line string) (entry, bool) {
	tag, rest, _ := strings.Cut(line, "(")
	closing := strings.LastIndexByte(rest, ')')
	if closing < 0 || strings.Contains(strings.TrimSpace(tag), " ") {
		return entry{}, false
	}
	value, assigned := strings.CutPrefix(strings.TrimSpace(rest[closing+1:]), "=")
	e := entry{hex: strings.TrimSpace(value), name: rest[:closing], label: digest.Named(tag), byTool: true}
	if hex, ok := e.label.FromBase64(e.hex); ok {
		e.hex = hex
	}
	return e, assigned && e.label != "" && digest.Is(e.hex)
}

// parseColumns reads "SHA256  DIGEST  NAME", a row of Get-FileHash's table.
func parseColumns(line string) (entry, bool) {
	tag, rest, _ := strings.Cut(line, " ")
	e, ok := parseDigestFirst(strings.TrimLeft(rest, " "))
	if !ok {
		return e, false
	}
	e.name, e.label = strings.TrimSpace(e.name), digest.Named(tag)
	return e, e.label != "" && digestWords.HasAll(words.Of(tag)) && !strings.HasSuffix(tag, ":") && (isFileKey(e.name) || isWindowsPath(e.name) || e.isTruncated())
}

func isWindowsPath(name string) bool { return len(name) > 3 && (name[1:3] == `:\` || name[:2] == `\\`) }

// isTruncated reports whether PowerShell shortened the name to fit its window.
func (e entry) isTruncated() bool {
	return (isWindowsPath(e.name) || e.label != "" && len(e.name) < 8) && (strings.HasSuffix(e.name, "...") || strings.HasSuffix(e.name, "…"))
}

func parseNameFirst(line string) (e entry, ok bool) {
	line = strings.TrimRight(line, " \t")
	start := strings.LastIndexAny(line, " \t,;|")
	if e.hex, e.label, ok = cutDigest(line[start+1:]); !ok {
		start = strings.LastIndexAny(line, ":=")
		e.hex, ok = line[start+1:], digest.Is(line[start+1:]) && hasExtension(line[:max(start, 0)])
	}
	if !ok || start < 0 {
		return entry{}, false
	}
	e.name = strings.TrimSuffix(strings.TrimRight(line[:start], " \t:=,;|"), " -")
	for i := strings.LastIndexByte(e.name, ' '); i > 0 && digest.Is(e.name[i+1:]); i = strings.LastIndexByte(e.name, ' ') {
		e.name = strings.TrimRight(e.name[:i], " ") // rhash puts the strongest of several digests last
	}
	if i := strings.LastIndexAny(e.name, " \t"); i > 0 && !hasExtension(e.name) && digest.Named(e.name[i:]) != "" && e.label == "" {
		e.name, e.label = strings.TrimRight(e.name[:i], " \t:"), digest.Named(e.name[i:]) // a.txt SHA256: DIGEST
		return e, isFileKey(e.name)
	}
	if strings.ContainsAny(line[len(e.name):], ":=") && digestWords[strings.ToLower(strings.TrimPrefix(path.Ext(e.name), "."))] {
		return entry{}, false // run.log.sha256 = DIGEST
	}
	e.byTool = line[start] == '\t' && hasExtension(e.name)
	e = e.withBareName()
	// "SHA-256: DIGEST" has a label, and "Model weights: DIGEST" a description, where the name would be.
	return e, isFileKey(e.name) || !strings.Contains(e.name, " ") && !digestWords.HasAny(words.Of(e.name)) && e.name != ""
}

// isUnmistakable reports whether the line is an entry even where nothing says that it stands in a list.
func (e entry) isUnmistakable() bool {
	oneWord := !strings.ContainsAny(strings.TrimSpace(e.name), " \t`\"'=|,;")
	if !e.byTool && e.verbatim != "" && !strings.Contains(e.verbatim, " # ") { // this is a sentence, which readSentences handles
		return false
	}
	if needsLabel(e.hex) && e.label == "" {
		return e.byTool && oneWord && hasExtension(e.name) // git log lines have this shape too
	}
	return e.byTool && (oneWord || hasExtension(e.name) || e.label != "") && e.name != "" || oneWord && hasExtension(e.name)
}

// claim turns the entry into a claim. line is the entry's first line.
func (e entry) claim(line, group int, tie claim.Tie) claim.Claim {
	c := claim.Claim{Line: line + e.below, Algorithm: digest.Resolve(e.label, len(e.hex)), Digest: e.hex,
		Name: e.name, Verbatim: e.verbatim, Size: claim.NoSize, Tie: tie, Group: group}
	if e.byTool && tie == claim.Listed {
		if c.Exact = cmp.Or(e.verbatim, e.name); !e.escaped {
			c.Exact = strings.ReplaceAll(c.Exact, `\`, "/")
		}
	}
	if e.isTruncated() {
		c.Name, c.Verbatim, c.Tie = "", e.name, claim.Likely
	}
	return c
}
