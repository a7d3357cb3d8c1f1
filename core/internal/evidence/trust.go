package evidence

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/input/digest"
)

// Trust is what the user's anchors vouch for: their trusted signatures and their expected digests.
type Trust struct {
	// Signed gives, for each file on a chain from a trusted signature, the file before it. That is the file itself where it carries the signature.
	Signed map[*File]*File
	// Pinned is like Signed, for the chains that start at an expected digest. "Pinned" means that throughout the core.
	Pinned map[*File]*File
	// Whole holds the files whose every claim an anchor covers. A file of signed records can hold other records too.
	Whole map[*File]bool
	// Followed holds the files whose claims were followed to extend a chain.
	Followed map[*File]bool
	// Rulings has an entry for each file with a claim that an anchor covers. The entry has one ruling for each claim of that file.
	Rulings map[*File][]Ruling
	// Expected tells what each expected digest is of, in the policy's order.
	Expected []Expectation
	// PinsList says that an expected digest is that of a list or a manifest.
	PinsList bool
	// PinsArchive says that an expected digest is that of the archive, and so of its links too.
	PinsArchive bool
	// IsPiecemeal says that files or folders are signed or expected one by one. Nothing then guarantees that the set of
	// them is complete, or that none was moved.
	IsPiecemeal bool
	// Weak holds the sources that extend a chain with only an MD5 or SHA-1 digest.
	Weak map[*File]digest.Algorithm
}

// Vouches reports whether a file is on the chain from any anchor.
func (t Trust) Vouches(f *File) bool { return t.Signed[f] != nil || t.Pinned[f] != nil }

// IsAnchored reports whether any anchor holds.
func (t Trust) IsAnchored() bool { return len(t.Signed)+len(t.Pinned) > 0 }

// WeaklyExpected gives the met expectations that rest on a weak algorithm, where no stronger anchor covers the same thing.
func (t Trust) WeaklyExpected() []Expectation {
	return slices.DeleteFunc(slices.Clone(t.Expected), func(e Expectation) bool {
		return !e.IsMet() || !e.Algorithm.Weak() || t.Signed[e.File] != nil || slices.ContainsFunc(t.Expected, func(other Expectation) bool {
			return other.IsMet() && !other.Algorithm.Weak() && other.File == e.File
		})
	})
}

// TheArchive is what messages call the archive that holds the bundle.
const TheArchive = "the archive"

// Expectation is what became of one expected checksum.
type Expectation struct {
	digest.Checksum
	// Of names what has the checksum, for messages. If nothing has it, Of names the one file or archive that should have
	// had it, or is empty if there is no single candidate.
	Of string
	// File is that thing, where it is a file of the bundle.
	File *File
	// Found is that thing's digest.
	Found string
	// Instead is the path of a file inside the archive that has the checksum which the archive itself should have had, or "".
	Instead string
}

// IsMet reports whether something has the checksum.
func (e Expectation) IsMet() bool { return e.Found == e.Hex }

// Ruling is the trust stage's decision on which file a claim is about. It is made before binding guesses anything.
// The zero value decides nothing.
type Ruling struct {
	// Target is the file that the claim is about, or nil where that is not here.
	Target *File
	Force  Force
}

// Force is how strictly binding must follow a ruling.
type Force uint8

// The forces, weakest first.
const (
	// Free lets binding find the file by its usual rules.
	Free Force = iota
	// Needed is like Free, but a missing file is reported even if the surrounding text would excuse it.
	Needed
	// ByDigest is for the subject of a signature that was found under another name.
	ByDigest
	// ByName allows only the file of that exact name.
	ByName
)
