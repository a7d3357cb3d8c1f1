package find

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

// A checksum list has an entry on each line, as sha256sum and its kin write
// them. Comments, blank lines and a title above the entries are passed over. Any
// other line is reported as unread: it may be a claim that nobody checked.

var (
	listWords   = words.SetOf(`sums checksum checksums hashes sha1sum sha224sum sha256sum sha384sum sha512sum md5sum shasum shasums shasums256`)
	commitWords = words.SetOf(`commit revision rev git build`)
)

// hasListName reports whether the file is called as lists are: SHA256SUMS, checksums.txt, a.tar.sha256.
func hasListName(src *syntax.Source) bool {
	extension := src.Extension()
	if sidecarOf(src) != "" {
		return true
	}
	return slices.Contains([]string{"", ".txt", ".csv"}, extension) &&
		(listWords.HasAny(words.Of(src.Name)) || strings.HasSuffix(strings.TrimSuffix(strings.ToLower(src.Name), extension), "sums"))
}

// sidecarOf gives the file that name.sha256 stands beside, or "".
func sidecarOf(src *syntax.Source) string {
	name := src.Name
	if src.Extension() == ".txt" {
		name = name[:len(name)-len(".txt")]
	}
	extension := path.Ext(name)
	if terms := words.Of(extension); len(terms) == 0 || !digestWords.HasAll(terms) || terms[0] == "hex" || terms[0] == "integrity" {
		return ""
	}
	return strings.TrimSuffix(name, extension)
}

func resemblesList(head *syntax.Source) bool {
	if hasListName(head) {
		return true
	}
	if head.Extension() == ".mds" {
		_, taken := parseGPG(text.Lines(head.Text + "\n"))
		return taken > 0
	}
	if !digest.Contains(head.Text) || slices.Contains([]string{".md", ".log", ".csv", ".tsv", ".yaml", ".yml", ".toml"}, head.Extension()) {
		return false
	}
	entries, others, isSure, lines := 0, 0, false, text.Lines(head.Text)
	for i := 0; i < len(lines); i++ {
		if e, taken := entryAt(lines, i); taken > 0 && (e.byTool || e.isUnmistakable()) {
			entries, isSure, i = entries+1, isSure || e.isUnmistakable(), i+taken-1
		} else if !isComment(lines[i]) {
			others++
		}
	}
	return isSure && entries >= others
}

// shortestEntry is the length of an MD5 digest in hex.
const shortestEntry = 32

const notAnEntry = "this line of a checksum list is neither a checksum with a file name nor a comment"

func readList(src *syntax.Source, doc *Finder) bool {
	found := doc.fresh()
	group, label, sidecar, lines := found.newGroup(), listLabel(src), sidecarOf(src), text.Lines(src.Text)
	if len(src.Text) >= len(lines)*shortestEntry { // most lines will be entries
		found.Claims = make([]claim.Claim, 0, min(len(lines), ManyClaims+1))
	}
	var titled, section digest.Algorithm
	allByTool := true
	// Files such as commit.sha and image.digest are not the checksum of a file beside them.
	isOfCommits, demotion := label == "" && commitWords.HasAny(words.Of(src.Name)) && !hasExtension(sidecar), ""
	if !hasExtension(sidecar) && demotionIn(words.Of(sidecar)) == ofImage {
		demotion = ofImage
	}
	for i := 0; i < len(lines) && !found.stopped(); i++ {
		switch e, taken := entryAt(lines, i); {
		case taken > 0 && !isComment(lines[i]) && (e.name != "" || sidecar != ""):
			if e.label.Computed() && !e.label.Fits(e.hex) {
				found.MarkUnread(src.FirstLine+i, notAnEntry)
			} else if !isOfCommits || !digest.SHA1.Fits(e.hex) || hasExtension(e.name) {
				stated := cmp.Or(e.label, section, label)
				e.name, e.label = cmp.Or(e.name, sidecar), cmp.Or(stated, titled)
				c := e.claim(src.FirstLine+i, group, claim.Listed)
				c.Demotion, allByTool = demotion, allByTool && e.byTool
				c.MayBeSHA256 = stated == "" && c.Algorithm != digest.SHA256 && digest.SHA256.Fits(e.hex)
				found.Add(c)
			}
			i += taken - 1
		case sectionOf(lines[i]) != "":
			section = sectionOf(lines[i])
		case len(found.Claims) == 0 && (isComment(lines[i]) || isTitle(lines[i])):
			titled = cmp.Or(titled, digest.Named(lines[i]))
		case !isComment(lines[i]) && !isColumnHeading(lines[i]):
			found.MarkUnread(src.FirstLine+i, notAnEntry)
		}
	}
	if len(found.Claims) == 0 && sidecar != "" && (label != "" || hasExtension(sidecar)) {
		for _, e := range printedEntries(src.Text, sidecar, label) {
			c := e.claim(src.FirstLine, group, claim.Listed)
			c.Demotion, found.Unread = demotion, nil
			found.Add(c)
		}
	}
	if len(found.Claims) == 0 && len(found.Unread) == 0 {
		return false
	}
	if len(found.Claims) == 0 && (label == "" || digest.Contains(src.Text)) {
		return readListAsProse(src, doc, found.Unread, lines)
	}
	if i := slices.IndexFunc(found.Claims, func(c claim.Claim) bool { return !c.Algorithm.Computed() }); i >= 0 {
		found.MarkUnread(found.Claims[i].Line, "it lists "+string(found.Claims[i].Algorithm)+" checksums, which assay does not compute")
	}
	takeSizes(found.Claims, allByTool)
	*doc = found
	return true
}

