package trust

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// fromDigests starts a chain at whatever has each expected digest.
func (c *chains) fromDigests(anchors Anchors) {
	if len(anchors.Expect) == 0 {
		return
	}
	given := slices.DeleteFunc(slices.Clone(c.files), func(f *evidence.File) bool { return f.Added })
	ofAll, ofGiven := evidence.ListingDigest(c.files), evidence.ListingDigest(given)
	var sources []*evidence.File
	for _, expected := range anchors.Expect {
		of := ""
		switch file := c.fileWith(expected); {
		case expected == ofAll:
			of = c.pinAll(c.files, "the whole bundle")
		case expected == anchors.ArchiveDigest:
			of, c.trust.PinsArchive = c.pinAll(given, "the archive"), true
		case expected == ofGiven:
			of = c.pinAll(given, "the bundle without the files that were added")
		// Whoever is told an archive's digest could otherwise be sent a forged one with the real one inside it.
		case file != nil && (anchors.ArchiveDigest == "" || file.Archive == ""):
			of, sources = file.Path, append(sources, file)
		}
		c.trust.Expected = append(c.trust.Expected, evidence.Expectation{Digest: expected, Of: of})
	}
	for _, f := range sources {
		c.add(f, f)
		c.tops, c.trust.PinsList = append(c.tops, f), c.trust.PinsList || c.isManifest(f)
	}
	c.spread(sources, nil)
}

func (c *chains) pinAll(files []*evidence.File, what string) string {
	for _, f := range files {
		c.add(f, f)
	}
	c.tops = append(c.tops, nil)
	return what
}

// fileWith gives the one file that an expected digest vouches for, so that a copy which is added gains nothing.
func (c *chains) fileWith(expected string) *evidence.File {
	twins := slices.DeleteFunc(slices.Clone(c.files), func(f *evidence.File) bool { return f.SHA256 != expected || f.WasLeftOut })
	if len(twins) == 0 {
		return nil
	}
	slices.SortStableFunc(twins, shallowestFirst)
	for _, source := range c.files {
		for _, stated := range source.Claims {
			if stated.Digest != expected {
				continue
			}
			if named := c.byPath()[path.Join(source.Folder(), stated.Exact)]; slices.Contains(twins, named) {
				return named
			}
		}
	}
	return twins[0]
}

// isManifest reports whether a document gives the digests of named files, be those names of any use here or not.
func (p *places) isManifest(f *evidence.File) bool {
	bareNames, isOfFiles := map[int]int{}, map[int]bool{}
	for _, c := range f.Claims {
		if c.Name != "" && c.Tie >= claim.Likely && c.Recomputed == "" && !c.Optional && !strings.Contains(c.Name, "://") {
			return true
		}
		// Several names without endings are those of files if one of them, or one of their digests, is a file's.
		if isBareName(c) {
			isOfFiles[c.Group] = isOfFiles[c.Group] || p.byDigest()[c.Digest] != nil
			if bareNames[c.Group]++; bareNames[c.Group] > 1 && isOfFiles[c.Group] || p.byBaseName()[strings.ToLower(c.Name)] != nil {
				return true
			}
		}
	}
	return f.TooLarge != nil && f.TooLarge.NamesFiles
}
