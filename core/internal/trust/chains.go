package trust

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// chains holds the state while the chains from one kind of anchor are followed: signatures, or expected digests.
type chains struct {
	ctx context.Context
	*fileIndex
	trust *evidence.Trust
	// before gives, for each file on a chain, the one before it.
	before map[*evidence.File]*evidence.File
	// whole holds the files on a chain that it covers in full, with every claim in them.
	whole map[*evidence.File]bool
	// seals gives the list of each sealed folder.
	seals map[string]*evidence.File
	// anchorBases holds, for each anchor, the file that its names are relative to. It has nil for the bundle as a whole.
	anchorBases []*evidence.File
}

func newChains(ctx context.Context, index *fileIndex, trust *evidence.Trust, before map[*evidence.File]*evidence.File) *chains {
	return &chains{ctx: ctx, fileIndex: index, trust: trust, before: before, whole: map[*evidence.File]bool{}, seals: map[string]*evidence.File{}}
}

// hasOneRootAnchor reports whether a single anchor, at the bundle's root, covers all of these chains.
func (c *chains) hasOneRootAnchor() bool {
	return slices.Contains(c.anchorBases, nil) || len(c.anchorBases) == 1 && c.anchorBases[0].Folder() == ""
}

// add puts a whole file on the chain, and reports whether it was added. Inside a sealed folder, only the seal's list
// can add a file.
func (c *chains) add(f, before *evidence.File) bool {
	if list := c.sealAround(f); c.whole[f] || list != nil && list != before && list != f {
		return false
	}
	c.before[f], c.whole[f], c.trust.Whole[f] = cmp.Or(c.before[f], before), true, true
	return true
}

// sealAround gives the list of the sealed folder that a file lies in, or nil.
func (c *chains) sealAround(f *evidence.File) *evidence.File {
	for folder := f.Path; len(c.seals) > 0 && folder != ""; {
		folder = folder[:max(strings.LastIndexByte(folder, '/'), 0)]
		if list := c.seals[folder]; list != nil {
			return list
		}
	}
	return nil
}

// extend follows the claims of sources, which an anchor covers directly, and then those of next, which a signed
// manifest lists. It goes breadth first, so that each file gets its shortest chain.
func (c *chains) extend(sources, next []*evidence.File) {
	for isDirect := true; len(sources)+len(next) > 0 && c.ctx.Err() == nil; isDirect = false {
		// All rulings of one level are made before any is followed, so that the order of the files does not matter.
		rulings := make([][]evidence.Ruling, len(sources))
		for i, source := range sources {
			if c.trust.Followed[source], rulings[i] = true, c.ruleByName(source, c.baseOf(source)); !isDirect {
				c.relaxRulings(source, rulings[i])
			}
		}
		for i, source := range sources {
			next = append(next, c.follow(source, rulings[i])...)
		}
		sources, next = next, nil
	}
}

// relaxRulings weakens the rulings of a document that an anchor covers only indirectly. Claims on files that are
// already on the chain, or that live elsewhere, get no ruling. If no other claim names a file that is here, the
// document is not a manifest, and its remaining claims only require that their files exist.
func (c *chains) relaxRulings(source *evidence.File, rulings []evidence.Ruling) {
	isManifest := false
	for i, r := range rulings {
		if c.whole[r.Target] || source.Claims[i].Demotion == claim.Elsewhere {
			rulings[i] = evidence.Ruling{}
		}
		isManifest = isManifest || rulings[i].Target != nil
	}
	for i, r := range rulings {
		if !isManifest && r.Force != evidence.Free {
			rulings[i].Force = evidence.Needed
		}
	}
}

// follow stores a source's rulings, and adds each file that matches all of the source's claims on it. It gives the
// files that it added.
func (c *chains) follow(source *evidence.File, rulings []evidence.Ruling) (added []*evidence.File) {
	kept := c.trust.Rulings[source]
	if kept == nil {
		kept = make([]evidence.Ruling, len(rulings))
	}
	broken, strong := map[*evidence.File]bool{}, map[*evidence.File]bool{}
	for i, r := range rulings {
		if r.Force > kept[i].Force {
			kept[i], c.trust.Rulings[source] = r, kept
		}
		if stated := &source.Claims[i]; r.Target != nil && r.Target.Digest(stated.Algorithm) != stated.Digest {
			broken[r.Target] = true
		} else if !stated.Algorithm.Weak() {
			strong[r.Target] = true
		}
	}
	for i, r := range rulings {
		if r.Target != nil && !broken[r.Target] && c.add(r.Target, source) {
			if added = append(added, r.Target); !strong[r.Target] {
				c.trust.Weak[source] = source.Claims[i].Algorithm
			}
		}
	}
	return added
}
