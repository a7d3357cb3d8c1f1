// Package claim describes a claim: a digest as one file (the source) states it, usually with the name of another
// file. Package find extracts claims from documents, and package bind decides which file each one is about.
package claim

import "github.com/assay-verify/assay/core/internal/input/digest"

// NoSize is the Size of a claim that states none.
const NoSize = -1

// LongestName is as long as a path gets on any system that people use.
const LongestName = 4096

// Three values of [Claim.Demotion] that other packages test for. With each of them, the named file may still be in the bundle.
const (
	// Elsewhere marks a claim that appears beside a URL or a repository.
	Elsewhere = "a file that lives elsewhere"
	// Earlier marks a claim under a key such as "before" or "history". It may also be one side of a comparison.
	Earlier = "an earlier version"
	// PrivateOriginal marks the digest that a file had before private details were removed from it.
	PrivateOriginal = "a private original"
)

// Claim is a digest that a document states.
type Claim struct {
	Line      int
	Algorithm digest.Algorithm
	// Digest is in lower-case hex.
	Digest string
	// Name is the file's name as written, or "".
	Name string
	// Verbatim is the name before a remark, a size or quotes were stripped from it, or "" if nothing was stripped. If
	// the bundle has a file with this name, it is preferred to Name.
	Verbatim string
	// Exact is the only path that the name may mean when a trusted signature or an expected digest covers the claim. It
	// does not depend on which files are here. For a line that a checksum tool wrote, it is the path as that tool would
	// read it. Otherwise it is Name with forward slashes.
	Exact string
	// Base is the folder that the source says Name is relative to, or "".
	Base string
	Size int64
	// Group is the same number for claims that belong together in a document, such as the entries of one list. Their
	// names are relative to one folder.
	Group int
	// Demotion is set when the surrounding text suggests that the digest is not that of a file in this bundle. It says
	// in words what was hashed instead, such as "an image". A mismatch of such a claim does not fail the bundle.
	Demotion string
	Tie      Tie
	// SizeUnsure says that Size has no unit, and may count rows or the like.
	SizeUnsure bool
	// MayBeSHA256 says that only a title or a comment above the list names Algorithm, and that a SHA-256 has the same length.
	MayBeSHA256 bool
	// Optional says that the file need not have been published, so that its absence means nothing.
	Optional bool
	// MayBeOutside says that the file is a download, or is installed in another folder. It is reported as absent only if
	// its path is inside the bundle, and an anchor or other claims of its group show that it belongs here.
	MayBeOutside bool
	// Subject marks the subject of an attestation. Only its digest matters, so a file with another name is a match too.
	Subject bool
	// Attested says that a trusted signature covers this claim itself.
	Attested bool
	// Seals says that the file is the list of a seal, which names every file of its folder.
	Seals bool
	// PublishedAs is the digest that the record gives for the sanitized copy of this private original.
	PublishedAs string
	// Recomputed names the part of the same document that has this digest.
	Recomputed string
}

// Tie is how certain it is that the source means the digest to be that of the named file.
type Tie uint8

// The values of Tie, from least to most certain.
const (
	// Hinted means that the name, if there is one, only appears nearby. A match counts, and a mismatch is ignored.
	Hinted Tie = iota
	// Likely means that the digest is of some file, probably the named one. A mismatch can raise a reservation, but never fails.
	Likely
	// Stated means that the source says that the named file has this digest.
	Stated
	// Listed is like Stated, for a line of a checksum list.
	Listed
)
