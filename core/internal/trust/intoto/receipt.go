package intoto

import (
	"crypto"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

const (
	// ReceiptTypes starts the predicate type of every version of a receipt.
	ReceiptTypes = "https://github.com/assay-verify/assay/receipt/"
	// ReceiptType names the stored format of a receipt.
	ReceiptType = ReceiptTypes + "v1"
)

// OpenReceipt reads a receipt that the key must have signed, into a struct with the fields that the caller needs.
func OpenReceipt[Receipt any](signed string, key crypto.PublicKey) (none Receipt, _ error) {
	const deepest = 8
	root, _, _ := tree.Parse(text.Decode([]byte(signed)), 1, deepest) // what is missing of it fails to open
	envelope, err := Open(root)
	if err != nil {
		return none, fmt.Errorf("the receipt is damaged: %w", err)
	}
	message := envelope.Message()
	if !slices.ContainsFunc(envelope.Signatures, func(s Signature) bool { return message.SignedBy(key, s.Bytes) }) {
		return none, errors.New("the receipt has changed, or the service's key did not sign it")
	}
	var statement struct {
		PredicateType string  `json:"predicateType"`
		Predicate     Receipt `json:"predicate"`
	}
	if json.Unmarshal(envelope.Payload, &statement) != nil || envelope.Type != PayloadType || statement.PredicateType != ReceiptType {
		return none, errors.New("the file given as the receipt is a signed statement of another kind")
	}
	return statement.Predicate, nil
}
