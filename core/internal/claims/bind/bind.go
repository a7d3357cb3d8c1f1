// Package bind decides which file each claim is about, and what became of it.
//
// A name is firm when it resolves from a base that the source states, from the
// source's folder or from the root, or by a way that other claims have proved.
// Only a firm name can make a claim `changed`. Any other resolution is a guess,
// which may confirm and never fail. A firm name wins over a digest, so swapped
// files are changed, and a twin with a claim of its own excuses nothing.
//
// Binding reads nothing. [New] binds by names and digests, [Binder.Questions]
// tells what might explain the mismatches, and [Binder.Finish] takes the answers.
package bind

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

// Binder holds a bundle's claims while they are bound.
type Binder struct {
	*index
	claims []*binding
	// owners holds, for each file, one firm and matching claim of each source that has one.
	owners map[*evidence.File][]*binding
	// claimed holds a claim by which a source firmly names a file, matching or not.
	claimed map[[2]*evidence.File]*binding
	// pointedAt is like claimed, and counts mere hints too.
	pointedAt map[[2]*evidence.File]bool
	covered   map[*evidence.File]bool
	// vouched holds each source with each file that it has a matching claim on.
	vouched map[[2]*evidence.File]bool
	// names caches namesIn.
	names map[*evidence.File]map[string]bool
}

// A binding is a claim while it is bound. Its Status is empty until that is settled.
type binding struct {
	evidence.Claim
	// path is the plain name, under its stated base; "" where there is no name.
	path  string
	group *group
	// named is the file that the name leads to, firmly or not.
	named *evidence.File
	// suspects may explain the claim, though the name leads to none of them alone.
	suspects []*evidence.File
}

// A group is the named claims that stand together, and so share one base.
type group struct {
	claims []*binding
	// proven says that one of them matched by its name.
	proven bool
	// sizedInBytes says that a size without a unit was that of its file.
	sizedInBytes bool
}

// New binds the claims of files that are sorted by path.
func New(files []*evidence.File) *Binder {
	b := &Binder{index: newIndex(files), owners: map[*evidence.File][]*binding{},
		claimed: map[[2]*evidence.File]*binding{}, covered: map[*evidence.File]bool{},
		pointedAt: map[[2]*evidence.File]bool{}, vouched: map[[2]*evidence.File]bool{}, names: map[*evidence.File]map[string]bool{}}
	var groups []*group
	for _, f := range files {
		groups = append(groups, b.collect(f)...)
	}
	for _, g := range groups {
		b.resolveFromBase(g)
	}
	b.resolveByPrefixes()
	for _, g := range groups {
		g.tighten()
	}
	// Named claims choose among identical files first.
	for _, hasName := range []bool{true, false} {
		for _, c := range b.claims {
			if c.Status == "" && (c.path != "") == hasName {
				b.guess(c)
			}
		}
	}
	return b
}

func (b *Binder) collect(f *evidence.File) []*group {
	var groups []*group
	byNumber := map[int]*group{}
	bindings := make([]binding, len(f.Claims))
	for i, stated := range f.Claims {
		bindings[i].Claim, bindings[i].path = evidence.Claim{Claim: stated, Source: f}, pathOf(stated)
	}
	slices.SortStableFunc(bindings, func(a, b binding) int { return cmp.Compare(a.Line, b.Line) })
	for i := range bindings {
		c := &bindings[i]
		b.claims = append(b.claims, c)
		switch {
		case c.Recomputed != "":
			c.Status, c.Message = report.Match, "recomputed from "+c.Recomputed+" in the same document"
		case !c.Algorithm.Computed():
			c.opaque(c.Demotion)
		case c.path != "":
			if byNumber[c.Group] == nil {
				byNumber[c.Group] = new(group)
				groups = append(groups, byNumber[c.Group])
			}
			c.group = byNumber[c.Group]
			c.group.claims = append(c.group.claims, c)
		}
	}
	return groups
}

func pathOf(c claim.Claim) string {
	if strings.TrimSpace(c.Name) == "" {
		return ""
	}
	name := plain(c.Name)
	if c.Base == "" || isAbsolute(name) || strings.HasPrefix(name, plain(c.Base)+"/") {
		return name
	}
	return path.Join(plain(c.Base), name)
}

// place records where a firm name leads: to a file, or to none.
func (b *Binder) place(c *binding, wanted string, f *evidence.File) {
	c.Firm, c.Wanted, c.named = true, wanted, f
	if f == nil {
		return
	}
	pair := [2]*evidence.File{c.Source, f}
	if c.Tie > claim.Hinted || c.Holds(f) {
		b.claimed[pair] = c
	}
	b.pointedAt[pair] = true
	if c.Holds(f) {
		c.group.proven, c.group.sizedInBytes = true, c.group.sizedInBytes || c.Size == f.Size
		b.match(c, f)
		if owners := b.owners[f]; len(owners) == 0 || owners[len(owners)-1].Source != c.Source {
			b.owners[f] = append(owners, c)
		}
	}
}

func (b *Binder) match(c *binding, f *evidence.File) {
	c.Status, c.Target = report.Match, f
	b.covered[f], b.vouched[[2]*evidence.File{c.Source, f}] = true, true
}

// hasOwnEntry reports whether the claim's source lists the file under another name.
func (b *Binder) hasOwnEntry(c *binding, f *evidence.File) bool {
	other := b.claimed[[2]*evidence.File{c.Source, f}]
	// Two parts of a document may write one name from different bases.
	return other != nil && other.path != c.path && (other.group == c.group || other.Name != c.Name)
}

// tighten learns from a match what the group's digests are: those of the named files.
func (g *group) tighten() {
	if !g.proven {
		return
	}
	for _, c := range g.claims {
		switch c.Demotion {
		case "":
			c.Tie = max(c.Tie, claim.Stated)
		case claim.Elsewhere:
			c.Tie, c.Demotion = claim.Likely, ""
		}
	}
}

func (c *binding) opaque(of string) {
	if c.Status = report.Opaque; of != "" {
		c.Message = "the digest of " + of
	}
}
