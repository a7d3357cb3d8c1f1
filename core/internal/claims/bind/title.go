package bind

import (
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// CorrectTitledLists reads a list as SHA-256 where its title names another algorithm, but an entry is the SHA-256 of a
// file here. Such a title only mentions the algorithm, as in "Checksums for the blake3 crate".
// It returns new files, and leaves those that it is given unchanged.
func CorrectTitledLists(found []*evidence.File) []*evidence.File {
	files := slices.Clone(found)
	isOfAFile := sync.OnceValue(func() map[string]bool {
		digests := make(map[string]bool, len(found))
		for _, f := range found {
			digests[f.SHA256] = true
		}
		return digests
	})
	for at, f := range found {
		if !slices.ContainsFunc(f.Claims, func(c claim.Claim) bool { return c.MayBeSHA256 && isOfAFile()[c.Digest] }) {
			continue
		}
		files[at] = &evidence.File{File: f.File, Document: new(*f.Document)}
		files[at].Claims = slices.Clone(f.Claims)
		for i, c := range f.Claims {
			if c.MayBeSHA256 {
				files[at].Claims[i].Algorithm = digest.SHA256
			}
		}
	}
	return files
}
