package trust

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// chains are those from one kind of anchor, while they are followed.
type chains struct {
	ctx context.Context
	*places
	trust *evidence.Trust
	// before gives, for each file on a chain, the one before it.
	before map[*evidence.File]*evidence.File
	// whole holds the files on a chain whose every claim it covers.
	whole map[*evidence.File]bool
	// seals gives the list of each sealed folder.
	seals map[string]*evidence.File
	// tops holds, for each anchor, the file that its names are relative to. It has nil for the bundle as a whole.
	tops []*evidence.File
}

func newChains(ctx context.Context, places *places, trust *evidence.Trust, before map[*evidence.File]*evidence.File) *chains {
	return &chains{ctx: ctx, places: places, trust: trust, before: before, whole: map[*evidence.File]bool{}, seals: map[string]*evidence.File{}}
}

// isOne reports whether there is a single anchor, and it stands at the root.
func (c *chains) isOne() bool {
	return slices.Contains(c.tops, nil) || len(c.tops) == 1 && c.tops[0].Folder() == ""
}

// add puts a whole file on the chain, and reports whether it is new there.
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

// spread goes on from the files that an anchor covers directly, and from those that a manifest has
// listed already. It takes a step at a time, so that the shortest chain wins.
func (c *chains) spread(sources, next []*evidence.File) {
	for isDirect := true; len(sources)+len(next) > 0 && c.ctx.Err() == nil; isDirect = false {
		// All of a step is ruled on before any of it is followed, so that the order of the files does not matter.
		rulings := make([][]evidence.Ruling, len(sources))
		for i, source := range sources {
			if c.trust.Followed[source], rulings[i] = true, c.byName(source, c.baseOf(source)); !isDirect {
				c.relax(source, rulings[i])
			}
		}
		for i, source := range sources {
			next = append(next, c.follow(source, rulings[i])...)
		}
		sources, next = next, nil
	}
}

// relax keeps a document that is merely listed from being held to a manifest's rules, where it is not one.
// What it says of a file that is on the chain already, or that lives elsewhere, is the author's own affair.
func (c *chains) relax(source *evidence.File, rulings []evidence.Ruling) {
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

// follow keeps a source's rulings, and adds the files that bear out all of them. It gives those that are new.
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
