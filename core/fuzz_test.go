package core_test

import (
	"archive/tar"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/report"
)

// Each target runs its seeds in go test, and is fuzzed by make fuzz.

// FuzzDocument reaches every reader of text, every check and every renderer.
func FuzzDocument(f *testing.F) {
	for _, form := range forms() {
		f.Add(form.name, form.text)
	}
	for _, path := range slices.Concat(must(filepath.Glob("testdata/claims/*.txtar")), must(filepath.Glob("testdata/checks/*/*.txtar"))) {
		for name, content := range loadCase(f, path).bundle {
			f.Add(name, content)
		}
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		if !fs.ValidPath(name) || name == "." {
			return
		}
		bundle := files{"data/a": "a", "manifest-md5.txt": ""}
		if !strings.Contains(name, "bag") && name != "fetch.txt" {
			bundle = maps.Clone(described)
		}
		bundle[name] = content
		wantSoundReport(t, verify(t, bundle.input(), core.Options{Workers: 1}))
	})
}

func wantSoundReport(t *testing.T, r *core.Report) {
	for _, c := range r.Claims {
		i := slices.IndexFunc(r.Files, func(f report.File) bool { return f.Path == c.Target })
		if c.Status == report.Match && c.Algorithm == "sha256" && c.Target != "" && r.Files[i].SHA256 != c.Digest || digest.HexPrefix(c.Digest) != len(c.Digest) {
			t.Errorf("the claim is wrong: %+v", c)
		}
	}
	if again := must(core.ParseReport([]byte(encode(t, r)))); encode(t, again) != encode(t, r) {
		t.Error("the report does not come back from its JSON")
	}
	for _, form := range core.Forms() {
		var out strings.Builder
		if err := core.Write(&out, form, r, core.Style{All: true}); err != nil || !utf8.ValidString(out.String()) {
			t.Errorf("%s is not UTF-8, or fails: %v", form, err)
		}
		if !strings.HasPrefix(out.String(), "{") && strings.ContainsAny(out.String(), "\x00\x1b\r\u202e") || form == "html" && strings.Contains(out.String(), "<script") {
			t.Errorf("text does not stay text in %s:\n%q", form, out.String())
		}
	}
}

// FuzzSigned changes a statement and signs it again, which reaches past the signature, and changes the signed file, which must not pass.
func FuzzSigned(f *testing.F) {
	key, public := testKey('a')
	signed := attest(key, "a.txt", "a")
	f.Add(signed, `{"_type": "https://in-toto.io/Statement/v1", "subject": [{"name": "a.txt", "digest": {"sha256": "`+sum("x")+`"}}]}`)
	f.Add(`{"mediaType": "application/vnd.dev.sigstore.bundle.v0.3+json", "verificationMaterial": {"publicKey": {"hint": ""}, "tlogEntries": [{}]}, "dsseEnvelope": `+signed+"}",
		`{"subject": [{"name": "a"}], "predicateType": "https://model_signing/signature/v1.0", "predicate": {"resources": [{"name": ".", "algorithm": "sha256", "digest": "00"}]}}`)
	f.Fuzz(func(t *testing.T, envelope, statement string) {
		if r := verify(t, files{"s": envelope, "a.txt": "x"}.input(), trusting(public)); r.Verdict == core.Pass {
			t.Error("a changed file passes")
		}
		signature := ed25519.Sign(key, intoto.Envelope{Type: intoto.PayloadType, Payload: []byte(statement)}.Message().Whole)
		again := must(json.Marshal(map[string]any{"payloadType": intoto.PayloadType, "payload": []byte(statement), "signatures": []any{map[string]any{"sig": signature}}}))
		wantSoundReport(t, verify(t, files{"s": string(again), "a.txt": "x"}.input(), trusting(public)))
	})
}

