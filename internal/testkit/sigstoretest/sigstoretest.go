// Package sigstoretest is a Sigstore instance for tests: an authority, a log and a timestamper.
package sigstoretest

import (
	"crypto"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"errors"
	"testing"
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

	tb      testing.TB
	virtual *ca.VirtualSigstore
}

type object = map[string]any

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// New makes an instance with keys of its own.
func New(tb testing.TB) *Instance {
	virtual, err := ca.NewVirtualSigstore()
	check(tb, err)
	logs := virtual.RekorLogs()
	for id, log := range logs {
		log.ID, _ = hex.DecodeString(id) // the library made it
	}
	trusted, err := root.NewTrustedRoot(root.TrustedRootMediaType01, virtual.FulcioCertificateAuthorities(), nil, virtual.TimestampingAuthorities(), logs)
	check(tb, err)
	encoded, err := trusted.MarshalJSON()
	check(tb, err)
	return &Instance{encoded, tb, virtual}
}

// Sign gives a bundle with a signature of a message.
func (i *Instance) Sign(message string) []byte {
	certificate, key, err := i.virtual.GenerateLeafCert(Author, Issuer)
	check(i.tb, err)
	digest := sha256.Sum256([]byte(message))
	signature, signErr := key.(crypto.Signer).Sign(rand.Reader, digest[:], crypto.SHA256)
	timestamp, stampErr := i.virtual.TimestampResponse(signature)
	bundle, err := json.Marshal(object{
		"mediaType": "application/vnd.dev.sigstore.bundle+json;version=0.1",
		"verificationMaterial": object{
			"x509CertificateChain":      object{"certificates": []object{{"rawBytes": certificate.Raw}}},
			"tlogEntries":               []object{i.log(certificate.Raw, digest[:], signature)},
			"timestampVerificationData": object{"rfc3161Timestamps": []object{{"signedTimestamp": timestamp}}},
		},
		"messageSignature": object{"messageDigest": object{"algorithm": "SHA2_256", "digest": digest[:]}, "signature": signature},
	})
	check(i.tb, signErr, stampErr, err)
	return bundle
}

func (i *Instance) log(certificate, digest, signature []byte) object {
	body, bodyErr := json.Marshal(object{"apiVersion": "0.0.1", "kind": "hashedrekord", "spec": object{
		"data":      object{"hash": object{"algorithm": "sha256", "value": hex.EncodeToString(digest)}},
		"signature": object{"content": signature, "publicKey": object{"content": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})}},
	}})
	id, idErr := i.virtual.RekorLogID()
	rawID, hexErr := hex.DecodeString(id)
	now := time.Now().Unix() + 1
	promise, err := i.virtual.RekorSignPayload(tlog.RekorPayload{Body: base64.StdEncoding.EncodeToString(body), IntegratedTime: now, LogIndex: 7, LogID: id})
	check(i.tb, bodyErr, idErr, hexErr, err)
	return object{"logIndex": 7, "logId": object{"keyId": rawID}, "kindVersion": object{"kind": "hashedrekord", "version": "0.0.1"},
		"integratedTime": now, "inclusionPromise": object{"signedEntryTimestamp": promise}, "canonicalizedBody": body}
}
