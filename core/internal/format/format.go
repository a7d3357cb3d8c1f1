// Package format recognises a document by its content, and finds the claims in it.
//
// A format knows a file's bytes and its base name, never its place in the
// bundle or the other files: that is for binding.
package format

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claim"
	"github.com/assay-verify/assay/core/internal/policy"
	"github.com/assay-verify/assay/core/internal/report"
	"github.com/assay-verify/assay/core/internal/text"
	"github.com/assay-verify/assay/core/internal/tree"
)

// Document is what a file says.
type Document struct {
	Claims []claim.Claim
	Unread []report.Unread
	// Pointer is the SHA-256 of the content that a Git LFS pointer stands in for.
	Pointer string

	groups int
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
	{resemblesJSON, readJSON},
	{resemblesList, readList},
	{resemblesYAML, readYAML},
	{resemblesCSV, readCSV},
	{resemblesMarkdown, readProse},
}

// BearsClaims reports whether a text file that starts with head is of a kind
// that is written to carry claims. Any other, such as a log, can be examined
// in pieces, or only hashed.
func BearsClaims(name string, head []byte, limits policy.Limits) bool {
	src := &Source{Name: name, Text: text.Decode(head[:min(len(head), text.HeadSize)]), FirstLine: 1, Limits: limits}
	return slices.ContainsFunc(formats, func(f format) bool { return f.resembles(src) })
}

// Examine reads a whole text file.
func (d *Document) Examine(src *Source) {
	head := *src
	head.Text = src.Text[:min(len(src.Text), text.HeadSize)]
	if !slices.ContainsFunc(formats, func(f format) bool { return f.resembles(&head) && f.read(src, d) }) {
		readProse(src, d)
	}
}

// ExaminePiece reads the next piece of a text file that is of no claim-bearing kind.
func (d *Document) ExaminePiece(src *Source) { readProse(src, d) }

// add keeps a claim, cut loose from the text that it was found in.
func (d *Document) add(c claim.Claim) {
	c.Digest = strings.Clone(strings.ToLower(c.Digest))
	c.PublishedAs = strings.Clone(strings.ToLower(c.PublishedAs))
	c.Name, c.Base, c.Recomputed = strings.Clone(c.Name), strings.Clone(c.Base), strings.Clone(c.Recomputed)
	if !c.Algorithm.Computed() {
		c.Demotion = cmp.Or(c.Demotion, "an algorithm that assay does not compute")
	}
	d.Claims = append(d.Claims, c)
}

func (d *Document) newGroup() int {
	d.groups++
	return d.groups
}

func (d *Document) unread(line int, message string) {
	d.Unread = append(d.Unread, report.Unread{Line: line, Message: message})
}
