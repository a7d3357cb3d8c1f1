// Package intoto signs and checks DSSE envelopes, and writes in-toto statements into them.
//
// An envelope holds a payload, its type, and signatures over both. The libraries
// for it bring protobuf and SSH into the page, for what is one line of encoding,
// and each knows only one of the signature forms that are in use.
package intoto

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"fmt"
)

const (
	// PayloadType is that of an envelope which holds a statement.
	PayloadType = "application/vnd.in-toto+json"
	// StatementType starts the "_type" of every version of a statement.
	StatementType = "https://in-toto.io/Statement/"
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
	}{StatementType + "v1", subjects, predicateType, predicate})
	if err != nil {
		return nil, err
	}
	var scheme crypto.SignerOpts = hashFor(key.Public())
	if _, isRSA := key.Public().(*rsa.PublicKey); isRSA {
		scheme = &rsa.PSSOptions{Hash: crypto.SHA256, SaltLength: rsa.PSSSaltLengthEqualsHash}
	}
	signature, err := crypto.SignMessage(key, rand.Reader, Envelope{Type: PayloadType, Payload: payload}.Message().Whole, scheme)
	if err != nil {
		return nil, fmt.Errorf("signing: %w", err)
	}
	// Libraries name keys in different ways, and try all of theirs where the ID is empty.
	signatures := []any{map[string]any{"keyid": "", "sig": signature}}
	envelope, err := json.Marshal(map[string]any{"payloadType": PayloadType, "payload": payload, "signatures": signatures})
	return append(envelope, '\n'), err
}
