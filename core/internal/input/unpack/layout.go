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

// Layout lists the entries of a bundle that has been read. It takes off the one
// folder that may wrap all of an archive but its litter. Symbolic links and special
// files in .git are no entries.
func (b *Bundle) Layout(isLitter func(index int) bool) []Entry {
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
		// In a folder, the host has the last word on whether a link leads to a file.
		if (m.kind == symbolicLink || m.kind == hardLink) && !m.Added && (m.hasBytes || b.archive != nil) {
			file, inGit := links().fileOf(links().find(m.Path).member())
			switch {
			case inGit, file != nil && m.kind == symbolicLink && isLitter(file.Index):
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
	return unwrap(entries, wrapperOf(entries, isLitter))
}

// wrapperOf gives the folder that holds all entries but litter, with its slash, or "".
func wrapperOf(entries []Entry, isLitter func(index int) bool) string {
	wrapper := ""
	for _, e := range entries {
		if e.Added || e.Content >= 0 && isLitter(e.Content) {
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
	// Litter beside the wrapper gives way to an entry inside that gets the same path.
	isInside := func(e Entry) bool { return !e.Added && strings.HasPrefix(e.Path, wrapper) }
	taken := map[string]bool{}
	for _, e := range entries {
		if isInside(e) && litterMagic(e.Path) != "" {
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
