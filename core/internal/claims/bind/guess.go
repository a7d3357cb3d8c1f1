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

// mostExplainers bounds the namesakes that are read again to explain one claim.
const mostExplainers = 4

// isGuessable reports whether the guessing rules may try the claim. They may not if its name firmly resolves to a
// file, since a firm name takes precedence over a digest.
func (c *binding) isGuessable() bool {
	return c.Status == "" && (c.named == nil || c.named == c.Source && !c.isAnchored() || !c.namesItsFile() || c.Tie < claim.Stated)
}

func (*Binder) ofItself(c *binding) bool {
	if c.named != c.Source {
		return false
	}
	c.markOpaque("the very file that contains it, which cannot be right")
	return true
}

// byDigestAlone looks for any file with the claim's digest. It applies only to claims that do not name their file.
func (b *Binder) byDigestAlone(c *binding) bool {
	if c.namesItsFile() || digest.OfNothing(c.Digest) {
		return false
	}
	twins := b.twins(c)
	// If two records each have the digest of the other's file, the files were swapped. That is no match, even with a weak tie.
	if len(twins) == 0 || c.Firm && c.named != nil && !b.isCovered(c.named) && !b.isCovered(twins[0]) && b.statementOn(c.Source, twins[0]).pointsAt {
		return false
	}
	// One digest vouches for one file, so a copy that is added stays uncovered.
	b.match(c, twins[max(0, slices.IndexFunc(twins, b.isCovered))])
	return true
}

// unclaimedTwins gives the files that have a named claim's digest, except those that another claim names firmly.
func (b *Binder) unclaimedTwins(c *binding) []*evidence.File {
	if !c.namesItsFile() {
		return nil
	}
	return slices.DeleteFunc(b.twins(c), func(f *evidence.File) bool {
		return b.hasOwnEntry(c, f) || len(b.owners(f)) > 0 && (c.Firm || c.Tie == claim.Listed) && !b.isInPlace(c, f)
	})
}

func (b *Binder) bySimilarPath(c *binding) bool {
	twins := b.unclaimedTwins(c)
	i := slices.IndexFunc(twins, func(f *evidence.File) bool { return b.mayBeNamedFile(c, f) })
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
	twins := b.unclaimedTwins(c)
	if namesakes, _ := b.namesakes(c.path); len(twins) == 0 || len(namesakes) > 0 {
		return false
	}
	c.Firm = false
	b.match(c, twins[0])
	return true
}

func (b *Binder) underAnotherName(c *binding) bool {
	twins := b.unclaimedTwins(c)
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

// byNamesake sets no status. It notes the files with the claim's name, which might explain the claim once they are read again.
func (b *Binder) byNamesake(c *binding) bool {
	if c.path == "" || c.named != nil {
		return false
	}
	b.addExplainers(c, cmp.Or(c.Wanted, c.path))
	if len(c.explainers) == 1 {
		c.named, c.Firm = c.explainers[0], false
	}
	for _, method := range compression.Methods {
		b.addExplainers(c, cmp.Or(c.Wanted, c.path)+method.Extension)
	}
	return c.named != nil
}

// namesItsFile reports whether the source means the digest to be that of the named file.
func (c *binding) namesItsFile() bool {
	return c.path != "" && c.Tie > claim.Hinted && c.Demotion == ""
}

// addExplainers adds the namesakes of name to the files that might explain the claim.
func (b *Binder) addExplainers(c *binding, name string) {
	namesakes, _ := b.namesakes(name)
	for _, f := range namesakes[:min(len(namesakes), mostTwins)] {
		// If the group's other claims show where the file should be, only the letter case of its path may differ.
		inPlace := c.Wanted == "" || strings.EqualFold(normalised(f.Path), name)
		if inPlace && f != c.Source && !c.Holds(f) && !b.hasOwnEntry(c, f) && len(c.explainers) < mostExplainers {
			c.explainers = append(c.explainers, f)
		}
	}
}

// isInPlace reports whether the file is where the name leads, but for letter case or leading folders.
func (b *Binder) isInPlace(c *binding, f *evidence.File) bool {
	file := normalised(f.Path)
	if c.Firm {
		return strings.EqualFold(c.Wanted, file)
	}
	return b.closestByName(c) == f || slices.ContainsFunc(ancestors(c.Source), func(folder string) bool {
		return strings.EqualFold(path.Join(folder, c.path), file)
	})
}

// mayBeNamedFile reports whether f, which has the right digest, may be taken for the file that the claim names.
func (b *Binder) mayBeNamedFile(c *binding, f *evidence.File) bool {
	if b.isInPlace(c, f) {
		return true
	}
	if c.Firm { // the group's other claims show where the file should be, and f is not there
		return false
	}
	_, shared := b.namesakes(c.path)
	fits := func(f *evidence.File) bool {
		return f != nil && f != c.Source && strings.HasSuffix("/"+strings.ToLower(normalised(f.Path)), "/"+shared)
	}
	// A namesake near the source is preferred, even though its bytes differ.
	if shared == "" || !fits(f) || fits(b.closestByName(c)) {
		return false
	}
	// Parallel folders hold identical files of the same name, each with its own claim. Such a file is accepted only if
	// the source also names the document that lists it.
	return len(b.owners(f)) == 0 || c.Tie < claim.Stated || isAbsolute(c.path) ||
		slices.ContainsFunc(b.owners(f), func(owner *binding) bool {
			return owner.Source == c.Source || owner.path != c.path || b.namesIn(c.Source)["/"+path.Base(owner.Source.Path)]
		})
}
