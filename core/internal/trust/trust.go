// Package trust follows the chains from the user's anchors to the files that they vouch for.
//
// An anchor is a trusted signature or an expected digest. A chain starts with the bytes that the anchor covers, and
// continues through every claim in them that names a file. This package never guesses. A name means one path, which
// depends only on the document and not on which files are here. Otherwise an attacker could redirect a chain by
// renaming files.
//
// This stage runs before binding, whose guesses can neither extend a chain nor excuse a break in one.
package trust

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// Anchors are the expected digests. The trusted signatures are among the files.
type Anchors struct {
	Expect []digest.Checksum
	// Archive has the digests, by the expected algorithms, of the archive that holds the bundle. It is nil for a folder.
	Archive map[digest.Algorithm]string
	// ArchiveName is that archive's base name.
	ArchiveName string
	// IsNamedAsArchive says that the file's name is that of an archive, so the user will unpack it. A tar named
	// install.sh would be run instead.
	IsNamedAsArchive bool
}

// Follow gives what the anchors vouch for, among files that are sorted by path.
func Follow(ctx context.Context, files []*evidence.File, anchors Anchors) (evidence.Trust, error) {
	trust := &evidence.Trust{
		Signed: map[*evidence.File]*evidence.File{}, Pinned: map[*evidence.File]*evidence.File{},
		Whole: map[*evidence.File]bool{}, Followed: map[*evidence.File]bool{},
		Rulings: map[*evidence.File][]evidence.Ruling{}, Weak: map[*evidence.File]digest.Algorithm{},
	}
	index := newFileIndex(files)
	signed, pinned := newChains(ctx, index, trust, trust.Signed), newChains(ctx, index, trust, trust.Pinned)
	signed.fromSignatures()
	pinned.fromDigests(anchors)
	hasOneRootAnchor := signed.hasOneRootAnchor() && len(trust.Signed) == len(files) || pinned.hasOneRootAnchor() && len(trust.Pinned) == len(files)
	trust.IsPiecemeal = !hasOneRootAnchor && len(files) > 1 && (len(trust.Signed) > 0 && !signed.hasOneRootAnchor() || trust.PinsList && !pinned.hasOneRootAnchor())
	return *trust, ctx.Err()
}

// PinnedByDigest gives the files that an anchor knows by their digest alone, so that nothing vouches for their names.
func PinnedByDigest(files []*evidence.File, expect []string) []*evidence.File {
	subjects := map[string]bool{}
	for _, f := range files {
		for _, c := range f.Claims {
			if c.Attested && c.Subject {
				subjects[c.Digest] = true
			}
		}
	}
	var pinned []*evidence.File
	checksums := digest.FromCanonical(expect)
	for _, f := range files {
		if subjects[f.SHA256] || slices.ContainsFunc(checksums, f.Has) {
			pinned = append(pinned, f)
		}
	}
	return pinned
}

func depthOf(f *evidence.File) int { return strings.Count(f.Path, "/") }

func shallowestFirst(a, b *evidence.File) int { return cmp.Compare(depthOf(a), depthOf(b)) }
