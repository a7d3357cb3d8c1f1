package find

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// A sentence links a digest to a file only if nothing but filler words come between the two, as in "`a.json` has the
// SHA-256 DIGEST" or "DIGEST (a.json)".

// reach is how many bytes around a digest are read.
const reach = 240

var (
	fillerWords = words.SetOf(`is are has have with its it the this that whose of for file artifact
		bytes byte b kb mb gb kib mib gib size br code text txt console should must be to equals`)
	sourceCode = words.SetOf(`.c .cc .cpp .cs .cu .go .h .hpp .java .js .jsx .kt .lua .mjs .php .py .rb .rs .scala .sol .swift .ts .tsx .zig`)
	// fileWords show that a digest without a name is still that of some file.
	fileWords = words.SetOf(`artifact artefact file attachment`)
)

// A mention is a file's name in a passage.
type mention struct {
	name       string
	start, end int
}

func (p *prose) readSentences(i int) int {
	line, taken := p.lines[i], 0
	for start, end := range digest.Find(line) {
		if p.doc.stopped() {
			break
		}
		before := line[max(taken, start-reach):start]
		if taken == 0 && start < reach {
			before = p.linesBefore(i) + before
		}
		after := line[end:min(len(line), end+reach)]
		for next := range digest.Find(after) {
			after = after[:next]
			break
		}
		c, used, ok := sentenceClaim(before, line[start:end], after)
		if taken = end + used; ok {
			if sourceCode[p.src.Extension()] { // in source code, a word with a dot is seldom a file's name
				c.Tie = claim.Hinted
			}
			if c.Line, c.Group = p.lineNumber(i), p.doc.newGroup(); c.Tie > claim.Hinted {
				c.Group = p.paragraphGroup(i, c.Tie)
			}
			p.doc.Add(c)
		}
	}
	return 1
}

// linesBefore gives the lines above line i in which a sentence on line i may have begun.
func (p *prose) linesBefore(i int) string {
	const mostLines = 4
	lead := ""
	for above := i - 1; above >= max(0, i-mostLines) && len(lead) < reach; above-- {
		line := strings.TrimSpace(p.lines[above])
		if digest.Contains(line) {
			break
		}
		// Only a heading or an introduction reaches over a blank line.
		introduces := strings.HasPrefix(line, "#") || strings.HasSuffix(line, ":") || strings.HasSuffix(line, " is")
		if strings.HasPrefix(lead, "\n") && line != "" && !introduces {
			break
		}
		if !strings.HasPrefix(line, "```") {
			lead = line[max(0, len(line)-reach):] + "\n" + lead
		}
	}
	return lead
}

