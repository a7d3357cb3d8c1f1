package find

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// Prose is Markdown, a log, or any other text. Its digests stand in a tool's
// pasted output, in JSON, in tables, in key=value records and in sentences.
// These shapes are the same inside and outside Markdown's blocks, so the text is
// read by lines and not through a Markdown parser.
type prose struct {
	src   *syntax.Source
	doc   *Finder
	lines []string
	// nested counts the strings that the text was found in. Past a few, deep is false
	// and only sentences are read, since every other shape can hold text again.
	nested int
	deep   bool

	groups      [claim.Listed]int // for each tie, the group of the latest paragraph that had a claim
	groupLine   int               // the line of that claim
	triedJSONTo int               // no JSON value that starts before this line holds a further digest
	record      record
}

func readProse(src *syntax.Source, doc *Finder) bool {
	if !doc.stopped() && digest.Contains(src.Text) {
		newProse(src, doc, 0, true).scan()
	}
	return true
}

func newProse(src *syntax.Source, doc *Finder, nested int, deep bool) *prose {
	return &prose{src: src, doc: doc, lines: text.Lines(src.Text), nested: nested, deep: deep}
}

func (p *prose) scan() {
	// Each shape reads from line i on, and returns how many lines it took.
	shapes := []func(i int) int{p.readEntry, p.readJSON, p.readTable, p.readRecord, p.readSentences}
	if !p.deep {
		shapes = shapes[len(shapes)-1:]
	}
	for i := 0; i < len(p.lines) && !p.doc.stopped(); {
		taken := 0
		for next := 0; taken == 0 && next < len(shapes) && (next > 0 || digest.Contains(p.lines[i])); next++ {
			taken = shapes[next](i)
		}
		i += max(taken, 1)
	}
}

func (p *prose) lineNumber(i int) int { return p.src.FirstLine + i }

func (p *prose) walker(doc *Finder) *walker {
	w := newWalker(doc, p.src.Nesting)
	w.nested = p.nested
	return w
}

func (p *prose) readEntry(i int) int {
	if resemblesSettings(p.src) && strings.Contains(p.lines[i], "=") { // readRecord reads it together with the other settings
		return 0
	}
	// The digest of certutil and of Format-List is on the second line.
	for first := max(i-1, 0); first <= i; first++ {
		if e, taken := entryAt(p.lines, first); first+e.below == i && taken > 0 && e.isUnmistakable() {
			p.doc.Add(e.claim(p.lineNumber(first), p.paragraphGroup(i, claim.Stated), claim.Stated))
			return first + taken - i
		}
	}
	return 0
}

// paragraphGroup gives the group for a claim on line i. Claims with the same tie share a group until a blank line.
func (p *prose) paragraphGroup(i int, tie claim.Tie) int {
	if slices.ContainsFunc(p.lines[p.groupLine:i], func(line string) bool { return strings.TrimSpace(line) == "" }) {
		clear(p.groups[:])
	}
	if p.groupLine = i; p.groups[tie] == 0 {
		p.groups[tie] = p.doc.newGroup()
	}
	return p.groups[tie]
}

// readJSON reads a value that holds line i: one in a log line, or one over several lines, as in a code block.
func (p *prose) readJSON(i int) int {
	line := p.lines[i]
	if brace := strings.Index(line, `{"`); brace >= 0 && !digest.Contains(line[:brace]) {
		if root, rest, err := tree.ParseContext(p.doc.ctx, line[brace:], p.lineNumber(i), p.src.Nesting); err == nil && !digest.Contains(rest) {
			p.walker(p.doc).walk(root)
			return 1
		}
	}
	isInside := func(line string) bool { return strings.IndexAny(strings.TrimSpace(line), `"{}[]-0123456789`) == 0 }
	if i < p.triedJSONTo || !isInside(line) {
		return 0
	}
	first, end := i, i
	for first > p.triedJSONTo && isInside(p.lines[first-1]) && !digest.Contains(p.lines[first-1]) {
		first--
	}
	for end < len(p.lines) && isInside(p.lines[end]) {
		end++
	}
	p.triedJSONTo = end
	block := strings.Join(p.lines[first:end], "\n")
	root, rest, err := tree.ParseContext(p.doc.ctx, block, p.lineNumber(first), p.src.Nesting)
	last := first + strings.Count(block[:len(block)-len(rest)], "\n")
	if tail, _, _ := strings.Cut(rest, "\n"); err != nil || root.Kind() < tree.Array || last < i || digest.Contains(tail) {
		return 0
	}
	p.walker(p.doc).walk(root)
	return last - i + 1
}
