package core

import (
	"hash"
	"io"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/checks/own"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/sigstore"
)

// Options say how a bundle is verified. The zero value trusts nobody, allows nothing, and runs the built-in checks.
// The fields from Progress on change how the work is done, and never the report.
type Options struct {
	// Policy says whom you trust, and what you allow or require.
	Policy Policy
	// Checks are rules of your own. They run in this order, after the built-in ones. The report lists them,
	// but its PolicyDigest does not depend on them.
	Checks []check.Check
	// Withheld says, in sentences, which files you left out of the input on purpose. The report repeats them under Narrowed.
	Withheld []string
	// PublicRoot is a Sigstore trusted_root.json, decoded. It becomes the policy's trusted root if that has none and a signature needs one.
	PublicRoot map[string]any

	// Progress is told how many of the input's bytes have been read. Calls do not overlap.
	Progress func(done, total int64)
	// Workers is the number of files that are open at once. By default up to eight cores read, each with a file for every lane.
	Workers int
	// Lanes chooses how one core takes the SHA-256 of several files at once: "sha-ni", "avx2" or "avx512" on an amd64 that has those, or "off".
	// The default is the fastest in a quick trial, and "off" for a small bundle or where NewSHA256 is set.
	Lanes string
	// NewSHA256 replaces the hash for the bytes that assay reads itself, such as an archive's members.
	NewSHA256 func() hash.Hash
	// Sigstore replaces [sigstore.Verify], for a program that loads that code only on demand.
	Sigstore func(sigstore.Question) (sigstore.Answer, error)
	// Detached replaces [detached.Verify] in the same way.
	Detached func(detached.Question, io.Reader) ([]detached.Answer, error)

	// used is set for an archive inside another bundle, and is told how much of the limits that took.
	used *unpack.Usage
}

// canonicalPolicy checks the policy and the caller's own checks, and gives the policy in its canonical form.
func (o Options) canonicalPolicy() (Policy, error) {
	if err := own.Validate(o.Checks); err != nil {
		return Policy{}, err
	}
	if err := checks.All.Validate(own.WithoutSettings(o.Policy, o.Checks)); err != nil {
		return Policy{}, err
	}
	return o.Policy.Canonical()
}
