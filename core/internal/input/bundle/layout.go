package bundle

import (
	"bytes"
	"path"
	"strings"
)

// nowhere is the link of an entry that has no content in the bundle.
const nowhere = "/"

// Entry is a member under its path in the report.
type Entry struct {
	Path string
	// Content is the index of the member that holds the bytes, or -1 for a
	// device or a link that leads to no file of the bundle.
	Content int
	Added   bool
}

// Layout lists the entries of a bundle that has been read. It takes off the one
// folder that may wrap all of an archive but its litter.
func (b *Bundle) Layout(isLitter func(index int) bool) []Entry {
	entries := make([]Entry, len(b.listing))
	var byPath map[string]Member
	for i, m := range b.listing {
		const mostHops = 8
		for hops := 0; m.link != "" && hops < mostHops; hops++ {
			if byPath == nil {
				byPath = b.membersByPath()
			}
			if next, ok := byPath[m.link]; ok {
				m = next
			}
		}
		if entries[i] = (Entry{b.listing[i].Path, m.Index, b.listing[i].Added}); m.link != "" {
			entries[i].Content = -1
		}
	}
	if b.archive != nil {
		unwrap(entries, isLitter)
	}
	return entries
}

func (b *Bundle) membersByPath() map[string]Member {
	byPath := make(map[string]Member, len(b.listing))
	for _, m := range b.listing {
		byPath[m.Path] = m
	}
	return byPath
}

func unwrap(entries []Entry, isLitter func(index int) bool) {
	wrapper := ""
	for i, e := range entries {
		if isLitter(i) || e.Added {
			continue
		}
		top, _, isInside := strings.Cut(e.Path, "/")
		if !isInside || wrapper != "" && top != wrapper {
			return
		}
		wrapper = top
	}
	for i := range entries {
		if !entries[i].Added {
			entries[i].Path = strings.TrimPrefix(entries[i].Path, wrapper+"/")
		}
	}
}

func symlinkTarget(name, target string) string {
	if path.IsAbs(target) {
		return nowhere
	}
	return path.Join(path.Dir(name), target)
}

// InGit reports whether a path lies in a .git folder.
func InGit(name string) bool {
	return strings.HasPrefix(name, ".git/") || strings.Contains(name, "/.git/")
}

// IsLitter reports whether a file is one that systems strew about. Its name is
// not enough, or evidence could hide under such a name.
func IsLitter(name string, head []byte) bool {
	magic := ""
	switch base := path.Base(name); {
	case strings.HasPrefix(base, "._"):
		magic = "\x00\x05\x16\x07"
	case base == ".DS_Store":
		magic = "\x00\x00\x00\x01Bud1"
	case strings.EqualFold(base, "Thumbs.db"):
		magic = "\xd0\xcf\x11\xe0"
	case base == ".git":
		magic = "gitdir: "
	}
	return magic != "" && bytes.HasPrefix(head, []byte(magic))
}
