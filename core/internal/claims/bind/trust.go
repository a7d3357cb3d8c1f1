package bind

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

// spreadTrust follows matching claims from the trusted signatures, shortest chains first.
func spreadTrust(bundle *evidence.Bundle) {
	var queue []*evidence.File
	// whole holds the files whose every claim is trusted. In a file of signed records, only the attested ones are.
	whole := map[*evidence.File]bool{}
	for _, f := range bundle.Files {
		if slices.ContainsFunc(f.Signatures, func(s report.Signature) bool { return s.Status == report.Trusted }) {
			isSignedWhole := f.NeedsSignature
			f.TrustedBy, whole[f], queue = f, isSignedWhole, append(queue, f)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		source := queue[0]
		for _, c := range bundle.ClaimsOf(source) {
			// A digest that is merely mentioned gains nothing.
			isNamed := whole[source] && c.Firm && c.Tie >= claim.Stated && c.Demotion == ""
			if c.Target != nil && c.Status == report.Match && (c.Attested || isNamed) && !whole[c.Target] {
				c.Target.TrustedBy, whole[c.Target], queue = cmp.Or(c.Target.TrustedBy, source), true, append(queue, c.Target)
			}
		}
	}
	distrustCopies(bundle.Files, whole)
}

// distrustCopies keeps a signature from vouching for a copy of itself that is added to the bundle.
func distrustCopies(files []*evidence.File, whole map[*evidence.File]bool) {
	passesOn, copied := map[*evidence.File]bool{}, map[string]bool{}
	for _, f := range files {
		if by := f.TrustedBy; by != nil && by != f {
			passesOn[by], copied[by.SHA256] = true, true
		}
	}
	for _, f := range files {
		if f.TrustedBy == f && !whole[f] && !passesOn[f] && copied[f.SHA256] {
			f.TrustedBy = nil
		}
	}
}
