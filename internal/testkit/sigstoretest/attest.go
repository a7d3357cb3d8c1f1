package sigstoretest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/url"
	"time"
)

// What the certificate of every attestation says.
const (
	// Workflow is kept in the repository Home, and others may call it.
	Workflow       = "https://github.com/" + Home + "/.github/workflows/release.yml@refs/tags/v1"
	Home           = "Acme/Tool"
	WorkflowIssuer = "https://token.actions.githubusercontent.com"
	Commit         = "0123456789abcdef0123456789abcdef01234567"
)

const payloadType = "application/vnd.in-toto+json"

// Attest returns a bundle in which [Workflow] signs a statement for the repository OWNER/NAME.
func (i *Instance) Attest(repository, statement string) []byte {
	key := i.newKey()
	identity, err := url.Parse(Workflow)
	check(i.tb, err)
	leaf := &x509.Certificate{NotBefore: time.Now().Add(-time.Minute), NotAfter: time.Now().Add(10 * time.Minute), URIs: []*url.URL{identity},
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageCodeSigning}}
	for number, text := range map[int]string{8: WorkflowIssuer, 12: "https://github.com/" + repository, 13: Commit} {
		value, err := asn1.MarshalWithParams(text, "utf8")
		check(i.tb, err)
		leaf.ExtraExtensions = append(leaf.ExtraExtensions, pkix.Extension{Id: asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 57264, 1, number}, Value: value})
	}
	der, err := x509.CreateCertificate(rand.Reader, leaf, i.authority, key.Public(), i.authorityKey)
	check(i.tb, err)
	return i.envelop(statement, key, &pem.Block{Type: "CERTIFICATE", Bytes: der}, object{"certificate": object{"rawBytes": der}})
}

// AttestAsRegistry signs as npm's registry does, with a key that only the log entry holds.
func (i *Instance) AttestAsRegistry(statement string) []byte {
	key := i.newKey()
	der, err := x509.MarshalPKIXPublicKey(key.Public())
	check(i.tb, err)
	return i.envelop(statement, key, &pem.Block{Type: "PUBLIC KEY", Bytes: der}, object{"publicKey": object{"hint": "SHA256:registry"}})
}

// Forger returns an instance whose certificates name this one's authority, and are signed with another key.
func (i *Instance) Forger() *Instance {
	forger, authority := *i, *i.authority
	forger.authorityKey = i.newKey()
	authority.PublicKey, forger.authority = forger.authorityKey.Public(), &authority
	return &forger
}

func (i *Instance) newKey() *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(i.tb, err)
	return key
}

func (i *Instance) envelop(statement string, key *ecdsa.PrivateKey, verifier *pem.Block, material object) []byte {
	digest := sha256.Sum256(fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(payloadType), payloadType, len(statement), statement))
	signature, err := ecdsa.SignASN1(rand.Reader, key, digest[:])
	check(i.tb, err)
	envelope := object{"payloadType": payloadType, "payload": []byte(statement), "signatures": []object{{"sig": signature}}}
	if i.hasLog {
		material["tlogEntries"] = []object{i.log("dsse", object{"envelopeHash": hashOf(i.encode(envelope)), "payloadHash": hashOf([]byte(statement)),
			"signatures": []object{{"signature": signature, "verifier": pem.EncodeToMemory(verifier)}}})}
	} else {
		material["timestampVerificationData"] = i.stamp(signature)
	}
	return i.encode(object{"mediaType": "application/vnd.dev.sigstore.bundle.v0.3+json", "verificationMaterial": material, "dsseEnvelope": envelope})
}

func hashOf(data []byte) object {
	sum := sha256.Sum256(data)
	return object{"algorithm": "sha256", "value": hex.EncodeToString(sum[:])}
}

func (i *Instance) encode(value any) []byte {
	encoded, err := json.Marshal(value)
	check(i.tb, err)
	return encoded
}
