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

// IsSystemFile reports whether a file is one that an operating system or git leaves behind, such as .DS_Store. Both the
// name and the first bytes must match, or any file could hide under such a name.
func IsSystemFile(name string, head []byte) bool {
	magic := systemFileMagic(name)
	return magic != "" && bytes.HasPrefix(head, []byte(magic))
}

// isLeftOutByName reports whether a file with this name may be left out of the bundle, and so go unverified.
func isLeftOutByName(name string) bool { return InGit(name) || systemFileMagic(name) != "" }

// systemFileMagic returns the first bytes of the system file with this name, or "" if there is none.
func systemFileMagic(name string) string {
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
