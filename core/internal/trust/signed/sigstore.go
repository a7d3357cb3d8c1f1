package signed

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/trust/keys"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

const sigstoreType = "application/vnd.dev.sigstore.bundle"

var (
	sigstoreVersions = []string{"+json;version=0.1", "+json;version=0.2", "+json;version=0.3", ".v0.3+json"}
	messageHashes    = map[string]crypto.Hash{"SHA2_256": crypto.SHA256, "SHA2_384": crypto.SHA384, "SHA2_512": crypto.SHA512}
)

func isSigstoreBundle(record tree.Node) bool {
	return strings.HasPrefix(record.Get("mediaType").Text(), sigstoreType) || record.Get("verificationMaterial").Kind() == tree.Object
}

// An attestation is what a bundle signs, and what it says of its signer.
type attestation struct {
	statement
	certificate
}

func (r *reader) readBundle(record tree.Node) attestation {
	r.markOtherKeys(record, "mediaType", "verificationMaterial", "messageSignature", "dsseEnvelope")
	var inside statement
	if envelope, err := intoto.Open(record.Get("dsseEnvelope")); err == nil {
		inside = r.statementIn(envelope, record.Get("dsseEnvelope", "payload").Line())
	}
	signed := attestation{inside, certificateOf(record)}
	if inside.isReceipt() {
		r.readReceipt(record)
		return signed
	}
	s := signed.withSource(r.sigstoreBundle(record, signed))
	s.Kind, s.Line = kindSigstore, record.Line()
	if strings.HasPrefix(inside.predicateType(), modelTypes) {
		if s.Kind = kindModel; inside.predicateType() != modelType && s.Status == report.Invalid {
			s.Status, s.Message = report.Unsupported, "it is a model signature from before version 1, which assay does not verify; sign the model again"
		}
	}
	r.add(s)
	r.claim(inside, s.Status == report.Trusted)

	stated := record.Get("messageSignature", "messageDigest")
	if sum, ok := intoto.Base64(stated.Get("digest")); ok {
		r.groups++
		if c, ok := r.claimOf(stated.Line(), artifactOf(r.src.Name), stated.Get("algorithm").Text(), hex.EncodeToString(sum)); ok {
			c.Subject, c.Attested = true, s.Status == report.Trusted
			if r.file.Add(c); c.Attested {
				r.noteSigned(c.Digest)
			}
		}
	}
	return signed
}

func certificateOf(bundle tree.Node) certificate {
	material := bundle.Get("verificationMaterial")
	holder := material.Get("certificate")
	if holder.Kind() != tree.Object {
		holder = first(material.Get("x509CertificateChain", "certificates"))
	}
	der, _ := intoto.Base64(holder.Get("rawBytes")) // what is malformed is no certificate
	return certificateIn(der)
}

// artifactOf gives the file that a bundle is named after, or "".
func artifactOf(name string) string {
	for _, ending := range []string{".sigstore.json", ".sigstore", ".bundle"} {
		if artifact, ok := strings.CutSuffix(name, ending); ok && artifact != "bundle" && artifact != "cosign" {
			return artifact
		}
	}
	return ""
}

// SigstoreOver judges a Sigstore bundle that another format carries, and that must sign a message.
func (v *Verifier) SigstoreOver(message, bundle []byte) report.Signature {
	record, rest, err := tree.Parse(string(bundle), 1, v.policy.Limits.Nesting)
	if err != nil || strings.TrimSpace(rest) != "" || !isSigstoreBundle(record) || record.RepeatedKey().Exists() {
		return report.Signature{Status: report.Invalid, Message: "it is not a well-formed Sigstore bundle"}
	}
	stated := record.Get("messageSignature", "messageDigest")
	sum, _ := intoto.Base64(stated.Get("digest"))
	if hash, ok := messageHashes[stated.Get("algorithm").Text()]; !ok || !bytes.Equal(sum, (&intoto.Message{Whole: message}).Digest(hash)) {
		return report.Signature{Status: report.Invalid, Message: "the signature was made for different content"}
	}
	signed := attestation{certificate: certificateOf(record)}
	return signed.withSource(v.sigstoreBundle(record, signed))
}

