package unpack

import (
	"bytes"
	"path"
	"strings"
)

// InGit reports whether a path lies in a .git folder.
func InGit(name string) bool {
	return strings.HasPrefix(name, ".git/") || strings.Contains(name, "/.git/")
}

// IsLitter reports whether a file is one that systems strew about. Its name is
// not enough, or evidence could hide under such a name.
func IsLitter(name string, head []byte) bool {
	magic := litterMagic(name)
	return magic != "" && bytes.HasPrefix(head, []byte(magic))
}

// isLeftOutByName reports whether a file of this name can be left out, so that nothing has to vouch for it.
func isLeftOutByName(name string) bool { return InGit(name) || litterMagic(name) != "" }

// litterMagic gives the first bytes that litter of this name has, or "" if no litter has the name.
func litterMagic(name string) string {
	switch base := path.Base(name); {
	case strings.HasPrefix(base, "._"):
		return "\x00\x05\x16\x07"
	case base == ".DS_Store":
		return "\x00\x00\x00\x01Bud1"
	case strings.EqualFold(base, "Thumbs.db"):
		return "\xd0\xcf\x11\xe0"
	case base == ".git":
		return "gitdir: "
	}
	return ""
}
