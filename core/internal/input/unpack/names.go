package unpack

import (
	"cmp"
	"slices"
	"strings"
)

// An entryName is what is kept of an entry, to compare it with the others.
type entryName struct {
	// key is the path and a slash. In that order, an entry is directly followed by all that lie below it.
	key    string
	folded string
	kind   kind
	target string
	order  int
}

func (n entryName) path() string { return n.key[:len(n.key)-1] }

// mayBeLeftOut reports whether the entry could be added to an archive without any check noticing.
func (n entryName) mayBeLeftOut() bool {
	return n.kind == directory || isLeftOutByName(n.path())
}

// checkTogether refuses entries that would be unpacked over or through one another.
func (g *gate) checkTogether() error {
	slices.SortFunc(g.names, func(a, b entryName) int {
		return cmp.Or(strings.Compare(a.key, b.key), cmp.Compare(a.order, b.order))
	})
	if err := cmp.Or(g.checkExactNames(), g.checkHardLinks()); err != nil {
		return err
	}
	for i := range g.names {
		g.names[i].folded = fold(g.names[i].key)
	}
	slices.SortFunc(g.names, func(a, b entryName) int {
		return cmp.Or(strings.Compare(a.folded, b.folded), cmp.Compare(a.order, b.order))
	})
	return g.checkFoldedNames()
}

func (g *gate) checkExactNames() error {
	for i := 1; i < len(g.names); i++ {
		switch a, b := g.names[i-1], g.names[i]; {
		case a.key == b.key && (a.kind == directory) != (b.kind == directory):
			return g.archive.ambiguous("the archive has a file and a folder named %s", a.path())
		case a.kind == directory:
		case a.key == b.key:
			return g.archive.ambiguous("the archive has two entries named %s", a.path())
		case strings.HasPrefix(b.key, a.key):
			return g.refuseBelow(a, b)
		}
	}
	return nil
}

func (g *gate) refuseBelow(above, entry entryName) error {
	what := "file"
	if above.kind == symbolicLink {
		what = "link"
	}
	return g.archive.ambiguous("the entry %s lies below the %s %s", entry.path(), what, above.path())
}

func (g *gate) checkHardLinks() error {
	for _, link := range g.names {
		if link.kind != hardLink {
			continue
		}
		i, found := slices.BinarySearchFunc(g.names, link.target+"/", func(n entryName, key string) int { return strings.Compare(n.key, key) })
		if !found || g.names[i].kind != regular || g.names[i].order > link.order {
			return g.archive.refuse("the hard link %s leads to %s, but no earlier file of the archive has that name; create the archive again, with tar --hard-dereference", link.path(), link.target)
		}
		// Between two left-out places, a link brings nothing into the bundle.
		magic := systemFileMagic(link.target)
		if !InGit(link.path()) && (InGit(link.target) || magic != "" && magic != systemFileMagic(link.path())) {
			return g.archive.refuse("the hard link %s leads to %s, which is left out of the verification as a system file or a part of .git; create the archive again, with tar --hard-dereference", link.path(), link.target)
		}
	}
	return nil
}

// checkFoldedNames checks the names that macOS or Windows treats as the same. Evidence from Linux may well have such
// names, so they are refused only if a link is involved, or if one of the entries would go unverified.
func (g *gate) checkFoldedNames() error {
	verified := 0 // the first entry after the group that is sure to be verified
	for start, end := 0, 0; start < len(g.names); start = end {
		folded := g.names[start].folded
		for end < len(g.names) && g.names[end].folded == folded {
			end++
		}
		for verified < len(g.names) && (verified < end || g.names[verified].mayBeLeftOut()) {
			verified++
		}
		isBelow := func(i int) bool { return i < len(g.names) && strings.HasPrefix(g.names[i].folded, folded) }
		var below *entryName
		if isBelow(end) {
			below = &g.names[end]
		}
		if err := g.checkAlike(g.names[start:end], below, isBelow(verified)); err != nil {
			return err
		}
	}
	return nil
}

// checkAlike checks a group of entries with the same folded name. below is an entry below that name, or nil.
// verifiedBelow says that one of the entries below it is sure to be verified.
func (g *gate) checkAlike(alike []entryName, below *entryName, verifiedBelow bool) error {
	const clash = "the entries %s and %s would have one name on macOS or Windows"
	var folder, file *entryName
	for i := range alike {
		switch n := &alike[i]; {
		case n.kind == directory:
			folder = n
		case file == nil:
			file = n
		case (n.mayBeLeftOut() || file.mayBeLeftOut()) && (!n.isFileOfGit() || !file.isFileOfGit()):
			return g.archive.ambiguous(clash, file.path(), n.path())
		}
	}
	for _, n := range alike {
		switch {
		case n.kind == directory || n.isFileOfGit():
		case below != nil && (n.kind == symbolicLink || !verifiedBelow):
			return g.refuseBelow(n, *below)
		case folder != nil && !verifiedBelow:
			return g.archive.ambiguous(clash, n.path(), folder.path())
		}
	}
	return nil
}

func (n entryName) isFileOfGit() bool { return n.kind == regular && InGit(n.path()) }
