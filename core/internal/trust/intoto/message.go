package intoto

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"math/big"
	"slices"
)

// Message is what was signed: the whole of it, or only a digest.
type Message struct {
	Whole   []byte
	Digests map[crypto.Hash][]byte
}

// SignedBy reports whether a signature is the key's, over the message. Nothing in an
// envelope names the scheme, so each that is in use for the kind of key is tried.
func (m *Message) SignedBy(key crypto.PublicKey, signature []byte) bool {
	if key, ok := key.(ed25519.PublicKey); ok && m.Whole != nil && ed25519.Verify(key, m.Whole, signature) {
		return true
	}
	return slices.ContainsFunc([]crypto.Hash{crypto.SHA256, crypto.SHA384, crypto.SHA512}, func(hash crypto.Hash) bool {
		digest := m.Digest(hash)
		switch key := key.(type) {
		case ed25519.PublicKey:
			return hash == crypto.SHA512 && ed25519.VerifyWithOptions(key, digest, signature, &ed25519.Options{Hash: hash}) == nil
		case *ecdsa.PublicKey:
			return len(digest) == hash.Size() && (ecdsa.VerifyASN1(key, digest, signature) || isRawECDSA(key, digest, signature))
		case *rsa.PublicKey:
			return rsa.VerifyPSS(key, hash, digest, signature, nil) == nil || rsa.VerifyPKCS1v15(key, hash, digest, signature) == nil
		}
		return false
	})
}

// Digest gives nil where only another digest of the message is known.
func (m *Message) Digest(hash crypto.Hash) []byte {
	if m.Digests == nil {
		m.Digests = map[crypto.Hash][]byte{}
	}
	if m.Digests[hash] == nil && m.Whole != nil {
		h := hash.New()
		h.Write(m.Whole)
		m.Digests[hash] = h.Sum(nil)
	}
	return m.Digests[hash]
}

// isRawECDSA checks a signature that is r and s side by side, not DER.
func isRawECDSA(key *ecdsa.PublicKey, digest, signature []byte) bool {
	half := (key.Params().BitSize + 7) / 8
	return len(signature) == 2*half && ecdsa.Verify(key, digest, new(big.Int).SetBytes(signature[:half]), new(big.Int).SetBytes(signature[half:]))
}
