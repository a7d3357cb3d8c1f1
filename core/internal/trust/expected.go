package trust

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// fromDigests starts a chain at whatever has each expected digest.
func (c *chains) fromDigests(anchors Anchors) {
	if len(anchors.Expect) == 0 {
		return
	}
	given := slices.DeleteFunc(slices.Clone(c.files), func(f *evidence.File) bool { return f.Added })
	ofAll := digest.Checksum{Algorithm: digest.SHA256, Hex: evidence.ListingDigest(c.files)}
	ofGiven := digest.Checksum{Algorithm: digest.SHA256, Hex: evidence.ListingDigest(given)}
	var sources []*evidence.File
	for _, expected := range anchors.Expect {
		e := evidence.Expectation{Checksum: expected, Found: expected.Hex}
		switch file := c.fileWith(expected); {
		case expected.Hex == anchors.Archive[expected.Algorithm]:
			e.Of, c.trust.PinsArchive = c.coverAll(given, evidence.TheArchive), true
		case expected == ofAll:
			e.Of = c.coverAll(c.files, "the whole bundle")
		case expected == ofGiven:
			e.Of = c.coverAll(given, "the bundle without the files that were added")
		case file != nil && (anchors.Archive == nil || file.Added || c.memberMayMatch(file, anchors)):
			if e.Of, e.File = file.Path, file; !slices.Contains(sources, file) {
				sources = append(sources, file)
			}
		case anchors.Archive != nil:
			e.Of, e.Found = evidence.TheArchive, anchors.Archive[expected.Algorithm]
			if !anchors.IsNamedAsArchive {
				e.Of += " " + anchors.ArchiveName
			}
			if file != nil && !file.Added {
				e.Instead = file.Path
			}
		case len(given) == 1:
			e.Of, e.File, e.Found = given[0].Path, given[0], given[0].Digest(expected.Algorithm)
		default:
			e.Found = ""
		}
		c.trust.Expected = append(c.trust.Expected, e)
	}
	for _, f := range sources {
		c.add(f, f)
		c.anchorBases, c.trust.PinsList = append(c.anchorBases, f), c.trust.PinsList || c.isManifest(f)
	}
	c.extend(sources, nil)
}

// memberMayMatch reports whether a file inside the archive may satisfy an expected checksum. An attacker could send
// a forged archive that contains the real download. So the member must not look like that download, by its name or
// by its content.
func (c *chains) memberMayMatch(member *evidence.File, anchors Anchors) bool {
	mayBeTheDownload := member.Archive != "" || member.IsCompressed || strings.EqualFold(path.Base(member.Path), anchors.ArchiveName)
	return !mayBeTheDownload && (anchors.IsNamedAsArchive || c.isManifest(member))
}

func (c *chains) coverAll(files []*evidence.File, what string) string {
	for _, f := range files {
		c.add(f, f)
	}
	c.anchorBases = append(c.anchorBases, nil)
	return what
}

// fileWith gives the file that an expected digest covers. It picks only one, so that an added copy is not covered too.
func (c *chains) fileWith(expected digest.Checksum) *evidence.File {
	twins := slices.DeleteFunc(slices.Clone(c.files), func(f *evidence.File) bool { return !f.Has(expected) || f.WasLeftOut })
	if len(twins) == 0 {
		return nil
	}
	slices.SortStableFunc(twins, shallowestFirst)
	for _, source := range c.files {
		for _, stated := range source.Claims {
			if stated.Digest != expected.Hex {
				continue
			}
			if named := c.byPath()[path.Join(source.Folder(), stated.Exact)]; slices.Contains(twins, named) {
				return named
			}
		}
	}
	return twins[0]
}

// isManifest reports whether a document states the digests of named files, whether or not those files are here.
func (x *fileIndex) isManifest(f *evidence.File) bool {
	bareNames, isOfFiles := map[int]int{}, map[int]bool{}
	for _, c := range f.Claims {
		if c.Name != "" && c.Tie >= claim.Likely && c.Recomputed == "" && !c.Optional && !strings.Contains(c.Name, "://") {
			return true
		}
		// Names without an extension count as file names if one of them is a file's name, or if there are several and one
		// has a file's digest.
		if isBareName(c) {
			isOfFiles[c.Group] = isOfFiles[c.Group] || x.byDigest()[c.Digest] != nil
			if bareNames[c.Group]++; bareNames[c.Group] > 1 && isOfFiles[c.Group] || x.byBaseName()[strings.ToLower(c.Name)] != nil {
				return true
			}
		}
	}
	return f.TooLarge != nil && f.TooLarge.NamesFiles
}
