package intoto

import (
	"crypto"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

const (
	// ReceiptTypes starts the predicate type of every version of a receipt.
	ReceiptTypes = "https://github.com/assay-verify/assay/receipt/"
	// ReceiptType names the stored format of a receipt.
	ReceiptType = ReceiptTypes + "v1"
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

// Sign gives the receipt as a signed statement. Its subject is the bundle or, where none could be read, the result's ID.
func (r Receipt) Sign(key crypto.Signer) ([]byte, error) {
	subject := NewSubject("bundle", r.BundleDigest)
	if r.BundleDigest == "" {
		subject = NewSubject("result", digest.Sum([]byte(r.ID)))
	}
	return Sign(key, []Subject{subject}, ReceiptType, r)
}

// OpenReceipt reads a receipt that the key must have signed.
func OpenReceipt(signed string, key crypto.PublicKey) (Receipt, error) {
	const deepest = 8
	root, _, _ := tree.Parse(text.Decode([]byte(signed)), 1, deepest) // what is missing of it fails to open
	envelope, err := Open(root)
	if err != nil {
		return Receipt{}, fmt.Errorf("the receipt is damaged: %w", err)
	}
	message := envelope.Message()
	if !slices.ContainsFunc(envelope.Signatures, func(s Signature) bool { return message.SignedBy(key, s.Bytes) }) {
		return Receipt{}, errors.New("the receipt has changed, or the service's key did not sign it")
	}
	var statement struct {
		PredicateType string  `json:"predicateType"`
		Predicate     Receipt `json:"predicate"`
	}
	if json.Unmarshal(envelope.Payload, &statement) != nil || envelope.Type != PayloadType || statement.PredicateType != ReceiptType {
		return Receipt{}, errors.New("what was given as the receipt is another kind of statement")
	}
	return statement.Predicate, nil
}
