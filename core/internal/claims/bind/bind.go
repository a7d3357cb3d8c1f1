// Package bind decides which file each claim is about, and what became of it.
//
// A name is firm when it resolves from a base that the source states, from the
// source's folder or from the root, or by a way that other claims have proved.
// Only a firm name can make a claim `changed`. Any other resolution is a guess,
// which may confirm and never fail. A firm name wins over a digest, so swapped
// files are changed, and a twin with a claim of its own excuses nothing.
//
// The rules stand in one table, in rules.go. A claim under an anchor comes with a ruling
// from the trust stage, which no guess can weaken.
//
// Binding reads nothing. [New] binds by names and digests, [Binder.Questions]
// tells what might explain the mismatches, and [Binder.Finish] takes the answers.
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
	// countedIn holds, for each file, the number of the last of the tallies that counted it.
	countedIn []int
	tallies   int
	// names caches namesIn.
	names map[*evidence.File]map[string]bool
}

// A binding is a claim while it is bound. Its Status is empty until that is settled.
type binding struct {
	// Claim outlives the rest, and so is allocated apart.
	*evidence.Claim
	// path is the plain name, under its stated base; "" where there is no name.
	path   string
	group  *group
	ruling evidence.Ruling
	// named is the file that the name leads to, firmly or not.
	named *evidence.File
	// suspects may explain the claim, though the name leads to none of them alone.
	suspects []*evidence.File
}

// A group is the named claims that stand together, and so share one base.
type group struct {
	claims []*binding
	// base is set once it has been chosen.
	base *tally
	// ownFolder is the plain folder of the source, and is set with base.
	ownFolder string
	// proven says that one of them matched by its name.
	proven bool
	// sizedInBytes says that a size without a unit was that of its file.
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
		if c.isAnchored() { // no word around it excuses a mismatch
			c.retie(max(c.Tie, claim.Stated))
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

// retie gives the claim a tie and no demotion. It changes a copy, since the document keeps the claim as it was stated.
func (c *binding) retie(tie claim.Tie) {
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

// tighten learns from a match what a group's digests are: those of the named files.
func (b *Binder) tighten() {
	for _, g := range b.groups {
		for _, c := range g.claims {
			switch {
			case !g.proven:
			case c.Demotion == "":
				c.retie(max(c.Tie, claim.Stated))
			case c.Demotion == claim.Elsewhere:
				c.retie(claim.Likely)
			}
		}
	}
}

func pathOf(c claim.Claim) string {
	if strings.TrimSpace(c.Name) == "" {
		return ""
	}
	name := plain(c.Name)
	if c.Base == "" || isAbsolute(name) || c.Base != ".." && strings.HasPrefix(name, plain(c.Base)+"/") {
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
	share(f.Path, &c.Wanted, &c.Name, &c.Exact)
	share(f.SHA256, &c.Digest)
	said, holds := b.edit(c.Source, f), c.Holds(f)
	if said.pointsAt = true; c.Tie > claim.Hinted || holds {
		said.firm = c
	}
	if holds {
		if c.group != nil { // a signature's subject may have no name
			c.group.proven, c.group.sizedInBytes = true, c.group.sizedInBytes || c.Size == f.Size
		}
		b.match(c, f)
		b.addOwner(f, c)
	}
}

// share lets one string serve for its equal copies, which can then be freed.
func share(s string, copies ...*string) {
	for _, other := range copies {
		if *other == s {
			*other = s
		}
	}
}

func (b *Binder) match(c *binding, f *evidence.File) {
	c.Status, c.Target = report.Match, f
	b.entries[f.Index()].isCovered, b.edit(c.Source, f).vouches = true, true
}

// hasOwnEntry reports whether the claim's source lists the file under another name.
func (b *Binder) hasOwnEntry(c *binding, f *evidence.File) bool {
	other := b.said(c.Source, f).firm
	// Two parts of a document may write one name from different bases.
	return other != nil && other.path != c.path && (other.group == c.group || other.Name != c.Name)
}

func (c *binding) opaque(of string) {
	if c.Status = report.Opaque; of != "" {
		c.Message = "the checksum of " + of
	}
}
