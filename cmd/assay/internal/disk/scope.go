package disk

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core"
)

// AtRevision gives the listing of files that come from a commit. Root is where they would be checked out.
func AtRevision(commit, root string, in core.Input, leftOut []string) *Listing {
	l := &Listing{Input: in, LeftOut: leftOut, Revision: commit, root: root, given: []string{root}}
	for _, f := range in.Files {
		l.paths = append(l.paths, l.PathOf(f.Path))
	}
	return l
}

// Found gives the paths of the files that were found in a folder, and not given by name.
func (l *Listing) Found() []string {
	var names []string
	for _, f := range l.Input.Files {
		if !l.named[f.Path] {
			names = append(names, f.Path)
		}
	}
	return names
}

// Drop takes some files out of the listing.
func (l *Listing) Drop(names []string) {
	dropped := make(map[string]bool, len(names))
	for _, name := range names {
		dropped[name] = true
	}
	var files []core.File
	var paths []string
	for i, f := range l.Input.Files {
		if !dropped[f.Path] {
			files, paths = append(files, f), append(paths, l.paths[i])
		}
	}
	l.Input.Files, l.paths = files, paths
	l.LeftOut = slices.DeleteFunc(l.LeftOut, func(withReason string) bool { return dropped[withReason[:strings.LastIndex(withReason, " (")]] })
}
