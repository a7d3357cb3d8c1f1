package evidence

import (
	"cmp"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Document is what a file's content says. Each reader of content returns one of its own.
type Document struct {
	Claims []claim.Claim
	// Repeats counts the claims that were left out of Claims because they only repeat others.
	Repeats int
	Unread  []report.Unread
	// Signatures are those that the file carries. They have no Source yet.
	Signatures []report.Signature
	// Repeated holds the keys that appear twice in one object. It is filled only for typed and signed documents.
	Repeated []RepeatedKey
	// IsJSON says that it was read as JSON, well-formed or not.
	IsJSON bool
	// NeedsSignature says that documents of this format are always signed as a whole. An unsigned checksum list cannot cover one.
	NeedsSignature bool
	// IsRoot says that its format makes the file a root, whether or not it has claims.
	IsRoot bool
	// IsReceipt says that the file is a service's receipt, which vouches for nothing.
	IsReceipt bool
	// Pointer is the SHA-256 of the content that a Git LFS pointer stands in for.
	Pointer string
	// TooLarge is set if the file may hold claims, but was too large to search and was only hashed.
	TooLarge *TooLarge
	// Signed is a digest of everything that the file's trusted signatures cover. Copies of a signature have the same value.
	Signed string
	// IsDetached says that its first bytes are those of a signature of another file.
	IsDetached bool
	// SignedText is set for a text that contains its own signature, as gpg --clearsign writes. It is the SHA-256 of the
	// text without the signature.
	SignedText string
	// Signings has an identifier for each trusted signature that is detached or part of a signed text. Copies of a
	// signature have the same identifier, however they are encoded.
	Signings []string
	// SignedName is the name that one of those signatures records for the signed file, or "".
	SignedName string
	// WeakSignature is the weak algorithm that all those signatures rest on, or "".
	WeakSignature digest.Algorithm
	// SignsAsText says that none of them covers the line endings of the file that they sign.
	SignsAsText bool
	// SignedFolder is the name that a signature gives to the folder whose files it lists.
	SignedFolder string
	// Links are the symbolic links that a seal's record states.
	Links []RecordedLink
	Facts Facts
}

// TooLarge describes a document past the limit.
type TooLarge struct {
	// Message says so in words.
	Message string
	// NamesFiles says that its first lines give the digest of a named file.
	NamesFiles bool
}

// RecordedLink is where a record says that a symbolic link leads.
type RecordedLink struct {
	Line int
	// Path is relative to the record's folder.
	Path, Target string
}

// RepeatedKey is the second occurrence of a key.
type RepeatedKey struct {
	Key  string
	Line int
}

// Add appends a claim. It copies the claim's strings, so that they do not keep the whole text in memory.
func (d *Document) Add(c claim.Claim) {
	if len(c.Name)+len(c.Base) > claim.LongestName {
		c.Name, c.Exact, c.Base, c.Tie = "", "", "", min(c.Tie, claim.Likely)
	}
	var last claim.Claim
	if len(d.Claims) > 0 {
		last = d.Claims[len(d.Claims)-1]
	}
	c.Digest = sharedOrCloned(strings.ToLower(c.Digest), last.Digest)
	c.PublishedAs = strings.Clone(strings.ToLower(c.PublishedAs))
	c.Name, c.Base, c.Recomputed = sharedOrCloned(c.Name, last.Name), sharedOrCloned(c.Base, last.Base), sharedOrCloned(c.Recomputed, last.Recomputed)
	c.Verbatim = strings.Clone(c.Verbatim)
	if c.Exact == "" || c.Exact == c.Name && !strings.Contains(c.Name, `\`) {
		c.Exact = strings.ReplaceAll(c.Name, `\`, "/") // most often the very same string
	} else {
		c.Exact = strings.Clone(c.Exact)
	}
	if !c.Algorithm.Computed() {
		c.Demotion = cmp.Or(c.Demotion, "something hashed with an algorithm that assay does not compute")
	}
	d.Claims = append(d.Claims, c)
}

// sharedOrCloned saves a copy of what neighbouring claims have in common, such as their base.
func sharedOrCloned(s, neighbour string) string {
	if s == neighbour {
		return neighbour
	}
	return strings.Clone(s)
}

// ClaimCount is the number of claims that were found, repeats included.
func (d *Document) ClaimCount() int { return len(d.Claims) + d.Repeats }

// MostUnreadLines keeps a file of nothing but bad lines from flooding the report.
const MostUnreadLines = 100

// MarkUnread records that a line, or for 0 the whole document, could not be examined.
func (d *Document) MarkUnread(line int, message string) {
	if len(d.Unread) < MostUnreadLines {
		d.Unread = append(d.Unread, report.Unread{Line: line, Message: message})
	}
}

// NoteRepeatedKey records the first key that appears twice in one object under root. If line is 0, the key's own line is used.
func (d *Document) NoteRepeatedKey(root tree.Node, line int) {
	if repeated := root.RepeatedKey(); repeated.Exists() {
		d.Repeated = append(d.Repeated, RepeatedKey{strings.Clone(repeated.Key()), cmp.Or(line, repeated.Line())})
	}
}
