// Package find recognises a document by its content, and finds the claims in it.
//
// A format knows a file's bytes and its base name, never its place in the
// bundle or the other files: that is for binding.
package find

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Document is what a file says.
type Document struct {
	Claims []claim.Claim
	Unread []report.Unread
	// Signatures are those that the file carries. They have no Source yet.
	Signatures []report.Signature
	// Repeated holds keys that stand twice in one object, where the document is typed or signed.
	Repeated []RepeatedKey
	// IsJSON says that it was read as JSON, well-formed or not.
	IsJSON bool
	// Pointer is the SHA-256 of the content that a Git LFS pointer stands in for.
	Pointer string

	groups int
}

// RepeatedKey is the second occurrence of a key.
type RepeatedKey struct {
	Key  string
	Line int
}

// Source is a text file, or a piece of a long one, while it is examined.
type Source struct {
	// Name is the file's base name.
	Name string
	// Text is decoded to UTF-8.
	Text string
	// FirstLine is the line on which Text starts.
	FirstLine int
	// Root is set once the text has been read as one JSON value.
	Root   tree.Node
	Limits policy.Limits
}

// Extension is the name's ending in lower case, with its dot.
func (s *Source) Extension() string { return strings.ToLower(path.Ext(s.Name)) }

// LineAt gives the line of an offset into Text.
func (s *Source) LineAt(offset int) int { return s.FirstLine + strings.Count(s.Text[:offset], "\n") }

// A format is a kind of document that has to be read as a whole.
type format struct {
	// resembles judges by the name and the first bytes.
	resembles func(head *Source) bool
	// read reports false, and adds nothing, where the document is something else after all.
	read func(src *Source, doc *Document) bool
}

// formats are tried in order. What none of them reads is prose.
var formats = []format{
	{resemblesPointer, readPointer},
	{resemblesDetached, readDetached},
	{resemblesJSON, readJSON},
	{resemblesHashdeep, readHashdeep},
	{resemblesYAML, readYAML},
	{resemblesTOML, readTOML},
	{resemblesCSV, readCSV},
	{resemblesSettings, readProse},
	{resemblesList, readList},
	{resemblesMarkdown, readProse},
}

// BearsClaims reports whether a text file that starts with head is of a kind
// that is written to carry claims. Any other, such as a log, can be examined
// in pieces, or only hashed.
func BearsClaims(name string, head []byte, limits policy.Limits) bool {
	src := &Source{Name: name, Text: text.Decode(head[:min(len(head), text.HeadSize)]), FirstLine: 1, Limits: limits}
	return isClearsigned(src) || slices.ContainsFunc(formats, func(f format) bool { return f.resembles(src) })
}

// Examine reads a whole text file.
func (d *Document) Examine(src *Source) {
	if isClearsigned(src) {
		d.examineClearsigned(src)
	} else {
		d.examinePlain(src)
	}
}

func (d *Document) examinePlain(src *Source) {
	head := *src
	head.Text = src.Text[:min(len(src.Text), text.HeadSize)]
	if !slices.ContainsFunc(formats, func(f format) bool { return f.resembles(&head) && f.read(src, d) }) {
		readProse(src, d)
	}
	if listsDependencies(src.Name) {
		for i := range d.Claims {
			d.Claims[i].Demotion = cmp.Or(d.Claims[i].Demotion, claim.Elsewhere)
		}
	}
}

// ExamineBinary notes a checksum list that cannot be read as text, such as one in two encodings.
func (d *Document) ExamineBinary(name string, head []byte) {
	if namedList(&Source{Name: name}) && digest.Contains(strings.ReplaceAll(string(head[:min(len(head), text.HeadSize)]), "\x00", " ")) {
		d.MarkUnread(0, "it is named as a checksum list, and is not text in one encoding")
	}
}

// ExaminePiece reads the next piece of a text file that is of no claim-bearing kind.
func (d *Document) ExaminePiece(src *Source) { readProse(src, d) }

// longestLabel bounds what is repeated for each row or alias, such as the header of a column.
const longestLabel = 256

// longestName is as long as a path gets on any system that people use.
const longestName = 4096

// Add keeps a claim, cut loose from the text that it was found in.
func (d *Document) Add(c claim.Claim) {
	if len(c.Name)+len(c.Base) > longestName {
		c.Name, c.Base, c.Tie = "", "", min(c.Tie, claim.Likely)
	}
	c.Digest = strings.Clone(strings.ToLower(c.Digest))
	c.PublishedAs = strings.Clone(strings.ToLower(c.PublishedAs))
	c.Name, c.Verbatim, c.Base, c.Recomputed = strings.Clone(c.Name), strings.Clone(c.Verbatim), strings.Clone(c.Base), strings.Clone(c.Recomputed)
	if !c.Algorithm.Computed() {
		c.Demotion = cmp.Or(c.Demotion, "an algorithm that assay does not compute")
	}
	d.Claims = append(d.Claims, c)
}

func (d *Document) newGroup() int {
	d.groups++
	return d.groups
}

// mostUnreadLines keeps a file of nothing but bad lines from flooding the report.
const mostUnreadLines = 100

// MarkUnread records that a line, or for 0 the whole document, could not be examined.
func (d *Document) MarkUnread(line int, message string) {
	if len(d.Unread) < mostUnreadLines {
		d.Unread = append(d.Unread, report.Unread{Line: line, Message: message})
	}
}

// NoteRepeatedKey records the first key that stands twice in a value: on its own line, unless one is given.
func (d *Document) NoteRepeatedKey(root tree.Node, line int) {
	if repeated := root.RepeatedKey(); repeated.Exists() {
		d.Repeated = append(d.Repeated, RepeatedKey{strings.Clone(repeated.Key()), cmp.Or(line, repeated.Line())})
	}
}
