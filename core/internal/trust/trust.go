// Package trust follows the chain from a trusted signature to the files that it vouches for.
package trust

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

// Follow follows matching claims from the trusted signatures, shortest chains first.
func Follow(bundle *evidence.Bundle) map[*evidence.File]*evidence.File {
	by := map[*evidence.File]*evidence.File{}
	var queue []*evidence.File
	// whole holds the files whose every claim is trusted. In a file of signed records, only the attested ones are.
	whole := map[*evidence.File]bool{}
	for _, f := range bundle.Files {
		if slices.ContainsFunc(f.Signatures, func(s report.Signature) bool { return s.Status == report.Trusted }) {
			isSignedWhole := f.NeedsSignature
			by[f], whole[f], queue = f, isSignedWhole, append(queue, f)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		source := queue[0]
		for _, c := range bundle.ClaimsOf(source) {
			// A digest that is merely mentioned gains nothing.
			isNamed := whole[source] && c.Firm && c.Tie >= claim.Stated && c.Demotion == ""
			if c.Target != nil && c.Status == report.Match && (c.Attested || isNamed) && !whole[c.Target] {
				by[c.Target], whole[c.Target], queue = cmp.Or(by[c.Target], source), true, append(queue, c.Target)
			}
		}
	}
	distrustCopies(bundle.Files, whole, by)
	return by
}

// distrustCopies keeps a signature from vouching for a copy of itself that is added to the bundle.
func distrustCopies(files []*evidence.File, whole map[*evidence.File]bool, by map[*evidence.File]*evidence.File) {
	passesOn, copied := map[*evidence.File]bool{}, map[string]bool{}
	for _, f := range files {
		if above := by[f]; above != nil && above != f {
			passesOn[above], copied[above.SHA256] = true, true
		}
	}
	for _, f := range files {
		if by[f] == f && !whole[f] && !passesOn[f] && copied[f.SHA256] {
			by[f] = nil
		}
	}
}
