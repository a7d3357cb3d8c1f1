package input

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
)

// Contents is what the first read found. Each list is sorted by path.
type Contents struct {
	Files []*File
	// Aside holds system files such as .DS_Store, and the files in .git. They belong to the bundle only if a claim names
	// them.
	Aside []*File
	// Links holds the symbolic links and the devices. A link to a file of the bundle is among the files too.
	Links []Link
	// Hollow names the entries without content: devices, and links that lead to no file of the bundle.
	Hollow []string
}

// LeftOut returns the paths that are not part of the bundle, with a .git folder listed once. admitted holds the files of
// Aside that a claim has named.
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
