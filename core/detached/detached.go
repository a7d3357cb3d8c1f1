// Package detached checks signatures that stand apart from what they sign: those of OpenPGP,
// SSH, minisign, signify and cosign. It reads the signed bytes once, as a stream, and has no clock.
//
// core.Verify calls it, so most programs never do. It stands apart from package core because of the size of its libraries. A build for js/wasm has them
// only with the tag "detached"; without that, the page answers each [Question] from a module that it loads on demand.
package detached

import "github.com/assay-verify/assay/core/report"

// The kinds of signatures, as a report names them.
const (
	PGP      = "pgp"
	SSH      = "ssh"
	Minisign = "minisign"
	Signify  = "signify"
	// Cosign is a bare ECDSA, RSA or Ed25519 signature, which openssl makes too.
	Cosign = "cosign"
)

// Signature is one signature without its armour: an OpenPGP packet, an SSHSIG blob, the four lines of minisign, or the decoded bytes of the others.
type Signature struct {
	Kind  string `json:"kind"`
	Bytes []byte `json:"bytes"`
}

// Question is the signatures of one content, and what to check them by.
type Question struct {
	Signatures []Signature `json:"signatures"`
	// SHA256 is that of the content, in hex. It often saves reading the content.
	SHA256 string `json:"sha256"`
	// Keys and SSHNamespace are those of a canonical policy.
	Keys         []string `json:"keys"`
	SSHNamespace string   `json:"sshNamespace"`
}

// Answer is what became of one signature.
type Answer struct {
	Status  report.SignatureStatus `json:"status"`
	Signer  string                 `json:"signer"`
	Message string                 `json:"message"`
	// Signed identifies the key of a signature that holds, and all that it is over. Its copies have the same, however they are encoded.
	Signed string `json:"signed"`
	// Name is what it says the signed file was called, or "".
	Name string `json:"name"`
	// IsSHA1 says that it signs a SHA-1 digest.
	IsSHA1 bool `json:"isSHA1"`
	// AsText says that it does not cover line endings, and HasCR that the content has a carriage return.
	AsText bool `json:"asText"`
	HasCR  bool `json:"hasCR"`
}
