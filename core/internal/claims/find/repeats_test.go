package find

import (
	"slices"
	"testing"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

func TestDropRepeatsKeepsWhatCouldBindDifferently(t *testing.T) {
	var doc evidence.Document
	var want []claim.Claim
	for i, c := range []struct {
		claim.Claim
		kept bool
	}{
		{claim.Claim{Group: 1, Name: "a", Digest: "1"}, true},
		{claim.Claim{Group: 1, Name: "a", Digest: "1"}, false},
		{claim.Claim{Group: 1, Name: "a", Digest: "2"}, true},
		{claim.Claim{Group: 1, Name: "a", Digest: "1", Size: 5}, true},
		// Beside b, the name may have another base.
		{claim.Claim{Group: 2, Name: "a", Digest: "1"}, true},
		{claim.Claim{Group: 3, Name: "a", Digest: "1"}, false},
		{claim.Claim{Group: 2, Name: "b", Digest: "1"}, true},
		{claim.Claim{Group: 3, Name: "b", Digest: "1"}, false},
		{claim.Claim{Group: 4, Digest: "1"}, true},
		{claim.Claim{Group: 1, Digest: "1"}, false},
	} {
		c.Line = i + 1
		if doc.Claims = append(doc.Claims, c.Claim); c.kept {
			want = append(want, c.Claim)
		}
	}
	found := len(doc.Claims)
	if got := DropRepeats(doc); !slices.Equal(got.Claims, want) || got.ClaimCount() != found {
		t.Errorf("got %+v, which counts as %d", got.Claims, got.ClaimCount())
	}
}
