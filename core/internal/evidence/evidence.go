// Package evidence holds what is known of a bundle as it passes from reading to the verdict.
package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"
)

// File is one file of a bundle, as the first read leaves it.
type File struct {
	Path   string
	Size   int64
	SHA256 string
	// Others holds the digests of other algorithms that claims turned out to use.
	Others map[digest.Algorithm]string
	// IsText and IsCompressed say what might explain a mismatch.
	IsText, IsCompressed bool
	find.Document
	// NeedsSignature says that the format is one that is always signed, as a whole, so that an unsigned list cannot stand in for that.
	NeedsSignature bool
	// IsRoot says that its format makes the file a root, whether or not it has claims.
	IsRoot bool
	// IsReceipt says that the file is a service's receipt, which vouches for nothing.
	IsReceipt bool
	// TrustedBy is the file before this one on the chain from a trusted signature: itself if it carries that, and nil off the chain.
	TrustedBy *File
	Facts     Facts
	// Added says that the user brought the file to the bundle afterwards.
	Added bool
	// Content tells the bundle which bytes to read again.
	Content int
}

// Digest gives the file's digest in hex, or "" where it was not taken.
func (f *File) Digest(algorithm digest.Algorithm) string {
	if algorithm == digest.SHA256 {
		return f.SHA256
	}
	return f.Others[algorithm]
}

// Folder is the folder that holds the file: "" for the root.
func (f *File) Folder() string {
	folder, _ := path.Split(f.Path)
	return strings.TrimSuffix(folder, "/")
}

// Calls gives another file's path as short as a message about this one can have it.
func (f *File) Calls(other *File) string { return strings.TrimPrefix(other.Path, f.Folder()+"/") }

// Claim is a claim and what became of it.
type Claim struct {
	claim.Claim
	Source *File
	// Target is the file that the status is about, or nil.
	Target  *File
	Status  report.Status
	Cause   report.Cause
	Message string
	// Firm says that the name led to the target by no guess.
	Firm bool
	// Wanted is the path at which an absent file was expected.
	Wanted string
	// Receipt is the record that a redacted claim rests on.
	Receipt *File
	// Disputes is a file that an opaque claim names, and that has other bytes.
	// That is no alarm, but the file cannot pass for a root.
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

// Bundle is all the evidence, bound.
type Bundle struct {
	// Files is sorted by path.
	Files []*File
	// Claims is sorted by source and line.
	Claims []*Claim

	vouched map[*File]bool
}

// At gives the file at a path, or nil.
func (b *Bundle) At(path string) *File {
	if i, found := slices.BinarySearchFunc(b.Files, path, func(f *File, path string) int { return strings.Compare(f.Path, path) }); found {
		return b.Files[i]
	}
	return nil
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
	}
	return f != nil && (b.vouched[f] || len(f.Signatures) > 0)
}
