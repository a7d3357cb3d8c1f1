package find

import (
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax"
)

// UnderAnyName reads a text whose name nothing vouches for as the kind of document that names the most files.
// Otherwise whoever renames a list could have it misread, and so make its claims vanish.
func UnderAnyName(src *syntax.Source, found evidence.Document, mostClaims int) evidence.Document {
	if len(found.Unread) > 0 || !mayHoldDigest(src.Text) { // what is unread withholds a pass as it is
		return found
	}
	for _, name := range []string{"", "SUMS", "a.md", "a.csv", "a.yaml", "a.toml", "a.ini"} {
		other := InText(syntax.ParseContext(src.Context(), name, src.Text, src.Nesting), mostClaims)
		// Any text can be taken for a list, but only a list is read as one without complaint.
		if len(other.Unread) == 0 && namedIn(other) > namedIn(found) {
			found.Claims, found.Repeats = other.Claims, other.Repeats
		}
	}
	return found
}

// namedIn counts the different digests that a document ties to a name.
func namedIn(doc evidence.Document) int {
	names := map[string]bool{}
	for _, c := range doc.Claims {
		if c.Name != "" && c.Tie >= claim.Likely && c.Algorithm.Computed() {
			names[c.Digest] = true
		}
	}
	return len(names)
}

// NamesFiles reports whether a text, or the start of one, gives the digest of a named file.
func NamesFiles(src *syntax.Source) bool { return namedIn(InText(src, len(src.Text))) > 0 }