func FuzzArchive(f *testing.F) {
	bundle := listed(files{"a.txt": "a", "sub/é.json": "{}"})
	linked := bundle.tar("run/", &tar.Header{Name: "run/b", Typeflag: tar.TypeSymlink, Linkname: "a.txt"})
	for _, archive := range []string{bundle.zip("run/"), linked, gzipped(linked)} {
		f.Add(archive)
	}
	f.Fuzz(func(t *testing.T, archive string) {
		result, err := core.Verify(t.Context(), alone("a.zip", archive), core.Options{Workers: 1, Policy: core.Policy{Limits: core.Limits{UnpackBytes: 1 << 20}}})
		if _, isRefusal := errors.AsType[*core.Refusal](err); err != nil && !isRefusal {
			t.Errorf("a bad archive is taken for a fault of the host: %v", err)
		} else if err == nil {
			wantSoundReport(t, result.Report)
		}
	})
}

// FuzzSeal holds the list that is written to the reader of lists, and TarGlue to the reader of archives.
func FuzzSeal(f *testing.F) {
	f.Add("a\\b\n", " *c # d")
	f.Fuzz(func(t *testing.T, first, second string) {
		for _, name := range []string{first, second} {
			if !fs.ValidPath(strings.ToValidUTF8(name, "x")) || name == "." || len(name) > 255 || strings.Contains(name, "\x00") ||
				strings.Contains(name, "..") || strings.Contains(name, ":") || strings.HasPrefix(name, `\`) || strings.Contains(name, ".git") || strings.Contains(name, "SHA256SUMS") || strings.Contains(name, ".") && len(filepath.Ext(name)) > 3 {
				return
			}
		}
		folder := sealed(t, files{first: "1", second: "2"}, core.SealOptions{})
		r := verify(t, folder.input(), core.Options{})
		glue, packed := must(core.TarGlue(folder.input().Files)), ""
		for i, path := range folder.paths() {
			packed += string(glue[i]) + folder[path]
		}
		if r.Verdict != core.Pass || encode(t, verify(t, alone("a", packed+string(glue[len(folder)])), core.Options{})) != encode(t, r) {
			t.Errorf("the folder gives %s, or its tar something else", outline(r))
		}
	})
}

// FuzzExplain has the conversions run on any bytes. One that is known must be found.
func FuzzExplain(f *testing.F) {
	f.Add("{\"a\": [1, {}], \"b\": \"é\"}\n", "a\nb\n")
	f.Fuzz(func(t *testing.T, hashed, found string) {
		r := verify(t, files{"SHA256SUMS": sum(hashed) + "  a\n", "a": found}.input(), core.Options{Workers: 1})
		if r.Verdict == core.Pass && hashed != found {
			t.Error("other bytes pass")
		}
		if crlf := strings.ReplaceAll(hashed, "\n", "\r\n"); crlf != hashed && !strings.ContainsFunc(hashed, func(r rune) bool { return r < ' ' && r != '\n' || r > '~' }) && !strings.HasPrefix(hashed, "BZh") {
			if c := verify(t, files{"SHA256SUMS": sum(hashed) + "  a\n", "a": crlf}.input(), core.Options{Workers: 1}).Claims[0]; c.Status != report.Explained {
				t.Errorf("CRLF is not explained: %+v", c)
			}
		}
	})
}

func FuzzPolicyAndReport(f *testing.F) {
	_, public := testKey('a')
	f.Add(must(json.Marshal(core.Policy{Keys: []string{public}, Allow: []string{"absent=*.{a,b}"}, Expect: []string{sum("")}, Limits: core.Limits{Files: 1}})))
	f.Add([]byte(encode(f, verify(f, loadCase(f, "testdata/claims/json-shapes.txtar").bundle.input(), core.Options{}))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if policy, err := core.ParsePolicy(data); err == nil && must(core.ParsePolicy(must(json.Marshal(policy)))).Digest() != policy.Digest() {
			t.Error("the canonical form is not its own")
		}
		if r, err := core.ParseReport(data); err == nil {
			core.Vouchers(r)
			for _, form := range core.Forms() {
				if err := core.Write(io.Discard, form, r, core.Style{}); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
