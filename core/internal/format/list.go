package format

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claim"
	"github.com/assay-verify/assay/core/internal/digest"
	"github.com/assay-verify/assay/core/internal/text"
	"github.com/assay-verify/assay/core/internal/words"
)

// A checksum list has an entry on each line, as sha256sum and its kin write
// them. Comments, blank lines and a title above the entries are passed over. Any
// other line is reported as unread: it may be a claim that nobody checked.

var listWords = words.SetOf(`sums checksum checksums hashes sha1sum sha256sum sha512sum md5sum`)

// namedList reports whether the file is called as lists are: SHA256SUMS, checksums.txt, a.tar.sha256.
func namedList(src *Source) bool {
	extension := src.Extension()
	if sidecarOf(src) != "" {
		return true
	}
	return (extension == "" || extension == ".txt") &&
		(listWords.HasAny(words.Of(src.Name)) || strings.HasSuffix(strings.TrimSuffix(strings.ToLower(src.Name), extension), "sums"))
}

// sidecarOf gives the file that name.sha256 stands beside, or "".
func sidecarOf(src *Source) string {
	name := src.Name
	if src.Extension() == ".txt" {
		name = name[:len(name)-len(".txt")]
	}
	extension := path.Ext(name)
	if terms := words.Of(extension); len(terms) == 0 || !digestWords.HasAll(terms) || terms[0] == "hex" {
		return ""
	}
	return strings.TrimSuffix(name, extension)
}

func resemblesList(head *Source) bool {
	if namedList(head) {
		return true
	}
	if !digest.Contains(head.Text) || slices.Contains([]string{".md", ".log", ".csv", ".tsv", ".yaml", ".yml", ".toml"}, head.Extension()) {
		return false
	}
	entries, others := 0, 0
	for _, line := range text.Lines(head.Text) {
		if e, ok := parseEntry(line); ok && e.unmistakable() {
			entries++
		} else if !isComment(line) {
			others++
		}
	}
	return entries > 0 && entries >= others
}

func readList(src *Source, doc *Document) bool {
	var found Document
	group, label := found.newGroup(), listLabel(src)
	for i, line := range text.Lines(src.Text) {
		e, ok := parseEntry(line)
		switch {
		case isComment(line):
		case ok && (e.name != "" || sidecarOf(src) != ""):
			e.name, e.label = cmp.Or(e.name, sidecarOf(src)), cmp.Or(e.label, label)
			found.Add(e.claim(src.FirstLine+i, group, claim.Listed))
		case len(found.Claims) == 0 && !hasHexRun(line):
			label = cmp.Or(label, digest.Named(line)) // a title
		default:
			found.MarkUnread(src.FirstLine+i, "this line of a checksum list is neither an entry nor a comment")
		}
	}
	if len(found.Claims) == 0 && (digest.Contains(src.Text) || len(found.Unread) == 0) {
		return false
	}
	if i := slices.IndexFunc(found.Claims, func(c claim.Claim) bool { return !c.Algorithm.Computed() }); i >= 0 {
		found.MarkUnread(found.Claims[i].Line, "it lists "+string(found.Claims[i].Algorithm)+" digests, which assay does not compute")
	}
	*doc = found
	return true
}

// listLabel is the algorithm that the list is named for. The a.blake3 in a.blake3.sha256 is not.
func listLabel(src *Source) digest.Algorithm {
	return digest.Named(strings.TrimPrefix(src.Name, sidecarOf(src)))
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#' || line[0] == ';'
}

// hasHexRun tells a damaged entry from a title.
func hasHexRun(line string) bool {
	const run = 16
	for i := range len(line) {
		if digest.HexPrefix(line[i:min(len(line), i+run)]) == run {
			return true
		}
	}
	return false
}
