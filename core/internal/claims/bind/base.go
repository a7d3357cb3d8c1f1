package bind

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// An anchor maps names to paths: take off the prefix, and put the rest under the folder.
type anchor struct{ prefix, folder string }

// A tally counts the names of a group that a base resolves, and the digests that then match.
type tally struct {
	folder         string
	exist, matches int
}

// resolveFromBase picks the one folder that the group's relative names are written from.
func (b *Binder) resolveFromBase(g *group) {
	source := g.claims[0].Source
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
		taught := b.taughtAnchors(g.claims, func(a anchor) bool { return a.prefix == "" })
		for _, a := range taught[:min(len(taught), mostTried)] {
			other := b.tally(g, a.folder)
			if other.exist > best.exist && (best.matches == 0 && slices.Contains(ancestors(source), a.folder) || other.matches > 2*best.exist) &&
				isCredible(a.anchor, source, other) && !b.hasCounterpart(g, a.folder) {
				best = other
				break
			}
		}
	}
	for _, c := range g.claims {
		if f := b.under(best.folder, c); f != nil || best.matches > 0 && !isAbsolute(c.path) {
			b.place(c, path.Join(best.folder, c.path), f)
		}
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

// isCredible reports whether the matches prove an anchor. Away from the source, one match may be a mere copy.
func isCredible(a anchor, source *evidence.File, t tally) bool {
	return slices.Contains(ancestors(source), a.folder) || t.matches >= 2 && 2*t.matches > t.exist
}

func (b *Binder) under(folder string, c *binding) *evidence.File {
	if c.Base == "" && c.Name != c.path && !path.IsAbs(c.Name) { // two files may differ in spelling alone
		if f := b.byPath[path.Join(folder, c.Name)]; f != nil {
			return f
		}
	}
	if isAbsolute(c.path) {
		return nil
	}
	return b.at(path.Join(folder, c.path))
}

func (b *Binder) tally(g *group, folder string) tally {
	t := tally{folder: folder}
	seen := make(map[*evidence.File]bool, len(g.claims))
	for _, c := range g.claims {
		if f := b.under(folder, c); f != nil && f != c.Source && !seen[f] {
			seen[f] = true
			if t.exist++; c.Holds(f) {
				t.matches++
			}
		}
	}
	return t
}

// resolveByPrefixes handles names that were written from above the bundle, or
// on another machine. A dropped prefix is firm once a claim with it matches.
func (b *Binder) resolveByPrefixes() {
	bySource := map[*evidence.File][]*binding{}
	var sources []*evidence.File
	for _, c := range b.claims {
		if c.Status == "" && c.path != "" && !c.Firm {
			if bySource[c.Source] == nil {
				sources = append(sources, c.Source)
			}
			bySource[c.Source] = append(bySource[c.Source], c)
		}
	}

	// A prefix that leads to the root holds for every source, any other only for its own.
	toRoot, own := map[string]bool{}, map[*evidence.File]map[string]string{}
	for _, source := range sources {
		own[source] = map[string]string{}
		for _, a := range b.taughtAnchors(bySource[source], func(a anchor) bool { return a.prefix != "" }) {
			if _, known := own[source][a.prefix]; !known && isCredible(a.anchor, source, tally{exist: a.votes, matches: a.votes}) {
				own[source][a.prefix] = a.folder
				toRoot[a.prefix] = toRoot[a.prefix] || a.folder == ""
			}
		}
	}
	for _, source := range sources {
		for _, c := range bySource[source] {
			for _, rest := range suffixes(c.path)[1:] {
				prefix := c.path[:len(c.path)-len(rest)]
				if folder, known := own[source][prefix]; known || toRoot[prefix] {
					if f := b.at(path.Join(folder, rest)); f == nil || !b.hasOwnEntry(c, f) {
						b.place(c, path.Join(folder, rest), f)
					}
					break
				}
			}
		}
	}
}

type votedAnchor struct {
	anchor
	votes int
}

// boilerplate is alike in many projects, so finding a copy shows nothing about where a list is from.
var boilerplate = []string{"license", "licence", "copying", "notice", ".gitignore", ".gitattributes", "__init__"}

// taughtAnchors gives the anchors by which claims would match, the best proved first.
func (b *Binder) taughtAnchors(claims []*binding, wanted func(anchor) bool) []votedAnchor {
	votes := map[anchor]map[*evidence.File]bool{}
	for _, c := range claims {
		base := strings.ToLower(path.Base(c.path))
		if digest.OfNothing(c.Digest) || slices.ContainsFunc(boilerplate, func(name string) bool { return strings.HasPrefix(base, name) }) {
			continue
		}
		for _, f := range b.twins(c) {
			if a, ok := anchorBetween(c.path, plain(f.Path)); ok && wanted(a) && !b.hasOwnEntry(c, f) && !b.outranked(c, f, a) {
				if votes[a] == nil {
					votes[a] = map[*evidence.File]bool{}
				}
				votes[a][f] = true
			}
		}
	}
	var anchors []votedAnchor
	for a := range votes {
		anchors = append(anchors, votedAnchor{a, len(votes[a])})
	}
	near := ancestors(claims[0].Source)
	distance := func(a votedAnchor) uint { return uint(slices.Index(near, a.folder)) } // none is the farthest
	slices.SortFunc(anchors, func(x, y votedAnchor) int {
		return cmp.Or(cmp.Compare(y.votes, x.votes), cmp.Compare(distance(x), distance(y)),
			strings.Compare(x.folder, y.folder), strings.Compare(x.prefix, y.prefix))
	})
	return anchors
}

// nearest gives the file under a folder that the claim's name leads to with the fewest leading folders dropped.
func (b *Binder) nearest(c *binding, folder string) *evidence.File {
	for _, rest := range suffixes(c.path) {
		if f := b.at(path.Join(folder, rest)); f != nil && !isAbsolute(rest) {
			return f
		}
	}
	return nil
}

// leadsTo gives the file, beside the source or above it, that shares the most of the claim's name.
func (b *Binder) leadsTo(c *binding) *evidence.File {
	folders := ancestors(c.Source)
	for _, rest := range suffixes(c.path) {
		for _, folder := range folders {
			if f := b.at(path.Join(folder, rest)); f != nil && f != c.Source && !isAbsolute(rest) {
				return f
			}
		}
	}
	return nil
}

// outranked reports whether the name leads to another file that has a better right than its twin.
func (b *Binder) outranked(c *binding, twin *evidence.File, a anchor) bool {
	if b.nearest(c, a.folder) != twin {
		return true
	}
	return a.prefix != "" && slices.Contains(ancestors(c.Source), a.folder) && b.leadsTo(c) != twin
}

// anchorBetween gives the anchor that maps name to file by the longest end that they share.
func anchorBetween(name, file string) (anchor, bool) {
	for _, rest := range suffixes(name) {
		if folder, ok := strings.CutSuffix("/"+file, "/"+rest); ok {
			return anchor{name[:len(name)-len(rest)], strings.TrimPrefix(folder, "/")}, true
		}
	}
	return anchor{}, false
}
