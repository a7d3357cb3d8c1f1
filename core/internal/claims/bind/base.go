package bind

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// A tally counts the names of a group that a base resolves, and the digests that then match.
type tally struct {
	folder         string
	exist, matches int
}

// baseOf picks the one folder that the group's relative names are written from.
func (b *Binder) baseOf(g *group) tally {
	if g.base != nil {
		return *g.base
	}
	source := g.claims[0].Source
	g.ownFolder = plainFolder(source)
	best := b.tally(g, ancestors(source)[0])
	if best.matches < len(g.claims) && !b.hasCounterpart(g, "") {
		root := b.tally(g, "")
		if root.matches > 0 && (best.matches == 0 && g.claims[0].Tie < claim.Listed || root.exist > best.exist) || best.exist == 0 {
			best = root
		}
	}
	// A list that was written from another folder shows it by its matches there.
	if 2*best.matches < len(g.claims) {
		const mostTried = 4 // each costs a pass over the group
		taught := b.provenMappings(g.claims, func(a mapping) bool { return a.prefix == "" })
		for _, a := range taught[:min(len(taught), mostTried)] {
			other := b.tally(g, a.folder)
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

// fromBase makes a rule that places a claim under its group's base, where that base is of one kind.
func fromBase(isOfKind func(c *binding, folder string) bool) func(*Binder, *binding) bool {
	return func(b *Binder, c *binding) bool {
		base := b.baseOf(c.group)
		if !isOfKind(c, base.folder) {
			return false
		}
		f := b.under(base.folder, c)
		if f == nil && (base.matches == 0 || isAbsolute(c.path)) {
			return false
		}
		b.place(c, c.pathUnder(base.folder), f)
		return true
	}
}

// hasCounterpart reports whether another folder has its own document of the source's name, for the
// same names. Parallel folders each speak of their own files, however alike those are.
func (b *Binder) hasCounterpart(g *group, folder string) bool {
	source := g.claims[0].Source
	other := b.at(path.Join(folder, path.Base(plain(source.Path))))
	if other == nil || other == source {
		return false
	}
	return !slices.ContainsFunc(g.claims, func(c *binding) bool {
		return !b.namesIn(other)[c.path] || strings.HasPrefix(c.path, source.Folder()+"/")
	})
}

// namesIn gives the paths in a source's claims, and their base names after a slash.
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

// isCredible reports whether the matches prove a mapping. Away from the source, one match may be a mere copy.
func isCredible(a mapping, source *evidence.File, t tally) bool {
	return slices.Contains(ancestors(source), a.folder) || t.matches >= 2 && 2*t.matches > t.exist
}

func (b *Binder) under(folder string, c *binding) *evidence.File {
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

func (b *Binder) tally(g *group, folder string) tally {
	t := tally{folder: folder}
	b.tallies++
	for _, c := range g.claims {
		if f := b.under(folder, c); f != nil && f != c.Source && b.countedIn[f.Index()] != b.tallies {
			b.countedIn[f.Index()] = b.tallies
			if t.exist++; c.Holds(f) {
				t.matches++
			}
		}
	}
	return t
}
