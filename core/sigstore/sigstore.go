// Package sigstore checks a Sigstore bundle against a trusted root, offline,
// through sigstore-go: the certificate chain, the log's proofs, the timestamps
// and the signature, all as of the time of signing.
//
// core.Verify calls it, so most programs never do. It stands apart from package core because the library is twice the size of all
// the rest. A build for js/wasm has it only with the tag "sigstore"; without
// that, the page answers each [Question] from a module that it loads on demand.
package sigstore

// Question is one bundle, and what to check it by.
type Question struct {
	// Bundle and TrustedRoot are JSON.
	Bundle      string `json:"bundle"`
	TrustedRoot string `json:"trustedRoot"`
	// Key is the signer's public key in PEM, for a bundle that has no certificate.
	Key string `json:"key"`
}

// Answer is what became of a [Question]. The bundle holds if Broken and Undecided are both empty.
type Answer struct {
	// Broken says why the bundle does not hold.
	Broken string `json:"broken"`
	// Undecided says why the trusted root cannot tell.
	Undecided string `json:"undecided"`
	// Identity and Issuer are those of the certificate.
	Identity string `json:"identity"`
	Issuer   string `json:"issuer"`
	// Time is when a log or a timestamp authority first saw the signature, in UTC.
	Time string `json:"time"`
}
