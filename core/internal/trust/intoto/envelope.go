package intoto

import (
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// mostSignatures bounds the work that one envelope can cause.
const mostSignatures = 64

// Envelope is a DSSE envelope, decoded.
type Envelope struct {
	Type       string
	Payload    []byte
	Signatures []Signature
}

// Signature is one of an envelope's.
type Signature struct {
	// At is its object, which may name or carry the key.
	At    tree.Node
	Bytes []byte
}

// Open decodes an envelope. The error says what is wrong with it.
func Open(root tree.Node) (e Envelope, err error) {
	var ok bool
	if e.Type = root.Get("payloadType").Text(); e.Type == "" {
		return e, errors.New("the envelope has no payloadType")
	}
	if e.Payload, ok = Base64(root.Get("payload")); !ok {
		return e, errors.New("the envelope's payload is not base64")
	}
	if root.Get("signatures").Kind() != tree.Array {
		return e, errors.New("the envelope has no list of signatures")
	}
	for entry := range root.Get("signatures").Children() {
		signature, ok := Base64(entry.Get("sig"))
		if !ok {
			return e, errors.New("a signature of the envelope is not base64")
		}
		if e.Signatures = append(e.Signatures, Signature{entry, signature}); len(e.Signatures) > mostSignatures {
			return e, fmt.Errorf("the envelope has more than %d signatures", mostSignatures)
		}
	}
	return e, nil
}

// Message is what the signatures are over: DSSE's pre-authentication encoding.
func (e Envelope) Message() *Message {
	return &Message{Whole: fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(e.Type), e.Type, len(e.Payload), e.Payload)}
}

// Base64 decodes a string in either alphabet, padded or not.
func Base64(node tree.Node) ([]byte, bool) {
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding, base64.RawStdEncoding, base64.RawURLEncoding} {
		if data, err := encoding.Strict().DecodeString(node.Text()); err == nil {
			return data, node.Kind() == tree.String
		}
	}
	return nil, false
}
