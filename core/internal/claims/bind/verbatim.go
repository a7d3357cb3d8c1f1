package bind

import (
	"path"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// PreferVerbatim undoes the stripping of remarks, sizes and quotes from a claim's name, wherever the bundle has a
// file with the name exactly as it was written. It returns new files, and leaves those that it is given unchanged.
func PreferVerbatim(found []*evidence.File) []*evidence.File {
	files := slices.Clone(found)
	names := sync.OnceValue(func() map[string]bool {
		names := make(map[string]bool, len(files))
		for _, f := range files {
			names[path.Base(f.Path)], names[f.Path] = true, true
		}
		return names
	})
	for at, f := range found {
		for i, c := range f.Claims {
			if c.Verbatim == "" || !names()[path.Join(f.Folder(), c.Verbatim)] && !names()[path.Clean(c.Verbatim)] {
				continue
			}
			if files[at] == f {
				files[at] = &evidence.File{File: f.File, Document: new(*f.Document)}
				files[at].Claims = slices.Clone(f.Claims)
			}
			c.Name, c.Size, c.Tie = c.Verbatim, claim.NoSize, max(c.Tie, claim.Stated)
			files[at].Claims[i] = c
		}
	}
	return files
}
