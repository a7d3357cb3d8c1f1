package input

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
)

// Contents is what the first read found. Each list is sorted by path.
type Contents struct {
	Files []*File
	// Aside holds litter and the files of .git, which belong to the bundle only where a claim names them.
	Aside []*File
	// Links holds the symbolic links and the devices. A link to a file of the bundle is among the files too.
	Links []Link
	// Hollow names devices, and links that lead to no file of the bundle.
	Hollow []string
}

// LeftOut names all that is no part of the bundle, and a .git folder only once. Some files that were set aside were admitted after all.
func (c *Contents) LeftOut(admitted map[*File]bool) []string {
	names := slices.Clone(c.Hollow)
	for _, f := range c.Aside {
		if !admitted[f] {
			names = append(names, f.Path)
		}
	}
	for i, name := range names {
		if above, _, inGit := strings.Cut("/"+name, "/.git/"); inGit {
			name = (above + "/.git/")[1:]
		}
		names[i] = phrase.Valid(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
