package evidence

import (
	"cmp"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Document is what a file's content says. Each reader of content returns one of its own.
type Document struct {
	Claims []claim.Claim
	Unread []report.Unread
	// Signatures are those that the file carries. They have no Source yet.
	Signatures []report.Signature
	// Repeated holds keys that stand twice in one object, where the document is typed or signed.
	Repeated []RepeatedKey
	// IsJSON says that it was read as JSON, well-formed or not.
	IsJSON bool
	// NeedsSignature says that the format is one that is always signed, as a whole, so that an unsigned list cannot stand in for that.
	NeedsSignature bool
	// IsRoot says that its format makes the file a root, whether or not it has claims.
	IsRoot bool
	// IsReceipt says that the file is a service's receipt, which vouches for nothing.
	IsReceipt bool
	// Pointer is the SHA-256 of the content that a Git LFS pointer stands in for.
	Pointer string
	Facts   Facts
}

// RepeatedKey is the second occurrence of a key.
type RepeatedKey struct {
	Key  string
	Line int
}

// Add keeps a claim, cut loose from the text that it was found in.
func (d *Document) Add(c claim.Claim) {
	if len(c.Name)+len(c.Base) > claim.LongestName {
		c.Name, c.Base, c.Tie = "", "", min(c.Tie, claim.Likely)
	}
	c.Digest = strings.Clone(strings.ToLower(c.Digest))
	c.PublishedAs = strings.Clone(strings.ToLower(c.PublishedAs))
	c.Name, c.Verbatim, c.Base, c.Recomputed = strings.Clone(c.Name), strings.Clone(c.Verbatim), strings.Clone(c.Base), strings.Clone(c.Recomputed)
	if !c.Algorithm.Computed() {
		c.Demotion = cmp.Or(c.Demotion, "an algorithm that assay does not compute")
	}
	d.Claims = append(d.Claims, c)
}

// MostUnreadLines keeps a file of nothing but bad lines from flooding the report.
const MostUnreadLines = 100

// MarkUnread records that a line, or for 0 the whole document, could not be examined.
func (d *Document) MarkUnread(line int, message string) {
	if len(d.Unread) < MostUnreadLines {
		d.Unread = append(d.Unread, report.Unread{Line: line, Message: message})
	}
}

// NoteRepeatedKey records the first key that stands twice in a value: on its own line, unless one is given.
func (d *Document) NoteRepeatedKey(root tree.Node, line int) {
	if repeated := root.RepeatedKey(); repeated.Exists() {
		d.Repeated = append(d.Repeated, RepeatedKey{strings.Clone(repeated.Key()), cmp.Or(line, repeated.Line())})
	}
}
