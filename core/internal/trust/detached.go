package trust

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

// SignedApart gives the files that have a trusted detached signature. Such a signature covers a file's content, but
// not its name.
func SignedApart(files []*evidence.File) (signed []*evidence.File) {
	index, seen := newFileIndex(files), map[*evidence.File]bool{}
	for _, f := range files {
		if target := index.signedBy(f); target != nil && !seen[target] {
			signed, seen[target] = append(signed, target), true
		}
	}
	return signed
}

// signedBy gives the other file that a file's trusted signatures are over, or nil.
func (x *fileIndex) signedBy(f *evidence.File) *evidence.File {
	for _, s := range f.Signatures {
		if s.Status == report.Trusted && s.Target != "" {
			return x.byPath()[s.Target]
		}
	}
	return nil
}

// fromDetached starts a chain at a detached signature or a signed text, and gives the files that it covers directly.
// firsts holds the file in which each signature was first met.
func (c *chains) fromDetached(f *evidence.File, firsts map[string]*evidence.File) (covered []*evidence.File) {
	target, content := c.signedBy(f), f
	if f.SignedText == "" {
		content = target
	}
	if c.isAddedCopy(f, content, firsts) {
		return nil
	}
	for _, signing := range f.Signings {
		if firsts[signing] == nil {
			firsts[signing] = f
		}
	}
	if c.before[f] = f; f.WeakSignature != "" {
		c.trust.Weak[f] = f.WeakSignature
	}
	if c.add(content, f) {
		covered, c.anchorBases = append(covered, content), append(c.anchorBases, content)
	}
	if target != nil && target != content {
		c.add(target, f)
	}
	return covered
}

// isAddedCopy reports whether a signature is a copy of one seen before that covers nothing new, or only a second
// copy of a list. Such a copy is not trusted, or anyone could add files to a signed folder. A second copy of a
// release is accepted, since one is often published both as "latest" and under its version.
func (c *chains) isAddedCopy(f, content *evidence.File, firsts map[string]*evidence.File) bool {
	if slices.ContainsFunc(f.Signings, func(signing string) bool { return firsts[signing] == nil }) {
		return false
	}
	folder := firsts[f.Signings[0]].Folder()
	isWithin := folder == "" || strings.HasPrefix(f.Path, folder+"/")
	return c.whole[content] || isWithin && c.isManifest(content)
}
