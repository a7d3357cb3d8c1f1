package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/report"
)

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
