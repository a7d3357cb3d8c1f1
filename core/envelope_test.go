package core_test

import (
	"cmp"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/pyjson"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

func testKey(seed byte) (ed25519.PrivateKey, string) {
	key := ed25519.NewKeyFromSeed([]byte(strings.Repeat(string(seed), ed25519.SeedSize)))
	der, _ := x509.MarshalPKIXPublicKey(key.Public())
	return key, string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

// signEnvelope adds a dev-key signature, with some unsigned fields inside it.
func signEnvelope(body string, seed byte, unsigned string) string {
	key, public := testKey(seed)
	root, _, _ := tree.Parse(body, 1, 100)
	hash := hexDigest(digest.SHA256, string(pyjson.Style{Compact: true}.Append(nil, root)))
	return fmt.Sprintf(`{"signature": {%s"method": "dev-key", "certificate": %q, "bundle": %q},`,
		unsigned, public, base64.StdEncoding.EncodeToString(ed25519.Sign(key, []byte(hash)))) + body[1:]
}

func trusting(keys ...string) core.Options {
	return core.Options{Policy: core.Policy{Keys: keys, Require: []string{"signed"}}}
}

func TestTrustInAnEnvelope(t *testing.T) {
	body := loadCase(t, "testdata/checks/envelope-consistency/consistent.txtar").bundle["run.json"]
	_, author := testKey('a')
	logDigest := hexDigest(digest.SHA256, "log\n")
	with := func(field string) string { return "{" + field + "," + body[1:] }
	naming := `"log": {"path": "run.log", "sha256": "` + logDigest + `"}`
	for name, c := range map[string]struct {
		bundle files
		opts   core.Options
		want   string
	}{
		"trusted":              {files{"run.json": signEnvelope(body, 'a', "")}, trusting(author), "pass trusted"},
		"self-signed":          {files{"run.json": signEnvelope(body, 'a', "")}, core.Options{}, "qualified unknown-signer"},
		"key in the bundle":    {listed(files{"run.json": signEnvelope(body, 'a', ""), "key.pub": author}), core.Options{}, "qualified unknown-signer"},
		"signed again":         {files{"run.json": signEnvelope(body, 'b', "")}, trusting(author), "fail unknown-signer"},
		"altered":              {files{"run.json": strings.Replace(signEnvelope(body, 'a', ""), "125.5", "225.5", 1)}, core.Options{}, "fail invalid"},
		"figure hidden":        {files{"run.json": `{"seed": 1,` + signEnvelope(body, 'a', "")[1:]}, trusting(author), "fail trusted"},
		"other method":         {files{"run.json": strings.Replace(signEnvelope(body, 'a', ""), "dev-key", "pgp", 1)}, core.Options{}, "unproven unsupported"},
		"other version":        {files{"run.json": signEnvelope(strings.Replace(body, `"v1"`, `"v2"`, 1), 'a', "")}, core.Options{}, "unproven unsupported"},
		"names a file":         {files{"run.json": signEnvelope(with(naming), 'a', ""), "run.log": "log\n"}, trusting(author), "pass trusted"},
		"mentions a digest":    {files{"run.json": signEnvelope(with(`"x": "`+logDigest+`"`), 'a', ""), "run.log": "log\n"}, trusting(author), "qualified trusted"},
		"claim beside the key": {files{"run.json": signEnvelope(body, 'a', naming+","), "run.log": "log\n"}, trusting(author), "qualified trusted"},
	} {
		r := verify(t, c.bundle.input(), c.opts)
		if got := fmt.Sprint(r.Verdict, " ", r.Signatures[0].Status); got != c.want {
			t.Errorf("%s: got %s, want %s; %v", name, got, c.want, r.Findings)
		}
	}
}

func TestAListDoesNotStandInForAnEnvelopesSignature(t *testing.T) {
	bundle := listed(loadCase(t, "testdata/checks/envelope-consistency/consistent.txtar").bundle)
	if got := verify(t, bundle.input(), core.Options{}).Verdict; got != core.Unproven {
		t.Errorf("got %s", got)
	}
}

func TestRealEnvelopes(t *testing.T) {
	key := corpus(t, "inferencebench/trust")["cosign-2026-05-18-marathon.pub"]
	envelopes := corpus(t, "inferencebench/validation-runs")
	r := verify(t, envelopes.input(), trusting(key))
	counts := map[report.SignatureStatus]int{}
	for _, s := range r.Signatures {
		counts[s.Status]++
	}
	if r.Verdict != core.Qualified || counts[report.Trusted] != 50 || counts[report.UnknownSigner] != 12 || len(r.Summaries) != 62 {
		t.Errorf("got %s with %v and %d summaries", r.Verdict, counts, len(r.Summaries))
	}
	wantEveryFieldSigned(t, envelopes[r.Signatures[0].Source])
}

func TestEveryFieldOfAnEnvelopeIsSigned(t *testing.T) {
	wantEveryFieldSigned(t, signEnvelope(checkBundle(t, "envelope-consistency/consistent")["run.json"], 'a', ""))
}

func TestASignatureVouchesForALinkedEnvelope(t *testing.T) {
	body := checkBundle(t, "envelope-consistency/consistent")["run.json"]
	for envelope, want := range map[string]int{body: 1, signEnvelope(body, 'a', ""): 0} {
		r := verify(t, files{"README.md": "[The run](run.json)", "run.json": envelope}.input(), core.Options{})
		if got := findingsOf(r, "unvouched-reference"); len(got) != want {
			t.Errorf("got %q, want %d findings", got, want)
		}
	}
}

// wantEveryFieldSigned alters each field of an envelope in turn, and then removes its signature.
func wantEveryFieldSigned(t *testing.T, envelope string) {
	t.Helper()
	root, _, _ := tree.Parse(envelope, 1, 100)
	lenient := core.Options{Policy: core.Policy{Allow: []string{"unknown-signer"}}}
	if got := verify(t, files{"run.json": envelope}.input(), lenient).Verdict; got != core.Pass {
		t.Fatalf("before any change: %s", got)
	}
	for field := range root.All() {
		if field.Kind() >= tree.Array || field.RawKey() == "" || field.Parent().Key() == "signature" {
			continue
		}
		member, other := field.RawKey()+": "+field.Raw(), map[tree.Kind]string{tree.String: `"x"`, tree.Number: "7.5"}[field.Kind()]
		altered := strings.Replace(envelope, member, field.RawKey()+": "+cmp.Or(other, "0"), 1)
		got := verify(t, files{"run.json": altered}.input(), lenient).Verdict
		if got == core.Pass || got != core.Fail && field.Key() != "envelope_version" {
			t.Errorf("with %s altered: %s", member, got)
		}
	}
	if got := verify(t, files{"run.json": strings.Replace(envelope, root.Get("signature").Raw(), "null", 1)}.input(), lenient).Verdict; got != core.Unproven {
		t.Errorf("without the signature: %s", got)
	}
}
