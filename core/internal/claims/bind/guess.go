package bind

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"
)

// mostSuspects bounds the namesakes that are tried for an explanation.
const mostSuspects = 4

// isGuessable is false of a firm name that leads to a file, since a firm name wins over a digest.
func (c *binding) isGuessable() bool {
	return c.Status == "" && (c.named == nil || c.named == c.Source && !c.isAnchored() || !c.namesItsFile() || c.Tie < claim.Stated)
}

func (*Binder) ofItself(c *binding) bool {
	if c.named != c.Source {
		return false
	}
	c.opaque("the very file that contains it, which cannot be right")
	return true
}

// byDigestAlone looks a digest up among all files, where no name is meant to be that of its file.
func (b *Binder) byDigestAlone(c *binding) bool {
	if c.namesItsFile() || digest.OfNothing(c.Digest) {
		return false
	}
	twins := b.twins(c)
	// Two records that each have the digest of the other's file are a swap, however loosely they are tied.
	if len(twins) == 0 || c.Firm && c.named != nil && !b.isCovered(c.named) && !b.isCovered(twins[0]) && b.said(c.Source, twins[0]).pointsAt {
		return false
	}
	// One digest vouches for one file, so a copy that is added stays uncovered.
	b.match(c, twins[max(0, slices.IndexFunc(twins, b.isCovered))])
	return true
}

// standIns gives the files with a named claim's digest that no other claim has a better right to.
func (b *Binder) standIns(c *binding) []*evidence.File {
	if !c.namesItsFile() {
		return nil
	}
	return slices.DeleteFunc(b.twins(c), func(f *evidence.File) bool {
		return b.hasOwnEntry(c, f) || len(b.owners(f)) > 0 && (c.Firm || c.Tie == claim.Listed) && !b.isInPlace(c, f)
	})
}

func (b *Binder) bySimilarPath(c *binding) bool {
	twins := b.standIns(c)
	i := slices.IndexFunc(twins, func(f *evidence.File) bool { return b.answersTo(c, f) })
	if i >= 0 {
		c.Firm = false
		b.match(c, twins[i])
	}
	return i >= 0
}

func (b *Binder) asSubject(c *binding) bool {
	if !c.Subject || digest.OfNothing(c.Digest) {
		return false
	}
	// Where a file of its name is here with other bytes, two subjects may have been swapped.
	twins := b.standIns(c)
	if namesakes, _ := b.namesakes(c.path); len(twins) == 0 || len(namesakes) > 0 {
		return false
	}
	c.Firm = false
	b.match(c, twins[0])
	return true
}

func (b *Binder) underAnotherName(c *binding) bool {
	twins := b.standIns(c)
	if len(twins) == 0 || digest.OfNothing(c.Digest) {
		return false
	}
	c.renamed(twins[0])
	return true
}

func (c *binding) renamed(to *evidence.File) {
	c.Status, c.Cause, c.Target, c.Firm = report.Explained, report.Renamed, to, false
	c.Message = c.Name + " is here under another name: " + to.Path
}

// byNamesake settles nothing. It notes the files of the claim's name, which might explain it once they are read again.
func (b *Binder) byNamesake(c *binding) bool {
	if c.path == "" || c.named != nil {
		return false
	}
	b.suspect(c, cmp.Or(c.Wanted, c.path))
	if len(c.suspects) == 1 {
		c.named, c.Firm = c.suspects[0], false
	}
	for _, method := range compression.Methods {
		b.suspect(c, cmp.Or(c.Wanted, c.path)+method.Extension)
	}
	return c.named != nil
}

// namesItsFile reports whether the source means the digest to be that of the named file.
func (c *binding) namesItsFile() bool {
	return c.path != "" && c.Tie > claim.Hinted && c.Demotion == ""
}

func (b *Binder) suspect(c *binding, name string) {
	namesakes, _ := b.namesakes(name)
	for _, f := range namesakes[:min(len(namesakes), mostTwins)] {
		// Where fellow claims show the file's place, only its letter case may differ.
		inPlace := c.Wanted == "" || strings.EqualFold(plain(f.Path), name)
		if inPlace && f != c.Source && !c.Holds(f) && !b.hasOwnEntry(c, f) && len(c.suspects) < mostSuspects {
			c.suspects = append(c.suspects, f)
		}
	}
}

// isInPlace reports whether the file is where the name leads, but for letter case or leading folders.
func (b *Binder) isInPlace(c *binding, f *evidence.File) bool {
	file := plain(f.Path)
	if c.Firm {
		return strings.EqualFold(c.Wanted, file)
	}
	return b.leadsTo(c) == f || slices.ContainsFunc(ancestors(c.Source), func(folder string) bool {
		return strings.EqualFold(path.Join(folder, c.path), file)
	})
}

// answersTo reports whether a file with the right digest may be taken for the named one.
func (b *Binder) answersTo(c *binding, f *evidence.File) bool {
	if b.isInPlace(c, f) {
		return true
	}
	if c.Firm { // its fellows show where it should be
		return false
	}
	_, shared := b.namesakes(c.path)
	fits := func(f *evidence.File) bool {
		return f != nil && f != c.Source && strings.HasSuffix("/"+strings.ToLower(plain(f.Path)), "/"+shared)
	}
	// A namesake near the source has the better right, though its bytes differ.
	if shared == "" || !fits(f) || fits(b.leadsTo(c)) {
		return false
	}
	// Parallel folders hold like-named twins, each with its own claim. Such a
	// twin stands in only where the source points to the document that lists it.
	return len(b.owners(f)) == 0 || c.Tie < claim.Stated || isAbsolute(c.path) ||
		slices.ContainsFunc(b.owners(f), func(owner *binding) bool {
			return owner.Source == c.Source || owner.path != c.path || b.namesIn(c.Source)["/"+path.Base(owner.Source.Path)]
		})
}
