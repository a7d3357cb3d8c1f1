// Package find recognises a document by its content, and finds the claims in it.
//
// A format sees a file's bytes and its base name. It never sees the file's folder or the other files, which only
// package bind uses.
package find

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// A format is a kind of document that has to be read as a whole.
type format struct {
	// resembles tells from the name and the first bytes whether the file may have this format.
	resembles func(head *syntax.Source) bool
	// read reports false, and adds nothing, where the document is something else after all.
	read func(src *syntax.Source, doc *Finder) bool
}

// formats are tried in order. What none of them reads is prose.
var formats = []format{
	{resemblesPointer, readPointer},
	{(*syntax.Source).ResemblesJSON, readJSON},
	{resemblesHashdeep, readHashdeep},
	{resemblesWheelRecord, readWheelRecord},
	{resemblesYAML, readYAML},
	{resemblesTOML, readTOML},
	{resemblesCSV, readCSV},
	{resemblesSettings, readProse},
	{resemblesList, readList},
	{(*syntax.Source).IsMarkdown, readProse},
}

// BearsClaims reports whether a text that starts with head has a format that is meant to hold claims. Any other
// text, such as a log, can be searched in pieces, or only hashed.
func BearsClaims(head *syntax.Source) bool {
	return slices.ContainsFunc(formats, func(f format) bool { return f.resembles(head) })
}

// InText finds the claims of a whole text file. It stops once it has more than mostClaims.
func InText(src *syntax.Source, mostClaims int) evidence.Document {
	head, found := src.Head(), NewFinder(src.Context(), mostClaims)
	if !slices.ContainsFunc(formats, func(f format) bool { return f.resembles(head) && f.read(src, found) }) {
		readProse(src, found)
	}
	if listsDependencies(src.Name) {
		for i := range found.Claims {
			found.Claims[i].Demotion = cmp.Or(found.Claims[i].Demotion, claim.Elsewhere)
		}
	}
	return found.Finish()
}

// InBinary finds no claims, but notes a checksum list that cannot be read as text, such as one in two encodings.
func InBinary(name string, head []byte) []report.Unread {
	if hasListName(&syntax.Source{Name: name}) && digest.Contains(strings.ReplaceAll(string(head[:min(len(head), text.HeadSize)]), "\x00", " ")) {
		return []report.Unread{{Message: "its name is that of a checksum list, but it is not text, or it mixes encodings"}}
	}
	return nil
}

// InPiece adds the claims in the next piece of a text for which [BearsClaims] is false.
func (f *Finder) InPiece(src *syntax.Source) { readProse(src, f) }

// longestLabel bounds what is repeated for each row, such as the header of a column.
const longestLabel = 256
