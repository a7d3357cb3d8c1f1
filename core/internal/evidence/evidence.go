// Package evidence holds the values that pass from one stage to the next. A stage makes new ones, and changes none that it is given.
package evidence

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/report"
)

// File is one file of a bundle: what the input stage found, and what its content says.
type File struct {
	*input.File
	// Files that say the same may share their Document.
	*Document
	// number counts from 1, and is set by [NewBundle].
	number int
}

// Index returns the file's place in [Bundle.Files], so that a stage can keep its notes on files in a slice.
// It is -1 for a file of no bundle, so that a stray copy is never taken for another file.
func (f *File) Index() int { return f.number - 1 }

// RelPath gives the path of other for a message about f: relative to f's folder if other is inside it, and otherwise in full.
func (f *File) RelPath(other *File) string { return strings.TrimPrefix(other.Path, f.Folder()+"/") }

// Claim is a claim and what became of it.
type Claim struct {
	// Claim is shared with the source's document, unless binding has changed its tie.
	*claim.Claim
	Source *File
	// Target is the file that the status is about, or nil.
	Target  *File
	Status  report.Status
	Cause   report.Cause
	Message string
	// Rule names the rule that bound it.
	Rule string
	// Firm says that the name resolved without guessing.
	Firm bool
	// Wanted is the path at which an absent file was expected.
	Wanted string
	// Receipt is the record that a redacted claim rests on.
	Receipt *File
	// Disputes is a file that an opaque claim names, but that has another digest. That raises no reservation by itself,
	// but the file cannot count as a root.
	Disputes *File
}

// NamesFile reports whether the name is more than a word that stood near the digest.
func (c *Claim) NamesFile() bool { return c.Tie > claim.Hinted || c.Disputes != nil }

// Place is where in the bundle an absent file would be found.
func (c *Claim) Place() string {
	place := c.Wanted
	if !c.Firm {
		place = path.Join(c.Source.Folder(), place)
	}
	if path.IsAbs(c.Wanted) || strings.Contains(place, ":/") || strings.HasPrefix(place, "../") {
		return path.Join(c.Source.Folder(), path.Base(place))
	}
	return place
}

// Holds reports whether a file has the claim's digest.
func (c *Claim) Holds(f *File) bool { return f != nil && f.Digest(c.Algorithm) == c.Digest }

// Archive is a file of the bundle that is an archive.
type Archive struct {
	File *File
	// IsOpened says that its content was verified, or refused.
	IsOpened bool
	// Verdict and Headline are those of its content, and empty where that was refused.
	Verdict  report.Verdict
	Headline string
	// Fault says why its content fails or is refused, and is empty where it does neither.
	Fault string
}
