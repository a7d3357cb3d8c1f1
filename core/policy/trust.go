package policy

import (
	"crypto"
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/internal/trust/keys"
)

// WithSigner gives the policy that also trusts a public key of any kind, and requires a trusted signature.
func (p Policy) WithSigner(key string) (Policy, error) {
	p.Keys, p.Require = append(slices.Clone(p.Keys), key), append(slices.Clone(p.Require), Signed)
	return p.Canonical()
}

// WithReceipt gives the policy that also requires a receipt to be for the bundle, and signed by a key in PEM.
func (p Policy) WithReceipt(envelope, key string) (Policy, error) {
	p.Receipt = &Receipt{envelope, key}
	return p.Canonical()
}

// canonicalTrust checks the keys, the identities, the trusted root and the receipt.
func (p Policy) canonicalTrust() (Policy, error) {
	encoded := make([]string, len(p.Keys))
	for i, given := range p.Keys {
		key, err := keys.Canonical(given)
		if err != nil {
			return Policy{}, fmt.Errorf("cannot trust the key: %w", err)
		}
		encoded[i] = key
	}
	identities, err := canonicalIdentities(p.Identities)
	if err != nil {
		return Policy{}, err
	}
	if p.Receipt != nil {
		key, err := keys.Parse(p.Receipt.Key)
		if err != nil {
			return Policy{}, fmt.Errorf("cannot check the receipt by its key: %w", err)
		}
		p.Receipt = &Receipt{p.Receipt.Envelope, keys.Encode(key)}
	}
	if p.SSHNamespace == "file" { // The default is left out, for the same reason as in ClaimLimit.IsZero.
		p.SSHNamespace = ""
	}
	p.Keys = sortedSet(encoded)
	p.Identities = identities
	return p.canonicalRoots()
}

// PublicKeys gives those keys of a canonical policy that are in PEM.
//
// Deprecated: It serves assay's own signature checks, and is of little use elsewhere. Read the Keys field.
func (p Policy) PublicKeys() []crypto.PublicKey { return keys.InPEM(p.Keys) }

// HasUnusableKey reports whether a canonical policy trusts a key that no signature can fit.
//
// Deprecated: It serves assay's own signature checks, and is of little use elsewhere. Read the Keys field.
func (p Policy) HasUnusableKey() bool { return slices.ContainsFunc(p.PublicKeys(), keys.IsUnusable) }

// Trusts reports whether a canonical policy trusts a key.
//
// Deprecated: It serves assay's own signature checks, and is of little use elsewhere. Read the Keys field.
func (p Policy) Trusts(key crypto.PublicKey) bool { return slices.Contains(p.Keys, keys.Encode(key)) }

// RequiresSignature reports whether a bundle fails without a trusted signature.
func (p Policy) RequiresSignature() bool { return slices.Contains(p.Require, Signed) }

// Fingerprints names each key of a canonical policy as a report does.
func (p Policy) Fingerprints() (names []string) {
	for _, key := range p.Keys {
		names = append(names, keys.Names(key)...)
	}
	return names
}