// sigstoreBundle judges the signature, and then the log entries and timestamps that come with it.
func (v *Verifier) sigstoreBundle(record tree.Node, signed attestation) report.Signature {
	if version := strings.TrimPrefix(record.Get("mediaType").Text(), sigstoreType); !slices.Contains(sigstoreVersions, version) {
		return report.Signature{Status: report.Unsupported, Message: "the Sigstore bundle is of a version that assay does not read"}
	}
	parts, err := signingOf(record)
	if errors.Is(err, errNoDigest) {
		return report.Signature{Status: report.Unsupported, Message: err.Error()}
	} else if err != nil {
		return report.Signature{Status: report.Invalid, Message: err.Error()}
	}
	material := record.Get("verificationMaterial")
	isRegistrys := parts.carried == nil && strings.HasPrefix(signed.predicateType(), npmPublishTypes)
	if isRegistrys {
		parts.carried = loggedKey(material, v.policy.Limits.Nesting)
	}
	s, key := v.judge(parts)
	if isRegistrys && s.Status == report.UnknownSigner {
		s.Message = "this is a record of publication; assay does not check that its key is the npm registry's, and it does not say who built the package"
	}
	isWitnessed := first(material.Get("tlogEntries")).Exists() || first(material.Get("timestampVerificationData", "rfc3161Timestamps")).Exists()
	if key == nil || !isWitnessed {
		return signed.withoutTimestamp(s)
	}
	if hasRootCertificate(material) {
		return report.Signature{Status: report.Invalid, Message: "its certificate chain includes a root certificate, which must come from the trusted root instead"}
	}
	bareKey := ""
	if material.Get("publicKey").Exists() {
		bareKey = keys.Encode(key)
	}
	answer, hasRoot := v.askSigstore(record.Raw(), bareKey)
	signer := policy.Identity{Identity: answer.Identity, Issuer: answer.Issuer, Repository: signed.repository()}
	switch {
	case !hasRoot:
		return report.Signature{Status: report.Unsupported,
			Message: "to check a Sigstore signature, assay needs Sigstore's public keys (a trusted root); run assay fetch-root once, or give one with --trusted-root " +
				"(gh attestation trusted-root prints the one for private repositories on GitHub)"}
	case answer.Undecided != "":
		return report.Signature{Status: report.Unsupported, Message: answer.Undecided}
	case answer.Broken != "":
		return report.Signature{Status: report.Invalid, Message: answer.Broken}
	case bareKey != "": // the key has decided who signed
	case s.Status == report.Trusted:
		s.Signer, s.SourceChecked = signer.String(), signer.Repository != ""
	default:
		s = v.judgeSigner(signer)
	}
	s.Time = answer.Time
	return s
}

var errNoDigest = errors.New("the Sigstore bundle does not state a SHA-2 digest of what it signs; check it with cosign")

func signingOf(record tree.Node) (s signing, err error) {
	material := record.Get("verificationMaterial")
	s.hint = material.Get("publicKey", "hint").Text()
	for _, holder := range []tree.Node{material.Get("certificate"), first(material.Get("x509CertificateChain", "certificates")), material.Get("publicKey")} {
		if data, ok := intoto.Base64(holder.Get("rawBytes")); ok && s.carried == nil {
			s.carried = keyIn(data)
		}
	}
	envelope, message := record.Get("dsseEnvelope"), record.Get("messageSignature")
	switch {
	case s.carried == nil && !material.Get("publicKey").Exists():
		return s, errors.New("the Sigstore bundle has neither a readable certificate nor a key")
	case envelope.Exists() == message.Exists():
		return s, errors.New("a Sigstore bundle must have either an envelope or a message signature")
	case envelope.Exists():
		opened, err := intoto.Open(envelope)
		if err != nil || len(opened.Signatures) != 1 {
			return s, cmp.Or(err, errors.New("the envelope of a Sigstore bundle must have exactly one signature"))
		}
		s.message, s.bytes = opened.Message(), opened.Signatures[0].Bytes
		return s, nil
	}
	var ok bool
	if s.bytes, ok = intoto.Base64(message.Get("signature")); !ok {
		return s, errors.New("the signature is not base64")
	}
	hash, isKnown := messageHashes[message.Get("messageDigest", "algorithm").Text()]
	sum, isStated := intoto.Base64(message.Get("messageDigest", "digest"))
	if !isKnown || !isStated {
		return s, errNoDigest
	}
	s.message = &intoto.Message{Digests: map[crypto.Hash][]byte{hash: sum}}
	return s, nil
}

func hasRootCertificate(material tree.Node) bool {
	for entry := range material.Get("x509CertificateChain", "certificates").Children() {
		der, _ := intoto.Base64(entry.Get("rawBytes")) // what is malformed is the library's to refuse
		if c, err := x509.ParseCertificate(der); err == nil && bytes.Equal(c.RawSubject, c.RawIssuer) && c.IsCA {
			return true
		}
	}
	return false
}

func first(list tree.Node) tree.Node {
	for element := range list.Children() {
		return element
	}
	return tree.Node{}
}
