package core_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"github.com/secure-systems-lab/go-securesystemslib/signerverifier"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/trust/keys"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sum(content string) string { return hexDigest(digest.SHA256, content) }

// attest gives an envelope about files, from their names and contents in turn.
func attest(key crypto.Signer, namesAndContents ...string) string {
	var subjects []intoto.Subject
	for pair := range slices.Chunk(namesAndContents, 2) {
		subjects = append(subjects, intoto.NewSubject(pair[0], sum(pair[1])))
	}
	return string(must(intoto.Sign(key, subjects, "https://example.com/run", map[string]string{"input": sum("mentioned")})))
}

// standing gives the verdict, each signature's status and each open reservation.
func standing(r *core.Report) string {
	words := []string{string(r.Verdict)}
	for _, s := range r.Signatures {
		words = append(words, string(s.Status))
	}
	for _, reservation := range r.Reservations {
		if reservation.Open > 0 {
			words = append(words, "+"+reservation.Name)
		}
	}
	return strings.Join(words, " ")
}

type trustCases map[string]struct {
	bundle files
	opts   core.Options
	want   string
}

func (cases trustCases) run(t *testing.T) {
	for name, c := range cases {
		if r := verify(t, c.bundle.input(), c.opts); standing(r) != c.want {
			t.Errorf("%s: got %s, want %s; %v %v", name, standing(r), c.want, r.Signatures, r.Findings)
		}
	}
}

func TestTrustThroughStatements(t *testing.T) {
	key, public := testKey('a')
	other, _ := testKey('b')
	author, signed, list := trusting(public), attest(key, "a.txt", "a"), sum("a")+"  a.txt\n"
	selfSigned := string(must(intoto.SignSeal(other, keys.Encode(other.Public()), intoto.NewSubject("b.txt", sum("b")))))
	record := `{"path": "a.txt", "private_sha256": "` + sum("a") + `", "public_sha256": "` + sum("x") + `"}`
	receipt := string(must(core.Receipt{ID: "1", State: "done", Verdict: "pass", BundleDigest: sum("a")}.Sign(key)))
	trustCases{
		"trusted":                {files{"s": signed, "a.txt": "a"}, author, "pass trusted"},
		"found by its digest":    {files{"s": signed, "other.bin": "a"}, author, "pass trusted"},
		"in an array":            {files{"s": "[" + signed + "]", "a.txt": "a"}, author, "pass trusted"},
		"no key":                 {files{"s": signed, "a.txt": "a"}, core.Options{}, "qualified unsupported +unread"},
		"another signer":         {files{"s": attest(other, "a.txt", "a"), "a.txt": "a"}, author, "fail unsupported +unread +unsigned"},
		"changed, with a copy":   {files{"s": signed, "a.txt": "x", "old.txt": "a"}, author, "fail trusted +uncovered +unsigned"},
		"merely mentioned":       {files{"s": signed, "a.txt": "a", "m": "mentioned"}, author, "qualified trusted +uncovered +unsigned"},
		"cut short":              {files{"s": strings.TrimSuffix(signed, "}\n"), "a.txt": "a"}, author, "fail invalid +uncovered +unsigned"},
		"a stranger's line":      {files{"s": signed + selfSigned, "a.txt": "a", "b.txt": "b"}, author, "qualified trusted unknown-signer +unsigned"},
		"an unsigned line":       {files{"s": signed + `{"path": "b.txt", "sha256": "` + sum("b") + `"}`, "a.txt": "a", "b.txt": "b"}, author, "qualified trusted +uncovered +unread +unsigned"},
		"an unsigned field":      {files{"s": `{"note": "fast",` + signed[1:], "a.txt": "a"}, author, "qualified trusted +unread"},
		"a second payload":       {files{"s": `{"payload": "e30=",` + signed[1:], "a.txt": "a"}, author, "fail trusted"},
		"signatures taken out":   {files{"s": strings.Split(signed, "[")[0] + "[]}", "a.txt": "a"}, core.Options{}, "qualified unsupported +unread"},
		"through a list":         {files{"s": attest(key, "SUMS", list), "SUMS": list, "a.txt": "a"}, author, "pass trusted"},
		"an unsigned excuse":     {files{"s": signed, "a.txt": "x", "r.json": record}, author, "fail trusted +unsigned"},
		"a signed excuse":        {files{"s": attest(key, "a.txt", "a", "r.json", record), "a.txt": "x", "r.json": record}, author, "qualified trusted +redacted"},
		"a bare statement":       {files{"s": signed + `{"_type": "https://in-toto.io/Statement/v1", "subject": []}`, "a.txt": "a"}, author, "qualified trusted +unread"},
		"a receipt's line":       {files{"s": signed + receipt, "a.txt": "a"}, author, "qualified trusted +unread"},
		"swapped and moved":      {files{"s": attest(key, "out/a", "a", "out/b", "b"), "a": "b", "b": "a"}, author, "qualified trusted +renamed +unsigned"},
		"folders traded":         {files{"s": attest(key, "a/r", "a", "b/r", "b"), "a/x": "b", "b/x": "a"}, author, "qualified trusted +renamed +unsigned"},
		"moved over its subject": {files{"b": attest(key, "a", "a", "b", "b"), "a": "a"}, author, "fail trusted"},
		"a co-signed seal":       {files{"a.txt.intoto.jsonl": strings.Replace(string(must(intoto.SignSeal(key, public, intoto.NewSubject("a.txt", sum("a"))))), "[", `[{"sig": "AAAA"},`, 1), "a.txt": "a"}, author, "pass unsupported trusted"},
		"only named so":          {files{"s": attest(key, "api.sig", "f(int)"), "api.sig": "f(int)"}, author, "pass unsupported trusted"},
		"a receipt":              {files{"r.json": receipt, "a.txt": "a"}, author, "fail +uncovered +unsigned"},
		"not a signature":        {listed(files{"model.sig": "\x00\x01"}), core.Options{}, "qualified unsupported +unread"},
	}.run(t)
}

