package find

import (
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax"
)

// UnderAnyName reads a text in each format that another file name would select, and keeps the reading that names the
// most files. It is for texts whose name no anchor covers. Otherwise someone could rename a list to have it misread,
// and so hide its claims.
func UnderAnyName(src *syntax.Source, found evidence.Document, mostClaims int) evidence.Document {
	if len(found.Unread) > 0 || !mayHoldDigest(src.Text) { // an unread part already prevents a pass
		return found
	}
	for _, name := range []string{"", "SUMS", "a.md", "a.csv", "a.yaml", "a.toml", "a.ini"} {
		other := InText(syntax.ParseContext(src.Context(), name, src.Text, src.Nesting), mostClaims)
		// Any text can be taken for a list, but only a list is read as one without complaint.
		if len(other.Unread) == 0 && countNamedDigests(other) > countNamedDigests(found) {
			found.Claims, found.Repeats = other.Claims, other.Repeats
		}
	}
	return found
}

// countNamedDigests counts the different digests that a document ties to a name.
func countNamedDigests(doc evidence.Document) int {
	names := map[string]bool{}
	for _, c := range doc.Claims {
		if c.Name != "" && c.Tie >= claim.Likely && c.Algorithm.Computed() {
			names[c.Digest] = true
		}
	}
	return len(names)
}

// NamesFiles reports whether a text, or the start of one, gives the digest of a named file.
func NamesFiles(src *syntax.Source) bool { return countNamedDigests(InText(src, len(src.Text))) > 0 }
