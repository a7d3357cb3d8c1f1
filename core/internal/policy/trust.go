package policy

import (
	"crypto"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/text"
)

// ParseKey reads one public key in PEM.
func ParseKey(encoded string) (crypto.PublicKey, error) {
	block, rest := pem.Decode([]byte(text.Decode([]byte(encoded))))
	switch {
	case block == nil:
		return nil, errors.New(`it is not a key in PEM, which starts with "-----BEGIN PUBLIC KEY-----"`)
	case strings.Contains(block.Type, "PRIVATE"):
		return nil, errors.New("it is a private key; give the public one, and keep this one secret")
	case strings.Contains(string(rest), "-----BEGIN"):
		return nil, errors.New("it holds several keys; give each on its own")
	case block.Type == "RSA PUBLIC KEY":
		return x509.ParsePKCS1PublicKey(block.Bytes)
	}
	key, err := x509.ParsePKIXPublicKey(block.Bytes)
	if err != nil || keyBytes(key) == nil {
		return nil, errors.New("it is PEM, but holds no Ed25519, ECDSA or RSA public key")
	}
	return key, nil
}

func keyBytes(key crypto.PublicKey) []byte {
	der, _ := x509.MarshalPKIXPublicKey(key) // nil for a kind that ParseKey refuses
	return der
}

func encodeKey(key crypto.PublicKey) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: keyBytes(key)}))
}

// KeyName is how a report calls a key: by the SHA-256 of its DER form.
func KeyName(key crypto.PublicKey) string {
	sum := sha256.Sum256(keyBytes(key))
	return "key sha256:" + hex.EncodeToString(sum[:])
}

// WithSigner gives the policy that also trusts a key in PEM, and requires a trusted signature.
func (p Policy) WithSigner(key string) (Policy, error) {
	p.Keys, p.Require = append(slices.Clone(p.Keys), key), append(slices.Clone(p.Require), Signed)
	return p.Canonical()
}

// Trusts reports whether a canonical policy trusts a key.
func (p Policy) Trusts(key crypto.PublicKey) bool { return slices.Contains(p.Keys, encodeKey(key)) }

// Requires reports whether the policy has a requirement.
func (p Policy) Requires(name string) bool { return slices.Contains(p.Require, name) }
