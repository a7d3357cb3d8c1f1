// Package bind decides which file each claim is about, and what became of it.
//
// A claim's name is called firm when it resolves without guessing: from a base folder that the source states, from
// the source's own folder, from the bundle's root, or in a way that other matching claims have proved. Only a firm
// name can make a claim `changed`. Any other resolution is a guess, which may confirm a file but never fails one.
//
// A twin is a file that has the claim's digest, and a namesake is a file that has the claim's name in another folder
// or letter case. A firm name takes precedence over a twin. So two swapped files are both changed, and a missing
// file is not excused by a twin that has a claim of its own.
//
// The rules are listed in one table, in rules.go. If a trusted signature or an expected digest (an anchor) covers a
// claim, package trust has already decided which file it means, and no guess can override that ruling.
//
// This package reads no file. [New] binds by names and digests, [Binder.Questions] lists the files to read again to
// explain the mismatches, and [Binder.Finish] takes the answers.
package bind

import (
	"cmp"
	"context"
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
	trust    evidence.Trust
	claims   []*binding
	groups   []*group
	prefixes prefixes
	*ledger
	// countedIn holds, for each file, the number of the last call of scoreBase that counted it. That keeps one call from
	// counting a file twice, without a set for each call.
	countedIn  []int
	scoreCalls int
	// names caches namesIn.
	names map[*evidence.File]map[string]bool
}

// A binding is a claim while it is bound. Its Status is empty until that is settled.
type binding struct {
	// Claim is allocated separately, because it outlives the binding.
	*evidence.Claim
	// path is the normalised name, joined to its stated base. It is "" if the claim has no name.
	path   string
	group  *group
	ruling evidence.Ruling
	// named is the file that the name leads to, firmly or not.
	named *evidence.File
	// explainers are namesakes that might explain the claim once they are read again.
	explainers []*evidence.File
}

// A group is the named claims that belong together in a document. Their names are relative to one base folder.
type group struct {
	claims []*binding
	// base is set once it has been chosen.
	base *baseScore
	// ownFolder is the normalised folder of the source. It is set together with base.
	ownFolder string
	// proven says that at least one of the claims matched the file that it names.
	proven bool
	// sizedInBytes says that a size without a unit equalled its file's size, so the group's other sizes are in bytes too.
	sizedInBytes bool
}

// New binds the claims of a bundle's files.
func New(ctx context.Context, files []*evidence.File, trust evidence.Trust) (*Binder, error) {
	b := &Binder{index: newIndex(files), trust: trust, ledger: newLedger(files), countedIn: make([]int, len(files)), names: map[*evidence.File]map[string]bool{}}
	for _, f := range files {
		if len(f.Claims) > 0 {
			b.collect(f)
		}
	}
	for _, r := range rounds {
		if err := r.run(ctx, b); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *Binder) collect(f *evidence.File) {
	bindings, bound, rulings := make([]binding, len(f.Claims)), make([]evidence.Claim, len(f.Claims)), b.trust.Rulings[f]
	b.claims = slices.Grow(b.claims, len(bindings))
	for i := range f.Claims {
		c := &bindings[i]
		bound[i].Claim, bound[i].Source = &f.Claims[i], f
		if c.Claim, c.path = &bound[i], pathOf(f.Claims[i]); rulings != nil {
			c.ruling = rulings[i]
		}
		if c.isAnchored() { // the surrounding text cannot excuse a mismatch under an anchor
			c.setTie(max(c.Tie, claim.Stated))
		}
	}
	slices.SortStableFunc(bindings, func(a, b binding) int { return cmp.Compare(a.Line, b.Line) })
	byNumber := map[int]*group{}
	for i := range bindings {
		c := &bindings[i]
		if b.claims = append(b.claims, c); c.path == "" || c.Recomputed != "" || !c.Algorithm.Computed() {
			continue
		}
		if c.group = byNumber[c.Group]; c.group == nil {
			c.group = new(group)
			byNumber[c.Group], b.groups = c.group, append(b.groups, c.group)
		}
		c.group.claims = append(c.group.claims, c)
	}
}

// setTie sets the claim's tie and clears its demotion. It changes a copy, since the document keeps the claim as it was stated.
func (c *binding) setTie(tie claim.Tie) {
	if c.Tie != tie || c.Demotion != "" {
		stated := *c.Claim.Claim
		stated.Tie, stated.Demotion = tie, ""
		c.Claim.Claim = &stated
	}
}

// withDigest gives a copy of the claim that states another digest.
func (c *binding) withDigest(digest string) *binding {
	other, bound, stated := *c, *c.Claim, *c.Claim.Claim
	other.Claim, bound.Claim, stated.Digest = &bound, &stated, digest
	return &other
}

func (c *binding) isAnchored() bool { return c.ruling.Force > evidence.Needed }

// strengthenProvenGroups raises the tie of the claims in each group that has a match. One match shows that the
// group's digests really are those of the named files.
func (b *Binder) strengthenProvenGroups() {
	for _, g := range b.groups {
		for _, c := range g.claims {
			switch {
			case !g.proven:
			case c.Demotion == "":
				c.setTie(max(c.Tie, claim.Stated))
			case c.Demotion == claim.Elsewhere:
				c.setTie(claim.Likely)
			}
		}
	}
}

func pathOf(c claim.Claim) string {
	if strings.TrimSpace(c.Name) == "" {
		return ""
	}
	name := normalised(c.Name)
	if c.Base == "" || isAbsolute(name) || c.Base != ".." && strings.HasPrefix(name, normalised(c.Base)+"/") {
		return name
	}
	return path.Join(normalised(c.Base), name)
}

// place records the path that a firm name resolves to, and the file there. f is nil if there is no such file.
func (b *Binder) place(c *binding, wanted string, f *evidence.File) {
	c.Firm, c.Wanted, c.named = true, wanted, f
	if f == nil {
		return
	}
	shareString(f.Path, &c.Wanted, &c.Name, &c.Exact)
	shareString(f.SHA256, &c.Digest)
	stated, holds := b.editStatement(c.Source, f), c.Holds(f)
	if stated.pointsAt = true; c.Tie > claim.Hinted || holds {
		stated.firm = c
	}
	if holds {
		if c.group != nil { // a signature's subject may have no name
			c.group.proven, c.group.sizedInBytes = true, c.group.sizedInBytes || c.Size == f.Size
		}
		b.match(c, f)
		b.addOwner(f, c)
	}
}

// shareString replaces each copy that equals s by s itself, so that the copy's memory can be freed.
func shareString(s string, copies ...*string) {
	for _, other := range copies {
		if *other == s {
			*other = s
		}
	}
}

func (b *Binder) match(c *binding, f *evidence.File) {
	c.Status, c.Target = report.Match, f
	b.entries[f.Index()].isCovered, b.editStatement(c.Source, f).vouches = true, true
}

// hasOwnEntry reports whether the claim's source lists the file under another name.
func (b *Binder) hasOwnEntry(c *binding, f *evidence.File) bool {
	other := b.statementOn(c.Source, f).firm
	// Two parts of a document may write one name from different bases.
	return other != nil && other.path != c.path && (other.group == c.group || other.Name != c.Name)
}

// markOpaque settles a claim as being about no file here. of says what was hashed instead, or is "" if that is unknown.
func (c *binding) markOpaque(of string) {
	if c.Status = report.Opaque; of != "" {
		c.Message = "the checksum of " + of
	}
}
