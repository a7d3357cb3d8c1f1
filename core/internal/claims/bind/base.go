package bind

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// A baseScore counts how many names of a group exist under a folder, and how many of those files match their digests.
type baseScore struct {
	folder         string
	exist, matches int
}

// baseOf picks the one folder that the group's relative names are written from.
func (b *Binder) baseOf(g *group) baseScore {
	if g.base != nil {
		return *g.base
	}
	source := g.claims[0].Source
	g.ownFolder = normalisedFolder(source)
	best := b.scoreBase(g, ancestors(source)[0])
	if best.matches < len(g.claims) && !b.hasCounterpart(g, "") {
		root := b.scoreBase(g, "")
		if root.matches > 0 && (best.matches == 0 && g.claims[0].Tie < claim.Listed || root.exist > best.exist) || best.exist == 0 {
			best = root
		}
	}
	// If fewer than half match, the list may have been written from another folder. Matches there would show that.
	if 2*best.matches < len(g.claims) {
		const mostTried = 4 // each costs a pass over the group
		taught := b.provenMappings(g.claims, func(a mapping) bool { return a.prefix == "" })
		for _, a := range taught[:min(len(taught), mostTried)] {
			other := b.scoreBase(g, a.folder)
			if other.exist > best.exist && (best.matches == 0 && slices.Contains(ancestors(source), a.folder) || other.matches > 2*best.exist) &&
				isCredible(a.mapping, source, other) && !b.hasCounterpart(g, a.folder) {
				best = other
				break
			}
		}
	}
	g.base = &best
	return best
}

// fromBase makes a rule that resolves a claim from its group's base folder, if isOfKind accepts that folder.
func fromBase(isOfKind func(c *binding, folder string) bool) func(*Binder, *binding) bool {
	return func(b *Binder, c *binding) bool {
		base := b.baseOf(c.group)
		if !isOfKind(c, base.folder) {
			return false
		}
		f := b.fileUnder(base.folder, c)
		if f == nil && (base.matches == 0 || isAbsolute(c.path)) {
			return false
		}
		b.place(c, c.pathUnder(base.folder), f)
		return true
	}
}

// hasCounterpart reports whether folder has its own document with the source's name, which lists the same names. The
// two are then parallel folders. Each document describes its own folder, however alike their files are.
func (b *Binder) hasCounterpart(g *group, folder string) bool {
	source := g.claims[0].Source
	other := b.at(path.Join(folder, path.Base(normalised(source.Path))))
	if other == nil || other == source {
		return false
	}
	return !slices.ContainsFunc(g.claims, func(c *binding) bool {
		return !b.namesIn(other)[c.path] || strings.HasPrefix(c.path, source.Folder()+"/")
	})
}

// namesIn gives the set of paths in a source's claims. It also holds the base name of each, with a slash in front.
func (b *Binder) namesIn(source *evidence.File) map[string]bool {
	if b.names[source] == nil {
		b.names[source] = map[string]bool{}
		for _, c := range source.Claims {
			name := pathOf(c)
			b.names[source][name], b.names[source]["/"+path.Base(name)] = true, true
		}
	}
	return b.names[source]
}

// isCredible reports whether the matches prove a mapping. Outside the source's ancestors, a single match may just be a copy.
func isCredible(a mapping, source *evidence.File, t baseScore) bool {
	return slices.Contains(ancestors(source), a.folder) || t.matches >= 2 && 2*t.matches > t.exist
}

// fileUnder gives the file that the claim names, relative to folder, or nil.
func (b *Binder) fileUnder(folder string, c *binding) *evidence.File {
	if c.Base == "" && !path.IsAbs(c.Name) && (c.Name != c.path || isAbsolute(c.path)) { // two files may differ in spelling alone, and a folder may be called "~"
		if f := b.byPath[path.Join(folder, c.Name)]; f != nil {
			return f
		}
	}
	if isAbsolute(c.path) {
		return nil
	}
	return b.at(c.pathUnder(folder))
}

// pathUnder is path.Join for a path that is known to be clean.
func (c *binding) pathUnder(folder string) string {
	if folder == "" {
		return c.path
	}
	return path.Join(folder, c.path)
}

func (b *Binder) scoreBase(g *group, folder string) baseScore {
	t := baseScore{folder: folder}
	b.scoreCalls++
	for _, c := range g.claims {
		if f := b.fileUnder(folder, c); f != nil && f != c.Source && b.countedIn[f.Index()] != b.scoreCalls {
			b.countedIn[f.Index()] = b.scoreCalls
			if t.exist++; c.Holds(f) {
				t.matches++
			}
		}
	}
	return t
}