// readListAsProse reads a document of another kind under a list's name. A digest that gets no name there stays unread.
func readListAsProse(src *syntax.Source, doc *Finder, unread []report.Unread, lines []string) bool {
	readProse(src, doc)
	isNamed := map[int]bool{}
	for _, c := range doc.Claims {
		isNamed[c.Line] = isNamed[c.Line] || c.Name != ""
	}
	for _, u := range unread {
		if !isNamed[u.Line] && hasHexRun(lines[u.Line-src.FirstLine]) {
			doc.MarkUnread(u.Line, u.Message)
		}
	}
	return true
}

// takeSizes reads "DIGEST SIZE NAME", where every entry has that form.
func takeSizes(claims []claim.Claim, allByTool bool) {
	if slices.ContainsFunc(claims, func(c claim.Claim) bool { return !sizeFirst().MatchString(c.Name) }) {
		return
	}
	// What sha256sum writes for files whose names start with a number has this form too.
	isPadded := slices.ContainsFunc(claims, func(c claim.Claim) bool { return strings.HasPrefix(cmp.Or(c.Verbatim, c.Name), " ") })
	for i := range claims {
		c, m := &claims[i], sizeFirst().FindStringSubmatch(claims[i].Name)
		c.Size, _ = strconv.ParseInt(m[1], 10, 64) // the pattern has few enough digits
		c.Name, c.Verbatim, c.SizeUnsure = m[2], cmp.Or(c.Verbatim, c.Name), true
		if isPadded || !allByTool {
			c.Exact = strings.ReplaceAll(c.Name, `\`, "/")
		}
	}
}

// listLabel is the algorithm that the list is named for. The a.blake3 in a.blake3.sha256 is not.
func listLabel(src *syntax.Source) digest.Algorithm {
	return digest.Named(strings.TrimPrefix(src.Name, sidecarOf(src)))
}

// isComment is true of a blank line and a rule too.
func isComment(line string) bool {
	line = strings.TrimSpace(strings.TrimPrefix(line, text.BOM))
	return strings.Trim(line, "-=_* \t\x1a") == "" || line[0] == '#' || line[0] == ';' || strings.HasPrefix(line, "// ")
}

// sectionOf gives the algorithm of the entries below a line that says nothing else: "SHA256:" or "# BLAKE3 sums".
func sectionOf(line string) digest.Algorithm {
	algorithm := digest.Named(strings.Trim(line, "#;: \t"))
	if algorithm == "" || !isComment(line) && !strings.HasSuffix(strings.TrimSpace(line), ":") {
		return ""
	}
	if slices.ContainsFunc(words.Of(line), func(word string) bool { return !digestWords[word] && digest.Named(word) == "" }) {
		return ""
	}
	return algorithm
}

// isColumnHeading reports whether a line names the columns of Get-FileHash.
func isColumnHeading(line string) bool {
	return slices.Equal(words.Of(line), []string{"algorithm", "hash", "path"})
}

// isTitle tells a title from a damaged entry.
func isTitle(line string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	if isSpacedAsEntry := strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "*"); (isSpacedAsEntry || len(first) >= 24) && hasExtension(rest) {
		return false
	}
	if tag, _, isTagged := strings.Cut(line, "("); isTagged && digest.Named(tag) != "" && strings.Contains(strings.ReplaceAll(line, " ", ""), ")=") {
		return false
	}
	return !hasHexRun(line) || !hasHexRun(first) && commitWords.HasAny(words.Of(line))
}

// hasHexRun is false of a long decimal.
func hasHexRun(line string) bool {
	const run = 16
	for i := range len(line) {
		if piece := line[i:min(len(line), i+run)]; digest.HexPrefix(piece) == run && strings.Trim(piece, "0123456789") != "" {
			return true
		}
	}
	return false
}
