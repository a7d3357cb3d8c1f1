// Package intoto writes in-toto statements in DSSE envelopes.
//
// An envelope holds a payload, its type, and signatures over both. The libraries
// for it bring protobuf and SSH along, for what is one line of encoding.
package intoto

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"encoding/json"
	"fmt"

	"crypto/rand"
)

const (
	// PayloadType is that of an envelope which holds a statement.
	PayloadType   = "application/vnd.in-toto+json"
	statementType = "https://in-toto.io/Statement/v1"
)

// Subject is one thing that a statement is about.
type Subject struct {
	Name   string            `json:"name"`
	Digest map[string]string `json:"digest"`
}

// NewSubject names a SHA-256.
func NewSubject(name, sha256 string) Subject {
	return Subject{name, map[string]string{"sha256": sha256}}
}

// signedBytes is DSSE's pre-authentication encoding.
func signedBytes(payloadType string, payload []byte) []byte {
	return fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(payloadType), payloadType, len(payload), payload)
}

// hashFor gives the hash that goes with a key; none for Ed25519, which takes the message itself.
func hashFor(key crypto.PublicKey) crypto.Hash {
	switch key := key.(type) {
	case ed25519.PublicKey:
		return 0
	case *ecdsa.PublicKey:
		return cmp.Or(map[int]crypto.Hash{384: crypto.SHA384, 521: crypto.SHA512}[key.Params().BitSize], crypto.SHA256)
	}
	return crypto.SHA256
}

// Sign gives a signed statement, as one line of JSON.
func Sign(key crypto.Signer, subjects []Subject, predicateType string, predicate any) ([]byte, error) {
	payload, err := json.Marshal(struct {
		Type          string    `json:"_type"`
		Subject       []Subject `json:"subject"`
		PredicateType string    `json:"predicateType"`
		Predicate     any       `json:"predicate"`
	}{statementType, subjects, predicateType, predicate})
	if err != nil {
		return nil, err
	}
	signature, err := crypto.SignMessage(key, rand.Reader, signedBytes(PayloadType, payload), hashFor(key.Public()))
	if err != nil {
		return nil, fmt.Errorf("signing: %w", err)
	}
	envelope, err := json.Marshal(map[string]any{"payloadType": PayloadType, "payload": payload, "signatures": []any{map[string]any{"sig": signature}}})
	return append(envelope, '\n'), err
}
