package bind

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/report"
)

// spreadTrust follows matching claims from the trusted signatures, shortest chains first.
func spreadTrust(bundle *evidence.Bundle) {
	var queue []*evidence.File
	// whole holds the files that are trusted in every byte. A file of signed records is not: anyone can add one.
	whole := map[*evidence.File]bool{}
	for _, f := range bundle.Files {
		if slices.ContainsFunc(f.Signatures, func(s report.Signature) bool { return s.Status == report.Trusted }) {
			f.TrustedBy, whole[f], queue = f, f.NeedsSignature, append(queue, f)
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
}
