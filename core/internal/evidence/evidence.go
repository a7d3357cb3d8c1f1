// Package evidence holds the values that pass from one stage to the next. A stage makes new ones, and changes none that it is given.
package evidence

import (
	"path"
	"slices"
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

// Bundle is all the evidence, with each claim bound to its file.
type Bundle struct {
	// Files is sorted by path.
	Files []*File
	// Claims is sorted by source and line.
	Claims []*Claim

	// Links holds the symbolic links and the devices, sorted by path.
	Links []input.Link
	// Archives holds the files that are archives, sorted by path.
	Archives []Archive
	Trust    Trust
	// Figures is what became of the figures, and HasWriteUp says that there is a document which could state some.
	Figures    *report.Figures
	HasWriteUp bool

	vouched, matched map[*File]bool
}

// NewBundle takes over the files, and sorts and numbers them.
func NewBundle(files []*File, links []input.Link) *Bundle {
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	for i, f := range files {
		f.number = i + 1
	}
	return &Bundle{Files: files, Links: links}
}

// At gives the file at a path, or nil.
func (b *Bundle) At(path string) *File { return FileAt(b.Files, path) }

// FileAt is [Bundle.At] for any files that are sorted by path.
func FileAt(files []*File, path string) *File {
	if i, found := slices.BinarySearchFunc(files, path, func(f *File, path string) int { return strings.Compare(f.Path, path) }); found {
		return files[i]
	}
	return nil
}

// LinkAt gives the link or device at a path, or nil.
func (b *Bundle) LinkAt(path string) *input.Link {
	if i, found := slices.BinarySearchFunc(b.Links, path, func(l input.Link, path string) int { return strings.Compare(l.Path, path) }); found {
		return &b.Links[i]
	}
	return nil
}

// IsOnlyTooLarge reports whether it is harmless that a file was too large to search for claims. That is so if the
// file is known to be unchanged, and no chain of trust depends on the claims in it.
func (b *Bundle) IsOnlyTooLarge(f *File) bool {
	if f.TooLarge == nil || f.TooLarge.NamesFiles && b.Trust.Followed[f] {
		return false
	}
	if b.matched == nil {
		b.matched = map[*File]bool{}
		for _, c := range b.Claims {
			b.matched[c.Target] = b.matched[c.Target] || c.Status == report.Match
		}
	}
	return b.matched[f] || b.Trust.Vouches(f)
}

// Find gives the file that a source means by a name: the one beside it, or else the one from the root. It is nil where neither is here.
func (b *Bundle) Find(source *File, name string) *File {
	name = strings.ReplaceAll(name, `\`, "/")
	if f := b.At(path.Join(source.Folder(), name)); f != nil {
		return f
	}
	return b.At(path.Clean(name))
}

// ClaimsOf gives the claims that a file states.
func (b *Bundle) ClaimsOf(source *File) []*Claim {
	first, _ := slices.BinarySearchFunc(b.Claims, source.Path, func(c *Claim, path string) int { return strings.Compare(c.Source.Path, path) })
	return b.Claims[first : first+len(source.Claims)]
}

// Named gives the file that a source means by a name: the one that its claim on that name was bound to, or else as [Bundle.Find].
func (b *Bundle) Named(source *File, name string) *File {
	for _, c := range b.ClaimsOf(source) {
		if c.Name == name && c.Target != nil {
			return c.Target
		}
	}
	return b.Find(source, name)
}

// HasDigest reports whether a claim or a signature is about the file, whether or not it holds.
func (b *Bundle) HasDigest(f *File) bool {
	if b.vouched == nil {
		b.vouched = map[*File]bool{}
		for _, c := range b.Claims {
			b.vouched[c.Target] = true
		}
		for _, source := range b.Files {
			for _, s := range source.Signatures {
				b.vouched[b.At(s.Target)] = true
			}
		}
	}
	return f != nil && (b.vouched[f] || len(f.Signatures) > 0)
}