// sentenceClaim reads a digest between the passages around it, and tells how much of after it used.
func sentenceClaim(before, hex, after string) (c claim.Claim, used int, ok bool) {
	c = claim.Claim{Digest: hex, Size: claim.NoSize}
	const labelReach = 40
	label := labelIn(before[max(0, len(before)-labelReach):])
	if c.Algorithm = digest.Resolve(label, len(hex)); needsLabel(hex) && (label != c.Algorithm || strings.Contains(strings.ToLower(before), "commit")) {
		return c, 0, false
	}
	switch {
	case isNumber(hex):
		return c, 0, false
	case strings.HasSuffix(before, "@sha256:"):
		c.Demotion = ofImage
		return c, 0, true
	case strings.HasSuffix(before, "redacted:sha256:"):
		c.Demotion = "a value that was redacted"
		return c, 0, true
	case strings.HasSuffix(before, "/") || strings.HasSuffix(before, `\`) || strings.HasPrefix(after, "/"):
		return c, 0, true // part of a path
	}

	earlier, later := mentionsIn(before), mentionsIn(after)
	subject := sentenceStart(before)
	switch {
	case len(earlier) > 0 && isFiller(before[earlier[len(earlier)-1].end:]) && !isEnumerated(before, earlier):
		last := earlier[len(earlier)-1]
		c.Name, c.Tie, subject = last.name, claim.Stated, sentenceStart(before[:last.start])
		if isDerived(before[subject:last.start]) && !strings.HasPrefix(strings.TrimSpace(before[last.end:]), "(") {
			c.Tie = claim.Hinted
		}
	case len(later) > 0 && isFiller(after[:later[0].start]) && sentenceStart(after[:later[0].start]) == 0:
		c.Name, c.Tie, used = later[0].name, claim.Likely, later[0].end
		if isFiller(before[subject:]) {
			c.Tie = claim.Stated
		}
	case len(earlier) > 0 && earlier[len(earlier)-1].start >= subject:
		// "`a.log`: the server's log, SHA-256 DIGEST" is about its first word.
		last := earlier[len(earlier)-1]
		if c.Name = last.name; label != "" && len(words.Of(before[subject:last.start])) == 0 && endsInBareLabel(before[last.end:]) {
			c.Tie = claim.Likely
		}
	}

	terms := words.Of(withoutMentions(before, earlier)[subject:])
	c.Demotion = unlessPicture(demotionIn(terms), c.Name)
	if isURL(c.Name) {
		c.Demotion = cmp.Or(c.Demotion, claim.Elsewhere)
	}
	if about := digestWords.RemoveFrom(terms); c.Name == "" && len(about) < len(terms) && len(about) > 0 && fileWords[about[len(about)-1]] {
		c.Tie = claim.Likely
	}
	return c, used, true
}

// isNumber reports whether a word is a long decimal or binary number. A digest almost never is, but a placeholder of one digit may be.
func isNumber(hex string) bool {
	return strings.Trim(hex, "0123456789") == "" && strings.Trim(hex, hex[:1]) != ""
}

func mentionsIn(passage string) []mention {
	if !strings.Contains(passage, ".") {
		return nil
	}
	var mentions []mention
	for start, end := range nameSpans(passage) {
		name := plainValue(passage[start:end])
		if trimmed := strings.TrimRight(name, ".:!?"); len(name) == end-start {
			name, end = trimmed, start+len(trimmed)
		}
		if hasExtension(name) && name != "e.g" && name != "i.e" {
			mentions = append(mentions, mention{name, start, end})
		}
	}
	return mentions
}

// linkedFile gives the path that a link leads to, or "" where it leads to the web.
func linkedFile(destination string) string {
	destination, _, _ = strings.Cut(strings.Trim(destination, "<>"), "#")
	if isURL(destination) {
		return ""
	}
	if decoded, err := url.PathUnescape(destination); err == nil {
		return decoded
	}
	return destination
}

func withoutMentions(passage string, mentions []mention) string {
	blanked := []byte(passage)
	for _, m := range mentions {
		copy(blanked[m.start:m.end], strings.Repeat(" ", m.end-m.start))
	}
	return string(blanked)
}

func isFiller(passage string) bool {
	return !slices.ContainsFunc(words.Of(passage), func(word string) bool {
		return !fillerWords[word] && !digestWords[word] && !selfWords[word] && strings.ContainsFunc(word, unicode.IsLetter)
	})
}

// endsInBareLabel reports whether the passage's last clause says nothing but that a digest follows.
func endsInBareLabel(passage string) bool {
	i := strings.LastIndexAny(passage, ",;(—–\n")
	return i >= 0 && isFiller(passage[i:])
}

// isEnumerated reports whether the last name is one of "a.json and b.json", so that the digest may be the other's.
func isEnumerated(passage string, mentions []mention) bool {
	n := len(mentions)
	return n > 1 && slices.Contains([]string{"and", ",", ", and", "or", "+"}, strings.TrimSpace(passage[mentions[n-2].end:mentions[n-1].start]))
}

// isDerived reports whether the words before a name speak of something in or from that file.
func isDerived(passage string) bool {
	terms := words.Of(passage)
	if len(terms) == 0 {
		return false
	}
	last := terms[len(terms)-1]
	return slices.Contains([]string{"in", "from", "by", "inside", "within", "using", "with", "via"}, last) ||
		last == "of" && len(terms) > 1 && !digestWords[terms[len(terms)-2]]
}

// sentenceStart gives where the passage's last sentence or list item starts.
func sentenceStart(passage string) int {
	start := 0
	for _, boundary := range []string{". ", ".\n", "\n- ", "\n* ", "\n\n", "\n#"} {
		if i := strings.LastIndex(passage, boundary); i >= 0 && strings.ContainsFunc(passage[i+len(boundary):], unicode.IsLetter) {
			start = max(start, i+len(boundary))
		}
	}
	return start
}
