// Package claim describes a digest as its source states it, before it is bound
// to a file.
package claim

import "github.com/assay-verify/assay/core/internal/digest"

// NoSize is the Size of a claim that states none.
const NoSize = -1

// Elsewhere is the Demotion of a claim beside a URL or a repository. Unlike the
// other things that a digest can be of, a copy of such a file may well be here.
const Elsewhere = "a file that lives elsewhere"

// Claim is a digest that a document states.
type Claim struct {
	Line      int
	Algorithm digest.Algorithm
	// Digest is in lower-case hex.
	Digest string
	// Name is the file's name as written, or "".
	Name string
	// Base is the folder that the source says Name is relative to, or "".
	Base string
	Size int64
	Tie  Tie
	// Group is the same for the claims of a document that stand together.
	Group int
	// Demotion says what else than a file of this bundle the context makes of the digest.
	Demotion string
	// PublishedAs is the digest that the record gives for the sanitized copy of this private original.
	PublishedAs string
	// Recomputed names the part of the same document that has this digest.
	Recomputed string
}

// Tie is how closely the source ties a digest to a file.
type Tie uint8

// The ties, loosest first.
const (
	// Hinted: a name, if there is one, merely stands nearby. It can confirm, and otherwise says nothing.
	Hinted Tie = iota
	// Likely: the digest is of some file, probably the named one. It can raise a reservation, but never fail.
	Likely
	// Stated: the source says that the named file has this digest.
	Stated
	// Listed: stated by a line of a checksum list.
	Listed
)
