package bind

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// A mapping turns a claim's name into a path of the bundle: remove the prefix, and put the rest under the folder.
type mapping struct{ prefix, folder string }

// prefixes holds the leading folders that matches have shown can be dropped from names.
type prefixes struct {
	// own gives, for each source, the folder that each prefix stands for. toRoot holds the prefixes that stand for the
	// bundle's root, which apply to every source.
	own    map[*evidence.File]map[string]string
	toRoot map[string]bool
}

// provePrefixes finds the prefixes that can be dropped from names that were written from a folder above the bundle,
// or on another machine.
func (b *Binder) provePrefixes() {
	bySource := map[*evidence.File][]*binding{}
	for _, c := range b.claims {
		if c.isUnplaced() {
			bySource[c.Source] = append(bySource[c.Source], c)
		}
	}
	b.prefixes = prefixes{map[*evidence.File]map[string]string{}, map[string]bool{}}
	for source, claims := range bySource {
		own := map[string]string{}
		for _, m := range b.provenMappings(claims, func(m mapping) bool { return m.prefix != "" }) {
			if _, known := own[m.prefix]; !known && isCredible(m.mapping, source, baseScore{exist: m.votes, matches: m.votes}) {
				own[m.prefix] = m.folder
				b.prefixes.toRoot[m.prefix] = b.prefixes.toRoot[m.prefix] || m.folder == ""
			}
		}
		b.prefixes.own[source] = own
	}
}

func (b *Binder) withoutPrefix(c *binding) bool {
	for _, rest := range suffixes(c.path)[1:] {
		prefix := c.path[:len(c.path)-len(rest)]
		if folder, known := b.prefixes.own[c.Source][prefix]; known || b.prefixes.toRoot[prefix] {
			f := b.at(path.Join(folder, rest))
			if f != nil && b.hasOwnEntry(c, f) {
				return false
			}
			b.place(c, path.Join(folder, rest), f)
			return true
		}
	}
	return false
}

type votedMapping struct {
	mapping
	votes int
}

// boilerplate is alike in many projects, so finding a copy shows nothing about where a list is from.
var boilerplate = []string{"license", "licence", "copying", "notice", ".gitignore", ".gitattributes", "__init__"}

// provenMappings gives the mappings by which claims would match, the best proved first.
func (b *Binder) provenMappings(claims []*binding, wanted func(mapping) bool) []votedMapping {
	votes := map[mapping]map[*evidence.File]bool{}
	for _, c := range claims {
		base := strings.ToLower(path.Base(c.path))
		if digest.OfNothing(c.Digest) || slices.ContainsFunc(boilerplate, func(name string) bool { return strings.HasPrefix(base, name) }) {
			continue
		}
		for _, f := range b.twins(c) {
			if a, ok := mappingBetween(c.path, normalised(f.Path)); ok && wanted(a) && !b.hasOwnEntry(c, f) && !b.nameFitsAnother(c, f, a) {
				if votes[a] == nil {
					votes[a] = map[*evidence.File]bool{}
				}
				votes[a][f] = true
			}
		}
	}
	var mappings []votedMapping
	for a := range votes {
		mappings = append(mappings, votedMapping{a, len(votes[a])})
	}
	near := ancestors(claims[0].Source)
	distance := func(a votedMapping) uint { return uint(slices.Index(near, a.folder)) } // none is the farthest
	slices.SortFunc(mappings, func(x, y votedMapping) int {
		return cmp.Or(cmp.Compare(y.votes, x.votes), cmp.Compare(distance(x), distance(y)),
			strings.Compare(x.folder, y.folder), strings.Compare(x.prefix, y.prefix))
	})
	return mappings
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

// closestByName gives the file, beside the source or above it, whose path shares the longest ending with the claim's name.
func (b *Binder) closestByName(c *binding) *evidence.File {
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

// nameFitsAnother reports whether the claim's name fits another file better than it fits twin.
func (b *Binder) nameFitsAnother(c *binding, twin *evidence.File, a mapping) bool {
	if b.nearest(c, a.folder) != twin {
		return true
	}
	return a.prefix != "" && slices.Contains(ancestors(c.Source), a.folder) && b.closestByName(c) != twin
}

// mappingBetween gives the mapping that maps name to file by the longest end that they share.
func mappingBetween(name, file string) (mapping, bool) {
	for _, rest := range suffixes(name) {
		if folder, ok := strings.CutSuffix("/"+file, "/"+rest); ok {
			return mapping{name[:len(name)-len(rest)], strings.TrimPrefix(folder, "/")}, true
		}
	}
	return mapping{}, false
}
