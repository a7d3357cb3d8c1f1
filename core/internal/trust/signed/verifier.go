package signed

import (
	"crypto"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/trust/keys"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
	"github.com/assay-verify/assay/core/sigstore"
)

// Verifier judges the signatures of one bundle. Several files may use it at once.
type Verifier struct {
	policy     policy.Policy
	keys       []crypto.PublicKey
	publicRoot map[string]any
	ask        func(sigstore.Question) (sigstore.Answer, error)
	detached   AskDetached

	mu sync.Mutex
	// roots are the trusted roots as JSON, once a signature has needed them.
	roots []string
	fault error
}

// NewVerifier takes a canonical policy. The public root, if any, stands in where that has no
// trusted root. A host that cannot link the libraries for Sigstore or for detached signatures gives its own ways to ask them.
func NewVerifier(p policy.Policy, publicRoot map[string]any, ask func(sigstore.Question) (sigstore.Answer, error), askDetached AskDetached) *Verifier {
	if askDetached == nil {
		askDetached = detached.Verify
	}
	if ask == nil {
		ask = func(q sigstore.Question) (sigstore.Answer, error) { return sigstore.Verify(q), nil }
	}
	return &Verifier{policy: p, keys: p.PublicKeys(), publicRoot: publicRoot, ask: ask, detached: askDetached}
}

// Finish gives the policy that the signatures were judged by, or the host's fault.
func (v *Verifier) Finish() (policy.Policy, error) {
	p := v.policy
	if v.roots != nil && p.TrustedRoot == nil {
		p.TrustedRoot = v.publicRoot
	}
	return p, v.fault
}

// Trusts reports whether the policy trusts a key.
func (v *Verifier) Trusts(key crypto.PublicKey) bool { return v.policy.Trusts(key) }

// askSigstore asks under each trusted root until the bundle holds. Failing that, a root that
// finds it broken outweighs those that cannot tell. It reports false where there is no root.
func (v *Verifier) askSigstore(bundle, key string) (best sigstore.Answer, hasRoot bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.roots == nil {
		v.roots = v.encodeRoots()
	}
	for i, root := range v.roots {
		answer, err := v.ask(sigstore.Question{Bundle: bundle, TrustedRoot: root, Key: key})
		switch {
		case err != nil:
			v.fault = err
			return sigstore.Answer{Undecided: err.Error()}, true
		case answer.Broken == "" && answer.Undecided == "":
			return answer, true
		case i == 0 || best.Broken == "" && answer.Broken != "":
			best = answer
		}
	}
	return best, v.roots != nil
}

func (v *Verifier) encodeRoots() (roots []string) {
	main := v.policy.TrustedRoot
	if main == nil {
		main = v.publicRoot
	}
	if main == nil {
		return nil
	}
	for _, root := range append([]map[string]any{main}, v.policy.MoreTrustedRoots...) {
		encoded, _ := json.Marshal(root) // it was decoded from JSON
		roots = append(roots, string(encoded))
	}
	return roots
}

// A signing is one signature, and what its document says of the key.
type signing struct {
	message *intoto.Message
	bytes   []byte
	// carried is the key that the document itself has, or nil. hint may name one.
	carried crypto.PublicKey
	hint    string
}

// judge tries the keys of the policy, and then the document's own. It gives the one that fits.
func (v *Verifier) judge(s signing) (report.Signature, crypto.PublicKey) {
	for _, key := range v.keys {
		if s.message.SignedBy(key, s.bytes) {
			return report.Signature{Status: report.Trusted, Signer: keys.Name(key)}, key
		}
	}
	named := s.carried
	if i := slices.IndexFunc(v.keys, func(key crypto.PublicKey) bool { return keys.IsID(s.hint, key) }); i >= 0 && named == nil {
		named = v.keys[i]
	}
	switch {
	case s.carried != nil && s.message.SignedBy(s.carried, s.bytes):
		return report.Signature{Status: report.UnknownSigner, Signer: keys.Name(s.carried),
			Message: "signed with a key that is included in the file itself, so anyone could have signed it"}, s.carried
	case named != nil:
		return report.Signature{Status: report.Invalid, Signer: keys.Name(named), Message: "the signature does not match the content"}, nil
	case len(v.keys) > 0:
		return report.Signature{Status: report.Unsupported, Message: "the signature matches no key that you trust: someone else made it, or the content has changed"}, nil
	}
	return report.Signature{Status: report.Unsupported, Message: "the signature does not include its key; get the signer's public key, and give it with --key"}, nil
}

// keyIn reads a public key or a certificate, in PEM or DER. It gives nil for anything else.
func keyIn(data []byte) crypto.PublicKey {
	if block, _ := pem.Decode(data); block != nil {
		data = block.Bytes
	}
	if certificate, err := x509.ParseCertificate(data); err == nil {
		return certificate.PublicKey
	}
	if key, err := x509.ParsePKIXPublicKey(data); err == nil {
		return key
	}
	return nil
}
