package intoto

import (
	"crypto"
	"crypto/sha256"
	"fmt"
	"time"
)

// ReceiptType names the stored format of a receipt, as its statement's predicate type.
const ReceiptType = "https://github.com/assay-verify/assay/receipt/v1"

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

// Sign gives the receipt as a signed statement. Its subject is the bundle or, where none could be read, the result's ID.
func (r Receipt) Sign(key crypto.Signer) ([]byte, error) {
	subject := NewSubject("bundle", r.BundleDigest)
	if r.BundleDigest == "" {
		subject = NewSubject("result", fmt.Sprintf("%x", sha256.Sum256([]byte(r.ID))))
	}
	return Sign(key, []Subject{subject}, ReceiptType, r)
}
