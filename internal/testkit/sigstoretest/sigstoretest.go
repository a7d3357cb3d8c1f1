// Package sigstoretest is a Sigstore instance for tests: an authority, a log and a timestamper.
package sigstoretest

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"time"

	"github.com/sigstore/sigstore-go/pkg/root"
	"github.com/sigstore/sigstore-go/pkg/testing/ca"
	"github.com/sigstore/sigstore-go/pkg/tlog"
)

// Author and Issuer name the signer of every bundle.
const (
	Author = "author@example.com"
	Issuer = "https://issuer.example.com"
)

// Instance signs as a person would through Sigstore.
type Instance struct {
	// Root is its trusted_root.json.
	Root []byte

	tb      Test
	virtual *ca.VirtualSigstore
	hasLog  bool
	// authority certifies workflows, which that of the library cannot.
	authority    *x509.Certificate
	authorityKey *ecdsa.PrivateKey
}

// Test is the part of a test that an instance needs, which a property test has too.
type Test interface{ Fatal(args ...any) }

type object = map[string]any

func check(tb Test, errs ...error) {
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// New makes an instance with keys of its own.
func New(tb Test) *Instance { return newInstance(tb, true) }

// NewWithoutLog makes an instance like GitHub's for private repositories, whose attestations have only a timestamp.
func NewWithoutLog(tb Test) *Instance { return newInstance(tb, false) }

func newInstance(tb Test, hasLog bool) *Instance {
	virtual, err := ca.NewVirtualSigstore()
	check(tb, err)
	logs := virtual.RekorLogs()
	for id, log := range logs {
		log.ID, _ = hex.DecodeString(id) // the library made it
	}
	if !hasLog {
		logs = nil
	}
	authority, authorityKey, err := ca.GenerateRootCa()
	check(tb, err)
	authorities := append(virtual.FulcioCertificateAuthorities(), &root.FulcioCertificateAuthority{Root: authority, ValidityPeriodStart: authority.NotBefore})
	trusted, err := root.NewTrustedRoot(root.TrustedRootMediaType01, authorities, nil, virtual.TimestampingAuthorities(), logs)
	check(tb, err)
	encoded, err := trusted.MarshalJSON()
	check(tb, err)
	return &Instance{encoded, tb, virtual, hasLog, authority, authorityKey}
}

// Sign returns a bundle with a signature of a message.
func (i *Instance) Sign(message string) []byte {
	certificate, key, err := i.virtual.GenerateLeafCert(Author, Issuer)
	check(i.tb, err)
	digest := sha256.Sum256([]byte(message))
	signature, err := key.(crypto.Signer).Sign(rand.Reader, digest[:], crypto.SHA256)
	check(i.tb, err)
	entry := i.log("hashedrekord", object{
		"data":      object{"hash": hashOf([]byte(message))},
		"signature": object{"content": signature, "publicKey": object{"content": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw})}},
	})
	delete(entry, "inclusionProof") // version 0.1 has only the promise
	return i.encode(object{
		"mediaType": "application/vnd.dev.sigstore.bundle+json;version=0.1",
		"verificationMaterial": object{
			"x509CertificateChain":      object{"certificates": []object{{"rawBytes": certificate.Raw}}},
			"tlogEntries":               []object{entry},
			"timestampVerificationData": i.stamp(signature),
		},
		"messageSignature": object{"messageDigest": object{"algorithm": "SHA2_256", "digest": digest[:]}, "signature": signature},
	})
}

func (i *Instance) stamp(signature []byte) object {
	timestamp, err := i.virtual.TimestampResponse(signature)
	check(i.tb, err)
	return object{"rfc3161Timestamps": []object{{"signedTimestamp": timestamp}}}
}

func (i *Instance) log(kind string, spec object) object {
	body := i.encode(object{"apiVersion": "0.0.1", "kind": kind, "spec": spec})
	id, idErr := i.virtual.RekorLogID()
	rawID, hexErr := hex.DecodeString(id)
	now := time.Now().Unix() + 1
	promise, err := i.virtual.RekorSignPayload(tlog.RekorPayload{Body: base64.StdEncoding.EncodeToString(body), IntegratedTime: now, LogIndex: 7, LogID: id})
	proof, proofErr := i.virtual.GetInclusionProof(body)
	check(i.tb, idErr, hexErr, err, proofErr)
	top, err := hex.DecodeString(*proof.RootHash)
	check(i.tb, err)
	return object{"logIndex": 7, "logId": object{"keyId": rawID}, "kindVersion": object{"kind": kind, "version": "0.0.1"},
		"integratedTime": now, "inclusionPromise": object{"signedEntryTimestamp": promise}, "canonicalizedBody": body,
		"inclusionProof": object{"logIndex": 0, "treeSize": 1, "rootHash": top, "checkpoint": object{"envelope": *proof.Checkpoint}}}
}
