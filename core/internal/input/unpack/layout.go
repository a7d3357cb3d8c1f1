package unpack

import (
	"slices"
	"strings"
	"sync"
)

// Entry is a member under its path in the report.
type Entry struct {
	Path string
	// Content is the index of the member that holds the bytes, or -1 for a
	// special file or a link that leads to no file of the bundle.
	Content int
	Added   bool
	// Link is a symbolic link's target as it is written. A hard link is just a file, and has none.
	Link string
	// Special marks a device, FIFO or socket.
	Special bool
}

// Layout lists the entries of a bundle that has been read. If one folder wraps all of an archive apart from system
// files, it removes that folder from the paths. It omits the symbolic links and special files in .git.
func (b *Bundle) Layout(isSystemFile func(index int) bool) []Entry {
	links := sync.OnceValue(func() *resolver {
		return newResolver(slices.DeleteFunc(slices.Clone(b.listing), func(m Member) bool { return m.Added }), b.folders)
	})
	entries := make([]Entry, 0, len(b.listing))
	for _, m := range b.listing {
		if (m.kind == symbolicLink || m.kind == special) && InGit(m.Path) {
			continue
		}
		e := Entry{Path: m.Path, Content: -1, Added: m.Added, Special: m.kind == special}
		if m.kind == symbolicLink {
			e.Link = m.target
		}
		if m.hasBytes {
			e.Content = m.Index
		}
		// In a folder, the host decides whether a link leads to a file.
		if (m.kind == symbolicLink || m.kind == hardLink) && !m.Added && (m.hasBytes || b.archive != nil) {
			file, inGit := links().fileOf(links().find(m.Path).member())
			switch {
			case inGit, file != nil && m.kind == symbolicLink && isSystemFile(file.Index):
				e.Content = -1
			case file != nil && (!m.hasBytes || file.Size == m.Size):
				e.Content = file.Index
			}
		}
		entries = append(entries, e)
	}
	if b.archive == nil {
		return entries
	}
	return unwrap(entries, wrapperOf(entries, isSystemFile))
}

// wrapperOf returns the folder, with its slash, that holds all entries apart from system files, or "".
func wrapperOf(entries []Entry, isSystemFile func(index int) bool) string {
	wrapper := ""
	for _, e := range entries {
		if e.Added || e.Content >= 0 && isSystemFile(e.Content) {
			continue
		}
		top := e.Path[:strings.IndexByte(e.Path, '/')+1]
		if top == "" || top == ".git/" || wrapper != "" && top != wrapper {
			return ""
		}
		wrapper = top
	}
	return wrapper
}

func unwrap(entries []Entry, wrapper string) []Entry {
	// A system file beside the wrapper is dropped if an entry inside gets the same path.
	isInside := func(e Entry) bool { return !e.Added && strings.HasPrefix(e.Path, wrapper) }
	taken := map[string]bool{}
	for _, e := range entries {
		if isInside(e) && systemFileMagic(e.Path) != "" {
			taken[e.Path[len(wrapper):]] = true
		}
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !e.Added && !isInside(e) && taken[e.Path] })
	for i, e := range entries {
		if isInside(e) {
			entries[i].Path = e.Path[len(wrapper):]
		}
	}
	return entries
}
