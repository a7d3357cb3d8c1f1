package core

import (
	"crypto"
	"fmt"
	"time"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/trust/keys"
)

// Receipt is a service's word that it verified a bundle. It is the predicate of an in-toto statement.
type Receipt struct {
	// The ID of the result.
	ID string `json:"id"`
	// How the verification ended.
	State string `json:"state" jsonschema:"enum=done,enum=refused,enum=error"`
	// The report's verdict, where there is a report.
	Verdict string `json:"verdict,omitempty"`
	// The report's digest of the bundle.
	BundleDigest string `json:"bundle_digest,omitempty"`
	// The SHA-256 of the report's bytes.
	ReportDigest string `json:"report_digest,omitempty"`
	// The digest of the policy that the bundle was judged by.
	PolicyDigest string `json:"policy_digest,omitempty"`
	// The version of assay.
	Version string `json:"version"`
	// When the result became final.
	Time time.Time `json:"time"`
}

// Sign gives the receipt as a signed in-toto statement. Its subject is the bundle or, where none could be read, the result's ID.
func (r Receipt) Sign(key crypto.Signer) ([]byte, error) {
	subject := intoto.NewSubject("bundle", r.BundleDigest)
	if r.BundleDigest == "" {
		subject = intoto.NewSubject("result", digest.Sum([]byte(r.ID)))
	}
	return intoto.Sign(key, []intoto.Subject{subject}, intoto.ReceiptType, r)
}

// OpenReceipt reads a service's receipt, which a key in PEM must have signed. It needs no files.
// To require that a receipt is for a bundle, verify the bundle under a policy that has the receipt.
func OpenReceipt(envelope, key string) (Receipt, error) {
	parsed, err := keys.Parse(key)
	if err != nil {
		return Receipt{}, fmt.Errorf("cannot check the receipt by its key: %w", err)
	}
	return intoto.OpenReceipt[Receipt](envelope, parsed)
}
