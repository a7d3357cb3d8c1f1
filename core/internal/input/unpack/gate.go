package unpack

import (
	"math"
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
)

const (
	// longestName is as long as a path gets on any system that people use.
	longestName = 4096
	// Names are kept in memory, including those of folders and in .git, which the limit on files does not count. So they
	// have a budget of their own.
	nameBytesPerFile, minNameBytes, minBytesPerName = 256, 256 << 20, 64
)

const errHasData disagreement = "is not a regular file, and yet has data"

// A gate checks an archive's entries one by one against the rules for names and the limits.
type gate struct {
	archive              *archive
	names                []entryName
	files                int
	bytesLeft, namesLeft int64
}

func (a *archive) newGate() *gate {
	return &gate{archive: a, bytesLeft: a.maxUnpacked(), namesLeft: a.maxNameBytes()}
}

func (a *archive) maxUnpacked() int64 { return maxUnpacked(a.file.Size, a.limits) }

func maxUnpacked(size int64, limits policy.Limits) int64 {
	byRatio := min(size, math.MaxInt64/limits.UnpackRatio) * limits.UnpackRatio
	return max(byRatio, limits.UnpackBytes)
}

func (a *archive) maxNameBytes() int64 {
	return max(min(int64(a.limits.Files), math.MaxInt32)*nameBytesPerFile, minNameBytes)
}

// admit does the checks that need only one entry, and sets the member's cleaned path.
func (g *gate) admit(m *Member, name string) error {
	if err := g.checkName(name, m.kind); err != nil {
		return err
	}
	key := path.Clean(name) + "/"
	m.Path = key[:len(key)-1]
	if m.kind != directory && !InGit(m.Path) {
		g.files++
	}
	switch {
	case g.files > g.archive.limits.Files:
		return tooManyFiles(g.archive.limits)
	case m.Size < 0 || m.Size > g.bytesLeft:
		return g.archive.tooLarge()
	case m.kind == directory && m.Size > 0:
		return g.archive.ambiguousEntry(name, errHasData)
	}
	g.bytesLeft -= m.Size
	return g.keep(entryName{key: key, kind: m.kind, target: m.target})
}

// admitAlias checks and records another name under which some tools unpack a member.
func (g *gate) admitAlias(m *Member, alias string) error {
	if err := g.checkName(alias, m.kind); err != nil {
		return err
	}
	if key := path.Clean(alias) + "/"; fold(key) != fold(m.Path+"/") {
		return g.keep(entryName{key: key, kind: m.kind})
	}
	return nil
}

func (g *gate) keep(name entryName) error {
	name.order = len(g.names)
	g.names = append(g.names, name)
	return g.spendOnName(max(len(name.key)+len(name.target), minBytesPerName))
}

func (g *gate) spendOnName(size int) error {
	if g.namesLeft -= int64(size); g.namesLeft < 0 {
		return g.archive.pastLimit("the names in the archive take more than %s, which is the limit (--max-files); raise the limit if you trust the archive", phrase.Size(g.archive.maxNameBytes()))
	}
	return nil
}

func (g *gate) checkName(name string, k kind) error {
	last := name[strings.LastIndexByte(name, '/')+1:]
	switch {
	case len(name) > longestName:
		return g.archive.refuse("the entry %s has a name of more than %d bytes, which no system can unpack; shorten the name, and create the archive again", phrase.Clip(name, 60), longestName)
	case strings.Contains(name, "\x00"):
		return g.archive.ambiguous("the entry %q has a NUL byte in its name", name)
	// Many archives have an entry for the root, and every tool ignores it.
	case name == "/" && k == directory:
	case isAbsolute(name):
		return g.archive.refuse("the entry %s has an absolute path, which climbs out of the folder that it is unpacked into; create the archive again, with relative paths", name)
	case hasDotDot(name):
		return g.archive.refuse(`the entry %s has ".." in its path, which climbs out of the folder that it is unpacked into; create the archive again, from a folder that holds all its files`, name)
	case k != directory && (last == "" || last == "."):
		return g.archive.ambiguous("the entry %q has the name of a folder, but is not one", name)
	}
	return nil
}

// checkTarget checks the target of a link.
func (g *gate) checkTarget(m *Member, target string) error {
	switch {
	case target == "" || len(target) > longestName || strings.Contains(target, "\x00"):
		return g.archive.ambiguous("the link %s has a target that no system can store", m.Path)
	case m.kind == hardLink && (isAbsolute(target) || hasDotDot(target)):
		return g.archive.refuse("the hard link %s has a target that climbs out of the archive; create the archive again, with tar --hard-dereference", m.Path)
	case m.kind == hardLink && (strings.HasSuffix(target, "/") || strings.HasSuffix(target, "/.")):
		return g.archive.ambiguous("the hard link %s leads to the folder %s", m.Path, target)
	}
	return nil
}

// isAbsolute includes a drive letter, which bsdtar takes off on every system.
func isAbsolute(name string) bool {
	hasDrive := len(name) > 1 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z'
	return hasDrive || strings.HasPrefix(name, "/") || strings.HasPrefix(name, `\`)
}

// hasDotDot reports whether a name has a component that some system treats as "..".
func hasDotDot(name string) bool {
	for part := range strings.SplitSeq(strings.Map(significant, name), "/") {
		if strings.TrimRight(part, " ") == ".." {
			return true
		}
	}
	return false
}
