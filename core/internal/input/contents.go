package input

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
)

// Contents is what the first read found. Each list is sorted by path.
type Contents struct {
	Files []*evidence.File
	// Aside holds litter and the files of .git, which belong to the bundle only where a claim names them.
	Aside []*evidence.File
	// Hollow names devices, and links that lead to no file of the bundle.
	Hollow []string
}

// Admit moves files from those set aside into the bundle.
func (c *Contents) Admit(files []*evidence.File) {
	admitted := map[*evidence.File]bool{}
	for _, f := range files {
		admitted[f] = true
	}
	c.Aside = slices.DeleteFunc(c.Aside, func(f *evidence.File) bool { return admitted[f] })
	c.Files = append(c.Files, files...)
	slices.SortFunc(c.Files, func(a, b *evidence.File) int { return strings.Compare(a.Path, b.Path) })
}

// LeftOut names all that is no part of the bundle, and a .git folder only once.
func (c *Contents) LeftOut() []string {
	names := slices.Clone(c.Hollow)
	for _, f := range c.Aside {
		names = append(names, f.Path)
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
