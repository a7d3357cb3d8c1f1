package verdict

import (
	"fmt"
	"slices"
	"time"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/trust/keys"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// recorded is the part of a receipt that a report checks or repeats.
type recorded struct {
	ID, State, Verdict string
	BundleDigest       string `json:"bundle_digest"`
	Time               time.Time
}

// checkReceipt tells whether a service recorded exactly this bundle. A receipt covers no file.
func (j *judge) checkReceipt(given policy.Receipt) report.Requirement {
	key, _ := keys.Parse(given.Key) // the policy is canonical
	receipt, err := intoto.OpenReceipt[recorded](given.Envelope, key)
	// A receipt saved in the folder was added after the bundle was recorded, so the digest is also tried without it.
	own := digest.Sum([]byte(given.Envelope))
	before := slices.DeleteFunc(slices.Clone(j.Files), func(f *evidence.File) bool { return f.IsReceipt && f.SHA256 == own })
	requirement := report.Requirement{Name: "receipt"}
	switch {
	case err != nil:
		requirement.Message = err.Error()
	case receipt.BundleDigest == "":
		requirement.Message = "the receipt is for an upload that the service could not verify (" + receipt.State + ")"
	case receipt.BundleDigest != j.report.Bundle.Digest && receipt.BundleDigest != evidence.ListingDigest(before):
		requirement.Message = "the receipt is for the bundle " + phrase.Short(receipt.BundleDigest) + ", and this one is " + phrase.Short(j.report.Bundle.Digest)
	default:
		requirement.Met = true
		requirement.Message = fmt.Sprintf("the service recorded this bundle at %s with the verdict %s, as the result %s",
			receipt.Time.UTC().Format(time.RFC3339), receipt.Verdict, receipt.ID)
	}
	return requirement
}