func TestModelSignatures(t *testing.T) {
	key, public := testKey('a')
	sign := func(subject string, namesAndContents ...string) string {
		var resources []map[string]string
		all := sha256.New()
		for pair := range slices.Chunk(namesAndContents, 2) {
			all.Write(must(hex.DecodeString(sum(pair[1]))))
			resources = append(resources, map[string]string{"name": pair[0], "algorithm": "sha256", "digest": sum(pair[1])})
		}
		envelope := must(intoto.Sign(key, []intoto.Subject{intoto.NewSubject(subject, digest.Hex(all))}, "https://model_signing/signature/v1.0", map[string]any{"resources": resources}))
		return `{"mediaType": "application/vnd.dev.sigstore.bundle.v0.3+json", "verificationMaterial": {"publicKey": {}}, "dsseEnvelope": ` + string(envelope) + "}"
	}
	signed, author := sign("model", "a.bin", "a", "b.bin", "b"), trusting(public)
	trustCases{
		"inside":   {files{"model.sig": signed, "a.bin": "a", "b.bin": "b"}, author, "pass trusted"},
		"beside":   {files{"model.sig": signed, "model/a.bin": "a", "model/b.bin": "b"}, author, "pass trusted"},
		"one file": {files{"model.sig": sign("a.bin", ".", "a"), "a.bin": "a"}, author, "pass trusted"},
		"swapped":  {files{"model.sig": signed, "a.bin": "b", "b.bin": "a"}, author, "fail trusted"},
		"renamed":  {files{"model.sig": signed, "a.bin": "a", "c.bin": "b"}, author, "qualified trusted +renamed +unsigned"},
	}.run(t)
}

func TestAStandardLibraryAcceptsOurEnvelopesAndWeItsOwn(t *testing.T) {
	ed, _ := testKey('a')
	for _, key := range []crypto.Signer{ed, must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), must(rsa.GenerateKey(rand.Reader, 2048))} {
		loaded := must(signerverifier.LoadKey(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})))
		var theirs dsse.SignerVerifier
		switch key.(type) {
		case ed25519.PrivateKey:
			theirs = must(signerverifier.NewED25519SignerVerifierFromSSLibKey(loaded))
		case *ecdsa.PrivateKey:
			theirs = must(signerverifier.NewECDSASignerVerifierFromSSLibKey(loaded))
		default:
			theirs = must(signerverifier.NewRSAPSSSignerVerifierFromSSLibKey(loaded))
		}
		bundle := sealed(t, files{"a.txt": "a"}, core.SealOptions{Key: key})
		var envelope dsse.Envelope
		if err := json.Unmarshal([]byte(bundle[core.SealSignature]), &envelope); err != nil {
			t.Fatal(err)
		}
		if _, err := must(dsse.NewEnvelopeVerifier(theirs)).Verify(t.Context(), &envelope); err != nil {
			t.Errorf("%T: %v", key, err)
		}
		again := must(must(dsse.NewEnvelopeSigner(theirs)).SignPayload(t.Context(), envelope.PayloadType, must(envelope.DecodeB64Payload())))
		bundle[core.SealSignature] = string(must(json.Marshal(again)))
		if got := standing(verify(t, bundle.input(), trusting(keys.Encode(key.Public())))); got != "pass trusted" {
			t.Errorf("%T: got %s", key, got)
		}
	}
}

func TestAReceiptIsForOneBundleAndRaisesNothing(t *testing.T) {
	key, public := testKey('a')
	_, otherKey := testKey('b')
	bundle := files{"a.txt": "a"}
	receipt := string(must(core.Receipt{ID: "1", State: "done", Verdict: "pass", Time: time.Unix(86400, 0),
		BundleDigest: verify(t, bundle.input(), core.Options{}).Bundle.Digest}.Sign(key)))
	for _, c := range []struct {
		bundle             files
		receipt, key, want string
	}{
		{bundle, receipt, public, "unproven: the service recorded this bundle at 1970-01-02T00:00:00Z with the verdict pass"},
		{files{"a.txt": "a", "r.json": receipt}, receipt, public, "unproven: the service recorded"},
		{files{"a.txt": "x"}, receipt, public, "fail: the receipt is for the bundle"},
		{bundle, receipt, otherKey, "fail: the receipt has changed"},
		{bundle, receipt[:40], public, "fail: the receipt is damaged"},
		{bundle, attest(key, "a.txt", "a"), public, "fail: the file given as the receipt is a signed statement of another kind"},
	} {
		r := verify(t, c.bundle.input(), core.Options{Policy: must(core.Policy{}.WithReceipt(c.receipt, c.key))})
		if got := string(r.Verdict) + ": " + r.Requirements[0].Message; !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
